"""What the puzzle measurements share."""

import argparse
import csv
import io
import math
import os
import resource
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine

Row = dict[str, str]
SCRATCH = Path(__file__).resolve().parents[3] / "target" / "puzzles"
os.environ["PATH"] += ":/usr/games"


def arguments(purpose: str | None, count: int) -> argparse.ArgumentParser:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    parser = argparse.ArgumentParser(description=purpose)
    parser.add_argument("--count", type=int, default=count, help=f"the size of the sample (default {count})")
    return parser


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def held_out(rows: list[Row]) -> list[Row]:
    """The rows that `tactics fit` does not fit to."""
    return rows[4::5]


def spread(rows: list[Row], count: int) -> list[Row]:
    """An evenly spaced sample."""
    return rows[:: max(1, len(rows) // count)][:count]


@dataclass
class Run:
    rows: list[Row]
    seconds: float
    cpu_seconds: float


def tactics(binaries: Path, words: list[str], text: str) -> Run:
    """Runs a command on two cores, with `text` as its input file."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start, cpu_start = time.monotonic(), cpu()
    command = [str(binaries / "lucena-driver"), "tactics", *words, "-", "--jobs", "2"]
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return Run(list(csv.DictReader(io.StringIO(output))), time.monotonic() - start, cpu() - cpu_start)


def share(part: int, whole: int) -> str:
    """With its standard error."""
    fraction = part / whole
    return f"{part} of {whole}, {fraction:.0%} ± {math.sqrt(fraction * (1 - fraction) / whole):.0%}"


def chances(centipawns: float) -> float:
    return math.tanh(0.00368208 * centipawns / 2)


def best_lines(
    engine: chess.engine.SimpleEngine, board: chess.Board, nodes: int, lines: int
) -> list[tuple[str, int]]:
    """The best moves and their scores at the last completed depth, with an empty hash table."""
    wanted = min(lines, board.legal_moves.count())
    depths: dict[int, dict[int, tuple[str, int]]] = {}
    with engine.analysis(board, chess.engine.Limit(nodes=nodes), multipv=lines, game=object()) as analysis:
        for info in analysis:
            is_bound = info.get("lowerbound") or info.get("upperbound")
            if info.get("pv") and "score" in info and not is_bound and info.get("nodes", 0) < nodes:
                line = info["pv"][0].uci(), info["score"].relative.score(mate_score=32000)
                depths.setdefault(info["depth"], {})[info.get("multipv", 1)] = line
    finished = depths[max(depth for depth, ranks in depths.items() if len(ranks) == wanted)]
    return [finished[rank] for rank in sorted(finished)]
