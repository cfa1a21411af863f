"""The files that may be shown to a model, in the form in which they are shown."""

import re
from dataclasses import dataclass
from typing import Literal

from doccheck.documents import is_python
from doccheck.index.project import Project, remembered
from doccheck.index.roles import Role, role_of
from doccheck.index.words import code_files
from doccheck.llm.retrieval.nesting import Statement, nest_statements
from doccheck.models import Evidence, Span

MAX_LINES = 80
"""The longest piece of evidence."""
MAX_LINE_LENGTH = 400
MAX_FILE_LENGTH = 1_000_000
_SECRET_PATH = re.compile(
    r"(?:^|/)(?:\.env[^/]*|[^/]*\.env|[._](?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)"
    r"|id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|kubeconfig|auth\.(?:json|toml)|local_settings\.py"
    r"|(?:[^/]*[._-])?(?:secrets?|credentials?|passwords?|tokens?|service[-_]?account|api[-_]?keys?)"
    r"(?:(?:[._-][^/]*)?\.(?:json|ya?ml|toml|ini|cfg|conf|properties|xml|enc|sh))?)$"
    r"|\.(?:pem|key|p12|pfx|jks|keystore|kdbx|ppk|gpg|asc|tfvars|tfstate)$"
    r"|(?:^|/)(?:\.ssh|\.aws|\.gnupg|\.kube|\.docker|\.?secrets)/",
    re.IGNORECASE,
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n)+[\w+/:-]{9}")
_REQUIREMENTS = re.compile(r"(?:^|/)(?:requirements|constraints)[^/]*\.txt$")


@dataclass(frozen=True, eq=False)
class Source:
    path: str
    role: Role
    lines: list[str]
    """Docstrings are left blank: they are claims, and one claim is no evidence for another."""
    docstring_lines: frozenset[int]
    module: Statement

    @property
    def channel(self) -> Literal["code", "tests"]:
        return "tests" if self.role.is_test else "code"

    def evidence(self, first: int, last: int, summary: str, relevance: float) -> Evidence:
        lines = self.lines[first - 1 : min(last, first + MAX_LINES - 1)]
        return Evidence(
            source=self.path,
            content="\n".join(lines),
            span=Span(first, 1, first + len(lines) - 1, len(lines[-1]) + 1),
            summary=summary,
            channel=self.channel,
            relevance=relevance,
        )


@remembered
def sources(project: Project) -> dict[str, Source]:
    """The repository's own code and settings: no docs, links, ignored files or secrets."""
    found = {}
    code = set(code_files(project))
    for path in project.snapshot.files:
        if not (path in code or _REQUIREMENTS.search(path)) or _SECRET_PATH.search(path):
            continue
        with project.unrecorded():
            text = None if project.is_ignored(path) else project.text(path)
        if text and len(text) <= MAX_FILE_LENGTH and not _PRIVATE_KEY.search(text):
            found[path] = _source(path, role_of(project, path), text)
    return found


def _source(path: str, role: Role, text: str) -> Source:
    module = nest_statements(text if is_python(path) else "")
    docstrings = (found for found in module.walk() if found.kind == "docstring")
    blank = frozenset(line for found in docstrings for line in range(found.first, found.last + 1))
    lines = [
        "" if number in blank else line[:MAX_LINE_LENGTH]
        for number, line in enumerate(text.removesuffix("\n").split("\n"), 1)
    ]
    return Source(path, role, lines, blank, module)
