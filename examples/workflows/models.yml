# Also has a language model read the changed prose. On a fork, only the rules run.
name: docs

on: pull_request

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
        with:
          model: ${{ vars.DOCCHECK_MODEL }}
          api-key: ${{ secrets.DOCCHECK_API_KEY }}
