#!/usr/bin/env python3
"""Measures the reasons of `explain why`.

    reasons.py LUCENA quiet GAMES.pgn         how often a reason is given, and stays the same
    reasons.py LUCENA puzzles LICHESS.csv     how often it is a tactic, and names Lichess's motif

Every claim of mate or material is checked against its line by python-chess. `--part` takes every other game or
puzzle: the reasons were developed on part 0, and the manual quotes part 1.
"""

import argparse
import csv
import itertools
import json
import random
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import chess.pgn

Answer = dict[str, Any]

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
MOTIFS = {
    *("fork", "pin", "skewer", "discoveredAttack", "doubleCheck", "hangingPiece", "trappedPiece"),
    *("attraction", "deflection", "capturingDefender", "interference", "intermezzo", "sacrifice"),
    *("promotion", "backRankMate", "smotheredMate"),
}


def lead(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(VALUES[piece.piece_type] * (1 if piece.color == side else -1) for piece in pieces)


def claim_holds(board: chess.Board, reason: Answer) -> bool:
    end = board.copy(stack=False)
    for move in reason["line"]:
        end.push_uci(move)
    if "mate" in reason:
        return end.is_checkmate() and (end.turn != board.turn) == (reason["mate"] > 0)
    return "material" not in reason or reason["material"] == lead(end, board.turn) - lead(board, board.turn)


class Lucena:
    def __init__(self, program: str, verbose: bool) -> None:
        self.process = subprocess.Popen(
            [program, "uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.verbose = verbose
        self.claims: Counter[bool] = Counter()

    def why(self, board: chess.Board, nodes: int) -> Answer:
        assert self.process.stdin and self.process.stdout
        moves = " ".join(move.uci() for move in board.move_stack)
        question = f"position fen {board.root().fen()} moves {moves}\nexplain why json nodes {nodes}"
        print(question, file=self.process.stdin, flush=True)
        answer: Answer = json.loads(self.process.stdout.readline())
        reasons = answer["reasons"] + answer["faults"]
        self.claims.update(claim_holds(board, it) for it in reasons if "mate" in it or "material" in it)
        if self.verbose:
            rivals = [{key: line[key] for key in ("line", "search_score")} for line in answer["compared"]]
            texts = {key: answer[key] for key in ("verdict", "reasons", "faults")}
            print(
                json.dumps(
                    {"fen": board.root().fen(), "moves": moves, "nodes": nodes, "rivals": rivals} | texts
                )
            )
        return answer


def share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / max(total, 1):.0%})"


def first_name(answer: Answer) -> str | None:
    return next((reason["name"] for reason in answer["reasons"]), None)


def margin(answer: Answer) -> int:
    worse, better = (line["search_score"] for line in answer["compared"])
    return int(abs(better - worse))


def moves_of(path: Path, part: int) -> Iterator[list[chess.pgn.ChildNode]]:
    with path.open() as file:
        for game in itertools.islice(iter(lambda: chess.pgn.read_game(file), None), part, None, 2):
            if game.headers.get("Variant", "Standard") == "Standard":
                yield list(game.mainline())


def is_quiet(board: chess.Board, move: chess.Move) -> bool:
    return not (board.is_capture(move) or board.gives_check(move) or move.promotion)


def quiet(lucena: Lucena, path: Path, part: int, count: int) -> None:
    rng = random.Random(1)
    nodes = (it for game in moves_of(path, part) if len(game) > 20 for it in rng.sample(game[10:], 6))
    cases, given, same, names = 0, 0, 0, Counter[str | None]()
    steady = Counter[bool]()
    for node in nodes:
        board = node.parent.board()
        if board.is_check() or board.legal_moves.count() < 2 or not is_quiet(board, node.move):
            continue
        answer = lucena.why(board, 100_000)
        rivals = answer["compared"]
        are_quiet = all(is_quiet(board, board.parse_uci(line["move"])) for line in rivals)
        if not are_quiet or margin(answer) < 30 or any(abs(line["search_score"]) > 1000 for line in rivals):
            continue
        name = first_name(answer)
        cases, given = cases + 1, given + (name is not None)
        again = lucena.why(board, 150_000)
        is_same = name is not None and name == first_name(again)
        same += is_same
        if margin(again) >= 30 and [it["move"] for it in again["compared"]] == [it["move"] for it in rivals]:
            steady[is_same] += 1
        names[name] += 1
        if cases == count:
            break
    print(f"a reason is given: {share(given, cases)}; the same at 150,000 nodes: {share(same, given)}")
    print(
        f"the same, where that search has the same two moves 30 apart: {share(steady[True], steady.total())}"
    )
    print(dict(names.most_common()))


def puzzles(lucena: Lucena, path: Path, part: int, count: int) -> None:
    with path.open() as file:
        rows = [row for row in list(csv.DictReader(file))[part::2] if int(row["Rating"]) < 1900]
    solved, tactical, with_motif, named = 0, 0, 0, 0
    labelled, found = Counter[str](), Counter[str]()
    for row in random.Random(1).sample(rows, count):
        board, (mistake, solution, *_) = chess.Board(row["FEN"]), row["Moves"].split()
        board.push_uci(mistake)
        if board.legal_moves.count() < 2:
            continue
        answer = lucena.why(board, 100_000)
        if answer["compared"][1]["move"] != solution:
            continue
        solved += 1
        tactical += any(reason["kind"] == "tactic" for reason in answer["reasons"][:1])
        motifs = MOTIFS & set(row["Themes"].split())
        agreed = motifs & {reason["name"] for reason in answer["reasons"]}
        with_motif, named = with_motif + bool(motifs), named + bool(agreed)
        labelled.update(motifs)
        found.update(agreed)
    print(f"solved: {share(solved, count)}; the first reason is a tactic: {share(tactical, solved)}")
    print(f"a motif of Lichess's is named: {share(named, with_motif)}")
    print(f"of all its motifs: {share(found.total(), labelled.total())}")
    print(", ".join(f"{motif} {found[motif]}/{total}" for motif, total in labelled.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lucena")
    parser.add_argument("what", choices=["quiet", "puzzles"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--part", type=int, choices=[0, 1], default=1)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--verbose", action="store_true", help="print every answer")
    args = parser.parse_args()
    lucena = Lucena(args.lucena, args.verbose)
    (quiet if args.what == "quiet" else puzzles)(lucena, args.file, args.part, args.count)
    print(f"claims that hold: {share(lucena.claims[True], lucena.claims.total())}")
    lucena.process.communicate("quit\n")


if __name__ == "__main__":
    main()
