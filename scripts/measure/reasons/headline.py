"""Checks who the headline says is better."""

import re

import chess
from lucena import Json
from stockfish import PAWN, Stockfish
from table import Table

FAVOURS = "headlines that favour the side that Stockfish finds clearly better"
BY_SCORE = "  by their score alone"
NOT_OVERSTATED = "  headlines that claim no large advantage where Stockfish finds it level"
ROWS = FAVOURS, BY_SCORE, NOT_OVERSTATED

CLEARLY_BETTER = PAWN
LEVEL = 30
VERDICT = re.compile(r"(White|Black)\b[^.,:;]*?\b(mates|wins|is winning|stands (?:much |slightly )?better)")


def check_headline(table: Table, stockfish: Stockfish, board: chess.Board, assessment: Json) -> None:
    """Where Stockfish has a side ahead by a pawn, the score has that side's sign, and the text opens by
    saying that it mates, wins, is winning or stands better. "Level" and "a draw" favour neither side."""
    best = stockfish.best(board)
    text, score = assessment["text"], assessment["score"]
    verdict = VERDICT.match(text)
    details = f"{score} {text} | Stockfish has {best}"
    if abs(best.score) >= CLEARLY_BETTER:
        is_white = (best.score > 0) == (board.turn == chess.WHITE)
        has_sign = score.get("mate", score.get("cp")) * (1 if is_white else -1) > 0
        says_so = verdict is not None and (verdict[1] == "White") == is_white
        table.count(FAVOURS, has_sign and says_so, board, details)
        table.count(BY_SCORE, has_sign, board, details)
    elif abs(best.score) <= LEVEL:
        is_modest = verdict is None or verdict[2] in ("stands better", "stands slightly better")
        table.count(NOT_OVERSTATED, is_modest, board, details)
