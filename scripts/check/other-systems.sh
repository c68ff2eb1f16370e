#!/usr/bin/env bash
# Checks that the programs and their tests compile for Windows and macOS. Nothing is linked or run.
# The two standard libraries come from conda-forge where micromamba is installed, and else from rustup.
set -euo pipefail
cd "$(dirname "$0")/../.."

targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
work=${CARGO_TARGET_DIR:-$PWD/target}/other-systems

if command -v micromamba >/dev/null; then
    # The oldest release for which conda-forge has all of these.
    packages=(rust "rust-std-$(rustc --print host-tuple)" "${targets[@]/#/rust-std-}")
    [ -d "$work/rust" ] ||
        micromamba create --quiet --yes --no-deps --prefix "$work/rust" --channel conda-forge "${packages[@]/%/=1.96}"
    export PATH="$work/rust/bin:$PATH"
else
    rustup target add "${targets[@]}"
fi

options=()
for target in "${targets[@]}"; do
    # This stands in for zstd's build script, which would need that system's C compiler.
    options+=(--target "$target" --config "target.$target.zstd.rustc-link-lib=[]")
done
cargo check --locked --tests --examples --keep-going --target-dir "$work" "${options[@]}" "$@"
