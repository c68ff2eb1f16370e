#!/usr/bin/env python3
"""Shows, for each `--scale`, how many Lichess puzzles an engine's scores pass at the first move."""

import json
from pathlib import Path

import chess
import chess.engine
from common import SCRATCH, Row, arguments, best_lines, chances, read_rows, share, spread

parser = arguments(__doc__, count=150)
parser.add_argument("csv", type=Path)
parser.add_argument("engine", nargs="+", help="a command, such as: target/release/lucena uci")
parser.add_argument("--nodes", type=int, default=300_000)
options = parser.parse_args()


def scores(engine: chess.engine.SimpleEngine, row: Row) -> tuple[int, int, int] | None:
    """Before the mistake, after it, and of the second best move; none if the solution is not found."""
    board, (mistake, solution, *_) = chess.Board(row["FEN"]), row["Moves"].split()
    before = -best_lines(engine, board, options.nodes // 4, 1)[0][1]
    board.push_uci(mistake)
    (move, best), *others = best_lines(engine, board, options.nodes, 2)
    if "mateIn1" in row["Themes"]:
        return before, best, -best
    return (before, best, others[0][1]) if move == solution and others else None


def passes(scale: float, before: int, best: int, second: int) -> bool:
    gain = chances(scale * best)
    return (
        scale * best >= 200 and gain - chances(scale * before) > 0.6 and gain - chances(scale * second) > 0.7
    )


# No held-out row is among these.
rows = spread(read_rows(options.csv)[::5], options.count)
with chess.engine.SimpleEngine.popen_uci(options.engine) as analyst:
    solved = [found for row in rows if (found := scores(analyst, row))]
(SCRATCH / "scores.json").write_text(json.dumps(solved))
print(f"first move found: {share(len(solved), len(rows))}")
for scale in (1, 1.25, 1.5, 1.75, 2, 2.5, 3):
    print(f"--scale {scale}: {share(sum(passes(scale, *found) for found in solved), len(rows))}")
