#!/usr/bin/env python3
"""Times `tactics find` at its defaults, and keeps the puzzles in target/puzzles/found.csv."""

import csv
import re
from pathlib import Path

from common import SCRATCH, arguments, tactics

parser = arguments(__doc__, count=160)
parser.add_argument("binaries", type=Path)
parser.add_argument(
    "pgn", type=Path, nargs="+", help="each gives an equal share of the games, from its start"
)
options = parser.parse_args()

games: list[str] = []
for path in options.pgn:
    games += re.split(r"(?m)^(?=\[Event )", path.read_text("utf-8"))[1:][: options.count // len(options.pgn)]
run = tactics(options.binaries, ["find"], "".join(games))
print(f"{len(run.rows)} puzzles in {len(games)} games")
print(
    f"{60 * len(games) / run.seconds:.0f} games a minute; {120 * len(games) / run.cpu_seconds:.0f} by CPU time"
)
with (SCRATCH / "found.csv").open("w", encoding="utf-8", newline="") as file:
    writer = csv.DictWriter(file, run.rows[0].keys())
    writer.writeheader()
    writer.writerows(run.rows)
