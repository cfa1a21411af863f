"""Tells the repository's code and settings, in any language, from its prose, data and assets."""

import re

from doccheck.documents import is_page, is_python
from doccheck.index.project import Project, lasting
from doccheck.index.roles import role_of
from doccheck.patterns import regex

_NOT_CODE = regex(
    r"(?<!CMakeLists)\.(?:txt|adoc|ipynb|sarif|lock|po|pot|svg|png|jpe?g|gif|webp|ico|pdf|zip|gz"
    r"|bz2|xz|whl|tar|jar|onnx|pkl|parquet|wasm|mov|wav|exe|dll|dylib|db|sqlite3?"
    r"|rst|(?:rst|md)\.inc?|tex|texi|org|doctree|pickle|inv"
    r"|woff2?|ttf|eot|otf|mp[34]|webm|npy|npz|csv|tsv|map|min\.js|min\.css|so|pyc|bin|tiff?)$"
    r"|-lock\.(?:json|yaml)$|(?:^|/)(?:LICEN[CS]E|CHANGE|NEWS|HISTORY|AUTHORS|README|\.doccheck)[^/]*$",
    re.IGNORECASE,
)
DATA_SUFFIXES = (".json", ".jsonl", ".yaml", ".yml", ".xml", ".html", ".dat", ".out", ".snap")
_SEARCH_INDEXES = ("/searchindex.js", "/search/search_index.json")
"""Sphinx and MkDocs put them at the top of a site that they build."""
_OF_A_SITE = (".html", ".js", ".json", ".xml")


@lasting
def code_files(project: Project) -> list[str]:
    """Without the data of tests, and without a built site, which repeats the docs' mistakes."""
    files = list(filter(_is_code, project.snapshot.files))
    sites = tuple(
        path.removesuffix(index) + "/"
        for path in files
        for index in _SEARCH_INDEXES
        if path.endswith(index)
    )
    return [
        path
        for path in files
        if not (path.endswith(DATA_SUFFIXES) and role_of(project, path).is_test)
        and not (path.startswith(sites) and path.endswith(_OF_A_SITE))
    ]


def _is_code(path: str) -> bool:
    return is_python(path) or not (is_page(path) or _NOT_CODE.search(path))
