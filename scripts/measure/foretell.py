#!/usr/bin/env python3
"""Measures how well static evaluations foretell the results of games: foretell.py LUCENA EPD [WEIGHTS...].

The EPD has each game's result in `c9` and its number in `c7`. Each evaluation gets the scale that suits it best, and
the figure is the mean squared error. Stockfish 15.1 gives the two yardsticks.
"""

import argparse
import math
import re
import subprocess
from collections import Counter
from pathlib import Path

POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
LINE = re.compile(r'(.*) c9 "(.*?)";.* c7 "(\d+)"')


def numbers_after(label: str, text: str) -> list[float]:
    return [float(number) for number in re.findall(rf"^{label} +([-+]?[\d.]+)", text, re.MULTILINE)]


def least_error(scores: list[float], results: list[float]) -> float:
    """By ternary search over the scale, so that the unit of the scores does not matter."""
    cases = Counter(zip(scores, results, strict=True))

    def error(scale: float) -> float:
        squares = (
            n * (0.5 + math.tanh(score / scale) / 2 - result) ** 2 for (score, result), n in cases.items()
        )
        return sum(squares) / len(results)

    low, high = 0.1, 2000.0
    while high > 1.001 * low:
        step = (high / low) ** (1 / 3)
        low, high = (low, high / step) if error(low * step) < error(high / step) else (low * step, high)
    return error(low)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lucena")
    parser.add_argument("epd", type=Path)
    parser.add_argument("weights", nargs="*", default=["default"])
    parser.add_argument(
        "--games", choices=["even", "odd"], required=True, help="choose by one half, report the other"
    )
    parser.add_argument("--stockfish", help="its program")
    arguments = parser.parse_args()
    rows = LINE.findall(arguments.epd.read_text())
    games = sorted({int(game) for _, _, game in rows})
    half = set(games[arguments.games == "even" :: 2])
    rows = [row for row in rows if int(row[2]) in half]
    questions = "".join(f"position fen {fen} 0 1\neval\n" for fen, _, _ in rows)
    results = [POINTS[result] for _, result, _ in rows]

    def ask(*command: str) -> str:
        return subprocess.run(command, input=questions, capture_output=True, text=True, check=True).stdout

    print(f"{len(rows)} positions")
    if arguments.stockfish:
        answers = ask(arguments.stockfish)
        for label in ["Classical evaluation", "NNUE evaluation"]:
            print(f"{least_error(numbers_after(label, answers), results):.5f}  Stockfish: {label}")
    for weights in arguments.weights:
        scores = numbers_after("total", ask(arguments.lucena, "uci", "--weights", weights))
        print(f"{least_error(scores, results):.5f}  {weights}")


if __name__ == "__main__":
    main()
