#!/usr/bin/env python3
"""Fits the model behind UCI_ShowWDL to games of Lucena against itself: wdl.py PGN...

The games come from `lucena-driver match`, or any runner that writes scores as `{+0.31/12 ...}`, and are best
played to their end. It needs python-chess, and prints the two lines of engine/uci/wdl.rs.
"""

import math
import re
import sys
from collections import Counter
from pathlib import Path

import chess
import chess.pgn

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
MAX_MATERIAL = 78
# Larger scores say nothing new, and would let one freak result outweigh many games.
MAX_SCORE = 600

# Counts by score and result for the side to move, and by material. They are rounded, which keeps them few.
Samples = Counter[tuple[int, int, int]]


def read(path: Path, samples: Samples) -> int:
    games = 0
    with path.open() as file:
        while game := chess.pgn.read_game(file):
            result = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}.get(game.headers["Result"])
            if result is None:
                continue
            games += 1
            board = game.board()
            for node in game.mainline():
                found = re.match(r"([-+]?\d+\.\d+)/", " ".join(node.comments))
                if found and abs(score := 100 * float(found[1])) <= MAX_SCORE:
                    values = (VALUES.get(piece.piece_type, 0) for piece in board.piece_map().values())
                    material = 6 * round(min(MAX_MATERIAL, sum(values)) / 6)
                    samples[5 * round(score / 5), result if board.turn else -result, material] += 1
                board.push(node.move)
    return games


def loss(model: list[float], samples: Samples) -> float:
    """The mean negative log-likelihood."""
    total = 0.0
    for (score, result, material), count in samples.items():
        share = material / MAX_MATERIAL
        half_won, spread = (bare + (full - bare) * share for bare, full in (model[:2], model[2:]))
        win, lose = (1 / (1 + math.exp((half_won - lead) / spread)) for lead in (score, -score))
        total -= count * math.log(max(1e-9, {1: win, 0: 1 - win - lose, -1: lose}[result]))
    return total / samples.total()


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    samples: Samples = Counter()
    games = sum(read(Path(name), samples) for name in sys.argv[1:])
    model = [100.0] * 4
    for step in [32, 16, 8, 4, 2, 1]:
        while True:
            nearby = [
                [*model[:i], model[i] + move, *model[i + 1 :]] for i in range(4) for move in (step, -step)
            ]
            best = min([model, *(m for m in nearby if min(m) >= 5)], key=lambda m: loss(m, samples))
            if best is model:
                break
            model = best
    print(f"// {samples.total()} positions of {games} games; loss {loss(model, samples):.3f}")
    print(f"const HALF_WON: [f64; 2] = {model[:2]};\nconst SPREAD: [f64; 2] = {model[2:]};")


if __name__ == "__main__":
    main()
