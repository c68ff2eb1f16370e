"""Checks claims of material and mate. Reasons that share a line and a claim count once."""

import chess
from lines import gain, in_san, legal_moves, mate, played, settled_gain
from lucena import Json
from stockfish import Stockfish, is_clearly_worse
from table import Table

BAD_MOVE = "claims of material whose line has a move that Stockfish finds clearly bad"
KEPT = "  claims of material that is not taken straight back"
FORCED = "  claims of mate that Stockfish finds forced"
SHOWN = "lines that are legal, and show the material or mate that is claimed"
ROWS = BAD_MOVE, KEPT, FORCED, SHOWN


def distinct(reasons: list[Json]) -> list[Json]:
    firsts: dict[object, Json] = {}
    for it in reasons:
        firsts.setdefault((tuple(it["line"]), it.get("material"), it.get("mate")), it)
    return list(firsts.values())


def describe(board: chess.Board, reason: Json) -> str:
    claim = "".join(f" ({key} {reason[key]})" for key in ("material", "mate") if key in reason)
    return f"{in_san(board, reason['line'])}{claim} | {reason['text']}"


def check_shown(table: Table, board: chess.Board, reason: Json) -> list[chess.Move] | None:
    """The line is legal, and ends with exactly the claimed material, or in mate after the claimed moves.

    Both are from the side to move in `board`. Returns the moves, if they are legal.
    """
    moves = legal_moves(board, reason["line"])
    shows = moves is not None and all(
        reason[key] == shown(board, moves)
        for key, shown in (("material", gain), ("mate", mate))
        if key in reason
    )
    table.count(SHOWN, shows, board, describe(board, reason))
    return moves


def bad_move(stockfish: Stockfish, board: chess.Board, moves: list[chess.Move], start: int) -> str | None:
    """The first move of either side, from ply `start` on, that is clearly worse than Stockfish's best."""
    for ply in range(start, len(moves)):
        position = played(board, moves[:ply])
        best, line = stockfish.best(position), stockfish.after(position, moves[ply])
        if is_clearly_worse(line.score, best.score):
            return f"Stockfish has {line}, against {best}"
    return None


def check_kept(table: Table, stockfish: Stockfish, board: chess.Board, reason: Json) -> None:
    """After the forcing moves that Stockfish plays next, the winner mates, or is still ahead by the claim
    less a pawn at most, and by a pawn at least. This fails a line that stops in the middle of an exchange."""
    moves = legal_moves(board, reason["line"]) or []
    end, sign = played(board, moves), 1 if reason["material"] > 0 else -1
    if not any(end.legal_moves):
        return
    sequel = stockfish.best(end)
    winner_mates = sequel.mates() if (end.turn == board.turn) == (sign > 0) else sequel.is_mated()
    kept = sign * settled_gain(board, moves + sequel.moves, len(moves))
    holds = winner_mates or kept >= max(1, abs(reason["material"]) - 1)
    table.count(KEPT, holds, board, f"{describe(board, reason)} | then {sequel}")


def check_claims(
    table: Table, stockfish: Stockfish, board: chess.Board, reasons: list[Json], worse: chess.Move
) -> None:
    """The `worse` move may be bad as the first of its own line, since that is the point."""
    for reason in distinct(reasons):
        if not (moves := check_shown(table, board, reason)):
            continue
        if "material" in reason:
            failure = bad_move(stockfish, board, moves, start=int(moves[0] == worse))
            table.count_failure(BAD_MOVE, failure, board, describe(board, reason))
            check_kept(table, stockfish, board, reason)
        if "mate" in reason:
            line = stockfish.after(board, moves[0])
            is_forced = line.mates() if reason["mate"] > 0 else line.is_mated()
            table.count(FORCED, is_forced, board, f"{describe(board, reason)} | Stockfish has {line}")
