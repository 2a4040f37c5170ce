# Pushing a tag such as v0.1.0 builds the binaries and ifsim.html, drafts a release with them, and publishes the page.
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
          name: ifsim-${{ matrix.target }}
          path: dist/*

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6

      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
          RUSTUP_TOOLCHAIN=stable node src/browser/build.js
          mkdir dist site
          .ci/licences wasm32-unknown-unknown ifsim-browser > dist/ifsim-html-licenses.txt
          cp target/ifsim.html dist
          cp dist/* site
          cp target/ifsim.html site/index.html

      - uses: actions/upload-artifact@v7
        with:
          name: ifsim-page
          path: dist/*

      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    if: github.ref_type == 'tag'
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    if: github.ref_type == 'tag'
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: ifsim-*
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ifsim* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ifsim* SHA256SUMS
