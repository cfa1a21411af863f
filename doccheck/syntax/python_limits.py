"""Refuses Python that would overflow the native parser's stack or fill the memory."""

from dataclasses import dataclass, field
from itertools import islice, pairwise

from doccheck.errors import UnreadableFileError
from doccheck.patterns import regex
from doccheck.syntax.python_lexer import Lexed

MAX_CHAIN_LENGTH = 3000
MAX_BRANCHES = 1000
MAX_INDENTATION_LEVELS = 100
MAX_STATEMENTS = 100_000
MAX_TOKENS = 750_000

_SHORT_LINE = 120
"""A line of this length can't nest deep enough to matter."""
_TOKEN = regex(r'\w+|"+|[^ \t]')
# Numbers are passed over whole, because a keyword may follow one without a space.
_LINK = regex(
    r"""([()\[\]{},:]|"+|[-+*/%@&|^~.<>]|(?:not|and|or|if|for|in|lambda|await)\b)"""
    r"|0[xX][\da-fA-F_]+|0[oObB][\d_]+|\d[\d_]*\.?[\d_]*(?:[eE][-+]?\d[\d_]*)?[jJ]?|\w+"
)
_ENDS_THE_NAMES_OF = {"lambda": ":", "for": "in"}


def checked_depth(text: str, lexed: Lexed, lines: list[tuple[int, int]]) -> int:
    """Roughly how deep the tree will be. Raises `UnreadableFileError` past a limit."""
    masked = lexed.masked
    if len(text) > 2 * MAX_STATEMENTS:
        _refuse_bulk(masked + "".join(f"{{{text[a:b]}}}" for a, b in lexed.fields), len(lines))
    chain = max((_chain(masked[a:b]) for a, b in lines if b - a > _SHORT_LINE), default=0)
    # The mask hides what f-strings compute, and runs strings together that touch.
    chain += max((_links(text[a:b]) for a, b in lexed.fields if b - a > _SHORT_LINE), default=0)
    chain += sum(left[1] == right[0] for left, right in pairwise(lexed.strings))
    if chain > MAX_CHAIN_LENGTH:
        raise UnreadableFileError(f"an expression chains more than {MAX_CHAIN_LENGTH:,} parts")
    return chain + _depth_of_blocks(masked, lines)


def _refuse_bulk(code: str, lines: int) -> None:
    if lines + code.count(";") > MAX_STATEMENTS:
        raise UnreadableFileError(f"it has more than {MAX_STATEMENTS:,} statements")
    if len(code) > MAX_TOKENS and next(islice(_TOKEN.finditer(code), MAX_TOKENS, None), None):
        raise UnreadableFileError(f"it has more than {MAX_TOKENS:,} tokens")


def _links(code: str) -> int:
    return sum(map(bool, _LINK.findall(code)))


@dataclass(slots=True)
class _Bracket:
    """What stands in one pair of brackets: items, with commas between them."""

    deepest_item: int = 0
    links: int = 0
    deepest_inside: int = 0
    awaited: list[str] = field(default_factory=list)
    """While the names of a `lambda` or a `for` are being listed, a comma ends no item."""

    @property
    def depth(self) -> int:
        return max(self.deepest_item, self.links + self.deepest_inside)


def _chain(code: str) -> int:
    """Each operator, call or adjacent string makes the tree one level deeper."""
    brackets = [_Bracket()]
    for token in filter(None, _LINK.findall(code)):
        here = brackets[-1]
        if token == ",":
            if not here.awaited:
                here.deepest_item, here.links, here.deepest_inside = here.depth, 0, 0
        elif token in (":", "in"):
            if here.awaited[-1:] == [token]:
                here.awaited.pop()
        elif token in ")]}":
            if len(brackets) > 1:
                brackets.pop()
                brackets[-1].deepest_inside = max(brackets[-1].deepest_inside, here.depth)
        else:
            here.links += 1
            if token in "([{":
                brackets.append(_Bracket())
            elif token in _ENDS_THE_NAMES_OF:
                here.awaited.append(_ENDS_THE_NAMES_OF[token])
    return sum(bracket.depth for bracket in brackets)


def _depth_of_blocks(masked: str, lines: list[tuple[int, int]]) -> int:
    """Each `elif` nests in the one before it, as each indented block does."""
    open_blocks: list[list[int]] = []  # The indentation of each, and its `elif`s so far.
    deepest = 0
    for start, _ in lines:
        margin = masked[masked.rfind("\n", 0, start) + 1 : start]
        indentation = len(margin.rpartition("\f")[2].expandtabs())
        while open_blocks and open_blocks[-1][0] > indentation:
            open_blocks.pop()
        if not open_blocks or open_blocks[-1][0] < indentation:
            open_blocks.append([indentation, 0])
            if len(open_blocks) > MAX_INDENTATION_LEVELS:
                raise UnreadableFileError(f"it is indented {MAX_INDENTATION_LEVELS} deep or more")
        elif masked.startswith(("elif", "else"), start):
            open_blocks[-1][1] += 1
        else:
            open_blocks[-1][1] = 0
            continue
        branches = sum(count for _, count in open_blocks)
        if branches >= MAX_BRANCHES:
            raise UnreadableFileError(f"an `if` has more than {MAX_BRANCHES:,} branches")
        deepest = max(deepest, branches + len(open_blocks))
    return deepest
