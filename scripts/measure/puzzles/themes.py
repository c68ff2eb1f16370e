#!/usr/bin/env python3
"""Compares the themes of `tactics rate` with Lichess's tags."""

from pathlib import Path

from common import arguments, read_rows, spread, tactics

parser = arguments(__doc__, count=40_000)
parser.add_argument("binaries", type=Path)
parser.add_argument("csv", type=Path)
options = parser.parse_args()

# The rules were developed on the other half.
rows = spread(read_rows(options.csv)[1::2], options.count)
run = tactics(options.binaries, ["rate"], "".join(f"{row['FEN']},{row['Moves']}\n" for row in rows))
pairs = zip(rows, run.rows, strict=True)
tags = [(set(theirs["Themes"].split()), set(ours["Themes"].split())) for theirs, ours in pairs]

print(f"{len(rows)} puzzles\n{'theme':18} puzzles precision recall    F1")
for theme in sorted({theme for _, ours in tags for theme in ours}):
    tagged = sum(theme in theirs for theirs, _ in tags)
    named = sum(theme in ours for _, ours in tags)
    both = sum(theme in theirs and theme in ours for theirs, ours in tags)
    f1 = 2 * both / (tagged + named)
    print(f"{theme:18} {tagged:7} {both / named:9.1%} {both / max(tagged, 1):6.1%} {f1:5.3f}")
