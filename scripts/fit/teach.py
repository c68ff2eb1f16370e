#!/usr/bin/env python3
"""Gives each of Lucena's samples Stockfish's score: teach.py STOCKFISH < SAMPLES > TAUGHT.

It asks for the evaluation alone, which is cheaper than a shallow search and far less noisy.
"""

import re
import subprocess
import sys
import threading
from queue import SimpleQueue
from typing import IO

# What Stockfish 15.1 prints as 1.00, in the unit of weights whose pawn is 100.
CENTIPAWNS_PER_POINT = 112


def ask(engine: IO[bytes], asked: "SimpleQueue[str]") -> None:
    """Sends every position without waiting for an answer. The fifty-move count would damp the scores."""
    for line in sys.stdin:
        if not line.startswith("#"):
            asked.put(line)
            engine.write(f"position fen {' '.join(line.split()[:4])} 0 1\neval\n".encode())
    engine.close()


def main() -> None:
    (program,) = sys.argv[1:]
    engine = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert engine.stdin and engine.stdout
    asked: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=ask, args=(engine.stdin, asked), daemon=True).start()
    for answer in engine.stdout:
        if answer.startswith(b"Final evaluation"):
            line, score = asked.get(), re.search(rb"[-+]\d+\.\d+", answer)
            if score:
                for_white = round(float(score[0]) * CENTIPAWNS_PER_POINT)
                sys.stdout.write(re.sub(r'(c8 "[^"]*"; )?c7 ', f'c8 "{for_white}"; c7 ', line))
    sys.exit(engine.wait())


if __name__ == "__main__":
    main()
