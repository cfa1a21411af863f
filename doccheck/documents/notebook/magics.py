"""Takes an IPython cell apart into plain Python, shell commands and text in other languages."""

import keyword
import re
from collections.abc import Iterator

from doccheck.documents.blocks import Block
from doccheck.patterns import regex
from doccheck.syntax.located import Located
from doccheck.syntax.python_lexer import lex

_CELL_MAGIC = regex(r"(?:[ \t]*+(?:#.*)?\n)*+[ \t]*(?P<line>%%(?P<name>\S+)(?P<words>.*))\n?")
_WRAPS_PYTHON = frozenset("time timeit capture prun debug python python3 pypy".split())
_SHELLS = frozenset("! sx system bash sh".split())

_STATEMENT = regex(
    r"[ \t]*+(?:[\w.,()\[\]* ]++=[ \t]*(?=[!%])|(?=[!%?,;/]))"
    r"(?P<magic>(?P<escape>!!?|%%?\w*|\?\??|[,;/])(?P<rest>(?:\\\n|.)*))"
)
_HELP = regex(r"[ \t]*+(?P<magic>(?P<rest>[\w.*]++)(?P<escape>\?\??))[ \t]*(?=\n|\Z)")
_AUTOMAGIC = regex(r"\s*+(?P<magic>(?P<escape>[a-z_]++)(?P<rest> ++(?P<next>\w++|[~/\"']).*))\s*")
_TIMERS = frozenset("time timeit prun".split())
_TIMER_OPTIONS = regex(r"(?:\s+(?:-[nrplsTDv] *\S+|--?[A-Za-z][\w-]*))*+\s*")
_PROGRAMS = frozenset("pip conda mamba micromamba uv cd mkdir".split())
"""The magics that run the command of their own name."""
_DOTTED = regex(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*")


def blocks_of(cell: Located) -> list[Block]:
    """The code of a cell, and then each shell command in it."""
    if magic := _CELL_MAGIC.match(cell.text):
        body = cell.slice(magic.end())
        if magic["name"] not in _WRAPS_PYTHON or body.text.lstrip().startswith("%%"):
            language = _language(magic["name"], magic["words"].split())
            return [Block("code", body, language=language, info=cell.group(magic, "line"))]
        cell = body
    python, commands, position = [], [], 0
    for magic in _magics(cell.text):
        python += [cell.slice(position, magic.start("magic")), _as_python(cell, magic)]
        position = magic.end("magic")
        if command := _as_command(cell, magic):
            commands.append(Block("code", command, language="sh"))
    code = Located.join([*python, cell.slice(position)])
    return [Block("code", code, language="python"), *commands]


def _language(magic: str, words: list[str]) -> str:
    operand = next((word for word in words if not word.startswith("-")), magic)
    if magic in ("writefile", "file"):
        return operand.strip("\"'").rpartition(".")[2].lower()
    name = operand if magic == "script" else magic
    return "sh" if name in _SHELLS else f"%%{name}"


def _magics(text: str) -> Iterator[re.Match[str]]:
    """The statements that are not Python. Inside brackets or a string, `%` and `!` are."""
    bare = _AUTOMAGIC.fullmatch(text)
    if bare and not any(map(_is_keyword, bare.group("escape", "next"))):
        yield bare
        return
    masked = lex(text).masked
    depth = position = 0
    is_continued = False
    for line in re.finditer(r".+", masked):
        if line.start() < position:
            continue
        if depth <= 0 and not is_continued:
            depth = 0
            if magic := _STATEMENT.match(text, line.start()) or _HELP.match(text, line.start()):
                position = magic.end()
                yield magic
                continue
        depth += sum(map(line[0].count, "([{")) - sum(map(line[0].count, ")]}"))
        is_continued = line[0].endswith("\\")


def _is_keyword(word: str) -> bool:
    return keyword.iskeyword(word) or keyword.issoftkeyword(word)


def _as_python(cell: Located, magic: re.Match[str]) -> Located:
    """What a magic times or asks about, or else a name that stands for nothing known."""
    rest = cell.group(magic, "rest")
    if magic["escape"].lstrip("%") in _TIMERS and (options := _TIMER_OPTIONS.match(rest.text)):
        if options.end() < len(rest.text) and not rest.text.startswith("?"):
            return rest.slice(options.end())
    elif "?" in magic["escape"] and _DOTTED.fullmatch(rest.text.strip()):
        return rest.strip()
    return Located("_", cell.offset(magic.start("magic")))


def _as_command(cell: Located, magic: re.Match[str]) -> Located | None:
    name = magic["escape"].lstrip("%")
    if name in ("!", "!!", "sx", "system"):
        return cell.group(magic, "rest").strip()
    return cell.group(magic, "magic").strip("%") if name in _PROGRAMS else None
