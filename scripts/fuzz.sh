#!/usr/bin/env bash
# Fuzzes each of the library's parsers with cargo fuzz, then runs each property test on mutated input, for
# SECONDS each. It stops at the first finding.
#
#     scripts/fuzz.sh SECONDS [PART_OF_A_NAME]
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:?usage: scripts/fuzz.sh SECONDS [PART_OF_A_NAME]}
wanted=${2:-}

for source in fuzz/fuzz_targets/*"$wanted"*.rs; do
    [ -e "$source" ] || continue
    target=$(basename "$source" .rs)
    echo "== $target"
    mkdir -p "fuzz/corpus/$target"
    # With no sanitizer, which needs a nightly compiler. The library's parsers are safe Rust.
    cargo fuzz run --sanitizer none "$target" "fuzz/corpus/$target" "fuzz/seeds/$target" -- \
        -max_total_time="$seconds" -timeout=20 -verbosity=0 -print_final_stats=1
done

# A seeded test repeats its cases, so each run is four times as long as the last, until the time is spent.
run_for_long() {
    local program=$1 name=$2 cases=256 passed=0 end=$((SECONDS + seconds)) status
    while ((SECONDS < end)); do
        status=0
        PROPTEST_CASES=$cases timeout $((end - SECONDS)) "$program" --quiet --exact "$name" >target/fuzz.log 2>&1 ||
            status=$?
        case $status in
            0) passed=$cases cases=$((cases * 4)) ;;
            124) break ;;
            *) cat target/fuzz.log && exit 1 ;;
        esac
    done
    echo "== $name: $passed cases in the longest finished run"
}

programs=$(cargo test --no-run 2>&1 | sed -n 's/^ *Executable .*(\(.*\))$/\1/p')
for program in $programs; do
    for name in $("$program" --list mutated | sed -n "/$wanted.*: test$/s/: test$//p"); do
        run_for_long "$program" "$name"
    done
done
