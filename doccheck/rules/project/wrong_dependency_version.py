"""A supported version of a dependency that the project's requirement rules out."""

import re
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.packaging.distributions import nearest_distribution, normalise
from doccheck.index.packaging.specifiers import lowest_version, parse_version
from doccheck.index.places import place_in_file
from doccheck.index.project import Project
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.requirements import (
    is_front_page,
    lists_requirements,
    stated_versions,
)
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent, found, unknown
from doccheck.rules.rule import Example, Rule

_PROMISES = regex(
    r"\b(?:requires|needs|supports|depends on|works with|compatible with)\b", re.IGNORECASE
)


def find(document: Document) -> Iterator[Claim]:
    path = document.path
    for block in () if document.docstrings else document.blocks:
        is_listed = block.kind in ("item", "row") and lists_requirements(block)
        for stated in stated_versions(block) if is_listed or is_front_page(path) else ():
            is_item = block.kind == "item" and stated.is_alone
            is_promised = stated.is_lowest or _PROMISES.search(stated.opening)
            if is_listed or is_item or (is_promised and not stated.is_of_a_case):
                name, where = stated.name, stated.where
                query = VersionAllowed(page=path, name=name, version=where.text)
                excuses, subject = excuses_at(document, block, where), f"{name} {where.text}"
                yield document.claim(RULE.id, where, block, query, subject, excuses=excuses)


class VersionAllowed(Query):
    page: str
    name: str
    version: str

    def look_up(self, project: Project) -> Evidence:
        distribution = nearest_distribution(project, self.page)
        requirements, name = distribution.requirements if distribution else {}, normalise(self.name)
        specifier = requirements.get(name, requirements.get(name.removeprefix("python-")))
        if distribution is None or specifier is None:
            return FOREIGN
        lowest, stated = lowest_version(specifier), parse_version(self.version)
        if lowest is None:
            return unknown(f"the project gives no lowest version of {self.name}", Reason.UNDECLARED)
        spelling = re.sub("[-_]", "[-_.]", name if name in requirements else name[len("python-") :])
        path = distribution.file_stating("requirements")
        place = place_in_file(project, path, rf"""(?i)(?:^\s*|["']){spelling}\b(?!-).*[<>=~^]""")
        # A patch release is no reason to reword a page.
        release, least = stated[:2], (*lowest, 0)[: len(stated[:2])]
        if release >= least:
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
        words such as "requires" and "supports". A higher version fits, even as a stated minimum:
        that is often the oldest one tested. Always a warning.
    """,
    example=Example(
        files={"pyproject.toml": '[project]\nname = "shop"\ndependencies = ["django>=5.2"]'},
        wrong="Shop requires Django 4.2 or newer.",
        right="Shop requires Django 5.2 or newer.",
    ),
    find=find,
)
