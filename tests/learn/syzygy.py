"""Prints random positions of every Syzygy file in a folder, as `FEN;WDL;DTZ` by python-chess.

Usage: syzygy.py FOLDER POSITIONS_EACH
"""

import random
import sys
from pathlib import Path

import chess
import chess.syzygy

rng = random.Random(1)


def position(name):
    first = rng.choice(chess.COLORS)
    sides = zip([first, not first], name.split("v"), strict=True)
    pieces = [chess.Piece(chess.PIECE_SYMBOLS.index(it.lower()), side) for side, text in sides for it in text]
    # Pieces on the long diagonal are numbered by rules of their own.
    squares = rng.sample(range(0, 64, 9) if rng.random() < 0.1 else chess.SQUARES, len(pieces))
    board = chess.Board(None)
    board.set_piece_map(dict(zip(squares, pieces, strict=True)))
    board.turn = rng.choice(chess.COLORS)
    if not board.is_valid():
        return position(name)
    # One move more makes en passant possible, and leaves only checks that a game can reach.
    moves = [move for move in board.legal_moves if not board.is_capture(move) and not move.promotion]
    if not moves:
        return position(name)
    board.push(rng.choice([move for move in moves if board.is_zeroing(move) and rng.random() < 0.3] or moves))
    return board


with chess.syzygy.open_tablebase(sys.argv[1]) as tables:
    for file in sorted(Path(sys.argv[1]).glob("*.rtbz")):
        for _ in range(int(sys.argv[2])):
            board = position(file.stem)
            print(f"{board.fen()};{tables.probe_wdl(board)};{tables.probe_dtz(board)}")
