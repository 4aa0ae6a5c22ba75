name: Downloads

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  download:
    strategy:
      fail-fast: false
      matrix:
        # An older Linux, since the program needs a C library at least as new as its builder's.
        system: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal
      - run: python .ci/download --check
      - uses: actions/upload-artifact@v4
        with:
          name: playtest-${{ matrix.system }}
          path: target/download/*.zip
          if-no-files-found: error
