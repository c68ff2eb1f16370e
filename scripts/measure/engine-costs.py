#!/usr/bin/env python3
"""Measures perft beside Stockfish, the time to the first prompt, and the engine's memory. Linux only.

Usage: scripts/measure/engine-costs.py BINARIES [perft] [start] [memory]
"""

import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

PERFT_6 = "119060324"
GAMES = 1000
HASH_MB = 16


class Program:
    def __init__(self, *command: str) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    def ask(self, lines: str, ending: str) -> str:
        """Sends the lines, and returns what is printed up to the pattern."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(lines.encode())
        text = ""
        while not re.search(ending, text[-300:]):
            chunk = self.process.stdout.read(1 << 16)
            if not chunk:
                sys.exit(f"the engine ended after:\n{text[-1000:]}")
            text += chunk.decode()
        return text

    def megabytes(self, field: str) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def close(self) -> None:
        self.process.communicate()


def cpu_seconds(command: list[str], lines: str, wanted: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert wanted in output, output
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def perft(engine: str) -> None:
    stockfish = shutil.which("stockfish", path=os.environ["PATH"] + ":/usr/games") or "stockfish"
    ours, theirs = [], []
    for _ in range(5):
        ours.append(cpu_seconds([engine, "perft", "6"], "", PERFT_6))
        # Stockfish loads its network at the start, which is no part of perft.
        start = cpu_seconds([stockfish], "go perft 1\nquit\n", "searched: 20")
        theirs.append(cpu_seconds([stockfish], "go perft 6\nquit\n", PERFT_6) - start)
    lucena, peer = statistics.median(ours), statistics.median(theirs)
    print(
        f"perft 6, CPU time: Lucena {lucena:.2f} s, Stockfish {peer:.2f} s: {peer / lucena:.2f} times as fast"
    )


def start(engine: str) -> None:
    times = []
    for _ in range(50):
        began = time.perf_counter()
        program = Program(engine)
        program.ask("", "Enter Stage Of Game : ")
        times.append(1000 * (time.perf_counter() - began))
        program.close()
    cpu = 1000 * statistics.median(cpu_seconds([engine], "", "Enter Stage") for _ in range(50))
    print(f"start to first prompt: {statistics.median(times):.1f} ms; CPU time with the exit: {cpu:.1f} ms")


def memory(engine: str) -> None:
    program = Program(engine, "uci", "--book", "default", "--seed", "1", "--hash", str(HASH_MB))
    # A long search first, so that all of the hash table is in use from the start.
    program.ask("position startpos moves a2a3 h7h6\ngo nodes 2000000\n", "bestmove.*\n")
    for game in range(1, GAMES + 1):
        program.ask("ucinewgame\nisready\n", "readyok\n")
        moves: list[str] = []
        while len(moves) < 120 and "0000" not in moves:
            text = program.ask(f"position startpos moves {' '.join(moves)}\ngo nodes 100\n", "bestmove.*\n")
            moves.append(text.split("bestmove")[1].split()[0])
        if game in (10, 100, GAMES):
            print(f"memory after {game} games: {program.megabytes('VmRSS'):.1f} MB")
    print(f"peak memory: the hash table and {program.megabytes('VmHWM') - HASH_MB:.1f} MB")
    program.close()


def main() -> None:
    measures = {"perft": perft, "start": start, "memory": memory}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(measures):
        sys.exit(__doc__)
    for name in sys.argv[2:] or measures:
        measures[name](str(Path(sys.argv[1]).resolve() / "lucena"))


if __name__ == "__main__":
    main()
