"""Reads from a patch which names, flags and files it took away."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from doccheck.patterns import regex

Kind = Literal[
    "name", "parameter", "flag", "variable", "key", "exception", "default", "word", "path"
]
"""A `word` is any compound identifier that a line exchanged for another."""

_FUNCTION = regex(r"\s*(?:async\s+)?def\s+(\w+)\s*[(\[]")
_DEFINITIONS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("name", regex(r"^\s*(?:async\s+)?(?:def|class)\s+(\w+)\s*[(\[:]")),
    ("name", regex(r"^([A-Z][A-Z0-9]*_[A-Z0-9_]+)\s*(?::[^=]+)?=(?!=)")),
    (
        "flag",
        regex(
            r"""(?:^\s*(?:["']-\w+["'], *)?|(?:add_argument|[oO]ption)\(.*?)"""
            r"""["'](--[a-z][\w-]*)["'/]"""
        ),
    ),
    ("variable", regex(r"""(?:environ|getenv|envvar)[^"']{0,12}["']([A-Z][A-Z0-9_]+)["']""")),
    ("variable", regex(r"""^\s*\w+(?:: *\w+)? = ["']([A-Z][A-Z0-9]*_[A-Z0-9_]+)["']$""")),
    (
        "key",
        regex(
            r"^    ([a-z]\w*_\w+)\s*(?::\s*[\w\[\]., |\"']+\s=\s.*[^,]|:\s*[\w\[\]., |]*[\w\]])$"
        ),
    ),
)
_MAY_DEFINE = regex(r"def |class |--|env|^ {0,4}\w+ ?[:=]| = [\"']")
"""A quick test that every line with one of those passes."""
_PARAMETER_LINE = regex(r"\s+\*{0,2}([a-z_]\w*)\s*(?::\s*\S.*)[,\[(]$")
_MAYBE_PARAMETER_LINE = regex(r"\s+([a-z_]\w*)(?:=\S.*)?,$")
_MAYBE_DEFINITIONS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("parameter", _MAYBE_PARAMETER_LINE),
    ("name", regex(r"\s*(?:self\.)?([A-Za-z_]\w*)\s*(?::[^=]+)?\s=\s")),
    ("exception", regex(r"\s+raise\s+(?:\w+\.)*([A-Z]\w+)")),
)
"""Lines that as often use a name as define one. They count only as evidence of a renaming."""
_PARAMETER = regex(r"[(,]\s*\*{0,2}([a-z_]\w*)\s*(?=[:=,)])")
_LAST_PARAMETERS = regex(r"\s+(?:\w+(?:=[^,()]+)?, ?)*\w+=[^,()]+(?:, ?\*+\w+)*\):$")
"""The end of a signature whose start is out of sight."""
_STRING_DEFAULT = regex(r"""(?:^\s+|[(,] ?)(\w+): [^=]{1,60} = ["'](\w+)["'][,)]""")
_CLEO_OPTION = regex(r"""(?<![\w.])option\(["']([a-z][\w-]*)["'],""")
_WORD = regex(r"-{0,2}\w+(?:-\w+)*|\S")
_COMPOUND = regex(r"[a-zA-Z0-9]_[a-zA-Z]|[a-z][A-Z][a-zA-Z]")
_LONGEST_LINE = 400


class Removal(NamedTuple):
    kind: Kind
    name: str
    """A parameter is written `function.parameter`, or `.parameter` if the function is unseen."""
    path: str
    line: int = 0
    text: str = ""
    """The line that defined it."""
    renamed_to: str | None = None
    """From a patch, the word in its place on an otherwise equal line. That is yet to be proved."""
    commit: str | None = None
    """`None` for a change that isn't committed."""
    owner: str | None = None
    """The dotted name of what held it, if the surface has shown that."""


def removed_paths(status_lines: Iterable[str], commit: str | None) -> Iterator[Removal]:
    """From the output of `git diff --name-status`."""
    for line in status_lines:
        status, *paths = line.split("\t")
        if status[:1] in ("D", "R") and paths:
            renamed_to = paths[1] if len(paths) > 1 else None
            yield Removal("path", paths[0], paths[0], renamed_to=renamed_to, commit=commit)


