#!/usr/bin/env python3
"""Measures what the driver costs for each move that it relays, beside a pexpect loop. Linux only.

The relays take turns, round after round, so that a change in the machine's speed meets them all. Each is timed from
the start of its engines to their end.
"""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import pexpect  # type: ignore[import-untyped]

PROMPT = "Please enter move: "
MAX_MOVES = 100


@dataclass
class Cost:
    moves: int
    seconds: float
    own_cpu_seconds: float


def own_cpu_seconds(pid: int) -> float:
    """The user and system time of a process, without its children's."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def by_driver(binaries: Path, protocol: str, games: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        pgn = Path(folder, "games.pgn")
        command = [str(binaries / "lucena-driver"), "match", "--engine", "lucena", "--engine", "lucena"]
        command += ["--each", f"proto={protocol} nodes=1 option.Hash=1", "--games", str(games)]
        command += ["--concurrency", "1", "--seed", "1", "--max-moves", str(MAX_MOVES), "--pgn", str(pgn)]
        start = time.monotonic()
        driver = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        # Until it is reaped, its times can still be read.
        os.waitid(os.P_PID, driver.pid, os.WEXITED | os.WNOWAIT)
        seconds, cpu = time.monotonic() - start, own_cpu_seconds(driver.pid)
        _, errors = driver.communicate()
        if driver.returncode != 0:
            raise SystemExit(errors)
        return Cost(sum(map(int, re.findall(r'\[PlyCount "(\d+)"', pgn.read_text()))), seconds, cpu)


def by_pexpect(binaries: Path, games: int, delay: bool) -> Cost:
    """The same relay with no referee and no PGN. `delay` keeps pexpect's default pause before each line."""
    arguments = ["--stay", "--nodes=1", "--hash=1", f"--max-moves={MAX_MOVES}"]
    moves, start, cpu_start = 0, time.monotonic(), time.process_time()
    engines = [pexpect.spawn(str(binaries / "lucena"), arguments, echo=False) for _ in range(2)]

    def ask(side: int, line: str) -> str:
        engines[side].sendline(line)
        engines[side].expect_exact(PROMPT)
        return str(engines[side].before.decode())

    for side, engine in enumerate(engines):
        if not delay:
            engine.delaybeforesend = engine.delayafterread = None
        ask(side, "opening\nyes\nh\nh")
    for game in range(games):
        for side in 0, 1:
            ask(side, "new")
            ask(side, f"seed {2 * game + side}")
        ply, answer = 0, ask(0, "go")
        while move := re.search(r"My move is: (\S+)", answer):
            ply += 1
            if "Game over" in answer:
                break
            if ply == 1:
                ask(1, f"force {move[1]}")
            answer = ask(ply % 2, "go" if ply == 1 else move[1])
        moves += ply
    for engine in engines:
        engine.sendline("quit")
        engine.expect(pexpect.EOF)
    cost = Cost(moves, time.monotonic() - start, time.process_time() - cpu_start)
    # This sleeps, so it is not timed.
    for engine in engines:
        engine.close()
    return cost


def show(relay: str, costs: list[Cost], yardsticks: list[Cost]) -> None:
    own = statistics.median(1e6 * cost.own_cpu_seconds / cost.moves for cost in costs)
    wall = statistics.median(1e6 * cost.seconds / cost.moves for cost in costs)
    ratios = [(a.seconds / a.moves) / (b.seconds / b.moves) for a, b in zip(costs, yardsticks, strict=False)]
    ratio = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"| {relay} | {costs[0].moves:,} | {own:,.0f} µs | {wall:,.0f} µs | {ratio} |", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("binaries", type=Path, help="the folder with both programs, such as target/release")
parser.add_argument("--games", type=int, default=200)
parser.add_argument("--rounds", type=int, default=5)
options = parser.parse_args()

prompts, uci, undelayed = [], [], []
for _ in range(options.rounds):
    prompts.append(by_driver(options.binaries, "prompt", options.games))
    undelayed.append(by_pexpect(options.binaries, options.games, delay=False))
    uci.append(by_driver(options.binaries, "uci", options.games))

print("| relay | moves | its own CPU a move | wall time a move, engines included | that, over pexpect's |")
print("|---|---|---|---|---|")
show("the driver, through prompts", prompts, undelayed)
show("the driver, through UCI", uci, undelayed)
show("pexpect, its delays off", undelayed, undelayed)
show("pexpect, as it comes", [by_pexpect(options.binaries, 1, delay=True)], undelayed)
