name: Release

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
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: cargo test --locked
      - run: npm ci
        working-directory: editors/vscode
      - run: bash .ci/package
      - run: bash .ci/archive
      - uses: actions/upload-artifact@v7
        with:
          name: soko-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: target/dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      # The pattern matches nothing, and so the step fails, if the tag is not the packages' version.
      - run: gh release create "$GITHUB_REF_NAME" soko-*-"${GITHUB_REF_NAME#v}".* --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
