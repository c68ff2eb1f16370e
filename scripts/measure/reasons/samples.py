"""Seeded samples of games, positions and puzzles."""

import csv
import io
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn

MIN_PLIES = 10
POSITIONS_PER_GAME = 3
MAX_PUZZLE_RATING = 1900


@dataclass
class Sample:
    files: list[Path]
    part: int
    seed: int
    max_rating: int | None

    def games(self) -> Iterator[chess.pgn.Game]:
        """Every other game of each file, shuffled: those of standard chess that last beyond MIN_PLIES."""
        texts = [
            text
            for path in self.files
            for text in re.split(r"(?m)^(?=\[Event )", path.read_text("utf-8"))[1:][self.part :: 2]
        ]
        random.Random(self.seed).shuffle(texts)
        for text in filter(self.is_wanted, texts):
            game = chess.pgn.read_game(io.StringIO(text))
            if game and not game.errors and game.end().ply() > MIN_PLIES:
                yield game

    def is_wanted(self, text: str) -> bool:
        tags = dict(re.findall(r'(?m)^\[(\w+) "(.*)"\]', text))
        if tags.get("Variant", "Standard") != "Standard":
            return False
        ratings = tags.get("WhiteElo", ""), tags.get("BlackElo", "")
        return self.max_rating is None or all(it.isdigit() and int(it) < self.max_rating for it in ratings)

    def positions(self) -> Iterator[chess.Board]:
        """A few of each game, from MIN_PLIES on, with their history. The game went on from each."""
        rng = random.Random(self.seed)
        for game in self.games():
            nodes = list(game.mainline())[MIN_PLIES:]
            for node in rng.sample(nodes, min(POSITIONS_PER_GAME, len(nodes))):
                yield node.parent.board()

    def puzzles(self) -> Iterator[dict[str, str]]:
        rows: list[dict[str, str]] = []
        for path in self.files:
            with path.open(encoding="utf-8", newline="") as file:
                rows += list(csv.DictReader(file))[self.part :: 2]
        random.Random(self.seed).shuffle(rows)
        return (row for row in rows if int(row["Rating"]) < (self.max_rating or MAX_PUZZLE_RATING))
