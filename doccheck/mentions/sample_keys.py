"""Finds the keys of TOML, YAML, JSON and INI samples, each with those beside and above it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from doccheck.documents import Block, Located
from doccheck.patterns import regex

FORMATS = {
    "toml": "toml",
    "yaml": "yaml",
    "yml": "yaml",
    "json": "json",
    "ini": "ini",
    "cfg": "ini",
}
_UNNAMED = ("", "text", "none")
_REMARKS = r"(?:\s*+(?:[#;]|\.\.\.).*\n)*+\s*+"
_SHAPES = (
    ("toml", regex(rf"{_REMARKS}\[+(?:tool\.|project[.\]]|build-system\])")),
    ("ini", regex(rf"{_REMARKS}\[[\w:. -]+\]\n{_REMARKS}[\w-]+ ?=")),
    ("json", regex(r'\s*\{\n\s*"\w+":')),
    ("yaml", regex(rf"{_REMARKS}[a-z][\w-]*:\n{_REMARKS}(?:- )?[a-z][\w-]*:\s")),
)
MOST_YAML = 20_000
"""Characters. The parser is slow, and a longer sample is output rather than settings."""
_FILE = regex(
    r"(?<![\w/.-])\.?([A-Za-z][\w-]*?)(?:[._-]?(?:rc|config|conf))?\.(toml|ya?ml|ini|cfg)\b"
)
MOST_SIBLINGS = 200
COMMON_OWNERS = frozenset(
    "project build-system pyproject setup docker-compose compose pre-commit".split()
)
_WORD_GIVEN = regex(r"""(["']?)([A-Za-z][\w-]*)\1\s*(?:[#;].*)?$""")
_NO_STRINGS = frozenset("true false null none yes no on off".split())
_NAME = regex(r"[A-Za-z][\w-]*")
_TABLE = regex(r"[ \t]*\[+\s*([^\[\]=,]+?)\s*\]+\s*(?:[#;].*)?$")
_ASSIGNED = regex(r"([A-Za-z][\w-]*+(?:\.[A-Za-z][\w-]*+)*+)[ \t]*=[ \t]*(\{?)")


@dataclass
class Mapping:
    """The keys at one place in a sample."""

    above: tuple[str, ...] = ()
    """The keys that lead to it, or the dotted parts of its table's name."""
    keys: list[Located] = field(default_factory=list)
    branches: set[str] = field(default_factory=set)
    """The keys that hold a mapping in turn."""
    words: list[tuple[str, Located]] = field(default_factory=list)
    """Each key whose value is one word, with that."""

    def take_value(self, key: str, text: Located) -> None:
        if (match := _WORD_GIVEN.match(text.text)) and match[2].lower() not in _NO_STRINGS:
            self.words.append((key, text.group(match, 2)))


def format_of(block: Block) -> str:
    """That of a sample, by its language or else by its shape. Empty for anything else."""
    if block.kind != "code":
        return ""
    named = FORMATS.get(block.language, "")
    # Highlighters were slow to learn TOML, so it is often given as INI.
    shapes = _SHAPES if block.language in _UNNAMED else _SHAPES[: named == "ini"]
    return next((form for form, shape in shapes if shape.match(block.text.text)), named)


def mappings_in(block: Block) -> list[Mapping]:
    """Of a sample that doesn't parse, those before the fault."""
    if not (form := format_of(block)):
        return []
    if form in ("yaml", "json"):
        read = list(_nested(block.text.slice(0, MOST_YAML)))
    else:
        read = list(_tables(block.text, has_dotted_keys=form == "toml"))
    return [mapping for mapping in read if mapping.keys]


def owner_of(block: Block, mapping: Mapping) -> tuple[str, tuple[str, ...], bool]:
    """Whose a mapping may be, the keys from there to it, and whether a `[tool]` table says so."""
    form, above = format_of(block), mapping.above
    if above[:1] == ("tool",) and len(above) > 1:
        return above[1], above[2:], True
    if above and (form == "ini" or (form == "toml" and above[0] in COMMON_OWNERS)):
        return above[0], above[1:], False
    return _file_named(block, form), above, False


def _file_named(block: Block, form: str) -> str:
    """The stem of the one file that the title, the first comment or the introduction names."""
    first_line = block.text.text.partition("\n")[0]
    for text in (
        f"{block.info.text if block.info else ''} {block.container}",
        first_line if first_line.startswith("#") else "",
        block.lead.text.text if block.lead else "",
    ):
        stems = {stem for stem, suffix in _FILE.findall(text) if FORMATS[suffix] == form}
        if stems:
            return stems.pop() if len(stems) == 1 else ""
    return ""


def _tables(text: Located, has_dotted_keys: bool) -> Iterator[Mapping]:
    """By lines, as `tomllib` and `configparser` give no places."""
    yield (table := Mapping())
    inner: dict[tuple[str, ...], Mapping] = {}
    in_string = False
    for line in text.lines():
        if not in_string and (header := _TABLE.match(line.text)):
            yield (table := Mapping(tuple(header[1].replace("tool:", "tool.", 1).split("."))))
            inner = {}
        elif not in_string and (match := _ASSIGNED.match(line.text)):
            *outer, name = match[1].split(".")
            mapping, start = table, 0
            for part in outer if has_dotted_keys else ():
                if (path := (*mapping.above, part)) not in inner:
                    mapping.keys.append(line.slice(start, start + len(part)))
                    mapping.branches.add(part)
                    yield inner.setdefault(path, Mapping(path))
                mapping, start = inner[path], start + len(part) + 1
            if has_dotted_keys or not outer:
                mapping.keys.append(line.slice(start, start + len(name)))
                mapping.branches.update([name] if match[2] else [])
                mapping.take_value(name, line.slice(match.start(2)))
        in_string ^= (line.text.count('"""') + line.text.count("'''")) % 2 == 1


@dataclass
class _Level:
    above: tuple[str, ...]
    mapping: Mapping | None = None
    """`None` in a list."""
    key: str | None = None
    """The key whose value comes next."""


def _extent(event: Any) -> tuple[int, int]:
    return event.start_mark.index, event.end_mark.index


def _nested(text: Located) -> Iterator[Mapping]:
    """JSON is YAML too."""
    import yaml

    levels = [_Level(())]
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text.text.replace("\t", " "), yaml.SafeLoader):
            level = levels[-1]
            if isinstance(event, yaml.CollectionEndEvent):
                levels.pop()
            elif isinstance(event, yaml.CollectionStartEvent):
                levels.append(_Level((*level.above, level.key) if level.key else level.above))
                if isinstance(event, yaml.MappingStartEvent):
                    levels[-1].mapping = Mapping(levels[-1].above)
                    yield levels[-1].mapping
                    if level.mapping and level.key:
                        level.mapping.branches.add(level.key)
                level.key = None
            elif isinstance(event, yaml.NodeEvent) and level.mapping and level.key is None:
                key = text.slice(*_extent(event)).strip("\"'")
                level.key = key.text
                level.mapping.keys += [key] if _NAME.fullmatch(key.text) else []
            else:
                if isinstance(event, yaml.ScalarEvent) and level.mapping and level.key:
                    level.mapping.take_value(level.key, text.slice(*_extent(event)))
                level.key = None
