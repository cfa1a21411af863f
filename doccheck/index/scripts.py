"""Which Python files are examples from top to bottom, rather than code that holds docstrings."""

import posixpath
import re

from doccheck.documents import Include, is_page, read_document
from doccheck.documents.conventions import Conventions
from doccheck.index.packaging.packages import is_package
from doccheck.index.project import FactReader, Project, look_up, remembered
from doccheck.index.roles import Role, role_of
from doccheck.index.sites.discovery import conventions_of
from doccheck.index.sites.includes import included_file
from doccheck.patterns import regex

_MAY_INCLUDE_CODE = regex(r"(?:8<-|\{[!*]|include).{0,300}\.py\b|8<-+$", re.MULTILINE)


def reading_conventions(project: Project, path: str) -> Conventions:
    """How a file is read for its claims."""
    is_script = path.endswith(".py") and _is_script(project, path)
    return Conventions(is_script=True) if is_script else conventions_of(project, path)


def _is_script(project: Project, path: str) -> bool:
    role = role_of(project, path)
    # A page that shows a module of the product doesn't make that module an example.
    is_shipped = role is Role.PRODUCT and is_package(project, posixpath.dirname(path))
    return role is Role.EXAMPLE or (not is_shipped and _is_included(project, path))


def _read_includes(text: str, path: str) -> list[Include]:
    blocks = read_document(text, path).blocks if _MAY_INCLUDE_CODE.search(text) else []
    return [written.include for block in blocks for written in block.includes]


_INCLUDES = FactReader("includes", list[Include], _read_includes, is_quiet=True)


@look_up
def _is_included(project: Project, path: str) -> bool:
    return path in _included_files(project)


@remembered
def _included_files(project: Project) -> set[str | None]:
    return {
        included_file(project, page, include)
        for page in filter(is_page, project.snapshot.files)
        for include in project.facts(_INCLUDES, page) or ()
    }
