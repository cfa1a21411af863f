"""Takes the Python out of a code block: without prompts and output, with gaps filled in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from doccheck.documents import Block, Located
from doccheck.errors import UnreadableFileError
from doccheck.mentions.repairs import Flaw, repaired
from doccheck.patterns import regex
from doccheck.syntax.brackets import Brackets
from doccheck.syntax.located import dedent, indent_of
from doccheck.syntax.python_lexer import lex
from doccheck.syntax.python_source import PythonSource, parse

PYTHON_LANGUAGES = frozenset(
    "python py python3 py3 pycon ipython ipython3 pyrepl python-repl doctest".split()
)
_MAY_HOLD_A_SESSION = frozenset({"", "text", "console", "shell", "sh", "bash", "none"})
_MAY_HOLD_CODE = frozenset({"", "code", "code-block", "sourcecode"})
_PROMPT = regex(r"[ \t]*(?:>>>|In \[\d+\]:(?: +(?= \S))?)(?: |$|(?=[)\]}]))")
_PYTHON_COMMAND = regex(r"""\s*python[\d.]* -c ["']""")
_CONTINUATION = regex(r"[ \t]*\.\.\.:?(?: |$)")
_MAGIC = regex(r"^[ \t]*(?:%%?[a-z]+ ?|[!$] ?[a-z].*)", re.MULTILINE)
_ELIDED_ARGUMENTS = regex(r"(?<=,)(\s*)\.\.\.(?=,?\s*[)}])|(?<=\{)(\s*)\.\.\.(?=,?\s*\})")
_PLACEHOLDER = regex(r"<[A-Za-z][\w -]*\w>")
_ABRIDGED = regex(r"\.\.\.?\s|\.\.\.|…|<[\w -]+>|\{[{%!*]|--8<--|\$\{|\betc\b")
_QUOTED_BLANK = regex(r"""(["'])<[\w -]+>\1""")
_STATEMENT = regex(
    r"[\w\])]\(|^ *[\w.]+ =[= ]+(?:\w+\.\w|[\[{(])|^ *(?:@\w|class \w)", re.MULTILINE
)
_KEY = regex(r'[{,]\s*+"("+)" *:')
_IMPORT = regex(r"^[ \t]*(?:import [\w.]+(?: as \w+)?$|from [\w.]+ import )", re.MULTILINE)
_ONLY_PYTHON = regex(
    r'\A(?:#.*\n\s*|""".*"""\s*)*+'
    r"(?:>>> |@\w|(?:async )?(?:def|with) |class |from [\w.]+ import |import "
    r"|[\w.]+ = (?:await )?[\w.]+\(|[A-Z][a-z]\w+\(\w+=|\w+ [= ]+[\[{(][\n'\"])"
)
_OPENS_AS_PYTHON = regex(
    r"(?:\s*#.*\n)*+\s*(?:@[\w.]+(?:\(|$)|(?:async )?(?:def \w+\(|with .*:$)|class \w+(?:\(.*\))?:"
    r"|[\w.]+ = (?:await )?[\w.]+\(|(?:await )?\w+\.[\w.]+\()",
    re.MULTILINE,
)
"""A bare call is left out, as it may be an object's `repr` in some output."""
MAX_SNIPPET_LENGTH = 50_000


@dataclass
class Piece:
    """Code that parsed."""

    text: Located
    source: PythonSource


@dataclass
class Snippet:
    pieces: list[Piece | Located] = field(default_factory=list)
    """In order. What is only `Located` didn't parse."""
    flaws: list[Flaw] = field(default_factory=list)

    def dict_keys(self) -> Iterator[list[Located]]:
        """The keys of each dict that has several."""
        for piece in (each for each in self.pieces if isinstance(each, Piece)):
            masked = piece.source.lexed.masked
            if len(keys := list(_KEY.finditer(masked))) > 1:
                brackets, groups = Brackets(masked), defaultdict(list)
                for key in keys:
                    groups[brackets.around(key.end())].append(piece.text.group(key, 1))
                yield from groups.values()


def read_snippet(block: Block) -> Snippet | None:
    """`None` unless the block is Python."""
    if block.kind != "code" or len(block.text.text) > MAX_SNIPPET_LENGTH:
        return None
    is_declared = block.language in PYTHON_LANGUAGES
    if not is_declared and (
        block.language not in _MAY_HOLD_A_SESSION or block.directive not in _MAY_HOLD_CODE
    ):
        return None
    if _PYTHON_COMMAND.match(block.text.text):
        return None
    lines = block.text.lines()
    prompt = _first_prompt(block, is_declared)
    snippet = Snippet()
    if prompt is not None:
        # Some authors show a program, and mark its output with prompts.
        program = lines[:prompt] if _imports("".join(each.text for each in lines[:prompt])) else []
        code = dedent(program if program and is_declared else list(_session(lines)))
    elif is_declared or (not block.language and _looks_like_python(block)):
        code = dedent(lines)
    else:
        return None
    try:
        _parse_into(snippet, code, may_complain=is_declared or _is_surely_python(block))
    except UnreadableFileError:
        return None
    return snippet


def _imports(code: str) -> bool:
    return _IMPORT.search(code) is not None


