"""A site's navigation, or a reference by heading, that leads to what the change took away."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document, Located
from doccheck.documents.readers import is_page
from doccheck.index.project import Project
from doccheck.index.sites.anchors import anchors_of
from doccheck.index.sites.discovery import site_of
from doccheck.index.sites.site import Site, below, is_under
from doccheck.index.surface.entry import Entry, Kind
from doccheck.mentions.shown_text import raw_text
from doccheck.models import VerificationResult
from doccheck.rules.change import Cause, Change
from doccheck.rules.rule import Example, Rule

_RESOLVE_HEADINGS = frozenset({"autorefs", "mkdocstrings"})


def find_stale(change: Change) -> Iterator[VerificationResult]:
    pages = sorted(filter(is_page, change.changed_paths))
    moved = {change.former_path(path): path for path in pages if change.head.snapshot.is_file(path)}
    for path in filter(change.base.snapshot.is_file, pages):
        site = site_of(change.base, path)
        if site.generator != "MkDocs" or not change.head.snapshot.is_file(site.config):
            continue
        if path not in change.head.snapshot.entries:
            yield from _in_navigation(change, path, moved.get(path), site)
        if site.features & _RESOLVE_HEADINGS:
            yield from _in_references(change, path, moved.get(path), site)


def _in_navigation(
    change: Change, page: str, successor: str | None, site: Site
) -> Iterator[VerificationResult]:
    now = site_of(change.head, page)
    if now.root != site.root or now.makes_pages or change.head.is_ignored(page):
        return
    text = raw_text(change.head, site.config).replace("\r\n", "\n")
    block = Block("html", Located(text))
    listed = re.escape(below(page, site.root))
    entry = re.compile(rf"""^[ \t]*- +(?:[^#\n]*: +)?["']?(?:\./)?({listed})["']? *$""", re.M)
    how = f"moved to `{successor}`" if successor else "removed"
    gone = Entry(Kind.PATH, page, successor or page)
    cause = Cause(f"the page `{page}` was {how}", gone, is_at_base=not successor)
    fix = below(successor, site.root) if successor and is_under(successor, site.root) else None
    for match in entry.finditer(text):
        place = Document(site.config, text, []), block, block.text.group(match, 1)
        yield change.refute(RULE.id, place, cause, is_sure=True, fix=fix, suggestion=fix)


def _in_references(
    change: Change, page: str, successor: str | None, site: Site
) -> Iterator[VerificationResult]:
    before = anchors_of(change.base, page, site)
    after = anchors_of(change.head, successor, site) if successor else None
    gone = {
        f"][{anchor}]": (anchor, place)
        for anchor, place in (before.headings.items() if before else ())
        if not (after and after.has(anchor))
    }
    for path, found in change.search(gone):
        document = change.document(path)
        for anchor, (source, span) in map(gone.__getitem__, sorted(found)):
            if f"[{anchor}]:" in document.text.lower() or _has_anchor(change.head, site, anchor):
                continue
            heading = Entry(Kind.PATH, anchor, source, span=span)
            cause = Cause(
                f"`{page}` no longer has the heading `{anchor}`", heading, is_at_base=True
            )
            for block, where in _references_to(document, anchor):
                yield change.refute(RULE.id, (document, block, where), cause, is_sure=True)


def _references_to(document: Document, anchor: str) -> Iterator[tuple[Block, Located]]:
    for block in (block for block in document.blocks if block.is_prose):
        for match in re.finditer(rf"\]\[({re.escape(anchor)})\]", block.text.text):
            if not any(code.start <= match.start() < code.end for code in block.codes):
                yield block, block.text.group(match, 1)


def _has_anchor(project: Project, site: Site, anchor: str) -> bool:
    pages = (path for path in project.snapshot.files if is_page(path) and is_under(path, site.root))
    return any((found := anchors_of(project, page, site)) and found.has(anchor) for page in pages)


RULE = Rule(
    id="stale-link",
    summary="A site's navigation, or a reference by heading, leads to what the change took away.",
    explanation="""
        Runs only on a change, for MkDocs. It reports an entry of `nav` whose page was deleted or
        moved, and a reference of mkdocs-autorefs to a heading that no page has any more. Always an
        error. `broken-link` and `broken-anchor` check ordinary links.
    """,
    example=Example(
        earlier={"docs/intro.md": "# Firing pots"},
        files={"docs/start.md": "# Firing pots"},
        path="mkdocs.yml",
        wrong="nav:\n  - intro.md",
        right="nav:\n  - start.md",
    ),
    find=lambda document: (),
    find_stale=find_stale,
)
