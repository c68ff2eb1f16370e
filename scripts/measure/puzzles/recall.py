#!/usr/bin/env python3
"""Counts the Lichess puzzles that `tactics find` finds again, each given as a game from its FEN."""

from pathlib import Path

import chess
from common import Row, arguments, held_out, read_rows, share, spread, tactics

parser = arguments(__doc__, count=500)
parser.add_argument("binaries", type=Path)
parser.add_argument("csv", type=Path)
parser.epilog = "Other flags go to `tactics find`."
options, flags = parser.parse_known_args()


def start(row: Row, plies: int) -> tuple[str, ...]:
    return chess.Board(row["FEN"]).epd(), *row["Moves"].split()[:plies]


def agreement(row: Row) -> int:
    """The plies that must be the same: the mistake, and the first move unless any mate will do."""
    return 1 if "mateIn1" in row["Themes"] else 2


rows = spread(held_out(read_rows(options.csv)), options.count)
games = "".join(f'[FEN "{row["FEN"]}"]\n\n{row["Moves"]} *\n\n' for row in rows)
run = tactics(options.binaries, ["find", *flags], games)
found = {start(row, agreement(row)) for row in run.rows}
again = sum(start(row, agreement(row)) in found for row in rows)
print("missed:", *(row["PuzzleId"] for row in rows if start(row, agreement(row)) not in found))
print(f"found again: {share(again, len(rows))} ({run.cpu_seconds:.0f} CPU-seconds)")
