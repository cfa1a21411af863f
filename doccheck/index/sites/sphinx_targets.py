"""The labels, terms and declared objects that a Sphinx site's pages and docstrings share."""

import posixpath
import re
from collections.abc import Iterator

from doccheck.documents import is_markdown, is_notebook, is_page, is_python
from doccheck.documents.rst.targets import Targets, normalised, read_targets
from doccheck.index.project import FactReader, Project, look_up, remembered
from doccheck.index.roles import product_code
from doccheck.index.sites import slugs
from doccheck.index.sites.discovery import sites
from doccheck.index.sites.pages import Page, page_at
from doccheck.index.sites.site import Site, below, is_under
from doccheck.index.sites.sphinx import settings_of
from doccheck.patterns import regex
from doccheck.repo.snapshot import join

_FRAGMENT_SUFFIXES = (".rst", ".inc", ".rinc", ".rest", ".txt")
_MYST_DIRECTIVE = regex(r"^([ \t]*)(?:`{3,}|:{3,})\{([\w:-]+)\}", re.MULTILINE)


def _read(text: str, path: str) -> Targets:
    if is_notebook(path):
        from doccheck.documents.notebook.notebook_reader import raw_text

        return read_targets(raw_text(text)) if '"raw"' in text else Targets()
    if is_python(path):
        return read_targets(text) if ".. " in text else Targets()
    return read_targets(_MYST_DIRECTIVE.sub(r"\1.. \2::", text) if is_markdown(path) else text)


_TARGETS = FactReader("targets", Targets, _read, is_quiet=True)


@remembered
def _in_pages(project: Project, root: str) -> dict[str, Targets]:
    """Of a site's pages, and of all the files in no site, which it may include."""
    own = [site for site in sites(project) if site.generator == "Sphinx" and site.root == root]
    others = [site.root for site in sites(project) if not is_under(root, site.root)]
    suffixes = _FRAGMENT_SUFFIXES + tuple(
        suffix for site in own for suffix in settings_of(project, site).rst_suffixes
    )
    found = {}
    for path in project.snapshot.entries:
        if is_under(path, root):
            is_source = is_page(path) or path.endswith(suffixes)
        else:
            is_source = path.endswith(".rst") and not any(is_under(path, each) for each in others)
        if is_source and (targets := project.facts(_TARGETS, path)):
            found[path] = targets
    for site in own:
        settings = settings_of(project, site)
        found[site.config] = read_targets(f"{settings.prolog}\n\n{settings.epilog}")
    return found


@remembered
def _in_docstrings(project: Project) -> dict[str, Targets]:
    found = ((path, project.facts(_TARGETS, path)) for path in product_code(project))
    return {path: targets for path, targets in found if targets}


def _markdown_page(project: Project, path: str) -> Page | None:
    return page_at(project, path) if is_markdown(path) or is_notebook(path) else None


@look_up
def labels_under(project: Project, root: str) -> dict[str, str]:
    """The page of each label."""
    labels: dict[str, str] = {}
    for path, targets in _in_pages(project, root).items():
        page = _markdown_page(project, path)
        names = [*targets.labels, *map(normalised, page.labels if page else ())]
        labels |= dict.fromkeys(names, path)
    return labels


@remembered
def loose_labels(project: Project, root: str) -> dict[str, str]:
    """The page of each label, by the label's loose form."""
    return {slugs.loose(label): path for label, path in labels_under(project, root).items()}


@look_up
def docstring_with_target(project: Project, name: str) -> str | None:
    for path, targets in _in_docstrings(project).items():
        if name in (
            *targets.labels,
            *targets.terms,
            *targets.names,
            *map(normalised, targets.titles),
        ):
            return path
    return None


@look_up
def _titles_under(project: Project, root: str) -> dict[str, list[str]]:
    """The pages with each title, by its loose form."""
    titles: dict[str, list[str]] = {}
    for path, targets in _in_pages(project, root).items():
        page = _markdown_page(project, path)
        written = [heading.bare_title for heading in page.headings] if page else targets.titles
        for title in written:
            titles.setdefault(_loose_title(title), []).append(path)
    return titles


def _loose_title(title: str) -> str:
    return slugs.loose(re.sub(r":[\w:]+:(?=`)| <[^<>]*>(?=`)", "", title))


def page_with_section_label(project: Project, site: Site, label: str) -> str | None:
    """What `autosectionlabel` makes of a title. An included file has its host's name."""
    has_prefix = settings_of(project, site).prefixes_section_labels
    name, _, title = label.partition(":") if has_prefix else ("", "", label)
    pages = _titles_under(project, site.root).get(_loose_title(title), [])
    named = (p for p in pages if posixpath.splitext(below(p, site.root))[0].lower() == name)
    return next(named, None) or next(iter(pages), None)


@look_up
def terms_under(project: Project, root: str) -> dict[str, str]:
    pages = _in_pages(project, root)
    return {slugs.loose(term): path for path in pages for term in pages[path].terms}


def page_with_link_name(project: Project, root: str, name: str) -> str | None:
    """Any page will do: one may be included in another, or be joined to it by a script."""
    return _link_names(project, root).get(_loose_title(name))


@look_up
def _link_names(project: Project, root: str) -> dict[str, str]:
    return {
        _loose_title(name): path
        for path, targets in _in_pages(project, root).items()
        for name in (*targets.labels, *targets.titles, *targets.names)
    }


@look_up
def declared_by(project: Project, directive_and_root: str) -> dict[str, str]:
    """The page of each name that a directive declares."""
    directive, _, root = directive_and_root.partition(" ")
    pages = _in_pages(project, root).items()
    return {name: path for path, targets in pages for name in targets.arguments.get(directive, ())}


@look_up
def stub_folders(project: Project, root: str) -> list[str]:
    folders = (
        join(root, folder[1:]) if folder[0] == "/" else join(posixpath.dirname(path), folder)
        for path, targets in _in_pages(project, root).items()
        for folder in targets.stub_folders
    )
    return sorted({folder for folder in folders if folder and folder != root})


@look_up
def declaring_file(project: Project, name: str) -> str | None:
    """Where a directive declares a Python name, as far as the two spell it alike from the end."""
    parts = name.split(".")[::-1]
    for path, declared in _declared(project).get(parts[0], []):
        if all(a == b for a, b in zip(parts[:2], declared.split(".")[::-1], strict=False)):
            return path
    return None


@remembered
def _declared(project: Project) -> dict[str, list[tuple[str, str]]]:
    by_last_part: dict[str, list[tuple[str, str]]] = {}
    for path, targets in _all_targets(project):
        for name in targets.objects:
            by_last_part.setdefault(name.rpartition(".")[2], []).append((path, name))
    return by_last_part


def _all_targets(project: Project) -> Iterator[tuple[str, Targets]]:
    roots = {site.root for site in sites(project) if site.generator == "Sphinx"}
    for root in sorted(roots):
        yield from _in_pages(project, root).items()
    yield from _in_docstrings(project).items() if roots else ()
