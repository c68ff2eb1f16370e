#!/usr/bin/env python3
"""Measures `tactics rate` on the held-out Lichess puzzles: error and speed."""

import statistics
from pathlib import Path

from common import arguments, held_out, read_rows, spread, tactics

parser = arguments(__doc__, count=15_000)
parser.add_argument("binaries", type=Path)
parser.add_argument("csv", type=Path, help="the file that the model was fitted to")
options = parser.parse_args()

everything = read_rows(options.csv)
rows = spread(held_out(everything), options.count)
run = tactics(options.binaries, ["rate"], "".join(f"{row['FEN']},{row['Moves']}\n" for row in rows))
pairs = list(zip(rows, run.rows, strict=True))

median = statistics.median(int(row["Rating"]) for row in everything)
error = statistics.mean(abs(int(theirs["Rating"]) - int(ours["Rating"])) for theirs, ours in pairs)
guess_error = statistics.mean(abs(int(row["Rating"]) - median) for row in rows)
print(
    f"{len(rows)} puzzles: mean absolute error {error:.1f}; always guessing {median:.0f}: {guess_error:.1f}"
)
print(f"{len(rows) / run.seconds:.0f} puzzles a second; {2 * len(rows) / run.cpu_seconds:.0f} by CPU time")
