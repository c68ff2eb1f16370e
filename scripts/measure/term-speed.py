#!/usr/bin/env python3
"""Nodes a second with each weights file beside the first: term-speed.py LUCENA WEIGHTS WEIGHTS...

The files take turns on the bench positions, and each figure is the median of the rounds' ratios of CPU time.
"""

import resource
import statistics
import subprocess
import sys
from pathlib import Path

ROUNDS = 7
NODES = 30_000
POSITIONS = (Path(__file__).resolve().parents[2] / "engine" / "bench.fen").read_text().splitlines()


def seconds(program: str, weights: str) -> float:
    commands = "".join(f"position fen {fen}\ngo nodes {NODES}\n" for fen in POSITIONS)
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run(
        [program, "uci", "--weights", weights], input=commands.encode(), capture_output=True, check=True
    )
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def main() -> None:
    program, *files = sys.argv[1:]
    rounds = [[seconds(program, weights) for weights in files] for _ in range(ROUNDS)]
    for index, weights in enumerate(files[1:], 1):
        ratios = [times[0] / times[index] for times in rounds]
        print(f"{weights}: {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
