#!/usr/bin/env bash
# Fits the weights in weights/textbook.toml, and keeps its comments: scripts/fit/textbook.sh SAMPLES.
# The samples need a teacher's scores, like those that scripts/fit/default.sh leaves.
set -euo pipefail
samples=${1:?name a file of samples}
root=$(dirname "$0")/../..
lucena=${LUCENA:-$root/target/release/lucena}
textbook=$root/weights/textbook.toml
fitted=$(mktemp)
trap 'rm -f "$fitted"' EXIT

# The pawn stays the unit.
ideas=$(sed -n 's/^\[terms\.\(.*\)\]$/\1/p' "$textbook" | grep -vx pawn | paste -sd,)
"$lucena" weights tune "$samples" --weights "$textbook" --only "$ideas" --result-share 0 --scale 280 \
    --out "$fitted" --force
"$lucena" weights diff "$textbook" "$fitted" | awk '/^(opening|middle|end)\./ { print $1 "=" $3 }' |
    xargs -r "$lucena" weights set "$textbook"
