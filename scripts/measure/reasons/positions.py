"""Checks `explain` and `explain why` in a position from a game."""

import chess
import claims
import headline
import squares
import threats
from lucena import Lucena
from stockfish import Stockfish
from table import Table

HAS_REASON = "best moves with a reason"


def check_position(table: Table, lucena: Lucena, stockfish: Stockfish, board: chess.Board) -> None:
    table.declare(*threats.ROWS, *headline.ROWS, HAS_REASON, *claims.ROWS, *squares.ROWS)
    answer = lucena.explain(board)
    threats.check_threats(table, stockfish, board, answer["threats"])
    headline.check_headline(table, stockfish, board, answer["assessment"])
    if board.legal_moves.count() < 2:
        return
    answer = lucena.why(board)
    (worse, better), reasons = answer["compared"], answer["reasons"]
    table.count(HAS_REASON, bool(reasons), board, f"{better['move']} and not {worse['move']}")
    claims.check_claims(table, stockfish, board, reasons, board.parse_uci(worse["move"]))
    squares.check_squares(table, board, reasons, worse["line"], better["move"])
