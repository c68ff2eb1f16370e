name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked --no-fail-fast
      - run: cargo check --locked --features tune --bin lucena

  build:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # The older system, so that the programs run with an older C library too.
          - { system: ubuntu-22.04, name: linux-x86_64 }
          - { system: macos-latest, name: macos-arm64 }
          # With the C runtime linked in, the programs need no DLL that Windows lacks.
          - { system: windows-latest, name: windows-x86_64, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      FOLDER: lucena-${{ github.ref_name }}-${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --component llvm-tools && rustup default 1.95
      - run: cargo install --locked --path . --root installed --bin lucena-driver
      - run: scripts/build-engine.sh installed/bin/lucena
      - name: Pack both programs with the manual
        run: |
          mv installed/bin "$FOLDER"
          cp -R ./*.md LICENSE-* docs "$FOLDER"
          mkdir packed
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "packed/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: packed/*

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: packed
          merge-multiple: true
      - name: Attach the archives to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" packed/* --clobber
