#!/usr/bin/env bash
# Plays an overlay against the default with the book off, and prints how each behaved. The node limit and
# the seed make the result the same on every machine.
#
#     scripts/style-proof.sh FOLDER_OF_BINARIES [OVERLAY [GAMES]]
set -euo pipefail
binaries=${1:?usage: scripts/style-proof.sh FOLDER_OF_BINARIES [OVERLAY [GAMES]]}
overlay=${2:-center}

"$binaries/lucena-driver" match --engine "lucena name=$overlay weights=$overlay" --engine "lucena name=default" \
    --each "nodes=2000 book=none" --games "${3:-100}" --openings default --plies 4 --seed 1 --style
