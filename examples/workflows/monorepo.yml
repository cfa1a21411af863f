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
      - uses: actions/checkout@v7
      - uses: OWNER/doccheck@main
        with:
          paths: ${{ matrix.path }}
          category: ${{ matrix.path }}
