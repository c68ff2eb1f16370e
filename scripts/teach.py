#!/usr/bin/env python3
"""Replaces the scores in Lucena's samples with a teacher's: teach.py ENGINE DEPTH < SAMPLES > TAUGHT.

A position in which the teacher would capture, promote or mate is dropped, since no evaluation can see that.
"""

import re
import subprocess
import sys
import threading
from queue import Queue
from typing import IO

# Stockfish 15.1 prints about 60 for a pawn, and Lucena about 100.
CENTIPAWNS_PER_POINT = 1.6


def ask(engine: IO[str], depth: str, asked: "Queue[str]") -> None:
    """Sends every question without waiting for an answer, which Stockfish allows."""
    engine.write("setoption name Hash value 4\n")
    for line in sys.stdin:
        if not line.startswith("#"):
            asked.put(line)
            engine.write(f"position fen {line.partition(' c9 ')[0]}\ngo depth {depth}\n")
    # It finishes the last search before it starts a new game.
    engine.write("ucinewgame\n")
    engine.close()


def is_quiet(fen: str, move: str) -> bool:
    board, _, _, en_passant, *_ = fen.split()
    rank = re.sub(r"\d", lambda empty: "." * int(empty[0]), board.split("/")[8 - int(move[3])])
    return len(move) == 4 and rank[ord(move[2]) - ord("a")] == "." and move[2:] != en_passant


def main() -> None:
    program, depth = sys.argv[1:]
    engine = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert engine.stdin and engine.stdout
    asked: Queue[str] = Queue()
    threading.Thread(target=ask, args=(engine.stdin, depth, asked), daemon=True).start()
    last_info = ""
    for answer in engine.stdout:
        if not answer.startswith("bestmove"):
            last_info = answer
            continue
        line, score = asked.get(), re.search(r" score cp (-?\d+)", last_info)
        if score and is_quiet(line, answer.split()[1]):
            for_white = round(int(score[1]) * CENTIPAWNS_PER_POINT) * (1 if " w " in line else -1)
            sys.stdout.write(re.sub(r'c8 "[^"]*"', f'c8 "{for_white}"', line))
    sys.exit(engine.wait())


if __name__ == "__main__":
    main()
