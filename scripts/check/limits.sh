#!/usr/bin/env bash
# Goes past the limits of docs/limits.md, under a cap on memory and time, and checks each message. Then it
# shows how time and memory grow when an input is ten times as large. It needs GNU time.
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

# The usual number of copies of a text, the text, and a line that reads the file `input`.
grow() {
    local copies costs=
    for copies in "$1" $(($1 * 10)); do
        repeat "$copies" "$2" >input
        capped "$3"
        [ "$code" = 0 ] || { echo "FAILED $3: $(tail -c 300 output)" && status=1; }
        costs+="  $copies: $cost"
    done
    echo "growth$costs  $3"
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

opening='1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O'
grow 10000 "[White \"a\"] [Black \"b\"] $opening 1-0" 'lucena-driver report input'
grow 10000 "$opening 1-0" 'rm -f built.txt; lucena book build input --out built.txt'
grow 5000 "Ruy Lopez: $opening" 'lucena book probe --book input'
grow 1000 'a,6k1/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 1,a2b2 d1d8,1500,80,90,100,mate,,' 'lucena-driver tactics rate input'
grow 5000 "position startpos moves $shuffle $shuffle" 'lucena uci <input'
exit "$status"
