#!/usr/bin/env bash
# Fuzzes each of the library's parsers with cargo fuzz, and runs each property test whose name says `mutated`
# on fresh seeds. Each target gets SECONDS of processor time; JOBS of them run at once, by default one a core.
#
#     scripts/check/fuzz.sh SECONDS [REGEX]     the regex picks targets by name
set -euo pipefail
cd "$(dirname "$0")/../.."
export LC_ALL=C
[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || { echo 'usage: scripts/check/fuzz.sh SECONDS [REGEX]' >&2 && exit 2; }
budget=$(($1 * 1000)) wanted=${2:-.} jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
crate=fuzz/.crate logs=target/fuzz-logs

# Runs a command into the log, and adds its milliseconds of processor time to `spent`.
timed() {
    local TIMEFORMAT='%3U %3S' cost
    echo "$*" >"$log"
    cost=$({ time "$@" >>"$log" 2>&1; } 2>&1) || return
    cost=${cost//./}
    spent=$((spent + 10#${cost% *} + 10#${cost#* }))
}

fuzz_batch() {
    local name=$1 program=$2
    mkdir -p "$crate/corpus/$name" "$crate/artifacts/$name"
    timed "$program" "$crate/corpus/$name" "fuzz/seeds/$name" -artifact_prefix="$crate/artifacts/$name/" \
        -max_total_time=$(((budget - spent) / 1000 + 1)) -timeout=60 -verbosity=0 -print_final_stats=1 || return
    cases=$((cases + $(sed -n 's/^stat::number_of_executed_units: *//p' "$log")))
}

# Each batch is sized by the pace so far, and takes about half a minute at most. One that hangs is a finding.
property_batch() {
    local name=$1 program=$2 left=$((budget - spent)) size
    size=$((cases * (left < 30000 ? left : 30000) / (spent + 1) + 32))
    timed timeout --foreground 900 env PROPTEST_CASES=$size PROPTEST_RNG_SEED=$SRANDOM "$program" --exact "$name" || return
    cases=$((cases + size))
}

run() {
    local batch=$1 name=$2 program=$3 log=$logs/${2//::/.} spent=0 cases=0
    while ((spent < budget)); do
        if ! "$batch" "$name" "$program"; then
            echo "FAILED $name: the first line of $log repeats it"
            return
        fi
    done
    printf 'ok %5d s %10d cases  %s\n' $((spent / 1000)) "$cases" "$name"
}

targets=()
for name in $(cargo fuzz list --fuzz-dir "$crate" | grep -E "$wanted"); do
    # With no sanitizer, which needs a nightly compiler. The library's parsers are safe Rust.
    cargo fuzz build --fuzz-dir "$crate" --target-dir "$crate/target" --sanitizer none --codegen-units 16 "$name"
    targets+=("fuzz_batch $name $crate/target/$(rustc --print host-tuple)/release/$name")
done
cargo test --no-run --quiet
for program in $(cargo test --no-run --color never 2>&1 | sed -n 's/^ *Executable .*(\(.*\))$/\1/p'); do
    for name in $("$program" --list mutated | sed -n 's/: test$//p' | grep -E "$wanted"); do
        targets+=("property_batch $name $program")
    done
done
((${#targets[@]})) || { echo "no target matches $wanted" >&2 && exit 2; }

mkdir -p "$logs"
export -f timed fuzz_batch property_batch run
export budget crate logs
printf '%s\n' "${targets[@]}" | xargs -P "$jobs" -L 1 bash -c 'run "$@"' run | tee "$logs/summary"
[ "$(grep -c '^ok' "$logs/summary")" = "${#targets[@]}" ]
