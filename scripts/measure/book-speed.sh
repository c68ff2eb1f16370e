#!/usr/bin/env bash
# Times `lucena book build` beside `polyglot make-book`, with the same depth and least games.
# It needs hyperfine and polyglot.
#
#     scripts/measure/book-speed.sh FOLDER_OF_BINARIES GAMES.pgn
set -euo pipefail
lucena=${1:?usage: scripts/measure/book-speed.sh FOLDER_OF_BINARIES GAMES.pgn}/lucena
games=${2:?name a file of games}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
PATH=$PATH:/usr/games

for least in 1 3; do
    hyperfine --shell none --warmup 1 --runs 5 \
        "'$lucena' book build '$games' --depth 20 --min-games $least --out '$scratch/book.txt'" \
        "polyglot make-book -pgn '$games' -max-ply 20 -min-game $least -bin '$scratch/book.bin'"
done
