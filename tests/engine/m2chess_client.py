"""Plays a whole game as each colour, with the patterns of m2chess clients.

Usage: m2chess_client.py ENGINE pty|pipe
"""

import random
import re
import sys

import chess
import pexpect
from pexpect.popen_spawn import PopenSpawn

MOVE = r"My move is:\s+(.*[A-H][1-8].*[A-H][1-8])"


def wait_for(child, pattern):
    assert child.expect([pattern, "gdb"]) == 0, "the client took that for a crash"


def play(child, our_side):
    child.delaybeforesend = None
    seats = "hc" if our_side == chess.WHITE else "ch"
    for prompt, answer in [("Game", "opening0"), ("position", "yes"), *(("Human", seat) for seat in seats)]:
        wait_for(child, prompt)
        child.sendline(answer)

    board, rng = chess.Board(), random.Random(1)
    while not board.is_game_over():
        if board.turn == our_side:
            wait_for(child, "Please enter move")
            move = rng.choice(list(board.legal_moves))
            child.sendline(move.uci())
        else:
            wait_for(child, MOVE)
            squares = child.match.group(1).decode()
            assert re.fullmatch("[A-H][1-8]-[A-H][1-8]", squares), squares
            wait_for(child, r"^(?:=([QRBN]))? ")
            move = board.parse_uci(
                (squares.replace("-", "") + (child.match.group(1) or b"").decode()).lower()
            )
        board.push(move)
    wait_for(child, re.escape(f"Game over: {board.result()} (checkmate)"))
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def main():
    engine, channel = sys.argv[1:]
    # With -v, stderr joins the dialogue, and must not mislead the client either.
    arguments = ["--depth", "3", "--seed", "1", "-v"]
    for side in chess.COLORS:
        if channel == "pty":
            play(pexpect.spawn(engine, arguments, timeout=120), side)
        else:
            play(PopenSpawn([engine, *arguments], timeout=120), side)


main()
