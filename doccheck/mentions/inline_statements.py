"""Finds the names inside inline code that is more than one name or call."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Code, Document, Located
from doccheck.index.python.references import Reference, Trust
from doccheck.mentions.example_uses import NameUse
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.prose_names import ProseName, prose_names
from doccheck.patterns import regex

_IMPORT = regex(
    r"from (?P<origin>[a-z_]\w*+(?:\.\w++)*+) import (?P<names>\w++(?:, ?\w++)*+)(?: as \w+)?"
    r"|import (?P<module>[a-z_]\w*+(?:\.\w++)++)(?: as \w+)?"
)
_STRING = regex(r""""[^"]*"|'[^']*'""")
_INSIDE = regex(
    r"(?:(?<=[(\[=,])|(?<=[=,] )|(?<=with )|(?<=raise )|(?<=except )|(?<=return )|(?<=await ))"
    r"[A-Za-z_]\w*+(?:\.[A-Za-z_]\w*+)++(?=(?P<call>\()|[),\]]| as |:?$)"
)


def inline_imports(document: Document) -> Iterator[NameUse]:
    """The module and each name of an import statement in a sentence."""
    for block in document.blocks:
        for code in _plain_codes(block):
            if match := _IMPORT.fullmatch(code.text.text):
                where = code.text.group(match, "origin" if match["origin"] else "module")
                module = Reference("import", where.text, trust=Trust.LIKELY)
                yield NameUse(where, block, module)
                names = code.text.group(match, "names") if match["names"] else Located("")
                # A single letter stands for any name.
                for name in map(names.group, re.finditer(r"\w{2,}", names.text)):
                    yield NameUse(name, block, module.then(f".{name.text}"))


def inner_names(document: Document) -> Iterator[ProseName]:
    """The dotted names that are assigned, passed or raised, if they are called or are a class's."""
    whole = {name.where.start for name in prose_names(document)}
    for page in pages(document):
        for block in page.blocks:
            for code in _plain_codes(block):
                masked = _STRING.sub(lambda string: " " * len(string[0]), code.text.text)
                for match in _INSIDE.finditer(masked) if "." in masked else ():
                    where = code.text.group(match)
                    if where.start not in whole and (match["call"] or not where.text.islower()):
                        excuses = excuses_at(document, block, where)
                        yield ProseName(where, block, page, excuses=excuses)


def _plain_codes(block: Block) -> Iterator[Code]:
    return (code for code in block.codes if not (code.role or code.link))
