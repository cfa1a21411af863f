"""Splits a directive into its parts, and knows which directives hold code, prose or neither."""

import re

from doccheck.documents.blocks import Block
from doccheck.documents.sphinx_directives import CODE_DIRECTIVES, Directive
from doccheck.patterns import regex
from doccheck.syntax.located import Located, dedent

_HEAD = regex(r"(?:\|[^|\n]+\|\s+)?([^\W_]+(?:[-._+:][^\W_]+){0,5}) ?::(?: +|(?=\n)|\Z)")
_OPTION = regex(r"^( *):([\w-]+):(?: +|$)(.*(?:\n\1 +\S.*)*)\n?", re.MULTILINE)
_TARGET = regex(r"_(?:`[^`]+`|(?:\\.|[^:\\]|::|:(?=\S))++):(?:\s+|\Z)")
_WITHOUT_ARGUMENT = frozenset(
    "attention autosummary caution danger epigraph error glossary highlights hint hlist important"
    " note replace seealso tabs tip toctree todo warning parsed-literal".split()
)
_TAKES_LANGUAGE = frozenset("code code-block sourcecode code-cell code-tab prompt".split())
_EXAMPLES = CODE_DIRECTIVES | {
    "code-tab": "",
    "prompt": "bash",
    "console": "console",
    "parsed-literal": "text",
    **dict.fromkeys(
        ("plot", "jupyter-execute", "bokeh-plot", "altair-plot", "exec_code"), "python"
    ),
}
_OPAQUE = regex(
    r"math|raw|toctree|image|index|meta|contents|unicode|productionlist|testoutput|(?:literal)?include"
    r"|graphviz|(?:di)?graph|mermaid|(?:plant)?uml|tikz|\w*diag|aafig|jinja|.*gallery|.*-output"
    r"|comment"
)
_IPYTHON_DECORATOR = regex(r"^ *@(?:suppress|doctest|savefig|verbatim|ok\w+)\b.*", re.MULTILINE)


def parse_directive(text: Located) -> Directive | None:
    """`text` is what follows `.. `. A substitution's definition is read as its directive."""
    head = _HEAD.match(text.text)
    if head is None:
        return None
    name, rest = head[1].lower(), text.slice(head.end())
    gap = f"{rest.text}\n\n".index("\n\n")
    opening, content = rest.slice(0, gap), rest.slice(min(gap + 1, len(rest.text)))
    found = list(_OPTION.finditer(opening.text))
    options = {option[2].lower(): opening.group(option, 3).strip() for option in found}
    argument = opening.slice(0, found[0].start() if found else None)
    if name in _WITHOUT_ARGUMENT:
        first, *others = argument.lines() or [argument]
        content = Located.join([first, *others, Located("\n", argument.end), content])
        argument = argument.slice(0, 0)
    return Directive(name, argument.strip(), options, dedent(content.strip("\n").lines()))


def split_target(text: Located) -> Located | None:
    """Where a hyperlink target leads, which is empty for a label."""
    target = _TARGET.match(text.text)
    return text.slice(target.end()).strip() if target else None


def example_in(directive: Directive) -> Block | None:
    name, code = directive.name, directive.content
    if name not in _EXAMPLES:
        return None
    named = directive.argument.text.split()[:1] if name in _TAKES_LANGUAGE else []
    is_failing = "okexcept" in directive.options or "@okexcept" in code.text
    if name == "ipython":
        code = code.with_text(_IPYTHON_DECORATOR.sub(lambda line: " " * len(line[0]), code.text))
    return Block(
        "code",
        Located.join([code, Located("\n", code.end)]) if code.text else code,
        language=named[0].lower() if named else _EXAMPLES[name],
        info=directive.argument,
        directive=name,
        options=dict(directive.options),
        expected_error="okexcept" if is_failing else "",
    )


def is_opaque(name: str) -> bool:
    """Whether a directive's content is in some language of its own."""
    return _OPAQUE.fullmatch(name) is not None
