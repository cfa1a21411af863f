"""An install command that gives the project's import name, or mistypes its distribution's."""

from collections.abc import Iterator
from itertools import pairwise

from doccheck.documents import Document, Located
from doccheck.index.packaging.distributions import distributions_for, normalise, only_one
from doccheck.index.places import place_in_file
from doccheck.index.project import Project
from doccheck.index.spelling import is_typo_of
from doccheck.mentions.commands import Command, commands_in
from doccheck.mentions.excuses import excuses_at
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent, found, unknown
from doccheck.rules.rule import Example, Rule

_INSTALLS = regex(r"\b(?:pip[3x]?|pipenv|uv tool) install$|^(?:uv|poetry|pdm|rye) add$")
_REQUIREMENT = regex(r"([A-Za-z][\w.-]*)(?:\\?\[[^\]]*\])?(?:>.*)?")
_FLAGS = frozenset("-U --upgrade --user --pre -q --quiet --dev --no-cache-dir".split())
"""The options that take no value. What follows any other may be a folder or a group."""


def find(document: Document) -> Iterator[Claim]:
    installed = [
        (name, each.block) for each in commands_in(document) for name in _installed_by(each)
    ]
    names = tuple(sorted({normalise(name.text) for name, _ in installed}))
    for name, block in installed:
        query = Installable(page=document.path, name=name.text, beside=names)
        yield document.claim(RULE.id, name, block, query, excuses=excuses_at(document, block, name))


def _installed_by(command: Command) -> Iterator[Located]:
    words = [*(word for wrapper in command.wrappers for word in wrapper), *command.words]
    texts = [word.text for word in words]
    ends = (n for n in range(min(len(words), 6)) if _INSTALLS.search(" ".join(texts[: n + 1])))
    for before, word in pairwise(words[next(ends, len(words)) :]):
        is_value = before.text.startswith("-") and before.text not in _FLAGS
        if not is_value and (requirement := _REQUIREMENT.fullmatch(word.text)):
            yield word.group(requirement, 1)


class Installable(Query):
    page: str
    name: str
    beside: tuple[str, ...] = ()
    """All that the page installs."""

    def look_up(self, project: Project) -> Evidence:
        name, everything = normalise(self.name), distributions_for(project, self.page)
        if named := next((each for each in everything if normalise(each.name) == name), None):
            return found((named.file_stating("name"), None))
        owners = [each for each in everything if name in map(normalise, each.packages)]
        alike = (each for each in everything if is_typo_of(name, normalise(each.name)))
        if (meant := only_one(owners or list(alike), self.page)) is None:
            return FOREIGN
        if any(name in each.requirements for each in everything):
            return unknown(
                "the project depends on a distribution of that name", Reason.MAY_BE_FOREIGN
            )
        if normalise(meant.name) in self.beside:
            return unknown("the page tells it from the real name", Reason.MAY_BE_FOREIGN)
        relation = "is imported from" if owners else "is a slip away from"
        return absent(
            f"`{self.name}` {relation} the distribution `{meant.name}`",
            place_in_file(project, meant.file_stating("name"), r"\bname\s*="),
            inferred=True,
            suggestion=meant.name,
        )


RULE = Rule(
    id="wrong-distribution",
    summary="An install command doesn't give the real name of the project's distribution.",
    explanation="""
        Checks `pip install`, `pipx install`, `uv add`, `poetry add` and the like. The name is that
        of a package in the repository, or a typo of a distribution's, and no distribution here has
        it, so the command would install someone else's project. Always a warning: the name may be
        published from elsewhere. A page that also installs the distribution by its real name is
        taken to know the difference.
    """,
    example=Example(
        files={"pyproject.toml": '[project]\nname = "corner-shop"', "shop/__init__.py": ""},
        wrong="Run `pip install shop`.",
        right="Run `pip install corner-shop`.",
    ),
    find=find,
)
