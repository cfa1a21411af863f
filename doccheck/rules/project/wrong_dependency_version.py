"""A supported version of a dependency that the project's requirement rules out."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index.packaging.distributions import nearest_distribution, normalise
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

_NAME_AND_VERSION = regex(
    r"(?<![\w./-])(?P<name>[A-Za-z][\w-]*+)[*`]*+(?:\](?:\([^()]*\)|\[[^\[\]]*\]))?"
    r"(?: \([A-Za-z ]+\))?[\s*`:(]*+(?:versions? )?(?:>=|≥|&gt;=)?[\s*`]*+v?"
    r"(?P<version>\d+(?:\.\d+)++|\d+(?=\+))"
)
_PROMISES = regex(
    r"\b(?:requires|needs|supports|depends on|works with|compatible with)\b", re.IGNORECASE
)


def find(document: Document) -> Iterator[Claim]:
    for block in document.blocks if is_front_page(document.path) else ():
        for match in _NAME_AND_VERSION.finditer(block.text.text) if block.is_prose else ():
            if _is_promised(block, match.start()):
                name, where = match["name"], block.text.group(match, "version")
                query = VersionAllowed(page=document.path, name=name, version=where.text)
                excuses = excuses_at(document, block, where)
                subject = f"{name} {where.text}"
                yield document.claim(RULE.id, where, block, query, subject, excuses=excuses)


def _is_promised(block: Block, start: int) -> bool:
    first = sentence_around(block, start)[0]
    is_listed = block.kind == "item" and lists_requirements(block)
    return is_listed or _PROMISES.search(block.text.text, first, start) is not None


class VersionAllowed(Query):
    page: str
    name: str
    version: str

    def look_up(self, project: Project) -> Evidence:
        distribution = nearest_distribution(project, self.page)
        specifier = distribution.requirements.get(normalise(self.name)) if distribution else None
        if distribution is None or specifier is None:
            return FOREIGN
        lowest, stated = lowest_version(specifier), parse_version(self.version)
        if lowest is None:
            return unknown(f"the project gives no lowest version of {self.name}", Reason.UNDECLARED)
        spelling = re.sub("[-_]", "[-_.]", self.name)
        path = distribution.file_stating("requirements")
        place = place_in_file(project, path, rf"""(?i)(?:^\s*|["']){spelling}\b(?!-).*[<>=~^]""")
        # A patch release is no reason to reword a page.
        if stated[:2] >= lowest[: len(stated[:2])]:
            return found(place)
        summary = f"`{distribution.name}` requires {self.name} `{specifier}`"
        return absent(summary, place, inferred=True)


RULE = Rule(
    id="wrong-dependency-version",
    summary="The docs promise a version of a dependency that the project can't be installed with.",
    explanation="""
        A version after the name of a required dependency is compared with the lowest that the
        project allows. Only the README, the front page and installation pages are read, in lists of
        requirements and after words such as "requires" and "supports". Always a warning.
    """,
    example=Example(
        files={"pyproject.toml": '[project]\nname = "shop"\ndependencies = ["django>=5.2"]'},
        wrong="Shop requires Django 4.2 or newer.",
        right="Shop requires Django 5.2 or newer.",
    ),
    find=find,
)
