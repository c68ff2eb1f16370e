"""Checks the plans of `explain` in quiet positions against Stockfish's best lines."""

import chess
from lucena import Json, Lucena
from stockfish import Line, Stockfish
from table import Table

LINES = 3
PLIES = 10
KINDS = "pawn_break", "route", "exchange", "king"
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 99}

TOLD = "quiet positions with a plan"
CONFIRMED = f"plans whose first move is within {PLIES} plies of one of Stockfish's {LINES} best lines"
MOVER, WAITING = "for the side to move", "for the waiting side"
ROWS = (
    TOLD,
    *(f"  with one {side}" for side in (MOVER, WAITING)),
    CONFIRMED,
    *(f"  {part}" for part in (MOVER, WAITING, *KINDS)),
)


def is_quiet(board: chess.Board) -> bool:
    """No check, the last move took nothing, and the mover cannot promote or take anything that is loose or
    worth more than its attacker. It is judged from the board, so that neither engine picks the sample."""

    def gains(move: chess.Move) -> bool:
        victim, attacker = board.piece_type_at(move.to_square), board.piece_type_at(move.from_square)
        if not victim or not attacker:
            return False
        return VALUES[victim] > VALUES[attacker] or not board.is_attacked_by(not board.turn, move.to_square)

    before = board.copy(stack=1)
    if board.is_check() or (before.move_stack and before.is_capture(before.pop())):
        return False
    return not any(move.promotion or gains(move) for move in board.legal_moves)


def is_confirmed(plan: Json, is_mover: bool, lines: list[Line]) -> bool:
    first = chess.Move.from_uci(plan["moves"][0])
    return any(first in line.moves[0 if is_mover else 1 : PLIES : 2] for line in lines)


def check_plans(table: Table, lucena: Lucena, stockfish: Stockfish, board: chess.Board) -> None:
    table.declare(*ROWS)
    plans = {
        MOVER if plan["side"] == chess.COLOR_NAMES[board.turn] else WAITING: plan
        for plan in lucena.explain(board)["plans"]
    }
    table.count(TOLD, bool(plans), board, "no plan")
    for side in MOVER, WAITING:
        table.count(f"  with one {side}", side in plans, board, "no plan")
    for side, plan in plans.items():
        lines = stockfish.best_lines(board, LINES)
        holds = is_confirmed(plan, side == MOVER, lines)
        for row in CONFIRMED, f"  {side}", f"  {plan['kind']}":
            table.count(row, holds, board, f"{plan['text']} | {lines[0]}")
