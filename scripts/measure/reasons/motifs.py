"""Compares the reasons for a puzzle's first move with Lichess's tags."""

import chess
from claims import SHOWN, check_shown, distinct
from lucena import Lucena
from table import Table

SOLVED = "puzzles whose first move is found"
TACTIC = "of those, a tactic first"
NAMED = "of those that Lichess gives a motif, one of its motifs named"
AGREED = "motifs named that Lichess has too"

MOTIFS = (
    *("fork", "pin", "skewer", "discoveredAttack", "doubleCheck", "hangingPiece", "trappedPiece"),
    *("attraction", "deflection", "capturingDefender", "interference", "intermezzo", "sacrifice"),
    *("promotion", "backRankMate", "smotheredMate"),
)


def check_puzzle(table: Table, lucena: Lucena, puzzle: dict[str, str]) -> None:
    """Any of the reasons may name the motif, so the last row shows whether motifs are named too freely."""
    table.declare(SOLVED, TACTIC, NAMED, *(f"  {motif}" for motif in MOTIFS), AGREED, SHOWN)
    board, (mistake, *solution) = chess.Board(puzzle["FEN"]), puzzle["Moves"].split()
    board.push_uci(mistake)
    if board.legal_moves.count() < 2:
        return
    answer = lucena.why(board)
    move, reasons = answer["compared"][1]["move"], answer["reasons"]
    tagged = set(MOTIFS) & set(puzzle["Themes"].split())
    said = [f"{it['kind']}/{it['name']}: {it['text']}" for it in reasons]
    details = f"{puzzle['PuzzleId']} {' '.join(solution)} {sorted(tagged)} | {move} {said}"
    table.count(SOLVED, move == solution[0], board, details)
    if move != solution[0]:
        return
    table.count(TACTIC, bool(reasons) and reasons[0]["kind"] == "tactic", board, details)
    named = set(MOTIFS) & {it["name"] for it in reasons}
    if tagged:
        table.count(NAMED, bool(tagged & named), board, details)
    for motif in sorted(tagged):
        table.count(f"  {motif}", motif in named, board, details)
    for motif in sorted(named):
        table.count(AGREED, motif in tagged, board, f"{motif} | {details}")
    for reason in distinct(reasons):
        check_shown(table, board, reason)
