name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      TEST262: target/test262
      # The runner's own browser.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
        with:
          # cargo cannot install from a shallow clone.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default 1.95.0
      - name: Fetch the pinned test262
        run: .ci/fetch-test262 "$TEST262"
      - run: .ci/run

  windows:
    runs-on: windows-2025
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy --no-self-update
          rustup default 1.95.0
      - run: cargo clippy --all-targets -- -D warnings
      - run: cargo test
      - name: Import from a share
        run: cargo test --test cli on_a_share -- --ignored
      - name: Fetch the pinned test262
        run: .ci/fetch-test262 target/test262
      - name: Run test262
        run: cargo run --profile quick -- test262 target/test262 --known-failures tests/test262-known-failures.txt
