name: Downloads

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  download:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built inside an older Linux, since the program needs a C library at least as new as its builder's.
          - { system: linux, runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { system: macos, runner: macos-latest }
          - { system: windows, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: apt-get update && apt-get install -y --no-install-recommends python-is-python3 python3-pip unzip
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal
      - run: python .ci/download --check
      - uses: actions/upload-artifact@v6
        with:
          name: playtest-${{ matrix.system }}
          path: target/download/*.zip
          if-no-files-found: error
