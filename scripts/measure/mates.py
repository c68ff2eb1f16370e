#!/usr/bin/env python3
"""Gives mate problems (`bm #N` or `ce +MN`) to a UCI engine, and checks every mate that it announces.

Without --nodes each goes to `go mate`. A mate is false if it is shorter than the problem's, or for the wrong
side. Its line, played out by python-chess, must have the announced length and end in mate.
"""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

import chess
from chess.engine import Limit, SimpleEngine

PROBLEM = re.compile(r"^(\S+ \S+ \S+ \S+) .*?(?:bm #|ce \+?M)(-?\d+)", re.MULTILINE)


def is_complete(board: chess.Board, moves: int, line: list[chess.Move]) -> bool:
    end = board.copy()
    for move in line:
        end.push(move)
    return len(line) == (2 * moves - 1 if moves > 0 else -2 * moves) and end.is_checkmate()


def solve(engine: SimpleEngine, fen: str, length: int, nodes: int | None) -> set[str]:
    board, marks, last = chess.Board(fen), {"problems"}, None
    with engine.analysis(board, Limit(nodes=nodes) if nodes else Limit(mate=length), game=fen) as analysis:
        for info in analysis:
            if "score" not in info or info.get("lowerbound") or info.get("upperbound"):
                continue
            last = info["score"].relative.mate()
            if last and (last * length < 0 or abs(last) < abs(length)):
                marks.add("false")
            if last and not is_complete(board, last, info.get("pv", [])):
                marks.add("short line")
    for error in sorted(marks - {"problems"}):
        print(f"{fen}: {error}", file=sys.stderr)
    return marks | ({"mates"} if last else set()) | ({"shortest"} if last == length else set())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("files", nargs="+", type=Path, metavar="EPD")
    parser.add_argument("--nodes", type=int, help="search this many nodes")
    parser.add_argument("--every", type=int, default=1, help="take one problem in this many")
    parser.add_argument("--skip", type=int, default=0, help="start after this many problems")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    args = parser.parse_args()
    with SimpleEngine.popen_uci(args.engine, timeout=600) as engine:
        engine.configure(dict(option.split("=", 1) for option in args.option))
        for file in args.files:
            counts: Counter[str] = Counter()
            for fen, length in PROBLEM.findall(file.read_text())[args.skip :: args.every]:
                counts.update(solve(engine, fen, int(length), args.nodes))
            marks = ["problems", "mates", "shortest", "false", "short line"]
            print(f"{file.name}:", ", ".join(f"{mark} {counts[mark]}" for mark in marks))


if __name__ == "__main__":
    main()
