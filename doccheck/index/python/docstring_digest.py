"""A hash of what a module's docstrings say, wherever in the file they stand."""

from doccheck.documents import read_document
from doccheck.index.project import FactReader
from doccheck.models import digest


def _read(text: str, path: str) -> str:
    docstrings = read_document(text, path).docstrings
    return digest(*(repr((d.owner, d.kind, d.parameters, d.text.text)) for d in docstrings))


DOCSTRINGS = FactReader("docstrings", str, _read)
