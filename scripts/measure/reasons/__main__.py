"""Checks what Lucena says about positions and moves, with Stockfish and python-chess.

    python scripts/measure/reasons reviews   BIN GAMES.pgn…    the reasons for errors in reviewed games
    python scripts/measure/reasons positions BIN GAMES.pgn…    threats, headlines and `explain why`
    python scripts/measure/reasons plans     BIN GAMES.pgn…    each side's plan in quiet positions
    python scripts/measure/reasons puzzles   BIN LICHESS.csv   tactics and their motifs
    python scripts/measure/reasons time      BIN GAMES.pgn…    the cost of `explain`

BIN is the folder of the two programs. Each measure is defined where it is checked. Rows that are indented
add to the row above. A larger `--count` extends the same sample, so a cache stays useful.
"""

import argparse
from contextlib import closing
from itertools import islice
from pathlib import Path

import samples
from lucena import Lucena, review
from motifs import check_puzzle
from plans import check_plans, is_quiet
from positions import check_position
from reviews import check_review, list_comments
from stockfish import Stockfish
from table import Table
from timing import compare_times

COUNTS = {"reviews": 20, "positions": 300, "plans": 200, "puzzles": 300, "time": 40}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("what", choices=COUNTS)
    add("binaries", type=Path, metavar="BIN")
    add("files", type=Path, nargs="+", metavar="FILE")
    add("--part", type=int, choices=[0, 1], default=1, help="half of each file: develop on 0, quote 1")
    add("--count", type=int, help=f"games, positions or puzzles (defaults: {COUNTS})")
    add("--skip", type=int, default=0, help="leave out this many first, for a fresh sample")
    add("--seed", type=int, default=1)
    add("--max-rating", type=int, help="both players, or the puzzle, are rated under this (puzzles: 1900)")
    add("--stockfish", default="stockfish", metavar="PROGRAM")
    add("--stockfish-nodes", type=int, default=200_000, metavar="N")
    add("--cache", type=Path, metavar="FILE", help="keeps Stockfish's answers between runs")
    add("--jobs", type=int, default=1, help="games reviewed at once")
    add("--verbose", action="store_true", help="print every failure")
    add("--list", action="store_true", help="with `reviews`: print every comment, in place of the table")
    options = parser.parse_args()
    if options.list and options.what != "reviews":
        parser.error("--list goes with `reviews`")
    return options


def main() -> None:
    options = arguments()
    sample = samples.Sample(options.files, options.part, options.seed, options.max_rating)
    span = options.skip, options.skip + (options.count or COUNTS[options.what])
    table = Table(options.verbose)
    with (
        closing(Lucena(options.binaries)) as lucena,
        closing(Stockfish(options.stockfish, options.stockfish_nodes, options.cache)) as stockfish,
    ):
        if options.what == "reviews":
            games = list(islice(sample.games(), *span))
            print(f"{len(games)} games")
            for game, moves in zip(games, review(options.binaries, games, options.jobs), strict=True):
                if options.list:
                    list_comments(stockfish, game, moves)
                else:
                    check_review(table, lucena, stockfish, game, moves)
        elif options.what == "positions":
            for board in islice(sample.positions(), *span):
                check_position(table, lucena, stockfish, board)
        elif options.what == "plans":
            for board in islice(filter(is_quiet, sample.positions()), *span):
                check_plans(table, lucena, stockfish, board)
        elif options.what == "puzzles":
            for puzzle in islice(sample.puzzles(), *span):
                check_puzzle(table, lucena, puzzle)
        else:
            compare_times(table, options.binaries, islice(sample.positions(), *span))
    table.print()


if __name__ == "__main__":
    main()
