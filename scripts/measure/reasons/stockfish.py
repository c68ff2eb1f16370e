"""Stockfish's opinions. Each search starts with an empty hash table and no history, so that it repeats."""

import json
import math
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine

PAWN = 100
MATE = 32_000
MAX_MATE_MOVES = 500


def chances(score: int) -> float:
    """Lichess's winning chances, from -1 to 1."""
    return math.tanh(0.00368208 * score / 2)


def is_clearly_worse(score: int, other: int) -> bool:
    """By a pawn, and by a tenth of the winning chances."""
    return other - score >= PAWN and chances(other) - chances(score) >= 0.1


@dataclass
class Line:
    """Its score is from the side to move in `board`: centipawns, or MATE less the moves to mate."""

    board: chess.Board
    score: int
    moves: list[chess.Move]

    def mates(self, within: int = MAX_MATE_MOVES) -> bool:
        return self.score >= MATE - within

    def is_mated(self) -> bool:
        return self.score <= MAX_MATE_MOVES - MATE

    def __str__(self) -> str:
        """With the score from White's side."""
        score = self.score if self.board.turn == chess.WHITE else -self.score
        is_mate = self.mates() or self.is_mated()
        text = f"#{'-' * (score < 0)}{MATE - abs(score)}" if is_mate else f"{score / PAWN:+.2f}"
        return f"{text} {self.board.variation_san(self.moves[:8])}"


class Stockfish:
    def __init__(self, program: str, nodes: int, cache: Path | None) -> None:
        self.program = shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/games") or program
        self.nodes = nodes
        self.cache = cache
        self.engine: chess.engine.SimpleEngine | None = None
        lines = cache.read_text("utf-8").splitlines() if cache and cache.exists() else []
        self.answers: dict[str, tuple[int, str]] = dict(map(json.loads, lines))

    def best(self, board: chess.Board) -> Line:
        return self.line(board, None)

    def after(self, board: chess.Board, move: chess.Move) -> Line:
        """The best line that starts with this move."""
        best = self.best(board)
        return best if best.moves[0] == move else self.line(board, move)

    def best_lines(self, board: chess.Board, count: int) -> list[Line]:
        """The lines of the best few moves, which share the nodes."""
        ranks = range(min(count, board.legal_moves.count()))
        keys = [self.key(board, f"{rank + 1} of {count}") for rank in ranks]
        return self.lines(board, keys, None)

    def line(self, board: chess.Board, move: chess.Move | None) -> Line:
        return self.lines(board, [self.key(board, str(move or "best"))], move)[0]

    def key(self, board: chess.Board, question: str) -> str:
        return f"{self.program} {self.nodes} {board.fen()} {question}"

    def lines(self, board: chess.Board, keys: list[str], move: chess.Move | None) -> list[Line]:
        board = board.copy(stack=False)
        if not all(key in self.answers for key in keys):
            for key, answer in zip(keys, self.search(board, move, len(keys)), strict=True):
                self.answers[key] = answer
                if self.cache:
                    with self.cache.open("a", encoding="utf-8") as file:
                        print(json.dumps([key, answer]), file=file)
        answers = (self.answers[key] for key in keys)
        return [Line(board, score, list(map(chess.Move.from_uci, moves.split()))) for score, moves in answers]

    def search(self, board: chess.Board, move: chess.Move | None, count: int) -> list[tuple[int, str]]:
        """Each line's last exact score: the node limit may stop an iteration that has only a bound."""
        self.engine = self.engine or chess.engine.SimpleEngine.popen_uci(self.program)
        # After a short mate, iterations cost few nodes and go on to depth 245.
        limit = chess.engine.Limit(nodes=self.nodes, depth=40)
        moves = [move] if move else None
        with self.engine.analysis(board, limit, multipv=count, root_moves=moves, game=object()) as infos:
            exact = {
                it.get("multipv", 1): it
                for it in infos
                if it.get("pv") and not (it.get("lowerbound") or it.get("upperbound"))
            }
        return [
            (it["score"].relative.score(mate_score=MATE), " ".join(map(str, it["pv"])))
            for _, it in sorted(exact.items())
        ]

    def close(self) -> None:
        if self.engine:
            self.engine.quit()
