#!/usr/bin/env bash
# Nodes a second of each Lucena named, and of Stockfish's classical evaluation on the same positions and on
# its own: scripts/measure/bench-speed.sh LUCENA... They take turns, and each figure is a median.
set -euo pipefail
positions=$(dirname "$0")/../../engine/bench.fen
rounds=${ROUNDS:-7}

stockfish() {
    printf 'setoption name Use NNUE value false\nbench 16 1 12 %s depth classical\n' "$1" |
        "${STOCKFISH:-/usr/games/stockfish}" 2>&1 | awk '/^Nodes\/second/ { print $3 }'
}

for _ in $(seq "$rounds"); do
    for lucena in "$@"; do
        echo "$lucena $("$lucena" bench | awk 'END { print $3 }')"
    done
    echo "$1,two-threads $("$1" bench --threads 2 | awk 'END { print $3 }')"
    echo "stockfish,same-positions $(stockfish "$positions")"
    echo "stockfish,own-positions $(stockfish default)"
done | sort -k1,1 -k2n | awk -v middle=$(((rounds + 1) / 2)) '++seen[$1] == middle { printf "%9d  %s\n", $2, $1 }'
