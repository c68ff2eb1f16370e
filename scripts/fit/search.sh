#!/usr/bin/env bash
# Tunes the parameters named in search.txt by SPSA: scripts/fit/search.sh FOLDER OPENINGS GAMES. It writes
# FOLDER/tuned.txt, whose values belong in engine/search/params.rs. A run that was stopped goes on.
set -euo pipefail
usage="name a folder, a file of unbalanced openings, and a number of games"
folder=${1:?$usage} openings=${2:?$usage} games=${3:?$usage}
root=$(dirname "$0")/../..
driver=${DRIVER:-$root/target/release/lucena-driver}
mkdir -p "$folder"
[[ -f $folder/bin/lucena ]] || cargo install --path "$root" --locked --features tune --bin lucena --root "$folder"
# The values and ranges are the engine's own.
echo spsa | "$folder/bin/lucena" uci | awk -F', ' -v OFS=', ' '
    NR == FNR { listed[$1] = $1 OFS $2 OFS $3 OFS $4 OFS $5; next }
    /^#/ { next }
    !($1 in listed) { print FILENAME ":" FNR ": the engine has no parameter " $1 > "/dev/stderr"; exit 1 }
    { print listed[$1], $2, 0.005 }' - "$root/scripts/fit/search.txt" >"$folder/start.txt"
resume=()
[[ -f $folder/tuned.txt.history ]] && resume=(--resume)

# The clock runs in nodes, about 100,000 a move, so that a busy machine does not distort it.
exec "$driver" spsa --engine "cmd=$folder/bin/lucena proto=uci option.Hash=4 tc=4+0.05 nodestime=1000" \
    --parameters "$folder/start.txt" --openings "$openings" --games "$games" --seed 1 --draw --resign \
    --concurrency "$(nproc)" --out "$folder/tuned.txt" "${resume[@]}"
