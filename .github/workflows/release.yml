name: Release

# A tag such as v0.2.0 drafts a release with the downloads, and puts the app on GitHub Pages.
# A run by hand builds and checks the same, and publishes nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: Build and check the downloads and the app
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends binutils nsis wine wine64
      - run: python -m pip install -r requirements.lock .
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "$(upfloat --version)" = "Upfloat ${GITHUB_REF_NAME#v}"
      - run: python -m installers build
      - run: python -m installers check
      - run: upfloat app -o site
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  release:
    name: Draft the release
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: downloads
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    name: Deploy the app
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
