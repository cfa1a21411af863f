"""A key of a table or a list that the collection which it describes doesn't have."""

from collections.abc import Iterator

from doccheck.documents import Block, Document, Located, is_python
from doccheck.index.project import Project
from doccheck.index.sites.sphinx_targets import declaring_file
from doccheck.index.spelling import parts_of
from doccheck.index.surface.joining import Join
from doccheck.index.surface.membership import OddKey, membership
from doccheck.mentions.listings import Listing, listings
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.project.listed import Listings, Statement, membership_evidence
from doccheck.rules.query import Query, unknown
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    return KeyListings.claims(RULE.id, document, listings(document))


class KeyListings(Listings):
    def statements(self, document: Document, listing: Listing) -> Iterator[Statement]:
        keys = listing.keys
        for key, block, is_code in listing.rows:
            is_prefix = key.text.endswith("_") and "_" in key.text.strip("_")
            if not is_prefix and (is_code or _is_unlike_english(key.text, keys)):
                excuses = placeholder_excuses(key.text, "setting")
                query = ListedKey(
                    keys=keys,
                    key=key.text,
                    is_inline=listing.is_inline,
                    is_code=is_code,
                    is_linked=_leads_elsewhere(key, block),
                    is_reference=any(
                        r.use == "link" and r.name.text == key.text for r in block.references
                    ),
                )
                yield Statement(key, block, query, excuses=excuses)


def _is_unlike_english(word: str, keys: tuple[str, ...]) -> bool:
    if "-" in word and not any("-" in other for other in keys if other != word):
        return False  # As `in-memory` among plain names.
    is_title = word == word.capitalize() and "_" not in word
    return len(parts_of(word)) > 1 and not is_title


def _leads_elsewhere(key: Located, block: Block) -> bool:
    if block.kind == "heading":
        return any("://" in link.target for link in block.links)
    first = next((link for link in block.links if link.where.start > key.end), None)
    is_label = first and (first.where.start - key.end <= 3 or block.text.text.startswith("["))
    return bool(first and is_label and "://" in first.target)


class ListedKey(Query):
    keys: tuple[str, ...]
    key: str
    is_inline: bool = False
    is_code: bool = True
    is_linked: bool = False
    """Whether it links to another site."""
    is_reference: bool = False
    """Whether it is a role, which leads to wherever the name is declared."""

    def look_up(self, project: Project) -> Evidence:
        answer = membership(project, self.key, self.keys)
        if isinstance(answer, OddKey) and self.is_inline and not _is_spelt_alike(answer.join):
            return unknown("the words may only resemble the code's", Reason.GUESSED_OWNER)
        is_title = not self.is_code and self.key[0].isupper() and "_" not in self.key
        if (
            isinstance(answer, OddKey)
            and is_title
            and not (answer.meant or is_python(answer.entry.path))
        ):
            return unknown("it may be a title rather than a key", Reason.GUESSED_OWNER)
        if isinstance(answer, OddKey) and self.is_reference and declaring_file(project, self.key):
            return unknown("a directive declares it", Reason.USED_ELSEWHERE)
        if isinstance(answer, OddKey) and self.is_linked:
            return unknown("it may be another project's", Reason.MAY_BE_FOREIGN)
        return membership_evidence(self.key, answer)


def _is_spelt_alike(join: Join) -> bool:
    return all(key.endswith(entry.name) for key, entry in join.matches.items())


RULE = Rule(
    id="unknown-entry",
    summary="A table or a list describes a collection in the code, and has a key that it lacks.",
    explanation="""
        The keys of a table's column, a list, a run of headings, pasted `--help`, a dict in an
        example or an enumeration such as "`a`, `b` or `c`" are matched with the collections in the
        code: a signature, the members of a class, an enum or a module, the keys of a dict, a schema
        or a shipped settings file, a list of values, or the options and variables that one file
        declares. Case, separators and a prefix that all the keys share may differ.

        If one collection has two thirds of the keys, a key that it lacks is a warning when it
        nearly spells an entry which the docs leave out, or is the only one to differ in case or
        separators. So is a key that no code has in any spelling, if the collection is complete
        (allowed values, a model's fields, a schema), if it has four fifths of the keys, or if
        history shows that the key was removed. A list that leaves entries out is fine.
    """,
    example=Example(
        files={"kiln/__init__.py": "DEFAULTS = dict(heat=900, soak=8, vent=1, fan=0, trays=3)"},
        wrong="The settings are `heat`, `soak`, `vent`, `fan` and `racks`.",
        right="The settings are `heat`, `soak`, `vent`, `fan` and `trays`.",
    ),
    find=find,
)
