"""Finds the slips that keep a TOML, JSON or YAML sample from parsing.

As with Python, a sample is called wrong only if small repairs make all of it parse. A template or
a sample in another language stays broken, and is left alone.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from doccheck.patterns import regex

MAX_SLIPS = 5
MAX_LENGTH = 10_000
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_GAP = regex(
    rf"({_STRING})|(?P<word><[\w .|-]+>)|(?:\.\.\.+|…)[ \t]*,?|(?<!\S)(?://|#).*|/\*(?s:.*?)\*/"
)
_TEMPLATE = regex(r"\{[{%!*]|--8<--|\betc\b")
_JSON_KEY = regex(r'\s*"[^"\n]*"\s*:')
_JSON_SEPARATOR = regex(r"[\s,]*")
_TRAILING_COMMA = regex(r",\s*(?=[\]}])")
_NO_COLON = "a colon is missing"
_CLOSERS = {"[": "]", "{": "}"}

Lines = list[str]


class Slip(NamedTuple):
    line: int
    """Counted from 0."""
    description: str
    is_tolerated: bool = False
    """Whether many programs that read the format accept it."""


class _Repair(NamedTuple):
    slip: Slip
    text: str
    """The line as it should be."""


class _Format(NamedTuple):
    first_error: Callable[[Lines], int | None]
    repairs: Callable[[Lines, int], Iterator[_Repair]]
    """Those worth trying for an error on a line."""


def slips_in(text: str, language: str) -> list[Slip]:
    """Nothing if the sample parses, or if it is further from parsing than a few slips."""
    form = PARSED_FORMATS[language]
    if len(text) > MAX_LENGTH or form.first_error(text.split("\n")) is None:
        return []
    filled = _GAP.sub(_filled, text)
    lines, slips = filled.split("\n"), list[Slip]()
    while (error := form.first_error(lines)) is not None:
        repair = next(
            (r for r in form.repairs(lines, error) if _helps(form, lines, r, error)), None
        )
        if repair is None or len(slips) == MAX_SLIPS or _TEMPLATE.search(lines[repair.slip.line]):
            return []
        lines[repair.slip.line] = repair.text
        slips.append(repair.slip)
    # An outline or a program's output, given as YAML for the sake of its colours.
    if sum(slip.description == _NO_COLON for slip in slips) > 1:
        return []
    written = text.split("\n")
    # What was left out or remarked on may have taken the punctuation beside it along.
    return [
        slip
        for slip in slips
        if not (slip.is_tolerated and filled != text)
        and not re.search(r"\.\.\.|…", "".join(written[slip.line : slip.line + 3]))
    ]


def _filled(gap: re.Match[str]) -> str:
    """A string stays, a placeholder becomes one, and comments and ellipses go."""
    if gap["word"]:
        return '"_"'
    return gap[1] or "\n" * gap[0].count("\n")


def _helps(form: _Format, lines: Lines, repair: _Repair, error: int) -> bool:
    line = repair.slip.line
    if repair.text == lines[line]:
        return False
    after = form.first_error([*lines[:line], repair.text, *lines[line + 1 :]])
    return after is None or after > error


def _toml_error(lines: Lines) -> int | None:
    """Samples show alternatives for one key, so whatever parses is set aside before going on."""
    start = 0
    while (error := _strict_toml_error(lines[start:])) is not None:
        sizes = range(error, 0, -1)
        size = next((n for n in sizes if _strict_toml_error(lines[start : start + n]) is None), 0)
        if not size:
            return start + error
        start += size
    return None


def _strict_toml_error(lines: Lines) -> int | None:
    import tomllib

    try:
        tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        # Before Python 3.14, the line is only in the message.
        place = re.search(r"(\d+), \w+ \d+\)$", str(error))
        return int(place[1]) - 1 if place else len(lines) - 1
    return None


def _json_error(lines: Lines) -> int | None:
    """A sample may hold several values, or an object's members without its braces."""
    text = "\n".join(lines)
    text = f"{{{text.rstrip().removesuffix(',')}}}" if _JSON_KEY.match(text) else text
    decoder, position = json.JSONDecoder(strict=False), 0
    try:
        while (gap := _JSON_SEPARATOR.match(text, position)) and gap.end() < len(text):
            position = decoder.raw_decode(text, gap.end())[1]
    except json.JSONDecodeError as error:
        # Python 3.13 blames a trailing comma, and older versions the bracket after it.
        trailing = _TRAILING_COMMA.match(text, error.pos)
        return text.count("\n", 0, trailing.end() if trailing else error.pos)
    except (ValueError, RecursionError):
        return 0
    return None


