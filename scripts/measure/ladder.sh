#!/usr/bin/env bash
# One rung of the ladder: scripts/measure/ladder.sh BINARIES OPENINGS stockfish|net|ethereal|toga|threads GAMES [OPTION...]
# Further options go to `lucena-driver match`. TC sets the clock, and CORES the idle cores, two by default.
set -euo pipefail
binaries=$1 openings=$2 rung=$3 games=$4
shift 4

lucena="cmd=$binaries/lucena proto=uci" concurrency=${CORES:-2}
first="$lucena name=lucena"
case $rung in
    stockfish) second="cmd=stockfish 'option.Use NNUE=false'" ;;
    net) second="cmd=stockfish" ;;
    ethereal) second="cmd=ethereal-chess option.MoveOverhead=10" ;;
    toga) second="cmd=toga2 option.OwnBook=false" ;;
    threads) first="$lucena name=two option.Threads=2" second="$lucena name=one" concurrency=1 ;;
    *) echo "unknown rung: $rung" >&2 && exit 2 ;;
esac
exec "$binaries/lucena-driver" match --engine "$first" --engine "$second" --each "tc=${TC:-3+0.03} option.Hash=16" \
    --openings "$openings" --games "$games" --concurrency "$concurrency" --draw --resign "$@"
