"""Asks Lucena's two programs for their explanations."""

import json
import subprocess
from pathlib import Path
from typing import Any

import chess
import chess.pgn

Json = dict[str, Any]

# What `lucena explain` searches by default. In UCI, `explain json` searches only when it is given a limit.
EXPLAIN_NODES = 150_000


class Lucena:
    def __init__(self, binaries: Path) -> None:
        self.process = subprocess.Popen(
            [binaries / "lucena", "uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def explain(self, board: chess.Board) -> Json:
        return self.ask(board, f"explain json nodes {EXPLAIN_NODES}")

    def why(self, board: chess.Board, move: chess.Move | None = None) -> Json:
        return self.ask(board, "explain why json" + (f" move {move}" if move else ""))

    def ask(self, board: chess.Board, question: str) -> Json:
        assert self.process.stdin and self.process.stdout
        position = f"position fen {board.root().fen()} moves {' '.join(map(str, board.move_stack))}"
        print("ucinewgame", position, question, sep="\n", file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer.startswith("{"):
            raise SystemExit(f"`{question}` after `{position}` gave: {answer.strip() or 'no answer'}")
        return dict(json.loads(answer))

    def close(self) -> None:
        self.process.communicate("quit\n")


def review(binaries: Path, games: list[chess.pgn.Game], jobs: int) -> list[list[Json]]:
    """The reviewed moves of each game, which is given without its annotations."""
    if not games:
        return []
    pgn = "\n\n".join(it.accept(chess.pgn.StringExporter(comments=False, variations=False)) for it in games)
    command = [str(binaries / "lucena-driver"), "review", "-", "--json", "--jobs", str(jobs)]
    output = subprocess.run(command, input=pgn, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return [game["moves"] for game in json.loads(output)["games"]]
