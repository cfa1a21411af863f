"""An extra that the project's distribution doesn't declare."""

import posixpath
import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index.packaging.distributions import (
    Distribution,
    distribution_in,
    distributions_for,
    nearest_distribution,
    normalise,
    only_one,
)
from doccheck.index.places import place_in_file
from doccheck.index.project import Project
from doccheck.index.words import nearest
from doccheck.mentions.audience import folders_entered, is_for_contributors
from doccheck.mentions.commands import Command, commands_in
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent, found, listed, unknown
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.located import Located

_REQUIREMENT = regex(r"(\./?|[A-Za-z0-9][\w.-]*)\\?\[([^\[\]]+?)\\?\](?:\s*>[^<]*)?")
_EXTRA = regex(r"(?:^|(?<=[, ]))[A-Za-z][\w.-]*(?= *,| *$)")
_INSTALLERS = frozenset("pip pip3 pipx uv poetry pdm pipenv rye python python3 py".split())
_SPEAKS_OF_EXTRAS = regex(r"install|extra|optional|dependenc", re.IGNORECASE)


def find(document: Document) -> Iterator[Claim]:
    commands = commands_in(document)
    for index, command in enumerate(commands):
        for name, extras in _installed_by(command):
            is_local = name.startswith(".")
            if is_local and not _in_checkout(document, command):
                continue
            for extra in _split(extras):
                query = Extra(
                    page=document.path,
                    extra=extra.text,
                    distribution="" if is_local else name,
                    folders=folders_entered(commands, index) if is_local else (),
                )
                yield _claim(document, command.block, extra, name, query)
    yield from _in_prose(document)


def _in_prose(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        for code in block.codes:
            match = code.text.text.endswith("]") and _REQUIREMENT.fullmatch(code.text.text)
            # Without such words, `name[key]` is more likely a subscript.
            if not match or " " in match[0] or not _SPEAKS_OF_EXTRAS.search(block.text.text):
                continue
            if match[1].islower():
                for extra in _split(code.text.group(match, 2)):
                    query = Extra(page=document.path, extra=extra.text, distribution=match[1])
                    yield _claim(document, block, extra, match[1], query)


def _claim(document: Document, block: Block, extra: Located, name: str, query: Query) -> Claim:
    excuses = excuses_at(document, block, extra) + placeholder_excuses(extra.text, "extra")
    return document.claim(RULE.id, extra, block, query, f"{name} {extra.text}", excuses=excuses)


def _in_checkout(document: Document, command: Command) -> bool:
    is_editable = any(word.text in ("-e", "--editable") for word in command.words)
    is_cloned = is_editable and "git clone" in document.documentation
    return (
        is_cloned
        or document.path.lower() == "readme.md"
        or is_for_contributors(document.path, command.block)
    )


def _installed_by(command: Command) -> Iterator[tuple[str, Located]]:
    """The name of each requirement, or `.`, with its extras."""
    words = [word for wrapper in command.wrappers for word in wrapper]
    if command.program in _INSTALLERS:
        words += command.words
    elif command.wrappers:
        words += command.words[:1]
    texts = [word.text for word in words]
    is_own_project = {"uv", "poetry"} & {*texts[:1]} and {"sync", "install", "run"} & {*texts[1:2]}
    for index, word in enumerate(words):
        if match := _REQUIREMENT.fullmatch(word.text):
            yield match[1], word.group(match, 2)
        elif is_own_project and texts[index - 1] in ("--extra", "--extras", "-E"):
            yield ".", word


def _split(extras: Located) -> list[Located]:
    return [extras.group(match) for match in _EXTRA.finditer(extras.text)]


class Extra(Query):
    page: str
    extra: str
    distribution: str = ""
    """Empty if the project is installed from the current folder."""
    folders: tuple[str, ...] = ()
    """Where `cd` has gone before."""

    def look_up(self, project: Project) -> Evidence:
        candidates = self._candidates(project)
        if not candidates:
            return FOREIGN
        wanted = normalise(self.extra)
        for candidate in candidates:
            if wanted in map(normalise, _extras(candidate)):
                return found((candidate.file_stating("extras"), None))
        if any(candidate.computes("extras") for candidate in candidates):
            return unknown("the extras are computed when it is built", Reason.COMPUTED)
        distribution, path = candidates[0], candidates[0].file_stating("extras")
        extras = _extras(distribution)
        meant = nearest(self.extra, extras)
        line = rf"""^\W*{re.escape(meant)}["']?\s*[=:]""" if meant else "optional-dep"
        return absent(
            f"`{distribution.name}` has no extra `{self.extra}`"
            + (f"; it has {listed(extras)}" if extras else ""),
            place_in_file(project, path, line, "optional-dep|extras", "name"),
            inferred=not self.distribution and len(distributions_for(project, self.page)) > 1,
            suggestion=meant,
        )

    def _candidates(self, project: Project) -> list[Distribution]:
        everything = distributions_for(project, self.page)
        if self.distribution:
            name = normalise(self.distribution)
            named = only_one(
                [each for each in everything if normalise(each.name) == name], self.page
            )
            return [named] if named else []
        home = nearest_distribution(project, self.page)
        if self.folders:
            entered = posixpath.normpath(self.folders[-1])
            is_clone = home is not None and normalise(entered) in home.names
            home = distribution_in(project, entered) or (home if is_clone else None)
        # The reader may stand in any of them.
        return [home, *everything] if home else []


def _extras(distribution: Distribution) -> list[str]:
    return [extra for manifest in distribution.manifests.values() for extra in manifest.extras]


RULE = Rule(
    id="unknown-extra",
    summary="An install command asks for an extra that the project doesn't declare.",
    explanation="""
        `name[extra]` is checked where `name` is one of the repository's distributions, as declared
        in `pyproject.toml`, `setup.cfg` or `setup.py`. Names are compared as installers compare
        them, whatever their case and separators. `.[extra]` and `uv sync --extra` are checked in
        the README and on pages for contributors; elsewhere they mean the reader's own project.

        Requirements that pin another version, and extras that are computed at build time, are
        left alone.
    """,
    example=Example(
        files={
            "pyproject.toml": """
                [project]
                name = "shop"
                optional-dependencies = { postgres = ["psycopg"] }
            """
        },
        wrong='Run `pip install "shop[pg]"`.',
        right='Run `pip install "shop[postgres]"`.',
    ),
    find=find,
)
