"""Sphinx with MyST: its settings, and its labels, which hold across the whole site."""

import re

from doccheck.documents import is_markdown
from doccheck.index.project import FactReader, Project, look_up
from doccheck.index.sites import slugs
from doccheck.index.sites.pages import RST_LABEL, page_at
from doccheck.index.sites.site import Site, is_under
from doccheck.patterns import regex

BUILT_IN_PAGES = frozenset({"genindex", "modindex", "py-modindex", "search"})
_IS_SPHINX = regex(r"^(?:extensions|master_doc|root_doc|html_theme)\b|sphinx|myst", re.M)
_FEATURES = regex(r"myst|recommonmark|m2r|intersphinx|autosectionlabel|markdown")
_MAKERS = regex(r"autosummary|autoapi|apidoc|autodoc2|gallery|def setup|copy(?:file|tree)")
_BASE_URL = regex(r"""^html_baseurl\s*=\s*["'](http[^"'{]+)["']""", re.MULTILINE)


def read_site(project: Project, config: str) -> Site | None:
    text = project.text(config) or ""
    if not _IS_SPHINX.search(text):
        return None
    url = _BASE_URL.search(text)
    return Site(
        "Sphinx",
        config,
        config.rpartition("/")[0],
        url=url[1] if url else "",
        features=frozenset(_FEATURES.findall(text)),
        has_own_slugs="myst_heading_slug_func" in text,
        makes_pages=_MAKERS.search(text) is not None,
        rewrites_pages="source-read" in text or "missing-reference" in text,
    )


def _read_labels(text: str, path: str) -> list[str]:
    in_notebook = re.findall(r'"\(([^()"\n]+)\)=', text)
    return [a or b for a, b in RST_LABEL.findall(text)] + in_notebook


_LABELS = FactReader("rst-labels", list[str], _read_labels, is_quiet=True)


@look_up
def labels_under(project: Project, root: str) -> dict[str, str]:
    """The file of each label, by the label's loose form."""
    labels: dict[str, str] = {}
    for path in project.snapshot.entries:
        if not is_under(path, root):
            continue
        names: list[str] = []
        if is_markdown(path) and (page := page_at(project, path)):
            names = page.labels
        elif path.endswith((".rst", ".ipynb", ".inc")):
            names = project.facts(_LABELS, path) or []
        labels |= dict.fromkeys(map(slugs.loose, names), path)
    return labels
