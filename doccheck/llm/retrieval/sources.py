"""The files that may be shown to a model, in the form in which they are shown."""

import re
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal

from doccheck.documents import is_python
from doccheck.errors import MissingObjectError
from doccheck.index.code_files import code_files
from doccheck.index.project import Project, remembered
from doccheck.index.roles import Role, role_of
from doccheck.llm.retrieval.nesting import Statement, nest_statements
from doccheck.models import Evidence, Span

MAX_LINES = 80
"""The longest piece of evidence, without its blank lines."""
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
_OVERLOAD = re.compile(r"\s*@(?:\w+\.)*overload\b")
_REQUIREMENTS = re.compile(r"(?:^|/)(?:requirements|constraints)[^/]*\.txt$")


@dataclass(frozen=True, eq=False)
class Source:
    path: str
    role: Role
    lines: list[str]
    """Docstrings are left blank: they are claims, and one claim is no evidence for another.

    So are overload stubs, which say nothing of what a function does."""
    module: Statement

    @property
    def channel(self) -> Literal["code", "tests"]:
        return "tests" if self.role.is_test else "code"

    @cached_property
    def filled(self) -> list[int]:
        """The numbers of the lines that are not blank. Only those count towards a length."""
        return [number for number, line in enumerate(self.lines, 1) if line.strip()]

    def reach(self, first: int) -> int:
        """The last line that a piece of evidence can have if it starts at `first`."""
        beyond = bisect_left(self.filled, first) + MAX_LINES
        return self.filled[beyond] - 1 if beyond < len(self.filled) else len(self.lines)

    def evidence(self, first: int, last: int, summary: str, relevance: float) -> Evidence:
        lines = self.lines[first - 1 : last]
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
    code = set(code_files(project))
    paths = (path for path in project.snapshot.files if path in code or _REQUIREMENTS.search(path))
    return {path: source for path in paths if (source := source_at(project, path))}


def source_at(project: Project, path: str) -> Source | None:
    """One file, unless it is ignored, too long or may hold a secret."""
    text = None
    # A partial clone lacks its large files. The others are evidence enough.
    with project.unrecorded(), suppress(MissingObjectError):
        if not (_SECRET_PATH.search(path) or project.is_ignored(path)):
            text = project.text(path)
    if not text or len(text) > MAX_FILE_LENGTH or _PRIVATE_KEY.search(text):
        return None
    lines = [line[:MAX_LINE_LENGTH] for line in text.removesuffix("\n").split("\n")]
    module = nest_statements(text if is_python(path) else "")
    for scope in [module, *module.walk()]:
        hidden = [*_overload_stubs(scope, lines), *(s for s in scope.body if s.kind == "docstring")]
        for statement in hidden:
            scope.body.remove(statement)
            for index in range(statement.first - 1, min(statement.last, len(lines))):
                lines[index] = ""
    return Source(path, role_of(project, path), lines, module)


def _overload_stubs(scope: Statement, lines: list[str]) -> list[Statement]:
    """Those that the scope has an implementation for."""
    functions = [statement for statement in scope.body if statement.kind == "def"]
    stubs = [each for each in functions if _is_overload(lines[each.first - 1 : each.last])]
    implemented = {each.name for each in functions if each not in stubs}
    return [stub for stub in stubs if stub.name in implemented]


def _is_overload(function: list[str]) -> bool:
    decorators = takewhile(lambda line: line.lstrip().startswith("@"), function)
    return any(map(_OVERLOAD.match, decorators))
