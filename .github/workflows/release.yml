# Tests a tag on three systems, and attaches what it built to a draft release. It publishes no package.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, platform: linux-x86_64 }
          - { os: macos-latest, platform: macos-aarch64 }
          - { os: windows-latest, platform: windows-x86_64, extension: .exe }
    runs-on: ${{ matrix.os }}
    env:
      NAME: chuhe-${{ github.ref_name }}-${{ matrix.platform }}${{ matrix.extension }}
      EXECUTABLE: chuhe${{ matrix.extension }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable
      - run: cargo test --workspace --locked
      - name: Build the executable, with no library to install
        env:
          RUSTFLAGS: ${{ runner.os != 'macOS' && '-Ctarget-feature=+crt-static' || '' }}
        run: |
          target=$(rustc --print host-tuple)
          cargo build --release --locked --target "$target"
          mkdir out && cp "target/$target/release/$EXECUTABLE" "out/$NAME"
          "out/$NAME" selftest
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out out --manifest-path bindings/python/Cargo.toml
          manylinux: auto
          target: ${{ runner.os == 'Linux' && 'x86_64' || '' }}
      - name: Test the wheel
        run: |
          python -m pip install pytest out/*.whl
          python -m pytest bindings/python/tests
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: out

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: make js-test CHROMIUM="$(command -v google-chrome)"
      - name: Pack the npm package and the site
        run: |
          mkdir out
          (cd bindings/js && npm pack --pack-destination ../../out)
          (cd web/dist && zip -r "../../out/chuhe-$GITHUB_REF_NAME-site.zip" .)
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: out

  release:
    needs: [native, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Attach the files
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- chuhe-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." chuhe-* SHA256SUMS
