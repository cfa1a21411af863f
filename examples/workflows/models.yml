# Also has a language model read the changed prose. On a fork, only the rules run.
name: docs

on: pull_request

permissions:
  contents: read

jobs:
  doccheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/doccheck@main
        with:
          model: ${{ vars.DOCCHECK_MODEL }}
          api-key: ${{ secrets.DOCCHECK_API_KEY }}
