#!/usr/bin/env python3
"""Measures `match` and `report` beside their peers. It needs Linux, rustc, stockfish and pgn-extract.

Usage: scripts/match-costs.py BINARIES [rate] [soak] [report] [clock]
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

os.environ["PATH"] += ":/usr/games"
REPLAY_SOURCE = Path(__file__).resolve().with_name("bare-replay.rs")
STOCKFISHES = ["--engine", "cmd=stockfish name=0", "--engine", "cmd=stockfish name=1"]
QUICK = [
    *STOCKFISHES,
    "--each",
    "depth=1 'option.Use NNUE=false'",
    "--openings",
    "default",
    "--seed",
    "1",
]


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float


def status_megabytes(pid: int, field: str) -> float:
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0.0


def measure(*command: str, watch_memory: bool = False) -> Cost:
    before, started, peak = os.times(), time.perf_counter(), 0.0
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while watch_memory and process.poll() is None:
        peak = max(peak, status_megabytes(process.pid, "VmHWM"))
        time.sleep(0.01)
    if process.wait():
        sys.exit(f"failed: {command}")
    after = os.times()
    cpu = (
        after.children_user
        + after.children_system
        - before.children_user
        - before.children_system
    )
    return Cost(time.perf_counter() - started, cpu, peak)


def rate(driver: str) -> None:
    games, match = 200, [driver, "match", *QUICK, "--games", "200"]
    log = subprocess.run(
        [*match, "--debug"], capture_output=True, text=True, check=True
    ).stderr
    sent = re.findall(r"^([01]) < (.*)$", log, re.MULTILINE)
    Path("commands").write_text(
        "".join(f"{side} {command}\n" for side, command in sent)
    )
    subprocess.run(["rustc", "-O", "--edition", "2024", REPLAY_SOURCE], check=True)
    runs = [
        (
            measure(*match, "--pgn", f"rate-{run}.pgn"),
            measure("./bare-replay", "stockfish", "commands"),
        )
        for run in range(5)
    ]
    for clock in ("wall", "cpu"):
        ours, bare = (
            statistics.median(getattr(run[side], clock) for run in runs)
            for side in (0, 1)
        )
        print(
            f"rate, {clock} time: {games / ours:.1f} games/s, replay {games / bare:.1f}: {bare / ours:.0%}"
        )


def soak(driver: str) -> None:
    games = 10_000
    options = [
        "--each",
        "option.Hash=1",
        "--max-moves",
        "20",
        "--concurrency",
        "2",
        "--pgn",
        "soak.pgn",
    ]
    command = [driver, "match", *QUICK, *options, "--games", str(games)]
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    samples = []
    while process.poll() is None:
        samples.append(
            (
                status_megabytes(process.pid, "VmRSS"),
                len(os.listdir(f"/proc/{process.pid}/fd")),
            )
        )
        time.sleep(0.2)
    for percent in (10, 50, 90):
        megabytes, descriptors = samples[len(samples) * percent // 100]
        print(f"soak, at {percent}%: {megabytes:.1f} MB, {descriptors} descriptors")
    numbers = sorted(
        map(int, re.findall(r'\[MatchGame "(\d+)"', Path("soak.pgn").read_text()))
    )
    print(
        f"soak: each of the {games} games is there once: {numbers == list(range(1, games + 1))}"
    )


def report(driver: str) -> None:
    measure(driver, "match", *QUICK, "--games", "200", "--pgn", "sample.pgn")
    sample = Path("sample.pgn").read_text()
    for games in (10_000, 100_000):
        with open("many.pgn", "w") as many:
            many.writelines(
                sample.replace('[MatchId "', f'[MatchId "{n}-')
                for n in range(games // 200)
            )
        ours = measure(driver, "report", "many.pgn", watch_memory=True)
        peer = measure("pgn-extract", "-r", "-s", "many.pgn", watch_memory=True)
        print(
            f"report, {games} games, {os.path.getsize('many.pgn') >> 20} MB: {ours.cpu:.2f} s of CPU in "
            f"{ours.megabytes:.1f} MB; pgn-extract -r {peer.cpu:.2f} s: {peer.cpu / ours.cpu:.1f} times as long"
        )


def clock(driver: str) -> None:
    players = [
        "--engine",
        "lucena",
        "--engine",
        "lucena",
        "--each",
        "tc=1+0.01 book=none",
    ]
    command = [
        driver,
        "match",
        *players,
        "--openings",
        "default",
        "--games",
        "200",
        "--concurrency",
        "2",
    ]
    results = json.loads(
        subprocess.run([*command, "--json"], stdout=subprocess.PIPE, check=True).stdout
    )
    print(
        f"clock: {results['terminations'].get('time forfeit', 0)} of {results['games']} games lost on time"
    )


def main() -> None:
    parts = {part.__name__: part for part in (rate, soak, report, clock)}
    driver = len(sys.argv) > 1 and shutil.which(
        "lucena-driver", path=os.path.abspath(sys.argv[1])
    )
    if not driver or not set(sys.argv[2:]) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[2:] or parts:
            parts[name](driver)


if __name__ == "__main__":
    main()
