"""Reads the cells of a notebook into located blocks. Outputs only tell which cells raise."""

import json
from typing import Any

from pydantic import BaseModel, ValidationError

from doccheck.documents.blocks import Block, Document
from doccheck.documents.density import refuse_if_dense
from doccheck.documents.markdown.markdown_reader import MarkdownReader
from doccheck.documents.notebook import json_strings, magics
from doccheck.documents.notebook.notebook_document import Cell, Notebook
from doccheck.errors import UnreadableFileError
from doccheck.repo.encoding import MAX_FILE_BYTES
from doccheck.syntax.located import Located


class _StoredCell(BaseModel):
    cell_type: str
    source: str | list[str] = ""
    metadata: Any = None
    outputs: list[Any] | None = None
    attachments: dict[str, Any] | None = None


class _StoredNotebook(BaseModel):
    cells: list[_StoredCell]
    metadata: Any = None


def read_notebook(text: str, path: str) -> Document:
    stored = _load(text)
    array = json_strings.members(text, text.index("{"))["cells"]
    starts = json_strings.elements(text, array)
    kernel = _kernel_language(stored.metadata)
    reader, cells = MarkdownReader(has_math=True), []
    for number, (start, cell) in enumerate(zip(starts, stored.cells, strict=True), 1):
        if not any(cell.source):
            continue
        source = _source(text, json_strings.members(text, start)["source"])
        cells.append(Cell(number, source))
        if cell.cell_type == "markdown":
            for block in reader.read(source):
                block.attachments = tuple(cell.attachments or ())
        elif cell.cell_type == "code":
            for block in _code_blocks(cell, source, kernel):
                reader.add(block)
    read = reader.document(path, text)
    return Notebook(path, text, read.blocks, comments=read.comments, cells=cells)


def raw_text(text: str) -> str:
    """That of the raw cells, which nbsphinx passes on as reStructuredText."""
    raw = (cell for cell in _load(text).cells if cell.cell_type == "raw")
    return "\n\n".join("".join(cell.source) for cell in raw)


def _load(text: str) -> _StoredNotebook:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableFileError(f"it is not valid JSON: {error}") from error
    try:
        stored = _StoredNotebook.model_validate(data)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"][:3])) or "cells"
        raise UnreadableFileError(
            f"it is no notebook of format 4: `{field}` is missing or of the wrong type"
        ) from error
    source = "\n".join("".join(cell.source) for cell in stored.cells)
    refuse_if_dense(source)
    if len(source) > MAX_FILE_BYTES:
        raise UnreadableFileError(f"its cells hold more than {MAX_FILE_BYTES // 2**20} MiB")
    return stored


def _source(text: str, start: int) -> Located:
    """A string or a list of strings, with every line ended by a line feed alone."""
    starts = [start] if text[start] == '"' else json_strings.elements(text, start)
    source = Located.join(json_strings.string_at(text, each) for each in starts)
    if "\r" not in source.text:
        return source
    parts = []
    for line in source.lines():
        parts.append(line.slice(0, len(line.text) - line.text.endswith("\r\n")))
    joined = Located.join(parts)
    return joined.with_text(joined.text.replace("\r", "\n"))


def _kernel_language(metadata: Any) -> str:
    if _field(metadata, "language_info", "version").startswith("2."):
        return f"{_field(metadata, 'language_info', 'name')}2"
    declared = _field(metadata, "language_info", "name") or _field(
        metadata, "kernelspec", "language"
    )
    name = _field(metadata, "kernelspec", "name")
    return declared or ("python" if not name or "python" in name else name)


def _code_blocks(cell: _StoredCell, source: Located, kernel: str) -> list[Block]:
    language = _field(cell.metadata, "vscode", "languageId") or kernel
    if language.lower() in ("python", "python3", "ipython"):
        blocks = magics.blocks_of(source)
    else:
        blocks = [Block("code", source, language=language.lower())]
    error = _expected_error(cell)
    for block in blocks:
        block.expected_error = error
    return [block for block in blocks if block.text.text.strip()]


def _expected_error(cell: _StoredCell) -> str:
    if "raises-exception" in str(_value(cell.metadata, "tags")):
        return "raises-exception"
    names = (_field(output, "ename") for output in cell.outputs or ())
    # An author who stopped a long cell doesn't mean to show that it is wrong.
    return next((ascii(name)[1:-1] for name in names if name not in ("", "KeyboardInterrupt")), "")


def _value(data: Any, *keys: str) -> Any:
    """Tools write what they like into metadata, so any part of it may be missing."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _field(data: Any, *keys: str) -> str:
    value = _value(data, *keys)
    return value if isinstance(value, str) else ""
