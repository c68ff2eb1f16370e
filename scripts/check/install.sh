#!/usr/bin/env bash
# Installs the last commit with `cargo install --git`, and again from its unpacked `cargo package`. Each
# installation must then play, run a match and serve the page, with no checkout in reach. Then it tries
# `make EXE=` and `make install`.
#
#     scripts/check/install.sh             all of that, in release builds
#     scripts/check/install.sh BINARIES    only tries the programs in that folder
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

# Runs a command, whose output must hold the text.
expect() {
    local wanted=$1 output
    shift
    output=$("$@" 2>&1) && [[ $output == *"$wanted"* ]] && return
    printf 'FAILED: %s\nwanted: %s\n%s\n' "$*" "$wanted" "$(tail -c 2000 <<<"$output")"
    return 1
}

try_server() {
    local address=
    lucena-driver serve --port 0 >serve.log 2>&1 &
    server=$!
    for _ in {1..100}; do
        address=$(grep -om1 'http://127.0.0.1:[0-9]*' serve.log) && break
        sleep 0.1
    done
    expect '<script' curl --silent --fail --noproxy '*' "$address/"
    kill "$server"
    wait "$server" || true
    server=
}

try_programs() {
    local PATH="$1:$PATH"
    cd "$(mktemp -d -p "$scratch")"
    expect lucena-driver "$1/lucena-driver" --version
    expect 'Game over' "$1/lucena" --depth 3 --weights classic <<<$'\n\nc\nc'
    expect weights/classic.toml lucena files --out .
    expect profiles/ lucena-driver files --out .
    expect '' lucena-driver play --pgn game.pgn --black 'lucena depth=3 weights=classic' \
        --white 'lucena depth=3 weights=weights/default.toml book=book/default.txt'
    expect '[Result "' cat game.pgn
    expect pentanomial lucena-driver match --engine 'lucena nodes=500 proto=uci' --engine greedy --games 2 --json
    try_server
    echo "ok: the programs in $1 play, match and serve"
}

if [ $# -gt 0 ]; then
    try_programs "$(cd "$1" && pwd)"
    exit
fi

# The builds share their dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target}
git clone --quiet "$project" "$scratch/clone"
cargo install --quiet --locked --git "file://$scratch/clone" --root "$scratch/from-git"

cargo package --quiet --locked --no-verify --manifest-path "$scratch/clone/Cargo.toml" --target-dir "$scratch/packed"
mkdir "$scratch/unpacked"
tar -xzf "$scratch"/packed/package/lucena-*.crate -C "$scratch/unpacked" --strip-components=1
rm -rf "$scratch/clone"
cargo install --quiet --locked --path "$scratch/unpacked" --root "$scratch/from-package"
mv "$scratch/unpacked" "$scratch/hidden"
try_programs "$scratch/from-git/bin"
try_programs "$scratch/from-package/bin"
mv "$scratch/hidden" "$scratch/unpacked"

make --silent -C "$scratch/unpacked" install PREFIX="$scratch/from-make"
expect lucena-driver-match.1 ls "$scratch/from-make/share/man/man1"
expect complete cat "$scratch/from-make/share/bash-completion/completions/lucena"
echo 'ok: make install'

# As OpenBench calls it. A build for this processor must search the very same tree.
make --silent -j -C "$scratch/unpacked" EXE="$scratch/Lucena-1234" CC=cargo
signature=$("$scratch/from-git/bin/lucena" bench | tail -1)
expect "${signature%% *} nodes " "$scratch/Lucena-1234" bench
echo "ok: make EXE=, with ${signature%% *} nodes in both builds"
