#!/usr/bin/env bash
# Goes past the limits of docs/limits.md, under a cap on memory and time, and checks each message.
# It needs GNU time.
#
#     scripts/check/limits.sh BINARIES
set -uo pipefail
PATH=$(cd "${1:?usage: scripts/check/limits.sh BINARIES}" && pwd):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
status=0

# Runs a shell line with 1 GB of address space and 60 s of processor time for each process.
capped() {
    (ulimit -v $((1 << 20)) -t 60 && env time -qo cost -f '%U %S %M' timeout 120 bash -c "$1") >output 2>&1 </dev/null
    code=$?
    cost=$(awk '{ printf "%5.2f s %4d MB", $1 + $2, $3 / 1024 }' cost)
}

# The exit code, a pattern for the message, and the line.
past() {
    capped "$3"
    if [ "$code" = "$1" ] && grep -aqE "$2" output; then
        echo "ok     $cost  $3"
    else
        echo "FAILED $cost  $3: exit $code: $(tail -c 300 output)"
        status=1
    fi
}

repeat() { awk -v copies="$1" -v text="$2" 'BEGIN { while (copies--) print text }'; }
export -f repeat
shuffle='Nf3 Nf6 Ng1 Ng8'
match='lucena-driver match --games 2 --engine random'

for reader in 'lucena uci <' 'lucena --weights' 'lucena --book' 'lucena book build --out book.txt' \
    'lucena weights tune --out fit.toml' 'lucena-driver report' 'lucena-driver suite' 'lucena-driver script' \
    'lucena-driver tactics find' 'lucena-driver tactics rate' "$match --engine greedy --openings"; do
    past 2 'longer than 16 MB' "$reader /dev/zero"
done
past 2 ' MB' "yes '# a comment' | lucena weights check -"
past 2 ' MB' "$match --engine 'cmd=cat profile='<(yes '# a comment')"
past 2 '256 MB' "$match --engine greedy --openings <(yes '{a comment} 1. e4 *')"
past 2 '10000000 moves' "lucena --book <(yes 'e4 e5 $shuffle $shuffle')"
past 2 '1 GB' 'truncate -s 2G big.bin; lucena --book big.bin'
past 2 '100,?000' "yes 'timeout 1' | lucena-driver script -"
past 2 '1 MB' "(echo FEN,Moves; head -c 2M /dev/zero | tr -c , x) | lucena-driver tactics rate -"

past 0 '20,?000 plies' "(echo '1. e4 1-0'; repeat 5001 '$shuffle'; echo 1-0) | lucena-driver report -"
past 0 '1,?000 tags' "(echo '1. e4 1-0'; seq -f '[T%g \"x\"]' 1001; echo '1. e4 1-0') | lucena-driver report -"
past 0 '16 MB' "(echo '1. e4 1-0 1. d4 {'; yes comment | head -c 20M; echo '} 1-0') | lucena-driver report -"
past 0 '"games": ?1,' "(echo 1. e4; repeat 1000000 '(d4'; repeat 1000000 ')'; echo 1-0) | lucena-driver report --json -"
past 2 'nested more than 200' "(echo 1. e4; repeat 1000000 '(d4'; repeat 1000000 ')') | lucena book build - --out -"
past 0 '20000 plies' "(echo position startpos moves \$(repeat 5001 '$shuffle'); echo go) | lucena uci"
past 0 '20000 plies' "(printf '\n\n\n\n'; echo force \$(repeat 5001 '$shuffle')) | lucena"

past 2 'not in' 'lucena --threads 257'
past 2 'not in' 'lucena --hash 65537'
past 1 'memory' 'lucena --hash 65536'
past 0 'error: .*memory' 'echo setoption name Hash value 65536 | lucena uci'
past 0 'My move is' "printf '\n\nc\nh\n' | lucena --threads 64 --depth 3 --no-book"
past 2 '1024' "$match --engine greedy --concurrency 1025"
past 2 '256' 'lucena-driver tactics find --jobs 257 /dev/null'
past 1 'yes' "$match --engine cmd=yes --timeout 2"
past 1 'cat' "$match --engine 'cmd=cat arg=/dev/zero' --timeout 2"

exit "$status"
