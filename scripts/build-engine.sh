#!/bin/sh
# Builds the engine with profile-guided optimisation: scripts/build-engine.sh OUT [RUSTC FLAG...]
# A first build counts what `lucena bench` runs, and the second is laid out by those counts.
set -eu
out=${1:?name the file to write}
shift
manifest=$(dirname "$0")/../Cargo.toml
target=${CARGO_TARGET_DIR:-$(dirname "$0")/../target}
case $(rustc --print host-tuple) in *windows*) suffix=.exe ;; *) suffix= ;; esac
built=$target/release/lucena$suffix

build() {
    cargo rustc --manifest-path "$manifest" --release --locked --bin lucena -- "$@"
}

# It must be of the compiler's own LLVM, since the format of the counts changes.
llvm=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
if profdata=$(command -v "$(rustc --print target-libdir)/../bin/llvm-profdata" || command -v "llvm-profdata-$llvm"); then
    counts=$(mktemp -d)
    trap 'rm -rf "$counts"' EXIT
    build "$@" -C profile-generate
    LLVM_PROFILE_FILE=$counts/bench.profraw "$built" bench >/dev/null
    "$profdata" merge "$counts/bench.profraw" -o "$counts/bench.profdata"
    build "$@" -C "profile-use=$counts/bench.profdata"
else
    echo "note: building without a profile; for a slightly faster engine, run: rustup component add llvm-tools" >&2
    build "$@"
fi
cp "$built" "${out%.exe}$suffix"
