"""Compares the processor time of `explain` at its defaults with that of a plain search."""

import resource
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import chess
import chess.engine
from table import Table

NODES = 300_000
COMMANDS = "explain", "explain --why"
# "About" the time of the search, for one position.
TOLERANCE = 1.25


@contextmanager
def timed(seconds: dict[str, float], name: str) -> Iterator[None]:
    """Records the processor time of the processes that end inside the block."""
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    yield
    seconds[name] = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start


def search(program: str, board: chess.Board, nodes: int) -> int:
    """Searches in a new process, and returns the nodes that it took."""
    with chess.engine.SimpleEngine.popen_uci([program, "uci"]) as engine:
        info = engine.analyse(chess.Board(board.fen()), chess.engine.Limit(nodes=nodes))
        engine.quit()
    return info.get("nodes", 0)


def compare_times(table: Table, binaries: Path, boards: Iterable[chess.Board]) -> None:
    """Start-up is the time of a process that searches one node, and is taken off every time. A position is
    left out if it has one legal move, or the search ends early, as it does at a mate."""
    program = str(binaries / "lucena")
    totals = dict.fromkeys(("search", *COMMANDS), 0.0)
    count = 0
    for board in boards:
        seconds: dict[str, float] = {}
        with timed(seconds, "start-up"):
            search(program, board, 1)
        with timed(seconds, "search"):
            nodes = search(program, board, NODES)
        if board.legal_moves.count() < 2 or nodes < 0.95 * NODES:
            continue
        for command in COMMANDS:
            with timed(seconds, command):
                words = [program, *command.split(), "--fen", board.fen()]
                subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
        net = {name: seconds[name] - seconds["start-up"] for name in totals}
        totals = {name: totals[name] + net[name] for name in totals}
        count += 1
        for command in COMMANDS:
            ratio = net[command] / net["search"]
            row = f"positions where `{command}` takes {TOLERANCE} times the search at most"
            table.count(row, ratio <= TOLERANCE, board, f"{ratio:.2f} times")
    if not count:
        raise SystemExit(f"no search reached {NODES:,} nodes")
    print(f"a search of {NODES:,} nodes takes {1000 * totals['search'] / count:.0f} ms, in {count} positions")
    for command in COMMANDS:
        print(f"`lucena {command}` takes {totals[command] / totals['search']:.2f} times that")
