name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      matrix:
        # The oldest Linux on offer: an archive needs a C library as new as the one it was built with.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: scripts/bundle
      - name: Check that the tag is the version
        run: ls dist/kubectl-fixit_"$GITHUB_REF_NAME"_*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/*.tar.gz

  publish:
    needs: bundle
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Write one manifest for all platforms
        run: |
          scripts/setup
          home="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          .venv/bin/python -m release manifest --homepage "$home" --url "$home/releases/download/$GITHUB_REF_NAME"
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/*.tar.gz dist/fixit.yaml krew-manifest.yaml
