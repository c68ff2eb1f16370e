"""A player that takes the biggest piece it can. Play it as: cmd=python3 arg=student.py profile=student"""

import random
import sys

VALUES = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}


def gain(fen: str, move: str) -> int:
    """The value of the piece on the square that a move such as e2e4 goes to."""
    rank = fen.split()[0].split("/")[8 - int(move[3])]
    squares = "".join("." * int(c) if c.isdigit() else c for c in rank)
    return VALUES.get(squares["abcdefgh".index(move[2])].lower(), 0)


for position in sys.stdin:
    legal = sys.stdin.readline().split()
    random.shuffle(legal)
    best = max(legal, key=lambda move: gain(position, move))
    print("move", best, flush=True)
