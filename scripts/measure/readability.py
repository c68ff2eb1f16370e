#!/usr/bin/env python3
"""Measures whether each theme scores what its name says: readability.py LUCENA PGN [WEIGHTS].

In quiet positions of games it removes pieces, checks the sign of one-sided terms, and makes textbook changes.
"""

import argparse
import json
import operator
import random
import statistics
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import chess
import chess.pgn

Explained = dict[str, Any]
# A piece's move from one square to another or off the board, whether or not the rules allow it.
Shift = tuple[chess.Square, chess.Square | None]
Change = Callable[[chess.Board], Iterator[Shift]]
Positions = list[tuple[chess.Board, Explained]]

GOOD = """bishop_pair passed passed_connected passed_escorted passed_runaway passed_own_king passed_path
    pawn_candidate pawn_supported pawn_phalanx outpost outpost_in_reach rook_file rook_doubled rook_seventh
    bishop_long_diagonal minor_behind_pawn fork discovery hanging threat_by_pawn threat_on_weak
    threat_on_defended pawn_push_threat queen_harassed can_castle has_castled center_pawn pawn_lead
    castling_ready safe_check forking_check"""
BAD = """pawn_doubled pawn_stacked pawn_isolated pawn_backward pawn_hole pinned queen_exposed pawn_loose
    rook_shut_in bishop_on_granite bishop_pawns undeveloped knight_edge pawn_unconnected passed_weak
    pinned_to_queen queen_tied back_rank bishop_trapped"""


class Lucena:
    def __init__(self, program: str, weights: str) -> None:
        self.command = [program, "uci", "--weights", weights]

    def explain(self, boards: list[chess.Board]) -> list[Explained]:
        questions = "".join(f"position fen {board.fen()}\nexplain json\n" for board in boards)
        answers = subprocess.run(
            self.command, input=questions, capture_output=True, text=True, check=True
        ).stdout
        return [json.loads(line[line.index("{") :]) for line in answers.splitlines() if "{" in line]

    def effects(self, positions: Positions, change: Change) -> list[tuple[Explained, Explained]]:
        """Before and after one of the changes that each position allows."""
        options = [
            (before, [b for shift in change(board) if (b := changed(board, *shift))])
            for board, before in positions
        ]
        cases = [(before, random.choice(boards)) for before, boards in options if boards]
        return list(
            zip([before for before, _ in cases], self.explain([after for _, after in cases]), strict=True)
        )


def scores(explained: Explained, part: str) -> Counter[str]:
    return Counter({row["name"]: row["score"] for row in explained[part]})


def quiet_positions(path: str, wanted: int) -> list[chess.Board]:
    """Two from each game, with no check, and no capture just before or just after."""
    positions: list[chess.Board] = []
    with open(path, encoding="utf-8") as file:
        while len(positions) < wanted and (game := chess.pgn.read_game(file)):
            board, quiet, was_capture = game.board(), [], False
            for move in game.mainline_moves():
                if board.ply() >= 12 and not (was_capture or board.is_capture(move) or board.is_check()):
                    quiet.append(board.copy(stack=False))
                was_capture = board.is_capture(move)
                board.push(move)
            positions += random.sample(quiet, min(2, len(quiet)))
    return positions


def changed(board: chess.Board, origin: chess.Square, target: chess.Square | None) -> chess.Board | None:
    """The board with a piece moved or removed, if it is still valid and the piece is not put under attack."""
    after = board.copy()
    piece = after.remove_piece_at(origin)
    assert piece
    if target is not None:
        if after.piece_at(target) or after.is_attacked_by(not piece.color, target):
            return None
        after.set_piece_at(target, piece)
    after.castling_rights, after.ep_square = after.clean_castling_rights(), None
    return after if after.is_valid() and not after.is_check() else None


def pawn_files(board: chess.Board, side: chess.Color) -> list[int]:
    return [chess.square_file(pawn) for pawn in board.pieces(chess.PAWN, side)]


def is_passed(board: chess.Board, pawn: chess.Square) -> bool:
    return not any(
        abs(chess.square_file(other) - chess.square_file(pawn)) <= 1 and other // 8 > pawn // 8
        for other in board.pieces(chess.PAWN, chess.BLACK)
    )


def doubled_pawns(board: chess.Board) -> Iterator[Shift]:
    files = pawn_files(board, chess.WHITE)
    for pawn in board.pieces(chess.PAWN, chess.WHITE):
        for target in chess.SquareSet(chess.BB_PAWN_ATTACKS[chess.WHITE][pawn] & ~chess.BB_RANK_8):
            if files.count(pawn % 8) == 1 and target % 8 in files:
                yield pawn, target


