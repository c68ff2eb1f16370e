#!/usr/bin/env python3
"""Measures `lucena-driver review` on games from Lichess, given to it without their annotations.

It prints the agreement with Lichess's verdicts and accuracy, the speed, and the calibration that fits the scores.
`reasons/` checks the reasons.
"""

import argparse
import io
import json
import math
import re
import resource
import subprocess
from itertools import product
from pathlib import Path
from statistics import fmean, harmonic_mean, pstdev
from typing import Any

import chess
import chess.engine
import chess.pgn

Json = dict[str, Any]
Reviewed = list[tuple[chess.pgn.Game, Json]]
LICHESS = {6: "inaccuracy", 2: "mistake", 4: "blunder"}
SERIOUS = "mistake", "blunder"
MATE = 32000
START_SCORE = 15  # Lichess's, for the first position
COMPRESSION = 0.4  # as in driver/analysis/chances.rs

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("binaries", type=Path)
parser.add_argument("pgn", type=Path)
parser.add_argument("--count", type=int, default=100, help="games, spread over the file (default 100)")
parser.add_argument(
    "--offset", type=int, default=0, help="where the sample starts; 1 gives other games than 0"
)
parser.add_argument("--keep", type=Path, help="keep the review's JSON in this file, or use what it holds")
parser.add_argument("--stockfish", help="check each praised move with this program")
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


def reviews(games: list[chess.pgn.Game]) -> Reviewed:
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
    return list(zip(games, json.loads(text)["games"], strict=True))


def moves(reviewed: Reviewed) -> list[tuple[chess.pgn.ChildNode, Json]]:
    return [pair for game, review in reviewed for pair in zip(game.mainline(), review["moves"], strict=True)]


def share(what: str, cases: list[bool]) -> None:
    fraction = fmean(cases)
    error = math.sqrt(fraction * (1 - fraction) / len(cases))
    print(f"{what}: {sum(cases)} of {len(cases)}, {fraction:.1%} ± {error:.1%}")


def chances(centipawns: float) -> float:
    return 2 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, centipawns)))) - 1


def lichess_scores(game: chess.pgn.Game) -> list[int]:
    """For each position, from White's side. Lichess gives no score after the last move of a game that it ends."""
    scores = [START_SCORE]
    for node in game.mainline():
        score = node.eval()
        scores.append(score.white().score(mate_score=MATE) if score else scores[-1])
    return scores


def lichess_accuracies(game: chess.pgn.Game) -> list[float]:
    """White's and Black's, by Lichess's published formula."""
    percents = [50 + 50 * chances(score) for score in lichess_scores(game)]
    plies = len(percents) - 1
    size = max(2, min(8, plies // 10))
    accuracies, weights = [], []
    whites_first = int(game.board().turn == chess.BLACK)
    for ply in range(plies):
        drop = (percents[ply] - percents[ply + 1]) * (-1) ** (ply + whites_first)
        accuracies.append(max(0, min(100, 103.1668 * math.exp(-0.04354 * drop) - 3.1669 + 1)))
        weights.append(max(0.5, min(12, pstdev(percents[max(0, ply + 2 - size) :][:size]))))
    return [
        (
            fmean(accuracies[side::2], weights[side::2])
            + harmonic_mean([max(1, a) for a in accuracies[side::2]])
        )
        / 2
        for side in (whites_first, 1 - whites_first)
    ]


def print_verdicts(reviewed: Reviewed) -> None:
    pairs = [
        (next((LICHESS[n] for n in node.nags if n in LICHESS), None), ours["judgement"])
        for node, ours in moves(reviewed)
    ]
    share(
        "Lichess's blunders that we call a mistake or blunder",
        [b in SERIOUS for a, b in pairs if a == "blunder"],
    )
    share("our blunders that it calls one of those", [a in SERIOUS for a, b in pairs if b == "blunder"])
    share("our mistakes that it marks at all", [a is not None for a, b in pairs if b == "mistake"])


def print_accuracy(reviewed: Reviewed) -> None:
    gaps = [
        review["accuracy"][side] - theirs
        for game, review in reviewed
        for side, theirs in zip(("white", "black"), lichess_accuracies(game), strict=True)
    ]
    print(
        f"accuracy less Lichess's, of {len(gaps)} players: mean {fmean(gaps):+.1f}, absolute {fmean(map(abs, gaps)):.1f}"
    )


def print_calibration(reviewed: Reviewed) -> None:
    """Matches the sizes of the two programs' scores by rank. A regression would shrink ours, and every loss too."""
    ours = sorted(abs(move["score"].get("cp", MATE)) for _, move in moves(reviewed))
    theirs = sorted(abs(score) for game, _ in reviewed for score in lichess_scores(game)[1:])
    quantiles = list(zip(ours, theirs, strict=True))[:: max(1, len(ours) // 200)]

    def error(calibration: tuple[int, int]) -> float:
        percent, above = calibration
        return sum(
            (chances(percent / 100 * (min(a, above) + COMPRESSION * max(0, a - above))) - chances(b)) ** 2
            for a, b in quantiles
        )

    percent, above = min(product(range(50, 305, 5), range(100, 1010, 10)), key=error)
    print(f"the calibration that fits these scores: scale: {percent / 100}, compress_above: {above}")


def print_praise(reviewed: Reviewed) -> None:
    """The only good move must be Stockfish's, by a mistake's margin. A sacrifice must lose less than an inaccuracy."""
    praised = [(node, ours["praise"]) for node, ours in moves(reviewed) if ours.get("praise")]
    print(f"praised: {len(praised)} moves in {len(reviewed)} games")
    if not options.stockfish or not praised:
        return
    confirmed = []
    with chess.engine.SimpleEngine.popen_uci(options.stockfish) as engine:
        for node, praise in praised:
            board = node.parent.board()
            others = [move for move in board.legal_moves if move != node.move]
            played, other = (
                engine.analyse(board, chess.engine.Limit(nodes=500_000), root_moves=roots)["score"].relative
                for roots in ([node.move], others)
            )
            gap = chances(played.score(mate_score=MATE)) - chances(other.score(mate_score=MATE))
            confirmed.append(gap >= (0.2 if praise == "only_move" else -0.1))
            print(f"  {board.fen()}  {node.san()}  {praise}  {played} against {other}")
    share("praise that Stockfish confirms", confirmed)


def main() -> None:
    reviewed = reviews(sample(options.count))
    for report in print_verdicts, print_accuracy, print_calibration, print_praise:
        report(reviewed)


main()
