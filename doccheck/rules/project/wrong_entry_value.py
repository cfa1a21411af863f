"""The odd cell in a column that otherwise repeats what the code says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doccheck.documents import Document, is_python
from doccheck.index.project import Project, remembered
from doccheck.index.python.comparison import same_value, spell
from doccheck.index.spelling import folded
from doccheck.index.surface.candidate_files import files_with_all
from doccheck.index.surface.facets import Facet, facets_of
from doccheck.index.surface.joining import joins
from doccheck.mentions.columns import columns
from doccheck.mentions.listings import Listing, listings
from doccheck.mentions.stated_defaults import parse_value
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.project.listed import Listings, Statement
from doccheck.rules.query import FOREIGN, Query, absent, found, unknown
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.expressions import Expr

FEWEST_AGREEING = 3
_TYPES = {
    word: name
    for name, words in {
        "text": "str string",
        "number": "int integer float number",
        "switch": "bool boolean",
        "list": "list tuple set array sequence iterable",
        "mapping": "dict dictionary mapping",
    }.items()
    for word in words.split()
}


class Written(NamedTuple):
    key: str
    text: str
    is_code: bool


def find(document: Document) -> Iterator[Claim]:
    with_values = [listing for listing in listings(document) if not listing.is_inline]
    return ValueListings.claims(RULE.id, document, with_values)


class ValueListings(Listings):
    def statements(self, document: Document, listing: Listing) -> Iterator[Statement]:
        keys = listing.keys
        for cells in columns(document, listing):
            column = tuple(Written(cell.key, cell.value.text, cell.is_code) for cell in cells)
            for key, value, block, _ in cells if len(cells) >= FEWEST_AGREEING else ():
                query = ListedValue(keys=keys, column=column, key=key)
                yield Statement(value, block, query, f"{key}={value.text}")


class ListedValue(Query):
    keys: tuple[str, ...]
    column: tuple[Written, ...]
    key: str

    def look_up(self, project: Project) -> Evidence:
        repeated = _repeated_facets(project, self.keys, self.column)
        if not repeated:
            return FOREIGN
        compared = [each[self.key] for each in repeated if self.key in each]
        if not compared:
            return unknown("the code gives no value for it", Reason.UNDECLARED)
        if agreeing := next((each for each in compared if each.is_same), None):
            return found(agreeing.facet.entry.place, inferred=True)
        name, facet, is_same = compared[0]
        if is_same is None:
            return unknown("the two may be the same value in other terms", Reason.NOT_COMPARABLE)
        written = next(cell.text for cell in self.column if cell.key == self.key)
        if _is_stated_elsewhere(project, facet, self.key, written):
            return unknown("another file may give it that value", Reason.AMBIGUOUS)
        real = (facet.value and spell(facet.value)) or facet.source.render()
        what = "value" if name.startswith("value") else name.replace("_", " ")
        return absent(
            f"the code gives `{self.key}` the {what} `{real}`, not `{written}`",
            facet.entry.place,
            inferred=True,
        )


def _is_stated_elsewhere(project: Project, facet: Facet, key: str, written: str) -> bool:
    """A default in a schema is only a note, which may itself be the stale one."""
    value = written.strip("\"'")
    having = files_with_all(project, folded(f"{key} {value}"))
    return not is_python(facet.entry.path) and any(path != facet.entry.path for path in having)


class _Comparison(NamedTuple):
    name: str
    facet: Facet
    is_same: bool | None


@remembered
def _repeated_facets(
    project: Project, keys: tuple[str, ...], column: tuple[Written, ...]
) -> list[dict[str, _Comparison]]:
    """For each facet that a column agrees with, how each key's cell compares. The best first."""
    values = {cell.key: _value(cell) for cell in column}
    compared: dict[tuple[int, str], dict[str, _Comparison]] = {}
    for number, join in enumerate(joins(project, keys)):
        for key, text, _ in column:
            facets = facets_of(project, join.matches[key]) if key in join.matches else {}
            for name, facet in facets.items():
                is_same = (
                    _is_same_type(text, facet.source)
                    if name == "type"
                    else _is_same_value(text, values[key], facet)
                )
                compared.setdefault((number, name), {})[key] = _Comparison(name, facet, is_same)
    return sorted(filter(_agreement, compared.values()), key=_agreement, reverse=True)


def _agreement(compared: dict[str, _Comparison]) -> int:
    """How many cells agree, or 0 unless that is too many for chance."""
    agreeing = [each.facet.source for each in compared.values() if each.is_same]
    decided = (each.facet.source for each in compared.values() if each.is_same is not None)
    # Two columns of switches agree in half of their rows, whatever they mean.
    odds = 5 if all(source.is_name("True", "False", "None") for source in decided) else 2
    differing = sum(each.is_same is False for each in compared.values())
    is_enough = len(agreeing) >= max(FEWEST_AGREEING, odds * differing) and len(set(agreeing)) > 1
    return len(agreeing) if is_enough else 0


def _value(cell: Written) -> Expr | None:
    return parse_value(cell.text, is_marked=cell.is_code)


def _is_same_value(text: str, value: Expr | None, facet: Facet) -> bool | None:
    real = facet.value
    if text.strip("\"'") in (facet.source.render(), real and str(real.value)):
        return True
    if value is None or real is None:
        return None
    is_same = same_value(value, real)
    # Docs rightly give what an empty or automatic value turns into, and `None` for an empty one.
    is_open = real.value in (None, "", (), {}, "auto", "default", -1) or value.is_name("None")
    # Or milliseconds for what the code keeps in seconds.
    is_open |= isinstance(real.value, int | float) and value.number == 1000 * real.value
    return None if is_open and not is_same else is_same


def _is_same_type(text: str, annotation: Expr) -> bool | None:
    written, real = _plain_types(text), _plain_types(annotation.render())
    return not written.isdisjoint(real) if written and real else None


def _plain_types(text: str) -> set[str]:
    """The kinds of value that a type allows. None, unless it is made of built-in types alone."""
    words = set(re.findall(r"[a-z]+", text.lower())) - {"none", "optional", "union", "or", "of"}
    return {_TYPES[word] for word in words} if words <= _TYPES.keys() else set()


RULE = Rule(
    id="wrong-entry-value",
    summary="One cell differs from the code, in a column that otherwise agrees with it.",
    explanation="""
        When the keys of a table, a list or a run of headings match a collection in the code (see
        `unknown-entry`), each column is compared with all that the code says of those keys: their
        defaults, their types, the arguments that declare them, and the attributes of classes.
        Outside a table, the values after the same label make a column. Headers are not read.

        If three cells and two thirds of a column agree with the code, each cell that differs is a
        warning. A value with a unit or a condition is left alone. So is one that the code leaves
        empty or automatic, as the docs may give what it turns into.
    """,
    example=Example(
        files={"kiln/__init__.py": 'DEFAULTS = {"heat": 900, "hours": 8, "vents": 1, "racks": 3}'},
        wrong="""
            | Setting | Out of the box |
            |---|---|
            | `heat` | 900 |
            | `hours` | 6 |
            | `vents` | 1 |
            | `racks` | 3 |
        """,
        right="""
            | Setting | Out of the box |
            |---|---|
            | `heat` | 900 |
            | `hours` | 8 |
            | `vents` | 1 |
            | `racks` | 3 |
        """,
    ),
    find=find,
)
