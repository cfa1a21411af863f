"""The logic of the GitHub Action. `action.yml` only wires its steps together."""
