#!/usr/bin/env python3
"""Has the engine mate with two bishops, and with bishop and knight, from random positions.

usage: scripts/measure/basic-mates.py BINARIES [POSITIONS [NODES]]

The engine also defends. It needs python-chess, and exits 1 unless every game ends in mate inside fifty moves.
"""

import random
import subprocess
import sys
from pathlib import Path

import chess


def start(men: str, dice: random.Random) -> chess.Board:
    """White is to move, no man hangs, and the material can mate."""
    while True:
        board = chess.Board(None)
        for letter, square in zip(f"Kk{men}", dice.sample(chess.SQUARES, 4), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        hangs = any(board.is_attacked_by(chess.BLACK, square) for square in chess.SquareSet(board.occupied))
        if board.is_valid() and not hangs and not board.is_insufficient_material():
            return board


def moves_to_mate(engine: Path, board: chess.Board, nodes: int) -> int | None:
    answers = f"end\nno\n{board.fen()}\nc\nc\n"
    command = [str(engine), "--nodes", str(nodes)]
    screen = subprocess.run(command, input=answers, text=True, check=True, capture_output=True).stdout
    if not screen.endswith("1-0 (checkmate)\n"):
        print(f"{board.fen()}: {screen.splitlines()[-1]}")
        return None
    return (screen.count("My move is:") + 1) // 2


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    engine = Path(sys.argv[1]) / "lucena"
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 10
    nodes = int(sys.argv[3]) if len(sys.argv) > 3 else 100_000
    dice = random.Random(1)
    failures = 0
    for men in ["BB", "BN"]:
        games = [moves_to_mate(engine, start(men, dice), nodes) for _ in range(count)]
        mates = [moves for moves in games if moves is not None]
        print(
            f"K{men} against K: {len(mates)} of {count} mated, the slowest in {max(mates, default=0)} moves"
        )
        failures += count - len(mates)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
