#!/usr/bin/env python3
"""Scales parts of a fitted weights file, and keeps its layout: emphasize.py < FITTED > WEIGHTS.

A fit finds what best predicts the teacher. In games, the engine does better with these percentages of that.
"""

import re
import sys

# By a pattern for the key, or else by the theme's heading.
BY_KEY = {
    "danger_.*": 108,
    ".*_aim": 120,
    "tempo": 85,
    # These two are for the reader: a passed pawn should gain by a step, even away from its defenders.
    "passed": 122,
    "passed_weak": 60,
    # The teacher's static score does not know that this ending is drawn.
    "draw_wrong_corner": 160,
}
BY_THEME = {"Mobility": 94, "Passed pawns": 108, "Threats": 118}
PIECE_VALUES = [100, 103, 102, 104, 102]


def scaled(numbers: str, percents: list[int]) -> str:
    """The percentages go to the numbers in turn, and the last to all that remain."""
    left = iter(percents)

    def scale(found: re.Match[str]) -> str:
        text = str(round(int(found[0]) * next(left, percents[-1]) / 100))
        return (" " * found[0].startswith(" ") + text).rjust(len(found[0]))

    return re.sub(r" *-?\d+", scale, numbers)


def main() -> None:
    in_theme, percents = 100, [100]
    for line in sys.stdin:
        if heading := re.match(r"# ==== ([^,]+),", line):
            in_theme = BY_THEME.get(heading[1], 100)
        code, mark, comment = line.partition("#")
        key, equals, numbers = code.rpartition("=")
        if key.strip() == "piece_value":
            percents = PIECE_VALUES
        elif key:
            percents = [next((BY_KEY[keys] for keys in BY_KEY if re.fullmatch(keys, key.strip())), in_theme)]
        sys.stdout.write(key + equals + scaled(numbers, percents) + mark + comment)


if __name__ == "__main__":
    main()
