"""A supported Python version that the project's metadata contradicts."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index.packaging.distributions import (
    Distribution,
    distributions_for,
    nearest_distribution,
    normalise,
    only_one,
)
from doccheck.index.packaging.specifiers import lowest_version, parse_version
from doccheck.index.places import place_in_file
from doccheck.index.project import Project
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.requirements import is_front_page, lists_requirements
from doccheck.mentions.sentences import sentence_around
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent, found, unknown
from doccheck.rules.rule import Example, Rule

_VERSION = r"[23]\.\d+(?:\.\d+)?"
_VERSIONS = (
    r"[\s*_`\[]*(?:C?Python)(?: versions?)?[\s*_`:(]*+(?:versions? )?(?:>=|≥|&gt;=)?[\s*_`]*v?"
    rf"(?P<versions>{_VERSION}(?:(?:[\s*_`+,/–-]|and|or|to|through)+{_VERSION})*)(?:\.x)?(?!\.?\w)"
)
_STATEMENT = regex(
    r"\b(?:(?P<demands>requires|needs)|supports|(?:works|runs) (?:with|on)|(?:is )?compatible with"
    r"|is tested (?:with|on|against))"
    rf"(?: at least| a minimum of)?{_VERSIONS}",
    re.IGNORECASE,
)
_REQUIREMENT = regex(rf"(?P<demands>){_VERSIONS}", re.IGNORECASE)
_FILLERS = frozenset("currently now officially only the library package cli sdk".split())
_LABEL = regex(r"\*\*[\w -]+:?\*\*:? ")
"""As in a list of features."""
_THIS_PROJECT = regex(r"(?:this|the) (?:project|package|library|sdk)", re.IGNORECASE)
_OPEN_ENDED = regex(r"[\s*_`]*(?:\+|(?:or|and) (?:later|newer|higher|above|greater|up))")
_FOR_A_PART = regex(
    r"[\s*_`+]*(?:(?:or|and) \w+[\s*_`]*)?[(—–-]\s*(?:only |needed |required )?for\b"
)
_QUALIFIED = regex(r"\b(?:for|to|when|if|on|with|unless|but|except|through|via)\b")


def find(document: Document) -> Iterator[Claim]:
    is_in_front = is_front_page(document.path)
    for block in document.blocks:
        if not block.is_prose or "ython" not in block.text.text:
            continue
        for match in _STATEMENT.finditer(block.text.text):
            subjects = _subjects(block, match.start())
            if subjects or (subjects is not None and is_in_front and not block.parent):
                yield from _claims(document, block, match, subjects)
            elif subjects is None and is_in_front and (names := _codes_before(block, match)):
                yield from _claims(document, block, match, names, is_guess=True)
        requirement = _REQUIREMENT.match(block.text.text)
        if requirement and is_in_front and lists_requirements(block):
            yield from _claims(document, block, requirement, ())


def _subjects(block: Block, verb: int) -> tuple[str, ...] | None:
    """Names for what a sentence is about: none for the project itself, `None` if it is unclear."""
    text = block.text.text
    start = sentence_around(block, verb)[0]
    before = re.split(r"[,:](?: |$)", _plain(text[start:verb]))[-1]
    if _THIS_PROJECT.fullmatch(before) or not text[:verb].strip("*_ "):
        # In a list, that is said of the item above.
        return () if block.kind == "paragraph" or before else None
    if before == "It" and start:
        earlier = re.split(r"[.!?] ", _plain(text[:start]))
        return tuple(sentence.split()[0] for sentence in earlier if sentence.split())
    if not before and block.kind == "item" and _LABEL.fullmatch(text[:verb]):
        return ()
    words = [word for word in before.split() if word.lower() not in _FILLERS]
    return (" ".join(words),) if 0 < len(words) <= 3 else None


def _codes_before(block: Block, match: re.Match[str]) -> tuple[str, ...]:
    """The names in a long sentence that gives a lowest version. One may be the project's."""
    start = sentence_around(block, match.start())[0]
    codes = block.codes if _OPEN_ENDED.match(block.text.text, match.end()) else ()
    return tuple(each.text.text for each in codes if start <= each.start < match.start())


