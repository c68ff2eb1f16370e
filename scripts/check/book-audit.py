#!/usr/bin/env python3
"""Asks another UCI engine how much each move that a text book plays loses. It needs python-chess.

scripts/check/book-audit.py LUCENA BOOK.txt ENGINE [NODES]
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import chess.polyglot

WORST_SHOWN = 5


def positions(book: Path) -> Iterator[chess.Board]:
    """Each position of the book's lines, once."""
    seen = set()
    for line in book.read_text(encoding="utf-8").splitlines():
        moves = re.split(r"(?:^|\s)#", line)[0].rsplit(":")[-1].split("@")[0]
        board = chess.Board()
        for san in re.findall(r"[A-Za-h][\w=-]+", moves):
            if board.epd() not in seen:
                seen.add(board.epd())
                yield board.copy()
            board.push_san(san)


def losses(
    engine: chess.engine.SimpleEngine, board: chess.Board, moves: list[chess.Move], nodes: int
) -> Iterator[tuple[int, str]]:
    """For each move, the centipawns by which the engine prefers its own, and the line that ends in it."""

    def search(only: list[chess.Move] | None) -> tuple[int, chess.Move]:
        info = engine.analyse(board, chess.engine.Limit(nodes=nodes), root_moves=only)
        return info["score"].relative.score(mate_score=30000), info["pv"][0]

    best_score, best = search(None)
    for move in moves:
        loss = 0 if move == best else best_score - search([move])[0]
        yield loss, chess.Board().variation_san([*board.move_stack, move])


def main(lucena: str, book: str, engine_program: str, nodes: str = "8000") -> None:
    found: list[tuple[int, str]] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        chess.engine.SimpleEngine.popen_uci(engine_program) as engine,
    ):
        # An export holds just the moves that are played.
        exported = Path(folder, "book.bin")
        subprocess.run([lucena, "book", "export", book, "--out", exported], check=True)
        with chess.polyglot.open_reader(exported) as played:
            for board in positions(Path(book)):
                if moves := [entry.move for entry in played.find_all(board)]:
                    found.extend(losses(engine, board, moves, int(nodes)))
    print(f"{len(found)} moves; those that lose most, in centipawns:")
    for loss, line in sorted(found, reverse=True)[:WORST_SHOWN]:
        print(f"{loss:5}  {line}")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(*sys.argv[1:])
