"""Reads the Python examples of a page, carrying names from one block to the next."""

from doccheck.documents import Document
from doccheck.mentions.example_uses import Page

__all__ = ["Page", "pages"]


def pages(document: Document) -> list[Page]:
    return document.derived(_read_pages)


def _read_pages(document: Document) -> list[Page]:
    read = [Page(blocks) for blocks in document.pages()]
    if document.script:
        read.append(Page([document.script]))
    for page in read:
        results = (block for block in page.blocks if block.section in ("returns", "yields"))
        page.own_names.update(name.text for block in results for name in block.names)
        if any(block.kind == "code" for block in page.blocks):
            from doccheck.mentions.example_walker import walk_examples

            walk_examples(page)
    return read
