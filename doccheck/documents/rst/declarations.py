"""Reads the directives that describe a name: Python objects, options, variables and settings."""

import re
from collections.abc import Iterator

from doccheck.documents.blocks import Block
from doccheck.documents.markup import Code, CrossReference, ReferenceUse
from doccheck.documents.sphinx_directives import Directive
from doccheck.documents.sphinx_roles import DOTTED
from doccheck.patterns import regex
from doccheck.syntax.located import Located

MODULE_DIRECTIVES = frozenset({"module", "currentmodule", "automodule"})
CLASS_DIRECTIVES = frozenset("class exception autoclass autoexception autoenum".split())
_MEMBER = regex(r"(?:auto)?(?:\w*method|attribute|property)")
_DECLARED = regex(
    r"class|exception|(?:co|coroutine)?function|decorator|data|type|\w*method|attribute|property"
)
_SIGNATURE = regex(
    rf"(?:async )?~?(?P<name>{DOTTED})(?:\[[^()]*\])?\s*(?:\((?P<arguments>.*?)\)\s*(?:->.*|:)?)?$",
    re.DOTALL,
)
_BASES = regex(r"(?:(?:\w+\.)*(?:[A-Z][a-z]\w*|object|dict|list|str|int)(?:, *|$))+")
_SUMMARY_ENTRY = regex(rf"^ *~?({DOTTED})(?=\s|\(|$)", re.MULTILINE)
_OPTION_SPELLING = regex(r"(?:^|(?<=, ))-(?:(?!, -).)+")


def python_use(name: str) -> ReferenceUse | None:
    """How a directive uses the Python name that it is given, if it is given one."""
    if name.startswith("auto") and (
        _DECLARED.fullmatch(name[4:]) or name in ("automodule", "autoenum")
    ):
        return "import"
    return "declaration" if _DECLARED.fullmatch(name) or name in MODULE_DIRECTIVES else None


def signatures(argument: Located) -> Iterator[Located]:
    """One to a line. A backslash continues a line, and authors let an open bracket do so too."""
    lines: list[Located] = []
    depth = 0
    for line in argument.lines():
        depth += line.text.count("(") - line.text.count(")")
        lines.append(line.with_text(line.text.replace("\\\n", " \n")))
        if depth <= 0 and not line.text.endswith("\\\n"):
            yield Located.join(lines).strip()
            lines, depth = [], 0


def python_term(directive: str, signature: Located, scope: tuple[str, ...]) -> Block:
    block = Block("term", signature, directive=directive, scope=scope)
    match, use = _SIGNATURE.match(signature.text), python_use(directive)
    if not match or not use or match["name"] == "None":
        return block
    if directive in MODULE_DIRECTIVES:
        block.scope = ()
    elif _MEMBER.fullmatch(directive) and len(scope) < 2 and "." not in match["name"]:
        return block  # Nothing says which class it is of.
    code = Code(signature, 0, len(signature.text), role="obj")
    arguments = None if match["arguments"] is None else signature.group(match, "arguments")
    if arguments and directive in CLASS_DIRECTIVES and _BASES.fullmatch(arguments.text):
        arguments = None
    block.codes = [code]
    block.references = [
        CrossReference(signature.group(match, "name"), code, use=use, arguments=arguments)
    ]
    return block


def listed_names(directive: Directive, scope: tuple[str, ...]) -> Iterator[Block]:
    """The entries of `autosummary`, or the `:members:` of another `auto` directive."""
    if directive.name == "autosummary":
        source = directive.content
        names = [source.group(match, 1) for match in _SUMMARY_ENTRY.finditer(source.text)]
    else:
        source = directive.options.get("members", Located(""))
        names = [source.group(match) for match in re.finditer(DOTTED, source.text)]
    for name in names:
        code = Code(name, 0, len(name.text), role="obj")
        reference = CrossReference(name, code, use="import")
        yield Block(
            "item",
            name,
            codes=[code],
            references=[reference],
            directive=directive.name,
            scope=scope,
        )


def option_term(spellings: Located) -> Block:
    """Of `-a, --all=WHAT`."""
    found = _OPTION_SPELLING.finditer(spellings.text)
    codes = [Code(spellings.group(match), *match.span(), role="option") for match in found]
    return Block("term", spellings, codes=codes, directive="option")


def named_term(directive: str, name: Located) -> Block:
    """An environment variable, a setting or the like. Its role has the directive's name."""
    code = Code(name, 0, len(name.text), role=directive)
    return Block("term", name, codes=[code], directive=directive)


def type_references(annotation: Located) -> list[CrossReference]:
    """Sphinx resolves the names in a field's type."""
    if "`" in annotation.text:
        return []
    names = (annotation.group(match) for match in re.finditer(DOTTED, annotation.text))
    return [CrossReference(name) for name in names if not name.text.islower()]
