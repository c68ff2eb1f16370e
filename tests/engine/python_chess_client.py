"""Drives the engine with python-chess, which checks every move and line that it is sent.

Usage: python_chess_client.py ENGINE
"""

import logging
import sys

import chess
from chess.engine import INFO_ALL, Limit, Mate, SimpleEngine

warnings = []


class WarningCollector(logging.Handler):
    def emit(self, record):
        warnings.append(record.getMessage())


logging.getLogger("chess.engine").addHandler(WarningCollector(logging.WARNING))

with SimpleEngine.popen_uci([sys.argv[1], "uci"], timeout=120) as engine:
    engine.configure({"Hash": 2, "OwnBook": True, "Seed": 1, "middle.king_safety": 3})
    for board in [chess.Board(), chess.Board.from_chess960_pos(100)]:
        while not board.is_game_over(claim_draw=True) and board.ply() < 60:
            limit = Limit(white_clock=60, black_clock=60, white_inc=1, black_inc=1, nodes=300)
            board.push(engine.play(board, limit, game=board.chess960, info=INFO_ALL, ponder=True).move)

    lines = engine.analyse(chess.Board("7k/8/5K2/8/8/8/8/R7 w - - 0 1"), Limit(depth=6), multipv=2)
    assert {line["pv"][0].uci() for line in lines} == {"f6f7", "f6g6"}, lines
    assert [line["score"].white() for line in lines] == [Mate(2)] * 2, lines

    with engine.analysis(chess.Board()) as analysis:
        assert any(info.get("depth", 0) >= 4 for info in analysis)
    engine.ping()
assert not warnings, warnings

# As a GUI starts it: with no arguments.
with SimpleEngine.popen_uci(sys.argv[1], timeout=120) as engine:
    assert engine.play(chess.Board(), Limit(time=0.01)).move in chess.Board().legal_moves
