#!/usr/bin/env python3
"""Puts Lucena, at each player's rating, into the positions of people's games, for the table of docs/levels.md.

It counts how often the likeliest move is the person's, and has Stockfish judge the person's move and the one that
Lucena plays. Give it games that the model was not fitted to.
"""

import argparse
import json
import math
import random
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import chess
import chess.engine
import chess.pgn

BAND = 400
BLUNDER = 0.3
FIRST_PLY = 10  # before it, moves are remembered and not found
MATE = 10_000
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("binaries", type=Path)
parser.add_argument("pgn", type=Path)
parser.add_argument("--count", type=int, default=1500, help="positions in each band of 400 (default 1500)")
parser.add_argument("--stockfish", default="stockfish")
parser.add_argument("--nodes", type=int, default=20_000, help="for each of Stockfish's searches")
options = parser.parse_args()


@dataclass
class Choice:
    board: chess.Board
    played: chess.Move
    elo: int


class Lucena:
    def __init__(self) -> None:
        command = [str(options.binaries / "lucena"), "uci", "--seed=1", "--hash=1"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, board: chess.Board, commands: str, reply_start: str) -> str:
        assert self.process.stdin and self.process.stdout
        position = (
            f"position fen {board.root().fen()} moves {' '.join(move.uci() for move in board.move_stack)}"
        )
        print(f"{position}\n{commands}", file=self.process.stdin, flush=True)
        return next(line for line in self.process.stdout if line.startswith(reply_start))

    def likeliest(self, choice: Choice) -> chess.Move:
        moves = json.loads(self.ask(choice.board, f"predict json elo {choice.elo}", "["))
        return chess.Move.from_uci(moves[0]["move"])

    def go(self, board: chess.Board, elo: int, limit: str = "") -> chess.Move:
        rating = f"setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {elo}"
        return chess.Move.from_uci(
            self.ask(board, f"{rating}\nucinewgame\ngo {limit}", "bestmove").split()[1]
        )


def choices_by_band() -> dict[int, list[Choice]]:
    bands = defaultdict(list)
    with options.pgn.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for move in game.mainline_moves():
                elo = game.headers.get("WhiteElo" if board.turn else "BlackElo", "")
                if elo.isdigit() and 200 <= int(elo) < 3200 and board.ply() >= FIRST_PLY:
                    bands[int(elo) // BAND * BAND].append(Choice(board.copy(), move, int(elo)))
                board.push(move)
    return bands


def losses(stockfish: chess.engine.SimpleEngine, board: chess.Board, moves: list[chess.Move]) -> list[float]:
    """The winning chances that each move loses beside the best, with each searched by itself."""
    limit = chess.engine.Limit(nodes=options.nodes)

    def chances(move: chess.Move) -> float:
        score = stockfish.analyse(board, limit, root_moves=[move])["score"].relative.score(mate_score=MATE)
        return math.tanh(0.00368208 * score / 2)

    best = stockfish.play(board, limit, game=stockfish).move
    assert best
    if set(moves) == {best}:
        return [0.0] * len(moves)
    judged = {move: chances(move) for move in dict.fromkeys([best, *moves])}
    return [max(0.0, judged[best] - judged[move]) for move in moves]


def takes_guarded_lesser(board: chess.Board, move: chess.Move) -> bool:
    piece, victim = board.piece_at(move.from_square), board.piece_at(move.to_square)
    is_lesser = piece and victim and VALUES[victim.piece_type] < VALUES[piece.piece_type]
    return bool(is_lesser and board.is_attacked_by(not board.turn, move.to_square))


def row(lucena: Lucena, stockfish: chess.engine.SimpleEngine, choices: list[Choice]) -> list[str]:
    moves = [[choice.played, lucena.go(choice.board, choice.elo)] for choice in choices]
    lost = [losses(stockfish, choice.board, pair) for choice, pair in zip(choices, moves, strict=True)]
    means, blunders, guarded = [], [], []
    for side in (0, 1):
        means.append(fmean(pair[side] for pair in lost))
        blundered = [index for index, pair in enumerate(lost) if pair[side] >= BLUNDER]
        blunders.append(len(blundered))
        guarded.append(
            sum(takes_guarded_lesser(choices[index].board, moves[index][side]) for index in blundered)
        )
    foretold = fmean(lucena.likeliest(choice) == choice.played for choice in choices)
    searched = fmean(lucena.go(choice.board, 3200, "depth 5") == choice.played for choice in choices)
    return [
        f"{len(choices):,}",
        f"{means[0]:.3f}, {means[1]:.3f}",
        ", ".join(f"{100 * count / len(choices):.1f}" for count in blunders),
        ", ".join(f"{part} of {whole}" for part, whole in zip(guarded, blunders, strict=True)),
        f"{foretold:.1%}, {searched:.1%}",
    ]


def main() -> None:
    print("| rating | positions | mean loss: people, Lucena | blunders in 100 moves", end=" ")
    print(
        "| of those, taking a guarded lesser piece | foretold: by the model, by depth 5 |\n"
        + "|---" * 6
        + "|"
    )
    lucena = Lucena()
    with chess.engine.SimpleEngine.popen_uci(options.stockfish) as stockfish:
        for low, choices in sorted(choices_by_band().items()):
            sample = random.Random(low).sample(choices, min(len(choices), options.count))
            print(f"| {low} to {low + BAND} | {' | '.join(row(lucena, stockfish, sample))} |", flush=True)


if __name__ == "__main__":
    main()
