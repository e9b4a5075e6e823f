name: Build

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: cargo test --locked
      - run: npm ci
        working-directory: editors/vscode
      - run: npm run package
        working-directory: editors/vscode
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - if: runner.os == 'Linux'
        run: bash .ci/old-glibc editors/vscode/soko-*.vsix
      # An artifact does not keep file modes, so the program travels in an archive.
      - run: bash .ci/archive
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: soko-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: target/dist