def _plain(text: str) -> str:
    return " ".join(re.sub(r"\]\([^)]*\)|[*`\[\]>]|\b_|_\b", "", text).split())


def _claims(
    document: Document,
    block: Block,
    match: re.Match[str],
    subjects: tuple[str, ...],
    is_guess: bool = False,
) -> Iterator[Claim]:
    versions = block.text.group(match, "versions")
    rest = block.text.text[match.end() : sentence_around(block, *match.span())[1]]
    if _FOR_A_PART.match(rest):
        return
    opening = block.text.text[sentence_around(block, match.start())[0] : match.start()]
    numbers = list(re.finditer(_VERSION, versions.text))
    is_minimum = (
        match["demands"] is not None
        and len(numbers) == 1
        and bool(_OPEN_ENDED.match(rest) or ">=" in match[0])
        and not _QUALIFIED.search(re.split(r" and an? ", rest)[0])
        and not is_guess
        and "," not in opening
    )
    # The lowest is enough: one finding for a sentence.
    query = PythonVersion(
        page=document.path,
        version=numbers[0][0],
        subjects=subjects,
        is_minimum=is_minimum,
        is_guess=is_guess,
    )
    where = versions.group(numbers[0])
    yield document.claim(RULE.id, where, block, query, excuses=excuses_at(document, block, where))


class PythonVersion(Query):
    page: str
    version: str
    subjects: tuple[str, ...] = ()
    """What the sentence may be about. With none, it is the project that the page belongs to."""
    is_minimum: bool = False
    """Whether the sentence says that nothing older will do."""
    is_guess: bool = False
    """Whether the sentence only has the subjects somewhere."""

    def look_up(self, project: Project) -> Evidence:
        distribution = self._distribution(project)
        if distribution is None:
            return FOREIGN
        path = distribution.file_stating("python")
        specifier = distribution.manifests[path].python
        lowest, stated = lowest_version(specifier), parse_version(self.version)
        if lowest is None:
            return unknown("the project gives no lowest version of Python", Reason.UNDECLARED)
        place = place_in_file(project, path, r"requires-python|python_requires|^\W*python\W*=")
        summary = f"`{distribution.name}` requires Python `{specifier}`"
        correct = ".".join(map(str, lowest[: max(2, len(stated))]))
        if stated < lowest[: len(stated)]:
            is_guess = self.is_guess or not self.subjects or stated[:2] == lowest[:2]
            return absent(
                summary, place, inferred=is_guess, suggestion=correct if self.is_minimum else None
            )
        if self.is_minimum and self.subjects and len(lowest) > 1 and stated[:2] > lowest[:2]:
            return absent(summary, place, inferred=True, suggestion=correct)
        return found(place)

    def _distribution(self, project: Project) -> Distribution | None:
        if not self.subjects:
            return nearest_distribution(project, self.page)
        subjects = set(map(normalise, self.subjects))
        named = [each for each in distributions_for(project, self.page) if subjects & each.names]
        return only_one(named, self.page)


RULE = Rule(
    id="wrong-python-version",
    summary="The docs promise a Python version that the project can't be installed on.",
    explanation="""
        Sentences such as "Shop requires Python 3.9", "Shop supports Python 3.9 and 3.10" and "Shop
        is tested with Python 3.9" are compared with `requires-python`, `python_requires` or
        Poetry's `python`.

        A version below the lowest allowed is an error when the sentence names the project. It is a
        warning under a heading such as "Requirements", where the project is only implied. A stated
        minimum that is higher than the real one is a warning.

        Versions that a feature, another tool or an older release needs are left alone.
    """,
    example=Example(
        files={
            "pyproject.toml": """
                [project]
                name = "shop"
                requires-python = ">=3.11"
            """
        },
        wrong="Shop requires Python 3.9 or newer.",
        right="Shop requires Python 3.11 or newer.",
    ),
    find=find,
)
