#!/usr/bin/env python3
"""Measures the wall time of a move through prompts, beside a pexpect loop with its delays off.

All relay the same games between two Lucenas at depth 1; the driver also referees them. It runs Lucena on pipes, and any
other program on a pseudo-terminal as pexpect does, so both are measured. The three take turns, so that a change in the
machine's load falls on all of them.

Usage: scripts/measure/prompts.py BINARIES [ROUNDS]
"""

import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice, permutations
from pathlib import Path
from statistics import median, quantiles

import chess
import chess.pgn
import pexpect  # type: ignore[import-untyped]

OPENINGS = list(chess.Board().legal_moves)
GAMES = 2 * len(OPENINGS)
ON_PIPES = "lucena book=none"
ON_TERMINAL = "cmd=lucena profile=lucena arg=--no-book"
PROMPT = "Please enter move: "


def by_driver(binaries: Path, folder: Path, player: str, *more: str) -> float:
    engine = ["--engine", f"{player} depth=1"]
    command = ["match", *engine, *engine, "--games", str(GAMES), "--openings", "openings.pgn", *more]
    began = time.perf_counter()
    subprocess.run([binaries / "lucena-driver", *command], cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - began


def spawn(binaries: Path) -> pexpect.spawn:
    child = pexpect.spawn(str(binaries / "lucena"), ["--stay", "--depth=1", "--no-book"], echo=False)
    child.delaybeforesend = child.delayafterread = None
    for question, answer in [("Game : ", "opening"), ("position", "yes"), ("Human", "h"), ("Human", "h")]:
        child.expect(question)
        child.sendline(answer)
    return child


def by_pexpect(binaries: Path, games: list[list[str]]) -> float:
    """The loop knows no chess, so it is told how long each game is."""
    began = time.perf_counter()
    children = [spawn(binaries), spawn(binaries)]
    prompt, move = (children[0].compile_pattern_list(it) for it in (PROMPT, r"My move is: (\S+) "))

    def send(child: pexpect.spawn, line: str) -> None:
        child.expect_list(prompt)
        child.sendline(line)

    for game in games:
        for child in children:
            send(child, "new")
            send(child, f"force {game[0]}")
        last = ""
        for ply in range(1, len(game)):
            child = children[ply % 2]
            if ply == 2:
                send(child, f"force {last}")
            send(child, "go" if ply <= 2 else last)
            child.expect_list(move)
            last = child.match.group(1).decode()
        assert last.replace("-", "").replace("=", "").lower() == game[-1], "the two played different games"
    seconds = time.perf_counter() - began
    for child in children:
        child.close()
    return seconds


def recorded_games(binaries: Path, folder: Path) -> list[list[str]]:
    (folder / "openings.pgn").write_text("".join(f"1. {chess.Board().san(it)} *\n\n" for it in OPENINGS))
    by_driver(binaries, folder, ON_PIPES, "--pgn", "games.pgn")
    with (folder / "games.pgn").open() as file:
        games = iter(lambda: chess.pgn.read_game(file), None)
        return [[move.uci() for move in game.mainline_moves()] for game in games]


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    binaries, rounds = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 18
    with tempfile.TemporaryDirectory() as name:
        games = recorded_games(binaries, Path(name))
        runs = {
            "pexpect": lambda: by_pexpect(binaries, games),
            "driver, on pipes": lambda: by_driver(binaries, Path(name), ON_PIPES),
            "driver, on a terminal": lambda: by_driver(binaries, Path(name), ON_TERMINAL),
        }
        times: dict[str, list[float]] = {label: [] for label in runs}
        for order in islice(cycle(permutations(runs)), rounds):
            for label in order:
                times[label].append(runs[label]())
    moves = sum(len(game) - 1 for game in games)
    print(f"medians of {rounds} rounds of {moves} moves")
    for label, seconds in times.items():
        low, ratio, high = quantiles((a / b for a, b in zip(seconds, times["pexpect"], strict=True)), n=4)
        beside = (
            "" if label == "pexpect" else f", {ratio:.2f} times pexpect's (quartiles {low:.2f}, {high:.2f})"
        )
        print(f"{label:22}{1e6 * median(seconds) / moves:5.0f} µs a move{beside}")


if __name__ == "__main__":
    main()
