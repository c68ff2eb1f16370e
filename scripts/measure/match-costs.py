#!/usr/bin/env python3
"""Measures the figures of docs/matches.md. It needs Linux, rustc, stockfish and pgn-extract.

Usage: scripts/measure/match-costs.py BINARIES [rate] [soak] [report] [tally] [clock]
"""

import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

REPLAY_SOURCE = Path(__file__).resolve().with_name("bare-replay.rs")
STOCKFISHES = (
    "lucena-driver match --engine 'cmd=stockfish name=0' --engine 'cmd=stockfish name=1' "
    "--each \"depth=1 'option.Use NNUE=false'\" --openings default --seed 1"
)
# Without this many ratios at each end, the rest hold the true median at least 95 times in 100.
RATE_PAIRS, RATE_OUTLIERS = 31, 9


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float


def start(command: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(shlex.split(command), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def run(command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(shlex.split(command), capture_output=True, text=True, check=True)


def status_megabytes(pid: int, field: str) -> float:
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0.0


def children_seconds() -> float:
    return os.times().children_user + os.times().children_system


def measure(command: str, watch_memory: bool = False) -> Cost:
    before, started, peak = children_seconds(), time.perf_counter(), 0.0
    process = start(command)
    while watch_memory and process.poll() is None:
        peak = max(peak, status_megabytes(process.pid, "VmHWM"))
        time.sleep(0.01)
    if process.wait():
        sys.exit(f"failed: {command}")
    return Cost(time.perf_counter() - started, children_seconds() - before, peak)


def rate() -> None:
    games = 200
    match = f"{STOCKFISHES} --games {games}"
    sent = re.findall(r"^([01]) < (.*)$", run(f"{match} --debug").stderr, re.MULTILINE)
    Path("commands").write_text("".join(f"{side} {command}\n" for side, command in sent))
    subprocess.run(["rustc", "-O", "--edition", "2024", REPLAY_SOURCE], check=True)
    # A shared machine's speed drifts by more than the gap, so each ratio is of two runs side by side.
    pairs = []
    for n in range(RATE_PAIRS):
        commands = [f"{match} --pgn {n}.pgn", "./bare-replay stockfish commands"]
        order = -1 if n % 2 else 1
        pairs.append([measure(command) for command in commands[::order]][::order])
    for kind in ("wall", "cpu"):
        ratios = sorted(getattr(bare, kind) / getattr(ours, kind) for ours, bare in pairs)
        low, high = ratios[RATE_OUTLIERS], ratios[-1 - RATE_OUTLIERS]
        speed = games / statistics.median(getattr(ours, kind) for ours, _ in pairs)
        print(
            f"rate, {kind} time: {speed:.1f} games/s, {statistics.median(ratios):.0%} of the replay's "
            f"(95% interval {low:.0%} to {high:.0%}; single pairs {ratios[0]:.0%} to {ratios[-1]:.0%})"
        )


def soak() -> None:
    games = 10_000
    options = "--each option.Hash=1 --max-moves 20 --concurrency 2 --pgn soak.pgn"
    process = start(f"{STOCKFISHES} {options} --games {games}")
    samples = []
    while process.poll() is None:
        samples.append((status_megabytes(process.pid, "VmRSS"), len(os.listdir(f"/proc/{process.pid}/fd"))))
        time.sleep(0.2)
    for percent in (10, 50, 90):
        megabytes, descriptors = samples[len(samples) * percent // 100]
        print(f"soak, at {percent}%: {megabytes:.1f} MB, {descriptors} descriptors")
    numbers = sorted(map(int, re.findall(r'\[MatchGame "(\d+)"', Path("soak.pgn").read_text())))
    print(f"soak: each of the {games} games is there once: {numbers == list(range(1, games + 1))}")


def report() -> None:
    run(f"{STOCKFISHES} --games 200 --pgn sample.pgn")
    sample = Path("sample.pgn").read_text()
    for games in (10_000, 100_000):
        with open("many.pgn", "w") as many:
            many.writelines(sample.replace('[MatchId "', f'[MatchId "{n}-') for n in range(games // 200))
        ours = measure("lucena-driver report many.pgn", watch_memory=True)
        peer = measure("pgn-extract -r -s many.pgn")
        print(
            f"report, {games} games, {os.path.getsize('many.pgn') >> 20} MB: {ours.cpu:.2f} s of CPU in "
            f"{ours.megabytes:.1f} MB; pgn-extract -r {peer.cpu:.2f} s: {peer.cpu / ours.cpu:.1f} times as long"
        )


def tally() -> None:
    for first in ("random", "greedy"):
        before = children_seconds()
        print(
            run(f"lucena-driver match --engine {first} --engine random --games 10000 --seed 1").stdout, end=""
        )
        print(f"tally, {first} against random: {children_seconds() - before:.1f} s of CPU\n")


def clock() -> None:
    players = "--engine lucena --engine lucena --each 'tc=1+0.01 book=none'"
    options = "--openings default --games 200 --concurrency 2 --json"
    results = json.loads(run(f"lucena-driver match {players} {options}").stdout)
    print(f"clock: {results['terminations'].get('time forfeit', 0)} of {results['games']} games lost on time")


def main() -> None:
    parts = {part.__name__: part for part in (rate, soak, report, tally, clock)}
    binaries, names = sys.argv[1:2], sys.argv[2:]
    if not binaries or not shutil.which("lucena-driver", path=binaries[0]) or not set(names) <= set(parts):
        sys.exit(__doc__)
    os.environ["PATH"] = f"{os.path.abspath(binaries[0])}:{os.environ['PATH']}:/usr/games"
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in names or parts:
            parts[name]()


if __name__ == "__main__":
    main()
