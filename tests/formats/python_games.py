"""Prints each game of the named PGN files as python-chess reads it: file, result and final position."""

import logging
import sys

import chess.pgn

logging.disable()
for path in sys.argv[1:]:
    with open(path, encoding="utf-8-sig", errors="replace") as text:
        while game := chess.pgn.read_game(text):
            if not game.errors:
                print(path, game.headers["Result"], game.end().board().fen(), sep="\t")
