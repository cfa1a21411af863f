# Splits the work by path. Each job still sees all the code as evidence.
name: docs

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  doccheck:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        path: [docs, packages/client, packages/server]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Pin a commit of your copy in place of `main`.
      - uses: OWNER/doccheck@main # zizmor: ignore[unpinned-uses]
        with:
          paths: ${{ matrix.path }}
          category: ${{ matrix.path }}
