name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The packages run on systems at least as new as the one that built them.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
          rustup default 1.95.0
      - uses: Swatinem/rust-cache@v2
      - name: Test, installing the system packages that takes
        if: runner.os == 'Linux'
        run: scripts/test
      - name: Test
        if: runner.os != 'Linux'
        run: cargo test --locked --workspace
      - name: Lint
        run: |
          cargo fmt --all --check
          cargo clippy --locked --workspace --all-targets -- -D warnings
          RUSTDOCFLAGS="-D warnings" cargo doc --locked --workspace --no-deps
      - name: Package
        run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ runner.os }}
          path: target/dist/*
          if-no-files-found: error

  api:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          # The API is compared with that of the release's commit.
          fetch-depth: 0
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal
          rustup default 1.95.0
      - uses: actions/cache@v4
        with:
          path: ~/.cache/tabiya
          key: tools-${{ hashFiles('scripts/check-api') }}
      - run: scripts/check-api

  release:
    if: github.ref_type == 'tag'
    needs: [build, api]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" packages/* --draft --generate-notes
