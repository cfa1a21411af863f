"""Finds what a text in reStructuredText offers to references, without parsing it.

This is asked of every page and docstring of a site, the unchecked and the broken ones too. It errs
on the side of finding a target, which can only spare a link.
"""

import re
from dataclasses import dataclass, field

from doccheck.documents.sphinx_roles import DOTTED
from doccheck.patterns import regex

_LABEL = regex(
    r"(?:(?<!\S)\.\. +_(?:`([^`\n]+)`|((?:\\.|[^:\\\n]|::|:(?=\S))++)):|^[ \t]*:name: +(\S.*))",
    re.M,
)
_INLINE_TARGET = regex(r"_`([^`]{1,300})`|`([^`<]{1,300})\s<[^`<>]{1,500}>`_|\.\. \[#?([^\]\s]+)\]")
_TITLE = regex(r"^[ \t]*+(\S.*)\n[ \t]*+([!-/:-@\[-`{-~])\2++[ \t]*$", re.MULTILINE)
_DIRECTIVE = regex(r"^([ \t]*+)\.\. +(?:\w+:)?([\w-]+) ?::[ \t]*(.*)", re.MULTILINE)
_BODY = regex(r"(?:\n(?:[ \t]*$|[ \t]+\S.*))*+", re.MULTILINE)
_OBJECT = regex(
    r"class|exception|\w*function|decorator|data|type|\w*method|attribute|property|module"
)
_NAME = regex(rf"(?:async )?({DOTTED})")
_NEXT_LINES = regex(r"(?:\n[ \t]++[^\s:].*)*+")
_FURTHER_NAME = regex(rf"^[ \t]++(?:async )?({DOTTED})(?=\(|$)", re.MULTILINE)
_INCLUDE = regex(r"^[ \t]*\.\. +(?:md)?include ?:: +(\S+)", re.MULTILINE)
_STUB_FOLDER = regex(r"^[ \t]*:toctree:[ \t]+(\S+)", re.MULTILINE)


@dataclass
class Targets:
    labels: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    """As written."""
    names: list[str] = field(default_factory=list)
    """The other names that a hyperlink in the same page may use."""
    terms: list[str] = field(default_factory=list)
    """Of glossaries."""
    objects: list[str] = field(default_factory=list)
    """The Python names that directives declare, with the class that each stands in."""
    arguments: dict[str, list[str]] = field(default_factory=dict)
    """For each other directive, the first word of each argument: what its role may name."""
    stub_folders: list[str] = field(default_factory=list)
    """Where `autosummary` writes pages."""


def read_targets(text: str, path: str = "") -> Targets:
    text = text.replace("\r\n", "\n")
    targets = Targets(
        labels=[normalised("".join(label)) for label in _LABEL.findall(text)],
        titles=[title.strip() for title, _ in _TITLE.findall(text)],
        names=[normalised("".join(name)) for name in _INLINE_TARGET.findall(text)],
        stub_folders=sorted(set(_STUB_FOLDER.findall(text))),
    )
    classes: list[tuple[int, str]] = []
    glossary_end = 0
    for directive in _DIRECTIVE.finditer(text):
        indent, kind, argument = len(directive[1].expandtabs()), directive[2], directive[3]
        while classes and classes[-1][0] >= indent:
            classes.pop()
        name = _NAME.match(argument)
        if name and _OBJECT.fullmatch(kind):
            names = [name[1], *_further_names(text, directive.end())]
            targets.objects += (f"{classes[-1][1]}.{each}" if classes else each for each in names)
        elif argument and not kind.startswith(("auto", "code", "version")):
            targets.arguments.setdefault(kind, []).extend(argument.split()[:1])
        if name and kind.endswith(("class", "exception")):
            classes.append((indent, name[1]))
        elif kind == "contents":
            targets.names.append(normalised(argument or "contents"))
        elif kind == "glossary" and directive.end() > glossary_end:
            body = _BODY.match(text, directive.end())
            glossary_end = body.end() if body else 0
            targets.terms += _terms(text[directive.end() : glossary_end].expandtabs(), indent)
    return targets


def included_files(text: str) -> list[str]:
    return _INCLUDE.findall(text)


def normalised(name: str) -> str:
    """Labels and terms ignore case, and how their words are spaced."""
    return " ".join(name.replace("\\", "").lower().split())


def _further_names(text: str, end_of_line: int) -> list[str]:
    """A directive may have several signatures, one to a line."""
    lines = _NEXT_LINES.match(text, end_of_line)
    return _FURTHER_NAME.findall(lines[0]) if lines else []


def _terms(body: str, indent: int) -> list[str]:
    lines = [(len(line) - len(line.lstrip()), line) for line in body.split("\n") if line.strip()]
    margin = min((depth for depth, _ in lines if depth > indent), default=0)
    return [normalised(line.partition(" : ")[0]) for depth, line in lines if depth <= margin]
