#!/usr/bin/env bash
# Refits the shipped model of human play. It takes effect at the next build.
#
#     scripts/fit/human.sh FOLDER_OF_BINARIES GAMES.pgn...
#
# Take some 700 blitz and rapid games of all ratings from the Lichess database, and keep others back for
# scripts/measure/human.py.
set -euo pipefail
engine=${1:?usage: scripts/fit/human.sh FOLDER_OF_BINARIES GAMES.pgn...}/lucena
"$engine" imitate "${@:2}" --out "$(dirname "$0")/../../engine/human/human.toml" --force
