# Pushing a tag such as v0.1.0 builds the binaries and drafts a release with them.
# Started by hand on a branch, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image that is still supported, so that the binary runs on older C libraries too.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-26, target: aarch64-apple-darwin }
          - { os: macos-26-intel, target: x86_64-apple-darwin }
          # Linked statically, so that nobody has to install a Visual C++ runtime.
          - { os: windows-2025, target: x86_64-pc-windows-msvc, exe: .exe, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/ifsim${{ matrix.exe }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v6

      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --target "$TARGET"

      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$("$BINARY" --version)" = "ifsim ${GITHUB_REF_NAME#v}"

      - name: Try it on a new project
        run: |
          "$BINARY" init trial
          "$BINARY" run trial
          "$BINARY" test trial

      - name: Pack
        run: |
          mkdir dist "ifsim-$TARGET"
          cp -R "$BINARY" README.md CHANGELOG.md LICENSE licenses docs scenarios "ifsim-$TARGET"
          .ci/licences "$TARGET" > "ifsim-$TARGET/licenses/crates.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/ifsim-$TARGET.zip" "ifsim-$TARGET"
          else
            tar -czf "dist/ifsim-$TARGET.tar.gz" "ifsim-$TARGET"
          fi

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/*

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ifsim-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ifsim-* SHA256SUMS
