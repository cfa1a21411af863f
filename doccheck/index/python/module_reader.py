"""The reader of module facts. libcst loads only if some file is not in the cache."""

from doccheck.index.project import FactReader
from doccheck.index.python.facts import Module


def _read(text: str, path: str) -> Module:
    from doccheck.index.python.collecting import collect

    return collect(text)


MODULE = FactReader("python", Module, _read)
