# Also keeps every finding on the default branch as a code scanning alert.
name: docs

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write
  actions: read # Only a private repository needs this.

jobs:
  doccheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Pin a commit of your copy in place of `main`.
      - uses: OWNER/doccheck@main # zizmor: ignore[unpinned-uses]
        with:
          upload-sarif: true
