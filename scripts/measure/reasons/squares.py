"""Checks that a reason of position points at the board."""

import re

import chess
from claims import describe
from lines import legal_moves, played
from lucena import Json
from table import Table

NAMED = "reasons of position that name a square of the move, the better move or the reply, within three plies"
IN_PROSE = "  those that name it in words, and not only inside a move"
ROWS = NAMED, IN_PROSE

MAX_PLIES = 3
SQUARE = "[a-h][1-8]"
NUMBER = r"(?:\d+\.+ ?|\.\.\.|…)"
SAN = rf"(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?{SQUARE}(?:=[QRBN])?)[+#]?"
QUOTED_LINE = rf"\b[Aa]fter(?: {NUMBER}?{SAN})+"
CLAUSE_START = r"(?:^|(?<=[^\d.][.:;] )|(?<=\bwhile )|(?<=\bthan )|(?<=\b[Mm]isses ))"


def squares_of(board: chess.Board, move: chess.Move) -> set[str]:
    """From and to. For castling, those of the king and of the rook."""
    if board.is_castling(move):
        rank = "1" if board.turn == chess.WHITE else "8"
        return {file + rank for file in ("efgh" if board.is_kingside_castling(move) else "acde")}
    return {chess.square_name(move.from_square), chess.square_name(move.to_square)}


def without_labels(text: str, sans: list[str]) -> str:
    """Drops what only says which move is meant, since any sentence could carry that: one of the two moves at
    the start of a sentence or clause or after "misses" or "than", and a line such as "after 3. h4 Nf6"."""
    either = "|".join(re.escape(san.rstrip("+#")) for san in sans)
    return re.sub(rf"{QUOTED_LINE}|{CLAUSE_START}{NUMBER}?(?:{either})", "", text)


def check_squares(
    table: Table, board: chess.Board, reasons: list[Json], worse: list[str], better: str
) -> None:
    """A reason of kind `theme` passes if its line is legal and has three plies at most, all its `squares`
    are in its text, and the text without its labels has a square of the worse move, the better move or the
    reply. The reply is the second move of the `worse` line or of the reason's own."""
    sans = [board.san(board.parse_uci(move)) for move in (worse[0], better)]
    for reason in reasons:
        if reason["kind"] != "theme":
            continue
        line, text = reason["line"], reason["text"]
        starts = [legal_moves(board, it[:2]) or [] for it in (worse, [better], line)]
        touched = {
            square
            for moves in starts
            for ply, move in enumerate(moves)
            for square in squares_of(played(board, moves[:ply]), move)
        }
        words = without_labels(text, sans)
        conditions = {
            "the line is illegal or empty": legal_moves(board, line) is not None,
            "the line is too long": len(line) <= MAX_PLIES,
            f"not all of {reason['squares']} are in the text": all(it in text for it in reason["squares"]),
            f"none of {sorted(touched)} is named": bool(touched & set(re.findall(SQUARE, words))),
        }
        failures = [failure for failure, holds in conditions.items() if not holds]
        details = f"{sans[0]}, better {sans[1]} | {describe(board, reason)}"
        table.count(NAMED, not failures, board, f"{details} | {'; '.join(failures)}")
        if not failures:
            prose = re.findall(rf"\b{SQUARE}\b", re.sub(NUMBER + SAN, "", words))
            table.count(IN_PROSE, bool(touched & set(prose)), board, details)
