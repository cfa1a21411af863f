"""Keeps plain-text layout intact when words change in length: titles' rules, and tables' columns.

In reStructuredText, and so in many docstrings, a table whose columns have shifted no longer parses.
"""

import re
from itertools import takewhile

_RULE = re.compile(r"([ \t]*)([=\-~^\"'`#*+:._])\2{2,}(?=\s*$)")
_GRID_BORDER = re.compile(r"\s*\+(?:[-=]+\+)+\s*")
_SIMPLE_BORDER = re.compile(r"\s*=+(?: +=+)+\s*")


def replace_in_line(lines: list[str], index: int, start: int, end: int, new: str) -> bool:
    """Puts `new` in the place of a stretch of one line. Gives `False` if its cell has no room."""
    line = lines[index]
    growth = len(new) - (end - start)
    rest = line[end:]
    if growth and (edge := _edge_of_cell(lines, index, end)) is not None:
        cell = line[end:edge].rstrip(" ")
        room = edge - end - len(cell) - growth
        if room < 0:
            return False
        rest = cell + " " * room + line[edge:]
    lines[index] = line[:start] + new + rest
    _fit_rules(lines, index, len(line.strip()))
    return True


def _edge_of_cell(lines: list[str], index: int, column: int) -> int | None:
    """The column at which a table's cell ends, if the cell can't grow past it."""
    above = takewhile(str.strip, (lines[number] for number in range(index - 1, -1, -1)))
    for border in above:
        if _GRID_BORDER.fullmatch(border):
            edges = (m.start() for m in re.finditer(r"\+", border))
            return next((e for e in edges if e >= column and lines[index][e : e + 1] == "|"), None)
        if _SIMPLE_BORDER.fullmatch(border):
            # The last column of a simple table may run on.
            edges = (m.start() for m in re.finditer(r" +=", border.rstrip()) if m.start())
            return next(
                (edge for edge in edges if column <= edge < len(lines[index].rstrip())), None
            )
    return None


def _fit_rules(lines: list[str], index: int, old_length: int) -> None:
    """Resizes the rules below and above a title, if they fitted it exactly or are now too short."""
    title = lines[index]
    below = _RULE.match(lines[index + 1]) if index + 1 < len(lines) else None
    if not below or below[2] in "`\"'" or not title.startswith(below[1]):
        return
    length, wanted = len(below[0].strip()), len(title.strip())
    above = index > 0 and lines[index - 1].rstrip() == below[0]
    stands_alone = (
        above or index == 0 or not lines[index - 1].strip() or lines[index - 1][:2] == ".."
    )
    if stands_alone and (length == old_length or old_length < length < wanted):
        for number in (index + 1, index - 1)[: 1 + above]:
            lines[number] = below[1] + below[2] * wanted + lines[number][below.end() :]
