"""What a line of moves shows, by python-chess alone."""

import chess

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}


def legal_moves(board: chess.Board, line: list[str]) -> list[chess.Move] | None:
    """None if the line is empty, or has a pass or an illegal move."""
    end = board.copy(stack=False)
    try:
        moves = [end.push_uci(move) for move in line]
    except ValueError:
        return None
    return moves if moves and all(moves) else None


def played(board: chess.Board, moves: list[chess.Move]) -> chess.Board:
    end = board.copy(stack=False)
    for move in moves:
        end.push(move)
    return end


def in_san(board: chess.Board, line: list[str]) -> str:
    moves = legal_moves(board, line)
    return board.variation_san(moves) if moves else f"illegal: {line}"


def gain(board: chess.Board, moves: list[chess.Move]) -> int:
    """The material that the side to move gains along the line."""

    def lead(position: chess.Board) -> int:
        pieces = position.piece_map().values()
        return sum(VALUES[piece.piece_type] * (1 if piece.color == board.turn else -1) for piece in pieces)

    return lead(played(board, moves)) - lead(board)


def settled_gain(board: chess.Board, moves: list[chess.Move], plies: int) -> int:
    """The gain after so many plies, and the captures, promotions, checks and evasions that come next."""
    end = played(board, moves[:plies])
    for move in moves[plies:]:
        if not (end.is_capture(move) or move.promotion or end.is_check() or end.gives_check(move)):
            break
        end.push(move)
    return gain(board, end.move_stack)


def mate(board: chess.Board, moves: list[chess.Move]) -> int | None:
    """The winner's moves in a line that ends in checkmate, negative if the side to move is mated."""
    if not played(board, moves).is_checkmate():
        return None
    return (len(moves) + 1) // 2 if len(moves) % 2 else -(len(moves) // 2)
