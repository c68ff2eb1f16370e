"""Checks the threats that are told, and looks for big ones that are not."""

import chess
from claims import bad_move, check_shown, describe
from lines import legal_moves, played, settled_gain
from lucena import Json
from stockfish import PAWN, Line, Stockfish, is_clearly_worse
from table import Table

CONFIRMED = "threats told that Stockfish confirms"
CONFIRMED_WAITING = "  of the waiting side"
BAD_MOVE = "  threats of material whose line has a move that Stockfish finds clearly bad"
TOLD = "threats of four pawns or mate that are told"
TOLD_BY_SCORE = "  by the score alone: passes that cost four pawns or allow any mate, with any threat told"
TOLD_NOW = "  the mover's wins of four pawns or mate that are told"
ROWS = CONFIRMED, CONFIRMED_WAITING, BAD_MOVE, TOLD, TOLD_BY_SCORE, TOLD_NOW

BIG_PAWNS = 4
# Within these, material or mate is a threat; beyond them it is only a won position.
MAX_PLIES = 6
MAX_MATE_MOVES = 5
NOISE = PAWN // 2


def after_pass(board: chess.Board) -> chess.Board | None:
    """None if the mover is in check, or the other side would have no move."""
    passed = played(board, [chess.Move.null()]).copy(stack=False)
    return passed if not board.is_check() and any(passed.legal_moves) else None


def material_won(line: Line) -> int:
    """At the first quiet point near MAX_PLIES, whoever moved last."""
    return min(settled_gain(line.board, line.moves, plies) for plies in (MAX_PLIES - 1, MAX_PLIES))


def score_gained(line: Line, now: Line) -> int:
    """What `line` scores above `now`, the best line of the real position, for the side that starts it."""
    return line.score - (now.score if line.board.turn == now.board.turn else -now.score)


def has_own_chance(now: Line) -> bool:
    """Whether the mover can mate or win material. Then a pass costs it that, and proves no threat by score."""
    return now.mates() or settled_gain(now.board, now.moves, 1) > 0 or material_won(now) > 0


def is_confirmed(threat: Json, line: Line, now: Line) -> bool:
    """`line` is Stockfish's after the threat's move. A mate is confirmed only by a mate. Material is
    confirmed by a mate too, or:

    - for the mover, if the move is not clearly bad and wins material;
    - for the waiting side, if the move scores a pawn more than the position as it stands, and the mover had
      no chance of its own; or if it wins material and keeps the score, as a threat that cannot be met does.

    Material is counted in Stockfish's line, at the first quiet point from the length of the told line on.
    """
    if "mate" in threat or line.mates():
        return line.mates()
    wins_material = settled_gain(line.board, line.moves, len(threat["line"])) > 0
    if line.board.turn == now.board.turn:
        return wins_material and not is_clearly_worse(line.score, now.score)
    gained = score_gained(line, now)
    return (gained >= PAWN and not has_own_chance(now)) or (wins_material and gained >= -NOISE)


def is_big(line: Line, now: Line) -> bool:
    """A mate in five; or four pawns of material, with the score kept; or some material and four pawns of
    score, where the mover had no chance of its own."""
    won, gained = material_won(line), score_gained(line, now)
    by_material = won >= BIG_PAWNS and gained >= -NOISE
    by_score = won > 0 and gained >= BIG_PAWNS * PAWN and not has_own_chance(now)
    return line.mates(MAX_MATE_MOVES) or by_material or by_score


def check_side(
    table: Table, stockfish: Stockfish, board: chess.Board, side: chess.Color, threats: list[Json]
) -> None:
    """A big threat counts as told if a told move is Stockfish's, or is big by its search as well."""
    is_waiting = side != board.turn
    start = after_pass(board) if is_waiting else board
    now = stockfish.best(board)
    confirmed_rows = [CONFIRMED, CONFIRMED_WAITING] if is_waiting else [CONFIRMED]
    told: list[Line] = []
    for threat in threats:
        moves = legal_moves(start, threat["line"]) if start else None
        if not start or not moves or threat["line"][0] != threat["move"]:
            for row in confirmed_rows:
                table.count(row, False, board, f"{threat} | its move and line cannot be played")
            continue
        threat = threat | {key: abs(threat[key]) for key in ("mate", "material") if key in threat}
        check_shown(table, start, threat)
        line = stockfish.after(start, moves[0])
        told.append(line)
        details = f"{describe(start, threat)} | Stockfish has {line}; as it stands {now}"
        for row in confirmed_rows:
            table.count(row, is_confirmed(threat, line, now), board, details)
        if "material" in threat:
            table.count_failure(
                BAD_MOVE, bad_move(stockfish, start, moves, 0), board, describe(start, threat)
            )
    if not start:
        return
    best = stockfish.best(start)
    details = f"Stockfish has {best}; as it stands {now} | told: {[it['text'] for it in threats]}"
    if is_big(best, now):
        is_told = any(is_big(line, now) for line in told)
        table.count(TOLD if is_waiting else TOLD_NOW, is_told, board, details)
    if is_waiting and (best.mates() or score_gained(best, now) >= BIG_PAWNS * PAWN):
        table.count(TOLD_BY_SCORE, bool(told), board, details)


def check_threats(table: Table, stockfish: Stockfish, board: chess.Board, threats: list[Json]) -> None:
    for side, name in (chess.WHITE, "white"), (chess.BLACK, "black"):
        check_side(table, stockfish, board, side, [it for it in threats if it["side"] == name])
