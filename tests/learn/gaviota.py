"""Writes Gaviota's plies to mate for White's king and one piece against Black's king: `gaviota.py r`.

A byte for each turn, white king, piece and black king, in that order; 255 where there is no mate.
"""

import itertools
import sys

import chess
import chess.gaviota

piece = chess.Piece.from_symbol(sys.argv[1].upper())
tables = chess.gaviota.PythonTablebase()
tables.add_directory("/usr/share/gaviotatb/gtb4")

# Gaviota stores one of each set of reflections, so one probe serves them all.
if piece.piece_type == chess.PAWN:
    reflections = [[square ^ flip for square in chess.SQUARES] for flip in (0, 7)]
    piece_squares = [square for square in range(8, 56) if square % 8 < 4]
else:
    diagonal = [square % 8 * 8 + square // 8 for square in chess.SQUARES]
    reflections = [
        [s ^ flip for s in squares] for flip in (0, 7, 56, 63) for squares in (range(64), diagonal)
    ]
    piece_squares = [square for square in range(32) if square // 8 <= square % 8 < 4]

plies = bytearray([255]) * (2 * 64**3)
board = chess.Board(None)
for square, king, defender in itertools.product(piece_squares, chess.SQUARES, chess.SQUARES):
    if square in (king, defender) or chess.square_distance(king, defender) < 2:
        continue
    board.set_piece_map(
        {square: piece, king: chess.Piece(chess.KING, True), defender: chess.Piece(chess.KING, False)}
    )
    for turn in (0, 1):
        board.turn = turn == 0
        if board.was_into_check():
            continue
        distance = abs(tables.probe_dtm(board))
        if distance or board.is_checkmate():
            for image in reflections:
                plies[((turn * 64 + image[king]) * 64 + image[square]) * 64 + image[defender]] = distance
sys.stdout.buffer.write(plies)
