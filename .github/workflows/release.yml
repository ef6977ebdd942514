# For a tag such as v0.2.0: builds and tests every package, drafts a release that holds them, and
# publishes the site. The repository's Pages must be set to deploy from Actions, and to allow tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  packages:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version
        run: cargo pkgid --package lifescope | grep -E "[#@]${GITHUB_REF_NAME#v}$"
      - run: packaging/build packages
      - run: packaging/test packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: packages

  macos-app:
    needs: packages
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: packages
      - run: rustup default 1.95
      - run: cp packages/LICENSE-DEPENDENCIES .
      - run: packaging/macos/build app
      - uses: actions/upload-artifact@v4
        with:
          name: macos-app
          path: app

  # These are built from the sdist, which has the notebook's viewer and the licences.
  wheels:
    needs: packages
    strategy:
      matrix:
        include:
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
          - { system: macos-latest, target: universal2-apple-darwin }
          - { system: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: packages
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: tar -xf "packages/lifescope-${GITHUB_REF_NAME#v}.tar.gz" --strip-components 1
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.95"
          manylinux: auto
          args: --release --strip --out wheels
      - run: pip install wheels/*.whl
      - run: python -c "import lifescope; assert lifescope.load('acorn').advance(5206).population == 633"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.target }}
          path: wheels

  release:
    needs: [test, macos-app, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: packages
          merge-multiple: true
      - run: sha256sum lifescope* LICENSE-* >SHA256SUMS
        working-directory: packages
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --repo "$GITHUB_REPOSITORY" --notes 'See CHANGELOG.md.'
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages
      - run: unzip -q lifescope-*-web.zip && mv lifescope-*-web site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
