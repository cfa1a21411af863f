"""A dotted path in a string that leads to nothing in the project."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python import modules, resolving
from doccheck.index.python.references import Reference
from doccheck.index.python.values import Missing, ModuleValue
from doccheck.index.words import files_with_class, users_of
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.models import Claim, Evidence, Lookup, Reason
from doccheck.patterns import regex
from doccheck.rules.python.dotted_names import DottedNameExists
from doccheck.rules.query import FOREIGN, as_inference, has_history, unknown
from doccheck.rules.rule import Example, Rule

_NAME = r"[A-Za-z_]\w*"
_PATH = rf"(?P<path>[a-z_]\w*(?:\.{_NAME})+(?::{_NAME})?|[a-z_]\w*:{_NAME})"
_QUOTED = regex(rf"""(["']){_PATH}\1""")
_IN_PROSE = regex(rf"""`(["']){_PATH}\1`""")
_VALUE = regex(rf"""(?m)(?:["']|[:=-] +){_PATH}(?=["']| *$)(?!["'] *[:=])""")
_IN_OUTPUT = regex(
    r"(?m)(?:<|^[ \t]*(?=\S+(?:Error|Exception|Warning): ))"
    r"(?P<path>[a-z_]\w*+(?:\.[a-z_]\w*+)*+\.[A-Z]\w*+)(?= object at |: )"
)
"""The class of an object that a session shows, or of an exception."""
_DATA_LANGUAGES = frozenset({"toml", "yaml", "yml", "json", "ini", "cfg"})
_DOMAINS = ("com", "net", "org")
_CLASS_NAME = regex(r"_?[A-Z]\w*[a-z]\w*")


def find(document: Document) -> Iterator[Claim]:
    python = {block for page in pages(document) for block in page.snippets}
    # A line or two of settings seldom say what language they are in.
    code = (block for block in document.blocks if block.kind == "code")
    examples = [(block, _QUOTED) for block in code if block in python or not block.language]
    samples = [(block, _VALUE) for block in document.blocks if block.language in _DATA_LANGUAGES]
    inline = [(block, _IN_PROSE) for block in document.blocks if block.codes]
    sessions = [(block, _IN_OUTPUT) for block in document.blocks if ">>> " in block.text.text]
    for block, pattern in (*examples, *samples, *inline, *sessions):
        for match in pattern.finditer(block.text.text):
            where = block.text.group(match, "path")
            root, *names = where.text.replace(":", ".").split(".")
            # Two plain words are a file, a host, a key or a logger more often than not.
            is_path = len(names) > 1 or _CLASS_NAME.fullmatch(names[0])
            if names[-1] in _DOMAINS:
                continue
            # A doctest's own class has the documented module for its home.
            is_own = block.docstring and block in python and f"class {names[-1]}" in block.text.text
            before = block.text.text[max(0, match.start("path") - 10) : match.start("path")]
            if is_path and not is_own and not before[:-1].endswith("ogger("):
                query = PathResolves(
                    path=document.path,
                    start=Reference("import", root),
                    names=tuple(names),
                    written=where.text,
                    is_output=pattern is _IN_OUTPUT or before.endswith("<class '"),
                )
                excuses = excuses_at(document, block, where)
                yield document.claim(RULE.id, where, block, query, excuses=excuses)


class PathResolves(DottedNameExists):
    is_output: bool = False

    def look_up(self, project: Project) -> Evidence:
        if not isinstance(modules.top_module(project, self.start.root, self.path), ModuleValue):
            return FOREIGN
        dotted = self.written.replace(":", ".")
        outcome = resolving.resolve_dotted(project, dotted, self.path)
        is_import_path = ":" in self.written or _CLASS_NAME.fullmatch(self.names[-1])
        if isinstance(outcome, Missing) and not is_import_path and outcome.name != self.names[-1]:
            return unknown("it may be a host, a key or a logger", Reason.MAY_BE_FOREIGN)
        evidence = DottedNameExists.look_up(self.model_copy(update={"written": dotted}), project)
        if ":" in self.written:
            evidence = evidence.model_copy(update={"replacement": None})
        # XML and linked data write a term of the project's namespace as `shop:Card`.
        is_term = self.written == f"{self.start.root}:{self.names[0]}" and not has_history(evidence)
        if is_term and evidence.status is Lookup.ABSENT and _is_word(project, self.names[0]):
            return unknown("it may be a name in a namespace of XML", Reason.MAY_BE_FOREIGN)
        return as_inference(evidence, self.is_output)


def _is_word(project: Project, name: str) -> bool:
    return bool(users_of(project, name)) and not files_with_class(project, name)


RULE = Rule(
    id="unknown-import-path",
    summary="A string in an example gives a dotted path that the project doesn't have.",
    explanation="""
        Settings often name a class or a function by its path, as `"shop.pay.Card"` or
        `shop.app:main`. Such strings in Python examples, inline code and blocks without a
        language, and values in TOML, YAML, JSON and INI samples, must resolve if they start with
        one of the project's packages.

        A missing class is an error, and a missing name in lower case a warning. A path that ends
        in lower case may be a logger, a key or a host, so all but its last name must resolve. The
        class of an object or an exception in a session's output gives a warning. XML writes its
        terms as `package:Class` too, so that is undecided if the code has the word and defines no
        such class.
    """,
    example=Example(
        files={"shop/__init__.py": "", "shop/pay.py": "class Card: ..."},
        wrong="""
            ```python
            PAYMENTS = ["shop.pay.Cheque"]
            ```
        """,
        right="""
            ```python
            PAYMENTS = ["shop.pay.Card"]
            ```
        """,
    ),
    find=find,
)
