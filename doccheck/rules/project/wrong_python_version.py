"""A supported Python version that the project's metadata contradicts."""

import posixpath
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
from doccheck.mentions.requirements import (
    StatedVersion,
    is_for_users,
    is_front_page,
    lists_requirements,
    stated_versions,
)
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent, found, unknown
from doccheck.rules.rule import Example, Rule

_VERB = regex(
    r"\b(?:(?P<demands>requires|needs)|supports|(?:works|runs) (?:with|on)|compatible with)"
    r"(?: at least| a minimum of| all)? $",
    re.IGNORECASE,
)
_FILLERS = frozenset(
    "currently now officially only also is it this the project library package cli sdk".split()
)
_MOST_NAME_WORDS = 3
_FOR_A_PART = regex(r"[ +]*(?:(?:or|and) \w+ *)?[(—–-] *(?:only |needed |required )?for\b")
_OF_ITS_INPUT = regex(r"[ +]*(?:code|syntax|source|files|programs)\b")
"""A tool may read Python that it doesn't run on."""
_QUALIFIED = regex(r"\b(?:for|to|when|if|on|with|unless|but|except|through|via)\b")


def find(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        for stated in stated_versions(block) if "ython" in block.text.text else ():
            is_python = stated.name.lower() in ("python", "cpython") and "." in stated.where.text
            if is_python and (query := _query(document.path, block, stated)):
                excuses = excuses_at(document, block, stated.where)
                yield document.claim(RULE.id, stated.where, block, query, excuses=excuses)


def _query(path: str, block: Block, stated: StatedVersion) -> "PythonVersion | None":
    verb = _VERB.search(stated.opening)
    subject = _subject(stated.opening[: verb.start()]) if verb else ""
    is_listed = lists_requirements(block) and not stated.opening
    is_promise = verb or is_listed or stated.is_lowest or stated.is_first_of_several
    is_general = is_front_page(path) and not (block.parent or stated.is_of_a_case)
    if not (subject or (is_promise and is_general)) or _FOR_A_PART.match(stated.rest):
        return None
    if _OF_ITS_INPUT.match(stated.rest):
        return None
    is_minimum = (
        bool(is_listed or (verb and verb["demands"]))
        and stated.is_lowest
        and not stated.is_first_of_several
        and not _QUALIFIED.search(re.split(r" and an? ", stated.rest)[0])
        and "," not in stated.opening
    )
    return PythonVersion(
        page=path, version=stated.where.text, subject=subject, is_minimum=is_minimum
    )


def _subject(before_verb: str) -> str:
    """The name of what a sentence is about, if it has a short one."""
    clause = re.split(r"[,:] |\(|\band(?: is)? $", before_verb)[-1]
    words = [word for word in clause.split() if word.lower() not in _FILLERS]
    return " ".join(words) if len(words) <= _MOST_NAME_WORDS else ""


class PythonVersion(Query):
    page: str
    version: str
    subject: str = ""
    """What the sentence is about. With none, it is the project that the page belongs to."""
    is_minimum: bool = False
    """Whether the sentence says that nothing older will do."""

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
            is_guess = not self.subject or stated[:2] == lowest[:2]
            return absent(
                summary, place, inferred=is_guess, suggestion=correct if self.is_minimum else None
            )
        is_in_front = posixpath.dirname(self.page) in (distribution.folder, "docs")
        is_of_the_whole = self.subject or (is_in_front and is_for_users(self.page))
        if self.is_minimum and is_of_the_whole and len(lowest) > 1 and stated[:2] > lowest[:2]:
            return absent(summary, place, inferred=True, suggestion=correct)
        return found(place)

    def _distribution(self, project: Project) -> Distribution | None:
        if not self.subject:
            return nearest_distribution(project, self.page)
        name = normalise(self.subject)
        named = [each for each in distributions_for(project, self.page) if name in each.names]
        return only_one(named, self.page)


RULE = Rule(
    id="wrong-python-version",
    summary="The docs promise a Python version that the project can't be installed on.",
    explanation="""
        Versions of Python are compared with `requires-python`, `python_requires` or Poetry's
        `python`. One below the lowest allowed is an error when the sentence names the project, as
        in "Shop requires Python 3.9" and "Shop supports Python 3.9 and 3.10".

        On the README, the front page and pages about installing, it is a warning in any words that
        give it as the lowest ("3.9+", "3.9 or later") or as the first of several. A stated minimum
        that is higher than the real one is a warning too.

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
