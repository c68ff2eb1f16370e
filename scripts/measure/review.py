#!/usr/bin/env python3
"""Measures `lucena-driver review` on games from Lichess, given to it without their annotations.

It prints the agreement with Lichess's verdicts, the speed and the scores. `reasons/` checks the reasons.
"""

import argparse
import io
import json
import math
import re
import resource
import subprocess
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

import chess
import chess.pgn

Json = dict[str, Any]
LICHESS = {6: "inaccuracy", 2: "mistake", 4: "blunder"}
SERIOUS = "mistake", "blunder"

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("binaries", type=Path)
parser.add_argument("pgn", type=Path)
parser.add_argument("--count", type=int, default=100, help="games, spread over the file (default 100)")
parser.add_argument(
    "--offset", type=int, default=0, help="where the sample starts; 1 gives other games than 0"
)
parser.add_argument("--keep", type=Path, help="keep the review's JSON in this file, or use what it holds")
parser.epilog = "Other flags go to `review`."
options, flags = parser.parse_known_args()
COMMAND = [str(options.binaries / "lucena-driver"), "review", "-", "--json", *flags]


def sample(count: int) -> list[chess.pgn.Game]:
    texts = re.split(r"(?m)^(?=\[Event )", options.pgn.read_text("utf-8"))[1:]
    texts = [text for text in texts if " was best." in text]
    chosen = texts[options.offset :: max(1, len(texts) // count)][:count]
    return [game for text in chosen if (game := chess.pgn.read_game(io.StringIO(text)))]


def unannotated(games: list[chess.pgn.Game]) -> str:
    return "\n\n".join(
        game.accept(chess.pgn.StringExporter(comments=False, variations=False)) for game in games
    )


def reviews(games: list[chess.pgn.Game]) -> list[Json]:
    if options.keep and options.keep.exists():
        text = options.keep.read_text("utf-8")
    else:
        text = subprocess.run(
            COMMAND, input=unannotated(games), stdout=subprocess.PIPE, text=True, check=True
        ).stdout
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds = usage.ru_utime + usage.ru_stime
        print(
            f"{len(games)} games in {seconds:.0f} CPU-seconds: {120 * len(games) / seconds:.1f} a minute on two cores"
        )
        if options.keep:
            options.keep.write_text(text, "utf-8")
    return list(json.loads(text)["games"])


def moves(games: list[chess.pgn.Game]) -> Iterator[tuple[chess.pgn.ChildNode, Json]]:
    for game, review in zip(games, reviews(games), strict=True):
        yield from zip(game.mainline(), review["moves"], strict=True)


def share(what: str, cases: list[bool]) -> None:
    fraction = sum(cases) / len(cases)
    error = math.sqrt(fraction * (1 - fraction) / len(cases))
    print(f"{what}: {sum(cases)} of {len(cases)}, {fraction:.1%} ± {error:.1%}")


def print_curve(pairs: list[tuple[int, int]]) -> None:
    """For each band of our scores, their median and that of Lichess's, from the side that we have ahead."""
    sized = [(abs(ours), theirs if ours > 0 else -theirs) for ours, theirs in pairs]
    for low, high in pairwise((50, 100, 200, 300, 400, 600, 800, 1200)):
        if band := [pair for pair in sized if low <= pair[0] < high]:
            ours, theirs = (median(scores) for scores in zip(*band, strict=True))
            print(f"our {ours:.0f} centipawns are Lichess's {theirs:.0f} ({len(band)} positions)")


def verdicts() -> None:
    both = list(moves(sample(options.count)))
    pairs = [
        (next((LICHESS[n] for n in node.nags if n in LICHESS), None), ours["judgement"])
        for node, ours in both
    ]
    share(
        "Lichess's blunders that we call a mistake or blunder",
        [b in SERIOUS for a, b in pairs if a == "blunder"],
    )
    share("our blunders that it calls one of those", [a in SERIOUS for a, b in pairs if b == "blunder"])
    scored = ((ours["score"].get("cp"), node.eval()) for node, ours in both)
    print_curve(
        [(ours, theirs.white().score(mate_score=32000)) for ours, theirs in scored if ours and theirs]
    )


verdicts()
