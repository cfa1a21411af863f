"""What is asked of every page of a repository, and so is read without parsing it."""

import re
from dataclasses import dataclass, field

from doccheck.documents import Include, read_document, reader_for
from doccheck.documents.markdown.front_matter import front_matter_fields
from doccheck.documents.readers import MARKDOWN, RST
from doccheck.documents.rst.targets import included_files
from doccheck.index.project import FactReader, Project
from doccheck.patterns import regex

_FIELDS_WITH_VALUES = ("id", "slug", "title")
_SITE_SYNTAX = regex(
    r'^(?:!!! \w|:::+ ?[\w{]|/// \w|=== "|```\{\w+\} )|^#.{1,300}\{:? ?#[\w-]+ ?\}$', re.MULTILINE
)
_MAY_INCLUDE_PAGE = regex(
    r"(?:8<-|\{!|include|import ).{0,300}\.(?:mdx?|markdown|rst)\b|8<-+$", re.M
)


@dataclass
class Signs:
    front_matter: dict[str, str] = field(default_factory=dict)
    """Only a few fields keep their values."""
    has_site_syntax: bool = False
    """Whether the page uses markup that GitHub doesn't render."""
    included_pages: list[Include] = field(default_factory=list)


def _read_signs(text: str, path: str) -> Signs:
    text = text.replace("\r\n", "\n")
    if reader_for(path) is RST:
        return Signs(included_pages=[Include("sphinx", name) for name in included_files(text)])
    blocks = read_document(text, path).blocks if _MAY_INCLUDE_PAGE.search(text) else []
    includes = (written.include for block in blocks for written in block.includes)
    return Signs(
        {
            key: value if key in _FIELDS_WITH_VALUES else ""
            for key, value in front_matter_fields(text).items()
        },
        _SITE_SYNTAX.search(text) is not None,
        [include for include in includes if not include.is_code],
    )


_SIGNS = FactReader("page-signs", Signs, _read_signs, is_quiet=True)


def signs_of(project: Project, path: str) -> Signs:
    return (project.facts(_SIGNS, path) if reader_for(path) in (MARKDOWN, RST) else None) or Signs()