def removed_definitions(patch: Iterable[str], commit: str) -> Iterator[Removal]:
    """From a patch without context lines. What its hunk defines again was not removed."""
    exchanged: set[str] = set()
    for path, first_line, old, new in _hunks(patch):
        gone = list(_definitions(old))
        if len(old) == len(new):
            for index, was, now in _exchanges(old, new):
                if was not in exchanged:
                    exchanged.add(was)
                    yield Removal("word", was, path, first_line + index, old[index], now, commit)
            yield from _replaced(path, first_line, old, new, {index for *_, index in gone}, commit)
        if not gone:
            continue
        kept = {(kind, name) for kind, name, _ in _definitions(new)}
        # Once a signature is wrapped anew, a line may no longer show that it has parameters.
        kept |= {("parameter", f".{name}") for name in _PARAMETER.findall(",".join(["", *new]))}
        for kind, name, index in gone:
            if (kind, name) not in kept:
                renamed_to = _renamed(name.rpartition(".")[2], old[index], old, new)
                yield Removal(kind, name, path, first_line + index, old[index], renamed_to, commit)


def _exchanges(old: list[str], new: list[str]) -> Iterator[tuple[int, str, str]]:
    """The lines that differ only in one compound word, with the old word and the new."""
    for index, (before, after) in enumerate(zip(old, new, strict=True)):
        swap = _swap(before, after) if _COMPOUND.search(before) else None
        if swap and _COMPOUND.search(swap[0]) and all(map(str.isidentifier, swap)):
            yield index, *swap


def _replaced(
    path: str, first_line: int, old: list[str], new: list[str], seen: set[int], commit: str
) -> Iterator[Removal]:
    for index, line in enumerate(old):
        for kind, pattern in _MAYBE_DEFINITIONS if index not in seen else ():
            match, successor = pattern.match(line), pattern.match(new[index])
            if not match or not successor or match[1] == successor[1]:
                continue
            # An exception's message usually changes with it.
            renamed_to = successor[1] if kind == "exception" else _renamed(match[1], line, old, new)
            is_local = kind == "name" and line.startswith("        ") and "self." not in match[0]
            if renamed_to and not is_local:
                name = f".{match[1]}" if kind == "parameter" else match[1]
                yield Removal(kind, name, path, first_line + index, line, renamed_to, commit)


def _hunks(patch: Iterable[str]) -> Iterator[tuple[str, int, list[str], list[str]]]:
    path, first_line, in_header = "", 0, False
    old: list[str] = []
    new: list[str] = []
    for line in patch:
        if line.startswith(("@@ -", "diff --git ")):
            if old:
                yield path, first_line, old, new
            old, new = [], []
            in_header = line[0] == "d"
            first_line = 0 if in_header else int(re.split(r"[, ]", line[4:], maxsplit=1)[0])
        elif in_header:
            if line.startswith("--- "):
                path = line[4:].rstrip("\t").removeprefix("a/")
        elif line[:1] == "-":
            old.append(line[1:_LONGEST_LINE])
        elif line[:1] == "+":
            new.append(line[1:_LONGEST_LINE])
    if old:
        yield path, first_line, old, new


def _definitions(lines: list[str]) -> Iterator[tuple[Kind, str, int]]:
    function = ""
    for index, line in enumerate(lines):
        for kind, pattern in _DEFINITIONS if _MAY_DEFINE.search(line) else ():
            if match := pattern.search(line):
                yield kind, match[1], index
        for name, value in _STRING_DEFAULT.findall(line) if "=" in line else ():
            yield "default", f"{name}={value}", index
        if "option(" in line and (option := _CLEO_OPTION.search(line)):
            yield "flag", f"--{option[1]}", index
        if header := _FUNCTION.match(line):
            function = header[1]
            for name in _PARAMETER.findall(line, header.end() - 1):
                yield "parameter", f"{function}.{name}", index
        elif parameter := _PARAMETER_LINE.match(line):
            yield "parameter", f"{function}.{parameter[1]}", index
        elif line.endswith((",", "):")) and (function or _LAST_PARAMETERS.match(line)):
            for name in _PARAMETER.findall(f",{line}") if ": " not in line else ():
                yield "parameter", f"{function}.{name}", index
        if line.endswith(":"):
            function = ""


def _renamed(name: str, line: str, old: list[str], new: list[str]) -> str | None:
    """The word that stands in the name's place on an otherwise equal new line."""
    if len(old) != len(new):
        return None
    was, now = _swap(line, new[old.index(line)]) or ("", "")
    return now if was == name and not any(now in _WORD.findall(other) for other in old) else None


def _swap(line: str, successor: str) -> tuple[str, str] | None:
    """The one word in which two lines differ, as each has it."""
    before, after = _WORD.findall(line), _WORD.findall(successor)
    if len(before) != len(after):
        return None
    swaps = {(was, now) for was, now in zip(before, after, strict=True) if was != now}
    return swaps.pop() if len(swaps) == 1 else None
