"""An include of a file, or of a part of one, that isn't there."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document, Include
from doccheck.documents.markup import Selector
from doccheck.index.paths import likely_meant, real_path, removal_of
from doccheck.index.project import Project
from doccheck.index.python.module_reader import MODULE
from doccheck.index.sites.discovery import site_of
from doccheck.index.sites.includes import hosts_of, included_file, places_to_look
from doccheck.index.sites.site import Site
from doccheck.index.words import file_uses, nearest, users_of
from doccheck.mentions.wording import Excuses
from doccheck.models import Claim, Evidence, Excuse, Reason
from doccheck.patterns import regex
from doccheck.rules.links.shown_links import most_lenient
from doccheck.rules.query import Query, absent, found, removed, unknown
from doccheck.rules.rule import Example, Rule

_NOT_A_FILE = regex(r"^https?\b|[{}<>$*]|\.\.\.|path/to/|^[^./]*$")
_SHOWS_MARKUP = frozenset({"md", "markdown", "mdx", "jinja", "jinja2", "django", "liquid", "html"})
_SECTION = regex(r"-8<-+[ \t]+\[[ \t]*start[ \t]*:[ \t]*([\w-]+)[ \t]*\]", re.IGNORECASE)
_EXTENSIONS = {
    "snippet": regex(r"snippets"),
    "braces": regex(r"mdx_include|markdown_include"),
    "tag": regex(r"include-markdown"),
}


def find(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        for where, include, selector in block.includes:
            if not _NOT_A_FILE.search(include.target):
                query = IncludeQuery(page=document.path, include=include, selector=selector)
                excuses = _excuses(block)
                yield document.claim(RULE.id, where, block, query, repr(include), excuses=excuses)


def _excuses(block: Block) -> Excuses:
    """Includes work inside a fence too, but a fence of markup may only show how to write one."""
    if block.language in _SHOWS_MARKUP and "\n" in block.text.text.strip():
        return (Excuse(name="shown-markup", words=block.language, is_weak=True),)
    return ()


class IncludeQuery(Query):
    page: str
    include: Include
    selector: Selector | None = None
    """Set if the claim is about one option that picks a part of the file."""

    def form_and_target(self) -> tuple[str, str]:
        folder = self.include.target.rpartition("/")[0]
        return f"includes in the `{self.include.syntax}` syntax", folder

    def look_up(self, project: Project) -> Evidence:
        if file := included_file(project, self.page, self.include):
            return self._in_file(project, file)
        hosts = hosts_of(project, self.page) or [self.page]
        return most_lenient(self._seen_from(project, host) for host in hosts)

    def _in_file(self, project: Project, path: str) -> Evidence:
        if self.selector:
            return _selected(project, path, self.selector)
        return _part(project, path, self.include)

    def _seen_from(self, project: Project, page: str) -> Evidence:
        if file := included_file(project, page, self.include):
            return self._in_file(project, file)
        if self.selector:
            return unknown("its file was not found", Reason.FOLLOWS_UNKNOWN)
        paths = places_to_look(project, page, self.include)
        if not paths or any(real_path(project, path) for path in paths):
            return unknown("it leads out of the repository, or to a folder", Reason.MAY_BE_FOREIGN)
        if any(map(project.is_ignored, paths)):
            return unknown("git ignores the path, so a build may write it", Reason.MAY_BE_BUILT)
        site, written = site_of(project, page), self.include.target
        is_read = _reads(site, self.include)
        for path in paths:
            if removal := removal_of(project, path):
                evidence = removed(f"`{path}`", removal, replacement=removal.renamed_to)
                new = removal.renamed_to and _respelled(written, path, removal.renamed_to)
                return evidence.model_copy(
                    update={"inferred": not is_read, "replacement": new, "suggestion": new}
                )
        if not is_read:
            return unknown(
                "the page's site is not known to read this kind of include", Reason.UNKNOWN_SITE
            )
        near = [path for path in paths if path.rpartition("/")[0] in project.folders]
        name = written.rpartition("/")[2]
        meant = likely_meant(project, (near or paths)[0])
        is_in_settings = site.generator == "Sphinx" and file_uses(project, site.config, name)
        if is_in_settings or (not meant and users_of(project, name)):
            return unknown(
                "a script or a setting names this file, so the build may write it",
                Reason.MAY_BE_BUILT,
            )
        if not meant and site.makes_pages and site.generator == "Sphinx":
            return unknown("an extension may write it", Reason.MAY_BE_BUILT)
        if not near and not meant:
            return unknown(
                "its whole folder is missing, so the build may fetch or write it",
                Reason.MAY_BE_BUILT,
            )
        return absent(f"`{(near or paths)[0]}` doesn't exist", inferred=not near, suggestion=meant)


def _reads(site: Site, include: Include) -> bool:
    if extension := _EXTENSIONS.get(include.syntax):
        return any(map(extension.search, site.features))
    return site.generator != "GitHub"


def _respelled(written: str, old: str, new: str) -> str | None:
    """The include's path for the new file, if what it leaves unsaid is still the same."""
    said = re.sub(r"^(?:\.\.?/|/|@site/)+", "", written)
    unsaid = old.removesuffix(said)
    if not old.endswith(said) or not new.startswith(unsaid):
        return None
    return written.removesuffix(said) + new.removeprefix(unsaid)


