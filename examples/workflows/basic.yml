# Fails a pull request or a push that makes the docs false.
name: docs

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  doccheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Pin a commit of your copy in place of `main`.
      - uses: OWNER/doccheck@main # zizmor: ignore[unpinned-uses]
