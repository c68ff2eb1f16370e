#!/usr/bin/env bash
# Plays each overlay against the default with the book off, and prints how both behaved. The node limit and
# the seed make the result the same on every machine.
#
#     scripts/measure/style-proof.sh FOLDER_OF_BINARIES [GAMES [OVERLAY...]]
set -euo pipefail
binaries=${1:?usage: scripts/measure/style-proof.sh FOLDER_OF_BINARIES [GAMES [OVERLAY...]]}
games=${2:-100}
overlays=("${@:3}")
[ $# -gt 2 ] || overlays=(center solid aggressive gambit)

for overlay in "${overlays[@]}"; do
    "$binaries/lucena-driver" match --engine "lucena name=$overlay weights=$overlay" --engine "lucena name=default" \
        --each "nodes=2000 book=none" --games "$games" --openings default --plies 4 --seed 1 --style
    echo
done
