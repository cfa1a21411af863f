"""Notebooks for the tests, in each way that tools write them."""

import json

LAYOUTS = {
    "jupyter": {"indent": 1, "ensure_ascii": False},
    "one line": {"separators": (",", ":")},
    "tabs": {"indent": "\t", "sort_keys": True},
}


def markdown(source, **fields):
    return {"cell_type": "markdown", "metadata": {}, "source": source, **fields}


def code(source, **fields):
    return {"cell_type": "code", "metadata": {}, "outputs": [], "source": source, **fields}


def notebook(*cells, layout="jupyter", is_split=True, **metadata):
    """The bytes of the file. A cell that is only text is code."""
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    if is_split:
        cells = [{**cell, "source": cell["source"].splitlines(True)} for cell in cells]
    data = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(data, **LAYOUTS[layout]).encode(errors="backslashreplace")
