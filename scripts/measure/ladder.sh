#!/usr/bin/env bash
# Lucena against Stockfish, without or with NNUE: scripts/measure/ladder.sh BINARIES OPENINGS stockfish|net GAMES [OPTION...]
# Further options go to `lucena-driver match`. TC sets the clock, and CORES the idle cores, two by default.
set -euo pipefail
binaries=$1 openings=$2 opponent=$3 games=$4
shift 4

case $opponent in
    stockfish) second="cmd=stockfish 'option.Use NNUE=false'" ;;
    net) second="cmd=stockfish" ;;
    *) echo "unknown opponent: $opponent" >&2 && exit 2 ;;
esac
exec "$binaries/lucena-driver" match --engine "cmd=$binaries/lucena proto=uci name=lucena" --engine "$second" \
    --each "tc=${TC:-3+0.03} option.Hash=16" --openings "$openings" --games "$games" \
    --concurrency "${CORES:-2}" --draw --resign "$@"
