"""Recognises the sections and entries of the Google, NumPy, Sphinx, Epytext and Markdown styles.

The libraries for these styles give no positions, and guess one style for a whole docstring.
"""

import re
from collections.abc import Collection

from doccheck.documents.blocks import Block, SectionKind
from doccheck.patterns import regex
from doccheck.syntax.located import Located

_TITLES: dict[SectionKind, str] = {
    "parameters": "args|arguments|parameters|params|parameter|positional arguments"
    "|new parameters|additional parameters|required arguments|optional arguments",
    "keywords": "keyword args|keyword arguments|keyword parameters|other parameters|kwargs",
    "attributes": "attributes|attrs",
    "methods": "methods",
    "returns": "returns|return",
    "yields": "yields|yield",
    "raises": "raises|raise",
    "see also": "see also",
}
SECTIONS = {title: kind for kind, titles in _TITLES.items() for title in titles.split("|")}
_FIELDS: dict[str, SectionKind] = {
    **dict.fromkeys(("param", "parameter", "arg", "argument", "type"), "parameters"),
    **dict.fromkeys(("key", "keyword", "kwarg"), "keywords"),
    **dict.fromkeys(("ivar", "cvar"), "attributes"),
    **dict.fromkeys(("raises", "raise"), "raises"),
    **dict.fromkeys(("rtype", "returns", "return"), "returns"),
}

_NAME = r"(?:\\?\*){0,2}[^\W\d]\w*"
_NAMES = rf"{_NAME}(?:[ ]*,[ ]*{_NAME})*"
_BRACKETED = r"(?:[^()\n]|\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))*"
_NUMPY = regex(rf"(?P<names>{_NAMES})[ \t]*(?::(?!:|//)[ \t]*(?P<type>.*))?$", re.MULTILINE)
_GOOGLE = regex(
    rf"(?P<mark>`{{0,2}})(?P<names>{_NAMES})(?P=mark)[ ]*(?:\((?P<type>{_BRACKETED})\))?[ ]*:"
    r"(?=\s|$)"
)
_BULLET = regex(
    rf"[-*+][ ]+(?P<mark>\*\*`|\*\*|__|`{{1,2}}|)(?P<names>{_NAME})(?:`\*\*|:?(?P=mark))"
    rf"[ ]*(?:\((?P<type>{_BRACKETED})\))?[ ]*"
    r"(?:[:–—]|--?(?=\s)|(?<=:\*\*)|(?<=:\*\* )|(?<=\))\.(?=\s))"
)
_FIELD = regex(
    rf"(?::|@(?=(?:{'|'.join(_FIELDS)})(?: +[\w.*]+){{0,2}}:))(?P<field>\w+)"
    r"(?:[ ]+(?P<argument>[^:\n]*(?::\w+:`[^`\n]*`[^:\n]*)*))?:(?!`)"
)
_WORD = regex(r"\w+")
_NAME_AND_MORE = regex(rf"({_NAME}) +([\w.]++(?:(?:\[| ?\|).*)?)")
_TYPE_FIRST = regex(r"(?P<type>[\w.]+(?:\[.*\])?(?: (?:\||or) [\w.]+(?:\[.*\])?)*):(?=\s|$)")
_REFERENCE = regex(r"(?::[\w:]+:`~?\.?|`)?([^\W\d][\w.]*\w|\w)`?")
_REFERENCES = regex(
    rf"{_REFERENCE.pattern}(?:\s*,\s*{_REFERENCE.pattern})*,?(?=[ \t]*(?:$|:\s))", re.MULTILINE
)
_ASIDES = frozenset(
    (
        "note notes example examples default defaults warning see todo returns raises none "
        "options optional required deprecated nb tip hint important usage attention yields "
        "keywords"
    ).split()
)
"""Words that open a remark in a list of parameters, when they are capitalised."""
_POINTERS = ("eg", "ie", "cf", "see")


def numpy_entry(text: Located, section: SectionKind) -> Block | None:
    if section == "see also":
        return _references(text)
    if text.text.startswith(("- ", "* ")):
        return bulleted_entry(text, section)
    first, _, rest = text.text.partition("\n")
    match = _NUMPY.match(text.text)
    if section == "methods":
        match = re.match(rf"(?P<names>{_NAME})(?:\(.*\))?[ ]*$", text.text, re.MULTILINE)
    elif section in ("returns", "yields", "raises") and not (match and match["type"]):
        annotation = text.slice(0, len(first)).strip()
        return Block(
            "entry",
            text,
            section=section,
            annotation=annotation,
            description=text.slice(len(first)),
        )
    elif match and not match["type"] and not rest.strip():
        return None
    return _entry(text, section, match)


