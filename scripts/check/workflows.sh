#!/usr/bin/env bash
# Checks the GitHub workflows with actionlint, which comes from conda-forge unless it is on PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=${CARGO_TARGET_DIR:-$PWD/target}/actionlint
PATH="$PATH:$tools/bin"
if ! command -v actionlint >/dev/null; then
    command -v micromamba >/dev/null || { echo 'left out: the workflows, for want of actionlint or micromamba' && exit; }
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge actionlint
fi
actionlint .github/workflows/*.yml
