"""Counts the cases of each measure, and prints them as rows."""

import chess


class Table:
    def __init__(self, verbose: bool) -> None:
        self.verbose = verbose
        self.rows: dict[str, list[bool]] = {}
        self.rows_of_failures: set[str] = set()

    def declare(self, *rows: str) -> None:
        """Fixes the order, and shows a row that has no cases, so that silence cannot pass for success."""
        for row in rows:
            self.rows.setdefault(row, [])

    def count(self, row: str, holds: bool, board: chess.Board, details: str) -> None:
        self.rows.setdefault(row, []).append(holds)
        if self.verbose and not holds:
            print(f"FAIL {row.strip()} | {board.fen()} | {details}", flush=True)

    def count_failure(self, row: str, failure: str | None, board: chess.Board, details: str) -> None:
        """For a row that shows how many cases fail."""
        self.rows_of_failures.add(row)
        self.count(row, failure is None, board, f"{details} | {failure}")

    def print(self) -> None:
        for row, cases in self.rows.items():
            count = cases.count(row not in self.rows_of_failures)
            share = f"{count / len(cases):.1%}" if cases else "no cases"
            print(f"{row}: {count} of {len(cases)} ({share})")
