"""Checks, or lists, the comments of a game's review."""

from collections.abc import Iterator

import chess
import chess.pgn
import claims
import squares
from lines import in_san
from lucena import Json, Lucena
from stockfish import Stockfish
from table import Table

HAS_REASON = "mistakes and blunders with a reason"
SAME = "first reasons with the name and line that `explain why` gives, for the same better move"
SAME_NAME = "  with its name"


def errors(game: chess.pgn.Game, moves: list[Json]) -> Iterator[tuple[chess.Board, chess.Move, Json]]:
    for node, entry in zip(game.mainline(), moves, strict=True):
        if entry["judgement"]:
            yield node.parent.board(), node.move, entry


def check_same(table: Table, lucena: Lucena, board: chess.Board, move: chess.Move, entry: Json) -> None:
    """An error counts if both have the same better move, and at least one of them gives a reason."""
    answer = lucena.why(board, move)
    firsts = entry["reasons"][:1], answer["faults"][:1]
    if [it["move"] for it in answer["compared"]] != [move.uci(), entry["best"]] or not any(firsts):
        return
    details = " | against | ".join(
        f"{it[0]['name']}: {claims.describe(board, it[0])}" if it else "no reason" for it in firsts
    )
    for row, keys in (SAME, ["name", "line"]), (SAME_NAME, ["name"]):
        ours, theirs = ([it[key] for it in first for key in keys] for first in firsts)
        table.count(row, ours == theirs, board, f"{entry['san']} | {details}")


def check_review(
    table: Table, lucena: Lucena, stockfish: Stockfish, game: chess.pgn.Game, moves: list[Json]
) -> None:
    """Every reason of every error is checked, inaccuracies too."""
    table.declare(*claims.ROWS, *squares.ROWS, HAS_REASON, SAME, SAME_NAME)
    for board, move, entry in errors(game, moves):
        reasons, refutation = entry["reasons"], entry["refutation"] or [move.uci()]
        claims.check_claims(table, stockfish, board, reasons, move)
        squares.check_squares(table, board, reasons, refutation, entry["best"])
        if entry["judgement"] != "inaccuracy":
            table.count(HAS_REASON, bool(reasons), board, f"{in_san(board, refutation)} | {entry['comment']}")
        check_same(table, lucena, board, move, entry)


def list_comments(stockfish: Stockfish, game: chess.pgn.Game, moves: list[Json]) -> None:
    """Each comment beside Stockfish's lines, whose scores are from White's side."""
    print("\n#", *(game.headers.get(tag, "?") for tag in ("Site", "WhiteElo", "BlackElo")))
    for board, move, entry in errors(game, moves):
        better = board.parse_uci(entry["best"])
        print(f"\n{board.fen()}\n{board.variation_san([move])}: {entry['comment']}")
        for reason in entry["reasons"]:
            print(f"  {reason['kind']}/{reason['name']}: {claims.describe(board, reason)}")
        print(f"  Stockfish, played: {stockfish.after(board, move)}")
        print(f"  Stockfish, better: {stockfish.after(board, better)}")
        if stockfish.best(board).moves[0] not in (move, better):
            print(f"  Stockfish's best:  {stockfish.best(board)}")
