# Once the tests pass, publishes the site from main, and attaches the program and the packages to the release of
# a tag such as v0.2.0. The Python wheels are those that the tests built. With the secret CARGO_REGISTRY_TOKEN,
# the crate also goes to crates.io.
# In the repository's settings, the source of Pages must be "GitHub Actions".
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  site:
    needs: test
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup target add wasm32-unknown-unknown
      - run: scripts/build-site.sh "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v5

  program:
    needs: test
    if: startsWith(github.ref, 'refs/tags/')
    strategy:
      matrix:
        include:
          # Built on the runner itself, it would need that one's newer glibc.
          - { os: ubuntu-latest, container: "rust:1-bookworm", target: x86_64-unknown-linux-gnu, name: linux-x86_64 }
          - { os: macos-latest, target: aarch64-apple-darwin, name: macos-arm64 }
          - { os: macos-latest, target: x86_64-apple-darwin, name: macos-x86_64 }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      NAME: chaturaji-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup target add "$TARGET"
      - run: cargo install --locked --path . --target "$TARGET" --root staged
      - name: Pack
        run: |
          mv staged/bin "$NAME"
          cp LICENSE README.md protocol.md "$NAME"
          mkdir dist
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: chaturaji-${{ matrix.name }}
          path: dist

  packages:
    needs: program
    runs-on: ubuntu-latest
    env:
      REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v7
      - name: Name this repository in the packages
        run: |
          sed -i "/^\[package\]$/a repository = \"$REPOSITORY\"" Cargo.toml
          npm pkg set --prefix wasm/js repository.type=git repository.url="git+$REPOSITORY.git"
      - run: rustup target add wasm32-unknown-unknown
      - name: Pack
        run: |
          mkdir -p target/dist
          cargo package --locked --allow-dirty
          cp target/package/*.crate target/dist
          scripts/build-package.sh "$RUNNER_TEMP/package"
          npm pack --pack-destination target/dist "$RUNNER_TEMP/package"
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: target/dist
      - name: Publish the crate
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
        run: if [[ -n $CARGO_REGISTRY_TOKEN ]]; then cargo publish --locked --allow-dirty --no-verify; fi

  sdist:
    needs: test
    if: startsWith(github.ref, 'refs/tags/')
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: pipx run maturin sdist --manifest-path python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: python-sdist
          path: dist

  release:
    needs: [program, packages, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