def king_walks(board: chess.Board) -> Iterator[Shift]:
    king = board.king(chess.WHITE)
    if king in (chess.G1, chess.H1, chess.C1, chess.B1) and board.pieces(chess.QUEEN, chess.BLACK):
        yield from ((king, target) for target in chess.SquareSet(chess.BB_RANK_3 | chess.BB_RANK_4))


def cornered_knights(board: chess.Board) -> Iterator[Shift]:
    for knight in board.pieces(chess.KNIGHT, chess.WHITE):
        if 2 <= knight % 8 <= 5 and 2 <= knight // 8 <= 5:
            yield from ((knight, corner) for corner in (chess.A1, chess.H1))


def open_files(board: chess.Board) -> Iterator[Shift]:
    own = pawn_files(board, chess.WHITE)
    for rook in board.pieces(chess.ROOK, chess.WHITE) & chess.BB_RANK_1:
        if rook in own:
            yield from ((rook, file) for file in range(8) if file not in own + pawn_files(board, chess.BLACK))


def pushed_passers(board: chess.Board) -> Iterator[Shift]:
    pawns = board.pieces(chess.PAWN, chess.WHITE) & ~chess.BB_RANK_7
    yield from ((pawn, pawn + 8) for pawn in pawns if is_passed(board, pawn))


def pawns_pulled_home(board: chess.Board) -> Iterator[Shift]:
    yield from (
        (pawn, pawn - 16)
        for pawn in board.pieces(chess.PAWN, chess.WHITE) & chess.BB_CENTER & chess.BB_RANK_4
    )


# Each change to White's position, its theme, and whether it is for the better.
CHANGES: list[tuple[str, Change, str, int]] = [
    ("double a pawn", doubled_pawns, "pawn_structure", -1),
    ("walk the king out", king_walks, "king_safety", -1),
    ("corner a knight", cornered_knights, "mobility", -1),
    ("take an open file", open_files, "mobility", 1),
    ("push a passer", pushed_passers, "passed_pawns", 1),
    ("pull a centre pawn home", pawns_pulled_home, "center_control", -1),
]


def removals(kind: chess.PieceType) -> Change:
    return lambda board: ((square, None) for square in board.pieces(kind, chess.BLACK))


def material(explained: Explained) -> list[float]:
    return [
        explained["total"],
        scores(explained, "themes")["material"],
        scores(explained, "terms")["material_balance"],
    ]


def measure_piece_values(lucena: Lucena, positions: Positions) -> None:
    for kind in chess.PIECE_TYPES[:5]:
        effects = lucena.effects(positions, removals(kind))
        changes = [map(operator.sub, material(after), material(before)) for before, after in effects]
        total, theme, row = (statistics.median(column) for column in zip(*changes, strict=True))
        print(
            f"a {chess.piece_name(kind)}: {total:.0f} in all, {theme:.0f} in the theme material, {row:.0f} in its row"
        )


def measure_signs(positions: Positions) -> None:
    signs = dict.fromkeys(GOOD.split(), 1) | dict.fromkeys(BAD.split(), -1)
    rows = [row for _, explained in positions for row in explained["terms"] if row["name"] in signs]
    lone = [row for row in rows if bool(row["white"]) != bool(row["black"])]
    wrong = [row for row in lone if row["score"] * signs[row["name"]] * (1 if row["white"] else -1) < 0]
    print(f"rows that favour the wrong side: {len(wrong)} of {len(lone)}")


def measure_changes(lucena: Lucena, positions: Positions) -> None:
    for name, shifts, theme, sign in CHANGES:
        right, largest = 0, Counter[str]()
        for before, after in lucena.effects(positions, shifts):
            moved = scores(after, "themes")
            moved.subtract(scores(before, "themes"))
            right += sign * moved[theme] > 0
            largest[max(moved, key=lambda name: abs(moved[name]))] += 1
        cases = largest.total()
        others = ", ".join(
            f"{other} {count / cases:.0%}" for other, count in largest.most_common(3) if other != theme
        )
        print(
            f"{name}, {cases} cases: the right way {right / cases:.0%}, most {largest[theme] / cases:.0%} ({others})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lucena")
    parser.add_argument("games")
    parser.add_argument("weights", nargs="?", default="default")
    parser.add_argument("--positions", type=int, default=800)
    arguments = parser.parse_args()
    random.seed(1)
    lucena = Lucena(arguments.lucena, arguments.weights)
    boards = quiet_positions(arguments.games, arguments.positions)
    boards = [board.mirror() if random.random() < 0.5 else board for board in boards]
    positions = list(zip(boards, lucena.explain(boards), strict=True))
    measure_piece_values(lucena, positions)
    measure_signs(positions)
    measure_changes(lucena, positions)


if __name__ == "__main__":
    main()