def _selected(project: Project, path: str, selector: Selector) -> Evidence:
    place, wanted = (path, None), selector.value
    if selector.kind == "text" and (text := project.text(path)) is not None:
        is_there = " ".join(wanted.split()) in " ".join(text.split())
        return found(place) if is_there else absent(f"`{path}` doesn't contain `{wanted}`", place)
    if selector.kind == "definition" and (module := project.facts(MODULE, path)):
        is_there = any(name == wanted for name, _ in module.definitions())
        return found(place) if is_there else absent(f"`{path}` doesn't define `{wanted}`", place)
    return unknown(f"`{path}` can't be read", Reason.UNREADABLE)


def _part(project: Project, path: str, include: Include) -> Evidence:
    place = (path, None)
    if not (include.lines or include.highlighted or include.section):
        return found(place)
    text = project.text(path)
    if text is None:
        return unknown(f"`{path}` can't be read", Reason.UNREADABLE)
    if include.section and include.section not in (sections := _SECTION.findall(text)):
        hint = nearest(include.section, sections)
        similar = f", but it has `{hint}`" if hint else ""
        return absent(f"`{path}` has no section `{include.section}`{similar}", place)
    count = text.count("\n") + (not text.endswith("\n"))
    # A range that starts inside the file is cut short without harm, but the file has changed.
    for first, last in (*include.lines, *include.highlighted):
        if max(first, last - 1) > count:
            is_lost = first > count and (first, last) in include.lines
            lines = f"line {first}" if first == last else f"lines {first} to {last}"
            summary = f"`{path}` has only {count} lines, and the page asks for {lines}"
            return absent(summary, place, inferred=not is_lost)
    return found(place)


RULE = Rule(
    id="broken-include",
    summary="A page includes a file, a section or lines that aren't there.",
    explanation="""
        The includes that are read: `--8<--` snippets, `{* file *}` and `{! file !}`,
        `include-markdown` tags, Sphinx's `include` and `literalinclude`, mdBook's `#include`, and
        imports in MDX. The file must exist, and so must the named section, the texts at which
        the part starts and ends, the `pyobject`, and the lines.

        A missing file, section or text is an error, and so is a range of lines that starts after
        the end of the file. A range that only ends there, or a highlight there, is a warning.

        Left undecided: files that git ignores or that a script writes, and a missing file in a
        syntax that the site's settings don't turn on.
    """,
    example=Example(
        path="docs/index.md",
        files={
            "mkdocs.yml": "site_name: Kiln\nmarkdown_extensions:\n  - pymdownx.snippets",
            "examples/firing.txt": "Heat slowly.",
        },
        wrong='--8<-- "examples/glazing.txt"',
        right='--8<-- "examples/firing.txt"',
    ),
    find=find,
)
