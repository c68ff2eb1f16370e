#!/usr/bin/env bash
# Tunes the search by SPSA: scripts/fit/search.sh FOLDER OPENINGS GAMES. It starts from search.txt, and writes
# FOLDER/tuned.txt, whose values belong in engine/search/params.rs. A run that was stopped goes on.
set -euo pipefail
usage="name a folder, a file of unbalanced openings, and a number of games"
folder=${1:?$usage} openings=${2:?$usage} games=${3:?$usage}
root=$(dirname "$0")/../..
driver=${DRIVER:-$root/target/release/lucena-driver}
mkdir -p "$folder"
[[ -f $folder/bin/lucena ]] || cargo install --path "$root" --locked --features tune --bin lucena --root "$folder"
resume=()
[[ -f $folder/tuned.txt.history ]] && resume=(--resume)

# The clock runs in nodes, about 100,000 a move, so that a busy machine does not distort it.
exec "$driver" spsa --engine "cmd=$folder/bin/lucena proto=uci option.Hash=4 tc=4+0.05 nodestime=1000" \
    --parameters "$root/scripts/fit/search.txt" --openings "$openings" --games "$games" --seed 1 --draw --resign \
    --concurrency "$(nproc)" --out "$folder/tuned.txt" "${resume[@]}"
