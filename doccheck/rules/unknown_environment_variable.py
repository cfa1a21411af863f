"""An environment variable that nothing in the repository reads."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.documents.located import Located
from doccheck.evidence.variables import Variable
from doccheck.models import Claim
from doccheck.patterns import regex
from doccheck.rules.reading.invocations import current_commands, is_asserted
from doccheck.rules.reading.plans import is_draft
from doccheck.rules.reading.wording import is_counterexample
from doccheck.rules.rule import Example, Rule

_NAME = r"[A-Z][A-Z0-9]*(?:_+[A-Z0-9]+)+"
_VARIABLE = regex(_NAME)
_INLINE = regex(rf"(\$\{{?|%)?({_NAME})[}}%]?")
_IN_ENV_FILE = regex(rf"^[ \t]*(?:export +)?({_NAME})=", re.MULTILINE)
_STAND_IN = regex(r"(?:^|_)(?:MY|YOUR|SOME|FOO|BAR|XXX+|EXAMPLE|OPTION_NAME|SETTING_NAME)(?:_|$)")
_ENVIRONMENT = regex(
    r"\benv(?:iron(?:ment(?:al)?)?)?\b|\benv[-_]?vars?\b|\bvariables?\b", re.IGNORECASE
)
_SYSTEM = regex(r"XDG_|LC_|LD_|DYLD_|GITHUB_|AWS_|CUDA_|(?:HTTPS?|ALL|NO)_PROXY$")


def find(document: Document) -> Iterator[Claim]:
    mentions = [mention for mention in _mentions(document) if not _is_no_claim(mention[0].text)]
    if not mentions or is_draft(document):
        return
    code = "\n".join(block.text.text for block in document.blocks if block.kind == "code")
    names = {name.text for name, _, _ in mentions}
    readers = {name for name in names if _is_readers(name, code)}
    for name, block, is_certain in mentions:
        if name.text not in readers:
            query = Variable(page=document.path, name=name.text, is_certain=is_certain)
            yield document.claim(RULE.id, name, block, query)


def _is_readers(name: str, code: str) -> bool:
    """Whether a page's own examples read a variable, or define the name in Python."""
    uses = rf"""(?:\$\{{?|env\.){name}\b|[(\[=] ?["']{name}["'](?!\] *=)|^{name} = """
    return name in code and re.search(uses, code, re.MULTILINE) is not None


def _is_no_claim(name: str) -> bool:
    return bool(_STAND_IN.search(name) or _SYSTEM.match(name))


def _mentions(document: Document) -> Iterator[tuple[Located, Block, bool]]:
    for command in current_commands(document):
        for name in command.variables:
            if _VARIABLE.fullmatch(name.text):
                yield (
                    name,
                    command.block,
                    command.code is None or _speaks_of_environment(command.block),
                )
    for block in document.blocks:
        if block.language in ("env", "dotenv") and not is_counterexample(block):
            for match in _IN_ENV_FILE.finditer(block.text.text):
                yield block.text.group(match, 1), block, True
        for code in block.codes:
            written = _INLINE.fullmatch(code.text.text)
            if not written or code.role not in ("", "envvar"):
                continue
            is_certain = bool(code.role or _speaks_of_environment(block))
            if (is_certain or not block.docstring) and is_asserted(block, code):
                yield code.text.group(written, 2), block, is_certain


def _speaks_of_environment(block: Block) -> bool:
    around = (block, block.lead, block.header, *block.headings)
    return any(each and _ENVIRONMENT.search(each.text.text) for each in around)


RULE = Rule(
    id="unknown-environment-variable",
    summary="The docs name an environment variable that nothing in the repository reads.",
    explanation="""
        Upper-case names in inline code, and those that shell and dotenv blocks set, are looked for
        in all tracked code, in any language. Names that pydantic's settings classes or click's
        `auto_envvar_prefix` derive are worked out.

        A variable that nothing reads is a warning if it begins with the project's name or a
        settings class's prefix, or if history shows that the project once read it. It is an error
        in the change that removes it.

        Other programs' variables, names that the code may put together, and variables that the
        page's own examples read are left alone.
    """,
    example=Example(
        files={
            "pyproject.toml": """
                [project]
                name = "shop"
            """,
            "shop/__init__.py": """
                import os

                currency = os.environ.get("SHOP_CURRENCY")
            """,
        },
        wrong="Set the environment variable `SHOP_MONEY`.",
        right="Set the environment variable `SHOP_CURRENCY`.",
    ),
    find=find,
)
