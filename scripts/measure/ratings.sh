#!/usr/bin/env bash
# Lucena against Stockfish at one UCI_Elo: scripts/measure/ratings.sh BINARIES OPENINGS ELO GAMES [OPTION...]
# Further options go to `lucena-driver match`. LUCENA sets Lucena's strength, if it is not to be that rating.
set -euo pipefail
binaries=$1 openings=$2 elo=$3 games=$4
shift 4

# LIMIT is both sides' limit, such as tc=3+0.03. Nodes suit a busy machine, but are unfair where Lucena searches them
# all: Stockfish's net makes each of its nodes slower, and worth more.
exec "$binaries/lucena-driver" match \
    --engine "cmd=$binaries/lucena proto=uci name=lucena ${LUCENA:-option.UCI_LimitStrength=true option.UCI_Elo=$elo}" \
    --engine "cmd=stockfish name=stockfish option.UCI_LimitStrength=true option.UCI_Elo=$elo" \
    --each "option.Hash=4 ${LIMIT:-nodes=60000}" --openings "$openings" --games "$games" "$@"
