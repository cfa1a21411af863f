"""A supported version of a dependency that the project's requirement rules out."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index.packaging.distributions import nearest_distribution, normalise
from doccheck.index.packaging.specifiers import lowest_version, parse_version
from doccheck.index.places import place_in_file
from doccheck.index.project import Project
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.requirements import (
    OPEN_ENDED,
    is_for_users,
    is_front_page,
    is_said_of_a_case,
    lists_requirements,
)
from doccheck.mentions.sentences import sentence_around
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent, found, unknown
from doccheck.rules.rule import Example, Rule

_NAME_AND_VERSION = regex(
    r"(?<![\w./-])(?:python3?-)?(?P<name>[A-Za-z][\w-]*+)[*`]*+_*+"
    r"(?:\](?:\([^()]*\)|\[[^\[\]]*\]))?(?: \([A-Za-z ]+\))?[\s*`:(|]*+(?:versions? )?"
    r"(?P<least>>=|≥|&gt;=|[Aa]t least(?: version)?)?[\s*`]*+v?"
    r"(?P<version>\d+(?:\.\d+)++|\d+(?=\+))"
)
_PROMISES = regex(
    r"\b(?:requires|needs|supports|depends on|works with|compatible with)\b", re.IGNORECASE
)


def find(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        is_read = (
            block.is_prose
            and not block.docstring
            and (is_front_page(document.path) or _is_listed(block))
        )
        for match in _NAME_AND_VERSION.finditer(block.text.text) if is_read else ():
            if query := _query(document.path, block, match):
                where = block.text.group(match, "version")
                excuses = excuses_at(document, block, where)
                subject = f"{query.name} {where.text}"
                yield document.claim(RULE.id, where, block, query, subject, excuses=excuses)


def _is_listed(block: Block) -> bool:
    return block.kind in ("item", "row") and lists_requirements(block)


def _query(path: str, block: Block, match: re.Match[str]) -> "VersionAllowed | None":
    text = block.text.text
    opening = text[sentence_around(block, match.start())[0] : match.start()]
    is_lowest = bool(match["least"] or OPEN_ENDED.match(text, match.end()))
    is_alone = block.kind == "item" and not text.replace(match[0], "").strip("*`+ ")
    is_promised = _is_listed(block) or is_alone or _PROMISES.search(opening)
    if not (is_promised or (is_lowest and not is_said_of_a_case(opening))):
        return None
    is_minimum = is_lowest and is_alone and is_for_users(path) and not block.parent
    name, version = match["name"], match["version"]
    return VersionAllowed(page=path, name=name, version=version, is_minimum=is_minimum)


class VersionAllowed(Query):
    page: str
    name: str
    version: str
    is_minimum: bool = False
    """Whether the page says that nothing older will do."""

    def look_up(self, project: Project) -> Evidence:
        distribution = nearest_distribution(project, self.page)
        requirements, name = distribution.requirements if distribution else {}, normalise(self.name)
        specifier = requirements.get(name, requirements.get(f"python-{name}"))
        if distribution is None or specifier is None:
            return FOREIGN
        lowest, stated = lowest_version(specifier), parse_version(self.version)
        if lowest is None:
            return unknown(f"the project gives no lowest version of {self.name}", Reason.UNDECLARED)
        spelling = re.sub("[-_]", "[-_.]", self.name)
        path = distribution.file_stating("requirements")
        place = place_in_file(project, path, rf"""(?i)(?:^\s*|["']){spelling}\b(?!-).*[<>=~^]""")
        # A patch release is no reason to reword a page.
        release, least = stated[:2], (*lowest, 0)[: len(stated[:2])]
        if release == least or (release > least and not self.is_minimum):
            return found(place)
        summary = f"`{distribution.name}` requires {self.name} `{specifier}`"
        return absent(summary, place, inferred=True)


RULE = Rule(
    id="wrong-dependency-version",
    summary="The docs promise a version of a dependency that the project can't be installed with.",
    explanation="""
        A version after the name of a required dependency is compared with the lowest that the
        project allows. Lists of requirements are read on any page. So are, on the README, the front
        page and pages about installing, versions that are given as the lowest, and those after
        words such as "requires" and "supports". A list's minimum that is higher than the real one
        counts too. Always a warning.
    """,
    example=Example(
        files={"pyproject.toml": '[project]\nname = "shop"\ndependencies = ["django>=5.2"]'},
        wrong="Shop requires Django 4.2 or newer.",
        right="Shop requires Django 5.2 or newer.",
    ),
    find=find,
)