def google_entry(text: Located, section: SectionKind) -> Block | None:
    if section == "see also":
        return _references(text)
    if section in ("returns", "yields", "raises"):
        match = _TYPE_FIRST.match(text.text)
        return _entry(text, section, match) if match else None
    if text.text.startswith(("- ", "* ", "+ ")):
        return bulleted_entry(text, section)
    return _entry(text, section, _GOOGLE.match(text.text))


def bulleted_entry(text: Located, section: SectionKind) -> Block | None:
    if section not in ("parameters", "keywords", "attributes"):
        return None
    return _entry(text, section, _BULLET.match(text.text))


def is_field(line: str) -> bool:
    return line.startswith((":", "@")) and _FIELD.match(line) is not None


def sphinx_entry(text: Located, parameters: Collection[str] = ()) -> Block | None:
    """`parameters` are those of the docstring's function, if it belongs to one."""
    match = _FIELD.match(text.text)
    # One that lacks its colon runs on to the next, in the description.
    if not match or match["field"] not in _FIELDS or " - " in (match["argument"] or ""):
        return None
    rest = text.slice(match.end()).strip()
    block = Block("entry", text, section=_FIELDS[match["field"]], description=rest)
    argument = text.group(match, "argument").strip() if match["argument"] else None
    if match["field"] in ("type", "rtype"):
        block.annotation, block.description = rest, None
    if block.section == "raises":
        block.annotation = argument
    elif block.section != "returns":
        if argument and argument.text.endswith(", optional"):
            argument = argument.slice(0, len(argument.text) - len(", optional"))
        if argument and (swapped := _name_before_type(argument.text, parameters)):
            block.names = [argument.group(swapped, 1)]
            block.annotation = argument.group(swapped, 2)
            return block
        if argument and (named := _name_after_colon(argument.text, match, parameters)):
            block.names, block.annotation = [text.group(named)], argument
            block.description = text.slice(named.end()).strip()
            return block
        name = re.search(rf"(?<!\S){_NAME}(?:\\_)?$", argument.text) if argument else None
        if argument and not name:
            name = re.search(r"(?<!\S)\w+(?:-\w+)+$", argument.text)
            name = name if name and name[0].replace("-", "_") in parameters else None
        if not argument or not name or name[0] in ("or", "and", "of"):
            return None
        block.names = [argument.group(name)]
        if name.start() and not argument.text[: name.start()].rstrip().endswith(","):
            block.annotation = argument.slice(0, name.start()).strip()
    return block


def _name_before_type(argument: str, parameters: Collection[str]) -> re.Match[str] | None:
    """Sphinx wants `:param int size:`, but some projects write `:param size int:` throughout."""
    match = _NAME_AND_MORE.fullmatch(argument)
    if match is None or match[2].rpartition(" ")[2].lstrip("*\\") in parameters:
        return None
    is_typed = _is_builtin_type(match[2]) and not _is_builtin_type(match[1])
    return match if match[1] in parameters or is_typed else None


def _name_after_colon(
    argument: str, field: re.Match[str], parameters: Collection[str]
) -> re.Match[str] | None:
    """Others write `@param int:size`, with no space after the colon."""
    name = _WORD.match(field.string, field.end())
    if name is None or argument.rpartition(" ")[2] in parameters:
        return None
    return name if name[0] in parameters or _is_builtin_type(argument) else None


def _is_builtin_type(word: str) -> bool:
    return word in ("str", "int", "bool", "float", "bytes", "dict", "list", "tuple")


def _is_type_word(word: str) -> bool:
    return _is_builtin_type(word) or word in ("boolean", "integer", "string")


def _entry(text: Located, section: SectionKind, match: re.Match[str] | None) -> Block | None:
    if not match:
        return None
    groups = match.groupdict()
    block = Block("entry", text, section=section, description=text.slice(match.end()).strip())
    if groups.get("type"):
        block.annotation = text.group(match, "type").strip()
    if names := groups.get("names"):
        bare = names.lstrip("*")
        is_aside = bare[0].isupper() and len(bare) > 1 and bare.lower() in _ASIDES
        if is_aside or names.lower() in _POINTERS:
            return None
        listed = text.group(match, "names")
        found = re.finditer(_NAME, names.removesuffix(", optional"))
        block.names = [listed.group(name) for name in found]
        if len(block.names) == 2 and not block.annotation and _is_type_word(block.names[1].text):
            block.annotation = block.names.pop()
    return block


def _references(text: Located) -> Block | None:
    match = _REFERENCES.match(text.text)
    if not match:
        return None
    names = [text.group(name, 1) for name in _REFERENCE.finditer(text.text, 0, match.end())]
    return Block(
        "entry", text, section="see also", names=names, description=text.slice(match.end())
    )
