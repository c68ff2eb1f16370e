"""Follows random book lines, and checks that Lucena and python-chess find the same moves and weights.

Usage: same_moves.py LUCENA BOOK_FOR_LUCENA POLYGLOT_BOOK [LINES]
"""

import json
import random
import subprocess
import sys
from collections import Counter

import chess
import chess.polyglot


def main(lucena: str, our_book: str, their_book: str, lines: str = "6") -> None:
    rng = random.Random(1)
    compared = 0
    with chess.polyglot.open_reader(their_book) as reader:
        for _ in range(int(lines)):
            board = chess.Board()
            while board.ply() < 30:
                theirs: Counter[str] = Counter()
                for entry in reader.find_all(board):
                    theirs[entry.move.uci()] += entry.weight
                probe = [lucena, "book", "probe", "--json", "--book", our_book, "--fen", board.fen()]
                ours = {row["move"]: row["weight"] for row in json.loads(subprocess.check_output(probe))}
                assert ours == dict(theirs), (board.fen(), ours, theirs)
                if not theirs:
                    break
                compared += 1
                board.push_uci(rng.choice(sorted(theirs)))
    assert compared >= 2 * int(lines), compared


if __name__ == "__main__":
    main(*sys.argv[1:])
