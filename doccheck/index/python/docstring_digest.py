"""A hash of what a module's header and docstrings say, wherever in the file they stand."""

from doccheck.documents import read_document
from doccheck.documents.conventions import DEFAULTS
from doccheck.documents.docstrings.header import header_comments
from doccheck.index.project import FactReader
from doccheck.models import digest


def _read(text: str, path: str) -> str:
    module = read_document(text, path, DEFAULTS)
    docstrings = (repr((d.owner, d.kind, d.parameters, d.text.text)) for d in module.docstrings)
    return digest(*header_comments(module), *docstrings)


DOCSTRINGS = FactReader("docstrings", str, _read)
