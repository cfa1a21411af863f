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
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/doccheck@main
        with:
          upload-sarif: true
