#!/usr/bin/env python3
"""Shows, for each `--margin` and `--scale`, how many Lichess puzzles pass at the first move."""

from pathlib import Path
from typing import NamedTuple

import chess
import chess.engine
from common import Row, arguments, best_lines, chances, read_rows, share, spread

parser = arguments(__doc__, count=100)
parser.add_argument("csv", type=Path)
parser.add_argument("engine", nargs="+", help="a command, such as: target/release/lucena uci")
parser.add_argument("--nodes", type=int, default=300_000)
options = parser.parse_args()


MIN_MATE_SCORE = 31_000
SCALES = 1, 1.5, 2, 2.5, 3, 4, 5


class Scores(NamedTuple):
    """All from the solver's side."""

    before: int
    best: int
    second: int
    is_ahead: bool


def scores(engine: chess.engine.SimpleEngine, row: Row) -> Scores | None:
    """None if the solution is not found."""
    board, (mistake, solution, *_) = chess.Board(row["FEN"]), row["Moves"].split()
    before = -best_lines(engine, board, options.nodes // 4, 1)[0][1]
    board.push_uci(mistake)
    values = (
        (0, 1, 3, 3, 5, 9, 0)[piece.piece_type] * (1 if piece.color == board.turn else -1)
        for piece in board.piece_map().values()
    )
    is_ahead = sum(values) > 0
    (move, best), *others = best_lines(engine, board, options.nodes, 2)
    if "mateIn1" in row["Themes"]:
        return Scores(before, best, -best, is_ahead)
    return Scores(before, best, others[0][1], is_ahead) if move == solution and others else None


def passes(found: Scores, margin: int, scale: float) -> bool:
    before, best, second = (chances(scale * (cp - max(-margin, min(cp, margin)))) for cp in found[:3])
    allows_mate = found.before < MIN_MATE_SCORE < found.best and not found.is_ahead
    return best >= chances(200) and (best - before > 0.6 or allows_mate) and best - second > 0.7


# No held-out row is among these.
rows = spread(read_rows(options.csv)[::5], options.count)
with chess.engine.SimpleEngine.popen_uci(options.engine) as analyst:
    solved = [found for row in rows if (found := scores(analyst, row))]
print(f"first move found: {share(len(solved), len(rows))}")
print("--scale     ", *(f"{scale:4}" for scale in SCALES))
for margin in (0, 25, 50, 80):
    passed = (sum(passes(found, margin, scale) for found in solved) for scale in SCALES)
    print(f"--margin {margin:3}", *(f"{count / len(rows):4.0%}" for count in passed))