def _looks_like_python(block: Block) -> bool:
    text = block.text.text
    if _imports(text):
        return True
    if block.may_be_python:
        return _STATEMENT.search(text) is not None and not text.startswith("$")
    if block.docstring:
        return re.search(r"\w\(", text) is not None
    return _OPENS_AS_PYTHON.match(text) is not None


def _is_surely_python(block: Block) -> bool:
    is_doctest = not block.language and block.text.text.lstrip().startswith(">>> ")
    is_literal = block.may_be_python or (block.docstring is not None and not block.language)
    return is_doctest or (is_literal and _ONLY_PYTHON.search(block.text.text) is not None)


def _first_prompt(block: Block, is_declared: bool) -> int | None:
    """The number of its line. Those of a doctest in a program's docstring don't count."""
    lines = block.text.text.split("\n")
    first = next((number for number, line in enumerate(lines) if _PROMPT.match(line)), None)
    above = "".join(lines[:first])
    is_in_string = is_declared and any(above.count(quote * 3) % 2 for quote in "\"'")
    return None if is_in_string else first


def _session(lines: list[Located]) -> Iterator[Located]:
    statement: list[Located] = []
    in_output, is_prompted = True, False
    for line in lines:
        if prompt := _PROMPT.match(line.text):
            statement, in_output, is_prompted = [line.slice(prompt.end())], False, False
        elif not in_output and (prompt := _CONTINUATION.match(line.text)):
            statement.append(line.slice(prompt.end()))
            is_prompted = True
        elif not in_output and _is_unfinished(statement, line, is_prompted):
            statement.append(line)
        else:
            in_output = True
            continue
        yield statement[-1]


def _is_unfinished(statement: list[Located], following: Located, is_prompted: bool) -> bool:
    """Whether a line without a prompt goes on with the statement, as Markdown often has it.

    After a body that `is_prompted` with dots, an indented line is output.
    """
    text = "".join(line.text for line in statement)
    code = lex(text).masked.rstrip()
    if text.count('"""') % 2 or code.endswith("\\"):
        return True
    is_indented = indent_of(following.text) > 0
    if sum(map(code.count, "([{")) > sum(map(code.count, ")]}")):
        return is_indented or following.text[0] in ")]}" or code[-1] in ",([{"
    return is_indented and (code.endswith(":") or (":\n" in code and not is_prompted))


def _parse_into(snippet: Snippet, code: Located, may_complain: bool) -> None:
    if piece := _parsed(code) or _parsed(filled := _with_gaps_filled(code)):
        snippet.pieces.append(piece)
        return
    flaws, mended = repaired(filled) or ([], filled)
    if flaws and (piece := _parsed(_with_body(mended))):
        # In a docstring, a backslash may have been meant for the reader rather than for Python.
        lines = "\n".join(flaw.line.text for flaw in flaws)
        is_doubtful = (
            _ABRIDGED.search(_QUOTED_BLANK.sub("", lines)) or "\\" in lines or _ends_abridged(code)
        )
        snippet.flaws = flaws if may_complain and not is_doubtful else []
        snippet.pieces.append(piece)
        return
    snippet.pieces += [_parsed(chunk) or chunk for chunk in _chunks(filled)]


def _with_body(code: Located) -> Located:
    """An example may end with a header, whose body it leaves to the reader."""
    header = code.slice(0, len(code.text.rstrip()))
    return Located.join([header, Located("_", header.end)]) if header.text.endswith(":") else code


def _ends_abridged(code: Located) -> bool:
    last = code.text.rstrip().rpartition("\n")[2].strip()
    return last.lstrip("# ").startswith(("...", "…"))


def _parsed(code: Located) -> Piece | None:
    try:
        return Piece(code, parse(code.text))
    except UnreadableFileError:
        return None


def _with_gaps_filled(code: Located) -> Located:
    """Turns what authors leave out into Python of the same length."""
    text = _MAGIC.sub(_without_magic, code.text)
    masked = lex(text).masked
    edits = [(match.end() - 3, "**_") for match in _ELIDED_ARGUMENTS.finditer(masked)]
    edits += [
        (match.start(), "...".ljust(len(match[0]))) for match in _PLACEHOLDER.finditer(masked)
    ]
    for header in re.finditer(
        r"^([ \t]*)\S.*:[ \t]*\n(?=((?:[ \t]*\n)*)([ \t]*)(\S|\Z))", masked, re.MULTILINE
    ):
        comment = text.find("#", header.end(), header.end(2))
        if comment >= 0 and (not header[4] or len(header[3]) <= len(header[1])):
            edits.append((comment, "_#"))
    for start, new in edits:
        text = text[:start] + new + text[start + len(new) :]
    return code.with_text(text)


def _without_magic(match: re.Match[str]) -> str:
    margin = indent_of(match[0])
    # What follows `%time` is Python, and what follows any other magic is not.
    filler = "_;" if match[0].strip() in ("%time", "%timeit") else "#"
    return match[0][:margin] + filler.ljust(len(match[0]) - margin)


def _chunks(code: Located) -> Iterator[Located]:
    """Top-level statements, told by their indentation alone."""
    masked = lex(code.text).masked
    starts = [
        m.start()
        for m in re.finditer(r"^(?!(?:else|elif|except|finally)\b)[\w@]", masked, re.MULTILINE)
    ]
    for start, end in zip([0, *starts], [*starts, len(masked)], strict=True):
        if masked[start:end].strip():
            yield code.slice(start, end)
