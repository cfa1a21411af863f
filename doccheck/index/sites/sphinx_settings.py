"""Reads a `conf.py`, and the code of a project's own extensions, without running either."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from doccheck.index.project import FactReader
from doccheck.patterns import regex
from doccheck.syntax.expressions import Expr

_IS_SPHINX = regex(r"^(?:extensions|master_doc|root_doc|html_theme)\b|sphinx|myst", re.MULTILINE)
_IS_COMPUTED = regex(r"^[ \t]*(?:from \S+ import \*|globals\(\)|locals\(\)|exec\()", re.MULTILINE)
_DIRECTIVE = regex(r"""\badd_directive\(\s*["']([\w-]+)""")
_OBJECT_TYPE = regex(
    r"""\badd_(?:object_type|crossref_type|description_unit)\(\s*(?:directivename=)?["']([\w-]+)"""
)
_PARSES_CONTENT = regex(r"nested_parse|parse_content|ObjectDescription|Admonition|sphinx\.domains")
_WRITES_FILES = regex(
    r"""write_(?:text|bytes)|\.write\(|open\([^\n]*["']w|copy(?:file|tree|2?\()|subprocess"""
    r"|os\.system|apidoc|symlink|urlretrieve"
)
_CHANGES_REFERENCES = regex(r"source-read|missing-reference|doctree-read|labels|nodes\.target")


@dataclass
class Extension:
    """What some code adds to a build."""

    opaque_directives: tuple[str, ...] = ()
    object_directives: tuple[str, ...] = ()
    writes_files: bool = False
    changes_references: bool = False
    rewrites_pages: bool = False


@dataclass
class SphinxSettings:
    extensions: tuple[str, ...] = ()
    is_computed: bool = False
    """Whether it takes settings or extensions from somewhere that can't be read."""
    root_doc: str = "index"
    rst_suffixes: tuple[str, ...] = (".rst",)
    reads_markdown: bool = False
    excluded: tuple[str, ...] = ()
    default_role: str = ""
    highlight_language: str = "default"
    primary_domain: str = "py"
    prolog: str = ""
    epilog: str = ""
    has_computed_prolog: bool = False
    extlinks: tuple[tuple[str, str], ...] = ()
    prefixes_section_labels: bool = False
    has_foreign_documents: bool = False
    """Whether intersphinx is let resolve a `doc` role that names no other project."""
    has_own_slugs: bool = False
    redirects: tuple[str, ...] = ()
    built_folders: tuple[str, ...] = ()
    extra_paths: tuple[str, ...] = ()
    """The folders whose files are copied to the top of the site."""
    url: str = ""


class _Values:
    """Whatever a module assigns or adds to each of its names, on any branch."""

    def __init__(self, text: str) -> None:
        self._values: dict[str, list[Expr]] = {}
        for name, value in _assignments(text):
            self._values.setdefault(name, []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def nodes(self, *names: str) -> Iterator[Expr]:
        for name in names:
            for value in self._values.get(name, ()):
                yield from value.walk()

    def strings(self, *names: str) -> tuple[str, ...]:
        return tuple(node.text for node in self.nodes(*names) if node.kind == "str")

    def string(self, *names: str) -> str:
        values = (value for name in names for value in self._values.get(name, ()))
        return next((value.text for value in values if value.kind == "str"), "")

    def pairs(self, name: str) -> Iterator[tuple[str, Expr]]:
        for node in self.nodes(name):
            if node.kind == "pair" and node.parts[0].kind == "str":
                yield node.parts[0].text, node.parts[1]

    def is_computed(self, *names: str) -> bool:
        """Whether a value has parts that aren't written out, other than an f-string's fields."""
        pending = [value for name in names for value in self._values.get(name, ())]
        while pending:
            node = pending.pop()
            if node.kind not in ("str", "template", "list", "tuple", "operator"):
                return True
            pending += () if node.kind == "template" else node.parts
        return False


def _assignments(text: str) -> Iterator[tuple[str, Expr]]:
    """By `=`, `+=`, `append`, `extend` or `update`, outside functions."""
    from doccheck.syntax.python_source import parse, walk

    for statement in walk(parse(text).body):
        if statement.kind not in ("assign", "augment", "expression"):
            continue
        targets, value = statement.parts.targets, statement.parts.value
        if value and value.kind == "call" and not targets:
            name, _, method = (value.parts[0].dotted or "").rpartition(".")
            if method in ("append", "extend", "insert", "update"):
                yield from ((name, argument) for argument in value.positional[-1:])
        elif value:
            yield from ((target.dotted or "", value) for target in targets)


def _read_settings(text: str, path: str) -> SphinxSettings | None:
    if not path.endswith(".py") or not _IS_SPHINX.search(text):
        return None
    values = _Values(text)
    suffixes = [suffix for suffix in values.strings("source_suffix") if suffix.startswith(".")]
    not_rst = {".md", ".ipynb"} | {
        suffix for suffix, parser in values.pairs("source_suffix") if "restruct" not in parser.text
    }
    return SphinxSettings(
        extensions=values.strings("extensions"),
        is_computed=_IS_COMPUTED.search(text) is not None or values.is_computed("extensions"),
        root_doc=values.string("root_doc", "master_doc") or "index",
        rst_suffixes=tuple(each for each in suffixes if each not in not_rst) or (".rst",),
        reads_markdown=re.search(r"myst|recommonmark|m2r|markdown", text) is not None,
        excluded=values.strings("exclude_patterns", "templates_path"),
        default_role=values.string("default_role"),
        highlight_language=values.string("highlight_language").lower() or "default",
        primary_domain=values.string("primary_domain") or "py",
        prolog="\n".join(values.strings("rst_prolog")),
        epilog="\n".join(values.strings("rst_epilog")),
        has_computed_prolog=values.is_computed("rst_prolog", "rst_epilog"),
        extlinks=tuple((role, _url_pattern(link)) for role, link in values.pairs("extlinks")),
        prefixes_section_labels="autosectionlabel_prefix_document" in values
        and not any(n.is_name("False") for n in values.nodes("autosectionlabel_prefix_document")),
        has_foreign_documents="intersphinx_disabled_reftypes" in values
        and {"*", "std:doc"}.isdisjoint(values.strings("intersphinx_disabled_reftypes")),
        has_own_slugs="myst_heading_slug_func" in values,
        redirects=tuple(
            source
            for name in ("redirects", "rediraffe_redirects")
            for source, _ in values.pairs(name)
        ),
        extra_paths=values.strings("html_extra_path"),
        built_folders=(
            *values.strings("autoapi_root", "apidoc_output_dir", "autodoc2_output_dir"),
            *(
                node.text
                for name in ("sphinx_gallery_conf", "apidoc_modules")
                for key, folders in values.pairs(name)
                if key in ("gallery_dirs", "backreferences_dir", "destination")
                for node in folders.walk()
                if node.kind == "str"
            ),
        ),
        url=values.string("html_baseurl"),
    )


def _url_pattern(link: Expr) -> str:
    """Empty unless it is written out."""
    return link.parts[0].text if link.parts and link.parts[0].kind == "str" else ""


def _read_extension(text: str, path: str) -> Extension:
    return Extension(
        opaque_directives=() if _PARSES_CONTENT.search(text) else tuple(_DIRECTIVE.findall(text)),
        object_directives=tuple(_OBJECT_TYPE.findall(text)),
        writes_files=_WRITES_FILES.search(text) is not None,
        changes_references=_CHANGES_REFERENCES.search(text) is not None,
        rewrites_pages="source-read" in text or "missing-reference" in text,
    )


SETTINGS: FactReader[SphinxSettings | None] = FactReader(
    "sphinx-settings",
    SphinxSettings | None,  # type: ignore[arg-type]
    _read_settings,
)
EXTENSION = FactReader("sphinx-extension", Extension, _read_extension, is_quiet=True)
