#!/usr/bin/env bash
# Fuzzes each of the library's parsers with cargo fuzz, and runs each property test whose name says `mutated`
# on fresh seeds. All run at once for SECONDS; then each prints its runs and its share of the processor.
#
#     scripts/fuzz.sh SECONDS [PART_OF_A_NAME]
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:?usage: scripts/fuzz.sh SECONDS [PART_OF_A_NAME]}
wanted=${2:-}
logs=target/fuzz-logs

fuzz() {
    local target=$1
    mkdir -p "fuzz/corpus/$target" "fuzz/artifacts/$target"
    "fuzz/target/$(rustc --print host-tuple)/release/$target" "fuzz/corpus/$target" "fuzz/seeds/$target" \
        -artifact_prefix="fuzz/artifacts/$target/" -max_total_time="$seconds" -timeout=60 -verbosity=0 \
        -print_final_stats=1 >"$logs/$target" 2>&1 || return
    sed -n 's/^stat::number_of_executed_units: *//p' "$logs/$target"
}

# Batches double until one takes ten seconds. A failure's log starts with the settings that repeat it.
mutate() {
    local name=$1 program=$2 log=$logs/${1//:/_} cases=16 total=0 seed=$((RANDOM * 1000)) began
    local end=$((SECONDS + seconds))
    while ((began = SECONDS, began < end)); do
        export PROPTEST_CASES=$cases PROPTEST_RNG_SEED=$((++seed))
        echo "PROPTEST_CASES=$cases PROPTEST_RNG_SEED=$seed $program --exact $name" >"$log"
        "$program" --exact "$name" >>"$log" 2>&1 || return
        total=$((total + cases))
        ((SECONDS - began >= 10)) || cases=$((cases * 2))
    done
    echo "$total"
}

report() {
    local TIMEFORMAT='%0U s user, %0S s system' result
    if result=$({ time "$@"; } 2>&1); then
        echo "$2: ${result/$'\n'/ runs, }"
    else
        echo "$2: FAILED; see $logs/${2//:/_}"
        return 1
    fi
}

mkdir -p "$logs"
# With no sanitizer, which needs a nightly compiler. The library's parsers are safe Rust.
cargo fuzz build --sanitizer none
cargo test --no-run --quiet
programs=$(cargo test --no-run 2>&1 | sed -n 's/^ *Executable .*(\(.*\))$/\1/p')

runs=()
for target in $(cargo fuzz list); do
    [[ $target == *"$wanted"* ]] || continue
    report fuzz "$target" &
    runs+=($!)
done
for program in $programs; do
    for name in $("$program" --list mutated | sed -n "/$wanted.*: test$/s/: test$//p"); do
        report mutate "$name" "$program" &
        runs+=($!)
    done
done
status=0
for run in "${runs[@]}"; do
    wait "$run" || status=1
done
exit "$status"
