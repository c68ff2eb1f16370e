#!/usr/bin/env python3
"""Checks every result that an idea states, against Syzygy tables and, for what they lack, Stockfish.

An idea's positions are found by a random walk. It starts from the textbook positions and from random ones of
the idea's material, and moves pieces to any square, so it reaches the odd corners of what the conditions allow.
Exits with 1 if a result is wrong, or if an idea that states one has no position that could be judged.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tomllib
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import chess
import chess.syzygy
from chess.engine import Limit, SimpleEngine

TEXTBOOK = Path(__file__).resolve().parents[2] / "engine/explain/ideas/tests/endings.epd"
# For White. To the tables, a win that the fifty-move rule spoils is a draw.
RESULTS = {"win": 1, "draw": 0, "loss": -1}
# How many pieces a letter of an idea's material stands for, by the sign after it.
REPEATS = {"": [1], "+": [1, 1, 1, 2, 3], "*": [0, 0, 0, 1, 2]}
# Stockfish agrees with a win from this many centipawns, and with a draw below that many.
WON, DRAWN = 200, 100
# A search that does not agree is followed by a deeper one, and then by a game at so many nodes a move:
# Stockfish scores some fortresses, such as the wrong bishop with two pawns, above a pawn at any depth.
NODES, GAME_NODES = [200_000, 2_000_000], 50_000
ROUNDS = 40

Idea = dict[str, Any]


class Lucena:
    def __init__(self, program: str, ideas: Path | None) -> None:
        self.program, self.ideas = program, ideas

    def run(self, *arguments: str, text: str = "") -> str:
        done = subprocess.run(
            [self.program, *arguments], check=False, input=text, capture_output=True, text=True
        )
        if done.returncode:
            sys.exit(done.stderr.strip() or f"{self.program} failed")
        return done.stdout

    def ideas_with_results(self) -> dict[str, Idea]:
        ideas = tomllib.loads(self.ideas.read_text() if self.ideas else self.run("files", "ideas"))["ideas"]
        return {
            name: idea
            for name, idea in ideas.items()
            if any("result" in part for part in [idea, *idea.get("cases", [])])
        }

    def stated_results(self, name: str, fens: list[str]) -> dict[str, int]:
        options = ["--ideas", str(self.ideas)] if self.ideas else []
        lines = self.run("ideas", "find", name, "-", "--json", *options, text="\n".join(fens) + "\n")
        found = map(json.loads, lines.splitlines())
        return {it["fen"]: RESULTS[it["idea"]["result"]] for it in found if it["idea"]["result"]}


def drop(board: chess.Board, piece: chess.Piece, rng: random.Random) -> None:
    allowed = ~chess.BB_BACKRANKS if piece.piece_type == chess.PAWN else chess.BB_ALL
    board.set_piece_at(rng.choice(list(chess.SquareSet(allowed & ~board.occupied))), piece)


def random_position(idea: Idea, rng: random.Random) -> chess.Board:
    material = idea.get("material", "KP+ v KP*")
    own, enemy = (material if isinstance(material, str) else rng.choice(material)).split("v")
    board = chess.Board.empty()
    board.turn = rng.choice(chess.COLORS)
    for letter, sign in re.findall(r"(\w)([+*]?)", own.upper() + enemy.lower()):
        for _ in range(rng.choice(REPEATS[sign])):
            drop(board, chess.Piece.from_symbol(letter), rng)
    return board


def neighbour(fen: str, rng: random.Random) -> chess.Board:
    """Moves up to three pieces anywhere and may add a pawn, with either side to move, colour and wing."""
    board = chess.Board(fen)
    pieces = board.piece_map()
    for square in rng.sample(sorted(pieces), rng.randint(1, 3)):
        board.remove_piece_at(square)
        drop(board, pieces[square], rng)
    if len(pieces) < 6 and rng.random() < 0.05:
        drop(board, chess.Piece(chess.PAWN, rng.choice(chess.COLORS)), rng)
    board.turn = rng.choice(chess.COLORS)
    if rng.random() < 0.5:
        board.apply_transform(chess.flip_horizontal)
    return board.mirror() if rng.random() < 0.5 else board


def positions(lucena: Lucena, name: str, idea: Idea, count: int, rng: random.Random) -> dict[str, int]:
    """Up to `count` positions in which the idea states a result, each with that result."""
    textbook = [
        " ".join(line.split()[:4]) for line in TEXTBOOK.read_text().splitlines() if f'"{name}"' in line
    ]
    found = lucena.stated_results(name, textbook) if textbook else {}
    for _ in range(ROUNDS):
        if len(found) >= count:
            break
        known = list(found)
        boards = [
            neighbour(rng.choice(known), rng) if known and rng.random() < 0.8 else random_position(idea, rng)
            for _ in range(max(count // 2, 200))
        ]
        fens = [board.fen() for board in boards if board.is_valid() and any(board.legal_moves)]
        found |= lucena.stated_results(name, [fen for fen in fens if fen not in found])
    return dict(rng.sample(list(found.items()), min(count, len(found))))


def stockfish_agrees(stockfish: SimpleEngine, board: chess.Board, result: int) -> bool:
    for nodes in NODES:
        info = stockfish.analyse(board, Limit(nodes=nodes), game=board.fen())
        score = info["score"].white().score(mate_score=100_000)
        if score * result >= WON if result else abs(score) < DRAWN:
            return True
    game = board.copy()
    while not (outcome := game.outcome(claim_draw=True)):
        game.push(stockfish.play(game, Limit(nodes=GAME_NODES)).move or chess.Move.null())
    return result == {chess.WHITE: 1, None: 0, chess.BLACK: -1}[outcome.winner]


def judge(
    stated: dict[str, int], tables: chess.syzygy.Tablebase, stockfish: SimpleEngine | None, searches: int
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for fen, result in stated.items():
        board = chess.Board(fen)
        wdl = tables.get_wdl(board)
        if wdl is not None:
            counts["syzygy"] += 1
            is_right = int(wdl / 2) == (result if board.turn else -result)
        elif stockfish and counts["stockfish"] < searches:
            counts["stockfish"] += 1
            is_right = stockfish_agrees(stockfish, board, result)
        else:
            continue
        counts["positions"] += 1
        if not is_right:
            counts["wrong"] += 1
            print(f"wrong: {fen}", file=sys.stderr)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lucena")
    parser.add_argument("syzygy", help="a folder of tables; the WDL files are enough")
    parser.add_argument("--stockfish", help="the judge of positions that the tables lack")
    parser.add_argument("--ideas", type=Path, help="check this file's ideas, and not the shipped ones")
    parser.add_argument(
        "--count", type=int, default=2000, help="positions for each idea; 20 is a quick check"
    )
    parser.add_argument("--searches", type=int, default=200, help="the most of them that Stockfish judges")
    parser.add_argument("--only", action="append", metavar="NAME", help="check just this idea")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    lucena = Lucena(args.lucena, args.ideas)
    ideas = lucena.ideas_with_results()
    if unknown := set(args.only or []) - set(ideas):
        parser.error(f"no idea with a result is called {min(unknown)}")
    columns, has_failed = ["positions", "wrong", "syzygy", "stockfish"], False
    with ExitStack() as stack:
        tables = stack.enter_context(chess.syzygy.open_tablebase(args.syzygy))
        stockfish = stack.enter_context(SimpleEngine.popen_uci(args.stockfish)) if args.stockfish else None
        if stockfish:
            stockfish.configure({"SyzygyPath": args.syzygy})
        print(f"{'idea':28}", *(f"{column:>9}" for column in columns))
        for name in args.only or ideas:
            stated = positions(lucena, name, ideas[name], args.count, random.Random(f"{args.seed} {name}"))
            counts = judge(stated, tables, stockfish, args.searches)
            print(f"{name:28}", *(f"{counts[column]:9}" for column in columns), flush=True)
            has_failed |= counts["wrong"] > 0 or counts["positions"] == 0
    sys.exit(int(has_failed))


if __name__ == "__main__":
    main()
