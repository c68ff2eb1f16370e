#!/usr/bin/env python3
"""Plays each rating against the one 200 below it, for the table of docs/levels.md.

A node limit and a seed make it repeat exactly, however busy the machine is.
"""

import argparse
import json
import subprocess
from pathlib import Path

STEP = 200
# Full strength has no limit of its own. This is about a fifth of the second that it usually gets.
NODES = 200_000

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("binaries", type=Path)
parser.add_argument(
    "ratings", type=int, nargs="*", default=range(400, 3201, STEP), help="the higher of each pair"
)
parser.add_argument("--games", type=int, default=200)
parser.epilog = "Other flags go to `match`."
options, flags = parser.parse_known_args()

print("| rating | against | won, drawn, lost | score |\n|---|---|---|---|")
for elo in options.ratings:
    command = [str(options.binaries / "lucena-driver"), "match", "--json", *flags]
    command += ["--engine", f"lucena elo={elo} name=higher", "--engine", f"lucena elo={elo - STEP}"]
    command += ["--each", f"nodes={NODES} option.Hash=2", "--games", str(options.games), "--seed", str(elo)]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    row = next(row for row in report["players"] if row["name"] == "higher")
    results = f"+{row['wins']} ={row['draws']} -{row['losses']}"
    print(f"| {elo} | {elo - STEP} | {results} | {row['points'] / options.games:.1%} |", flush=True)
