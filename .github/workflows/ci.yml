name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, whose Chromium, Firefox and source packages the set-up uses.
    container: node:20-bookworm
    env:
      SPRINGLAB_CACHE: /tmp/springlab-cache
    steps:
      - uses: actions/checkout@v7
      - name: Install what the cache is packed with
        run: apt-get update -qq && apt-get install -qq -y --no-install-recommends zstd
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - uses: actions/cache@v6
        with:
          path: ${{ env.SPRINGLAB_CACHE }}
          key: tools-${{ hashFiles('ci/setup.sh', 'ci/fetch-source') }}
      - name: Trust the checkout, which the runner's user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ci/test
      - uses: actions/upload-pages-artifact@v5
        if: github.ref == 'refs/heads/main'
        with:
          path: dist
      - run: ci/release "$GITHUB_REF_NAME"
        if: github.ref_type == 'tag'
      - uses: actions/upload-artifact@v7
        if: github.ref_type == 'tag'
        with:
          name: release
          path: build/release

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
