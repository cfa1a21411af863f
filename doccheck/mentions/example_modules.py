"""Writes a document's examples out as modules, which import from each other what they share."""

import builtins
import keyword
from typing import NamedTuple

from doccheck.documents import Block, Document, Located
from doccheck.index.type_check.diagnostics import Borrowed, ExampleModule
from doccheck.mentions.examples import Page, pages
from doccheck.patterns import regex
from doccheck.syntax.python_interface import without_comments

_NAME = regex(r"(?<![\w.])[^\W\d]\w*+")
_METHOD = regex(r"\s*(?:async +)?def +(\w+)\(\s*self\b")
_STAR_IMPORT = regex(r"\bimport +\*")


class WrittenExample(NamedTuple):
    module: ExampleModule
    text: Located
    """The module's code, where it stands in the document."""
    block: Block


def example_modules(document: Document) -> list[WrittenExample]:
    return document.derived(_write_modules)


def _write_modules(document: Document) -> list[WrittenExample]:
    written: list[WrittenExample] = []
    for page in pages(document):
        written += _of_page(page, len(written))
    return written


def _of_page(page: Page, first: int) -> list[WrittenExample]:
    written: list[WrittenExample] = []
    indices: dict[Block, int] = {}
    stars: list[Borrowed] = []
    for block, snippet in page.snippets.items():
        pieces = [piece for piece in snippet.pieces if not isinstance(piece, Located)]
        if not pieces:
            continue
        # A comment could give the type checker settings of its own.
        text = Located.join(
            piece.text.with_text(without_comments(piece.source.text, piece.source.lexed, "#"))
            for piece in pieces
        )
        masked = "\n".join(piece.source.lexed.masked for piece in pieces)
        fields = (piece.source.text[a:b] for piece in pieces for a, b in piece.source.lexed.fields)
        base = _class_of_lone_method(block, masked)
        text = _in_subclass(text, base) if base else text
        names = sorted(set(_NAME.findall(" ".join([base, masked, *fields]))))
        borrowed, is_guessed = _borrowed(page, block, names, indices)
        free = tuple(name for name in names if _is_free(page, name))
        module = ExampleModule(text.text, (*stars, *borrowed), free, is_guessed, not block.language)
        indices[block] = first + len(written)
        written.append(WrittenExample(module, text, block))
        if _STAR_IMPORT.search(masked):
            stars.append(Borrowed("*", indices[block], is_import=True))
    return written


def _class_of_lone_method(block: Block, masked: str) -> str:
    """A method's docstring may show an override of it without the class around that."""
    owner, _, name = (block.docstring.owner if block.docstring else "").rpartition(".")
    shown = _METHOD.match(masked)
    return owner if shown and shown[1] == name and owner.isidentifier() else ""


def _in_subclass(methods: Located, base: str) -> Located:
    indented = (part for line in methods.lines() for part in (Located(" ", line.start), line))
    return Located.join([Located(f"class _({base}):\n", methods.start), *indented])


def _borrowed(
    page: Page, block: Block, names: list[str], indices: dict[Block, int]
) -> tuple[list[Borrowed], bool]:
    """The names that earlier examples bound, and whether a variable comes from another section."""
    borrowed, is_guessed = [], False
    for name in names:
        bindings = page.bindings.get(name, [])
        above = [binding for binding in bindings if binding.block.text.start < block.text.start]
        is_unclear = page.is_ambiguous(name, block) or page.is_reused(name, block)
        if above and above[-1].block in indices and not is_unclear:
            _, origin, is_import, _ = above[-1]
            borrowed.append(Borrowed(name, indices[origin], is_import))
            is_own = any(binding.block is block for binding in bindings)
            is_far = origin.headings[-1:] != block.headings[-1:]
            is_guessed |= is_far and not is_import and not is_own
    return borrowed, is_guessed


def _is_free(page: Page, name: str) -> bool:
    if name in page.own_names or keyword.iskeyword(name) or hasattr(builtins, name):
        return False
    return not page.has_star_import
