#!/usr/bin/env python3
"""Plays each level against the one two below it, and the lowest against the simple players.

usage: scripts/measure/levels.py BINARIES [LEVEL...]

It prints the table of docs/levels.md, and exits 1 unless every level outscores its opponent. A node limit and
a seed make it repeat exactly, however busy the machine is.
"""

import json
import subprocess
import sys
from pathlib import Path

# Level 20 has no limit of its own. This is a small part of the second that it usually gets.
NODES = 50_000
# The games of a match, for the levels up to each key. Strong levels think longer, so they play fewer.
GAMES = {12: 100, 15: 60, 17: 40, 18: 30, 20: 20}


def player(name: int | str) -> str:
    return f"lucena level={name} nodes={NODES} book=none option.Hash=2" if isinstance(name, int) else name


def outscores(driver: Path, level: int, opponent: int | str) -> bool:
    games = next(games for top, games in GAMES.items() if level <= top)
    command = [str(driver), "match", "--engine", f"{player(level)} name=higher", "--engine", player(opponent)]
    command += f"--games {games} --seed {level} --openings default --plies 6 --json".split()
    # Weak players throw won games away, so only the games of strong ones are adjudicated.
    command += ["--resign", "--draw"] if level > 15 else []
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    row = next(row for row in report["players"] if row["name"] == "higher")
    share = float(row["points"] / games)
    print(
        f"| {level} | {opponent} | +{row['wins']} ={row['draws']} -{row['losses']} | {share:.0%} |",
        flush=True,
    )
    return share > 0.5


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    driver = Path(sys.argv[1]) / "lucena-driver"
    levels = [int(word) for word in sys.argv[2:]] or range(1, 21)
    below: list[int | str] = ["random", "greedy", *range(1, 19)]
    print("| level | against | won, drawn, lost | score |\n|---|---|---|---|")
    results = [outscores(driver, level, below[level - 1]) for level in levels]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
