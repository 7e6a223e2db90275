name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  # A release is never cut short.
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # Ubuntu has neither Chromium nor Firefox ESR as a plain package. This is the oldest Node that the packages claim.
    container: node:20.19-bookworm
    steps:
      - run: apt-get update -qq && apt-get install -y -qq python3-venv && git config --global safe.directory "$PWD"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run --without-shared

  release:
    needs: test
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
      pull-requests: write
    outputs:
      pending: ${{ steps.changesets.outputs.hasChangesets }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - run: npm run build
      - name: Open or update the release pull request
        id: changesets
        uses: changesets/action@v1
        with:
          title: Release
          commit: Release
          version: npm run release:version
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}

  # npm trusts this job by its file name and environment, so the repository holds no npm token.
  publish:
    needs: release
    if: needs.release.outputs.pending == 'false' && vars.PUBLISH_TO_NPM == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment: npm
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      # Trusted publishing needs npm 11.5.1 or later, which Node 24 brings.
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - run: npm run build
      - name: Name this repository in each package, as provenance requires
        run: |
          for folder in packages/*/; do
            npm --prefix "$folder" pkg set repository.type=git "repository.directory=${folder%/}" \
              "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          done
      - name: Publish and tag each version that the registry lacks
        uses: changesets/action@v1
        with:
          publish: npm run release:publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_CONFIG_PROVENANCE: "true"