def _yaml_error(lines: Lines) -> int | None:
    """Only the syntax counts: a sample may have any tag, and an alias of an anchor not shown."""
    import yaml

    try:
        for _ in yaml.parse("\n".join(lines), yaml.SafeLoader):
            pass
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        return min(int(mark.line), len(lines) - 1) if mark else 0
    return None


def _near(lines: Lines, error: int) -> list[int]:
    """The line of an error, and the last one above it that has any text."""
    above = [number for number in range(error) if lines[number].strip()]
    return [error, *above[-1:]]


def _unclosed(lines: Lines, error: int) -> Iterator[_Repair]:
    bare = re.sub(_STRING, "", "\n".join(lines))
    # A string runs on over the lines below it, so the error may be found much later.
    for number, line in enumerate(map(str.rstrip, lines[: error + 1])):
        if re.sub(_STRING, "", line).count('"') == 1:
            for end in range(len(line.rstrip(",]} ")), len(line) + 1):
                closed = f'{line[:end]}"{line[end:]}'
                yield _Repair(Slip(number, "a string is never closed"), closed)
    for number in _near(lines, error):
        line = lines[number].rstrip()
        rest = re.sub(_STRING, "", line)
        for opener, closer in _CLOSERS.items():
            is_open = all(text.count(opener) > text.count(closer) for text in (rest, bare))
            if is_open and not line.endswith((opener, ",")):
                yield _Repair(Slip(number, f"a closing `{closer}` is missing"), line + closer)


def _missing_comma(lines: Lines, error: int) -> Iterator[_Repair]:
    for above in _near(lines, error)[1:]:
        yield _Repair(Slip(above, "a comma is missing"), f"{lines[above].rstrip()},")


def _toml_repairs(lines: Lines, error: int) -> Iterator[_Repair]:
    line, text = lines[error], "\n".join(lines)
    # Otherwise it may be YAML or INI, given as TOML for the sake of its colours.
    if re.search(r"""(?m)=\s*["'\[{]|^\s*\[tool\.""", text):
        with_signs = re.sub(rf"({_STRING})|:", lambda found: found[1] or "=", line)
        yield _Repair(Slip(error, "a key is followed by `=`, not `:`"), with_signs)
        lowered = re.sub(rf"({_STRING})|\b(?:True|False)\b", lambda m: m[1] or m[0].lower(), line)
        yield _Repair(Slip(error, "`true` and `false` are in lower case"), lowered)
    if re.search(r"(?m)^\s*\[+tool\.", text):
        quoted = re.sub(r"(?<== )[A-Za-z.][\w.,/ -]*$", r'"\g<0>"', line)
        yield _Repair(Slip(error, "a string needs quotes"), quoted)
    yield from _unclosed(lines, error)
    yield from _missing_comma(lines, error)


def _json_repairs(lines: Lines, error: int) -> Iterator[_Repair]:
    yield from _unclosed(lines, error)
    yield from _missing_comma(lines, error)
    with_colon = re.sub(r'^(\s*"[^"]*")\s*=', r"\1:", lines[error])
    yield _Repair(Slip(error, "a key is followed by `:`, not `=`"), with_colon)
    for number in _near(lines, error):
        before, comma, after = lines[number].rpartition(",")
        if comma and "".join([after, *lines[number + 1 :]]).lstrip().startswith(("]", "}")):
            slip = Slip(number, "a comma follows the last item", is_tolerated=True)
            yield _Repair(slip, before + after)


def _yaml_repairs(lines: Lines, error: int) -> Iterator[_Repair]:
    yield from _unclosed(lines, error)
    for number in _near(lines, error):
        line = lines[number].rstrip()
        if re.fullmatch(r"[\s-]*\w[\w-]*", line):
            yield _Repair(Slip(number, _NO_COLON), f"{line}:")
        spaced = re.sub(r"^([\s-]*\w[\w-]*):(?=[^\s/])", r"\1: ", lines[number])
        yield _Repair(Slip(number, "a space is missing after the colon"), spaced)
    if value := re.fullmatch(r"""(\s*(?:- |[\w-]+: )+)([*@`%].*|[^"'\[{].*: .*)""", lines[error]):
        yield _Repair(Slip(error, "the value needs quotes"), f"{value[1]}''")
    margins = {len(line) - len(line.lstrip()) for line in lines[:error] if line.strip()}
    for margin in sorted(margins, reverse=True):
        aligned = " " * margin + lines[error].lstrip()
        if lines[error][:1].isspace():
            yield _Repair(Slip(error, "the indentation matches no line above"), aligned)


PARSED_FORMATS = {
    "toml": _Format(_toml_error, _toml_repairs),
    "json": _Format(_json_error, _json_repairs),
    "yaml": _Format(_yaml_error, _yaml_repairs),
}
