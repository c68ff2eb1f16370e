#!/usr/bin/env python3
"""Counts the puzzles in which Stockfish, at a million nodes, agrees that every solver move is best, wins by
200 centipawns and leads the next by 0.35 in winning chances. Any mate in one passes. Answers are cached."""

import json
from pathlib import Path

import chess
import chess.engine
from common import SCRATCH, Row, arguments, best_lines, chances, read_rows, share, spread

parser = arguments(__doc__, count=100)
parser.add_argument("csv", type=Path, nargs="?", default=SCRATCH / "found.csv")
options = parser.parse_args()
cache_path = SCRATCH / "stockfish.json"
cache: dict[str, list[tuple[str, int]]] = json.loads(cache_path.read_text()) if cache_path.exists() else {}


def disagreement(engine: chess.engine.SimpleEngine, row: Row) -> str | None:
    board = chess.Board(row["FEN"])
    for ply, move in enumerate(row["Moves"].split()):
        before = board.copy(stack=False)
        board.push_uci(move)
        if ply % 2 == 0 or board.is_checkmate():
            continue
        if before.epd() not in cache:
            cache[before.epd()] = best_lines(engine, before, 1_000_000, 2)
            cache_path.write_text(json.dumps(cache))
        lines = cache[before.epd()]
        (best, score), *others = lines
        if best != move or score < 200 or any(chances(score) - chances(other) < 0.35 for _, other in others):
            return f"{row['PuzzleId']}: {move} in {before.fen()}: {lines}"
    return None


rows = spread(read_rows(options.csv), options.count)
with chess.engine.SimpleEngine.popen_uci("stockfish") as stockfish:
    disagreements = [text for row in rows if (text := disagreement(stockfish, row))]
print(*disagreements, f"sound: {share(len(rows) - len(disagreements), len(rows))}", sep="\n")
