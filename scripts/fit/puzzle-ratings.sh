#!/usr/bin/env bash
# Refits the shipped rating model. It takes effect at the next build.
#
#     scripts/fit/puzzle-ratings.sh FOLDER_OF_BINARIES LICHESS_PUZZLES.csv
set -euo pipefail
driver=${1:?usage: scripts/fit/puzzle-ratings.sh FOLDER_OF_BINARIES LICHESS_PUZZLES.csv}/lucena-driver
"$driver" tactics fit "${2:?name a file of rated puzzles}" \
    --out "$(dirname "$0")/../../driver/tactics/rating/model.toml" --force
