#!/usr/bin/env python3
"""Gives each mate problem to `go mate`: mates.py LUCENA EPD...

A mate counts if it is as short as the problem says, and its line, played out by python-chess, ends in mate
or in the tables of three men.
"""

import re
import sys
import time
from pathlib import Path

import chess
import chess.engine


def main() -> None:
    program, *files = sys.argv[1:]
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        for file in map(Path, files):
            problems = re.findall(r"^(\S+ \S+ \S+ \S+) .*ce [-+]?M(\d+)", file.read_text(), re.MULTILINE)
            found, too_short, began = 0, 0, time.monotonic()
            for fen, length in problems:
                board, moves = chess.Board(fen), int(length)
                info = engine.analyse(board, chess.engine.Limit(mate=moves))
                announced = info["score"].relative.mate() or 0
                for move in info["pv"]:
                    board.push(move)
                too_short += 0 < announced < moves
                if announced == moves and (board.is_checkmate() or len(board.piece_map()) <= 3):
                    found += 1
                else:
                    print(
                        f"{fen}: mate in {moves}, but {info['score'].relative} with {len(info['pv'])} plies"
                    )
            seconds = time.monotonic() - began
            print(
                f"{file.name}: {found} of {len(problems)}, {too_short} announced too short, {seconds:.0f} s"
            )


if __name__ == "__main__":
    main()
