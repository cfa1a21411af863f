"""The entries of files that are no Python: schemas, shipped settings and manifests."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from doccheck.errors import UnreadableFileError
from doccheck.index.packaging.manifests import Manifest
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.strings import LONGEST_VALUE, StringUse
from doccheck.models import Span
from doccheck.patterns import regex
from doccheck.syntax.located import LineTable

DATA_SUFFIXES = (".json", ".yaml", ".yml", ".toml")
LARGEST_FILE = 200_000
MAX_DEPTH = 12
MAX_KEYS = 5_000
_REQUIREMENT = regex(
    r"""^\s*(?P<key>[\w.-]+) *= *(?:\{ *version *= *)?["'](?:\^|~|>=) *(?P<least>\d[\d.]*)"""
    r"""|(?:["']|^\s+)(?P<name>[A-Za-z][\w.-]*)(?:\[[\w, -]+\])? *\(?(?:<[\d.]+, *)?"""
    r"[>~]= *(?P<version>\d[\d.]*)",
    re.MULTILINE,
)


@dataclass
class Keys:
    uses: list[StringUse] = field(default_factory=list)


def read_keys(text: str, path: str) -> Keys:
    data = _load(text, path) if len(text) <= LARGEST_FILE else None
    is_schema = isinstance(data, dict) and not {"$schema", "properties", "$defs"}.isdisjoint(data)
    uses = _schema_keys(data, ()) if is_schema else _keys(data, ())
    return Keys([use for use, _ in zip(uses, range(MAX_KEYS), strict=False)])


def _load(text: str, path: str) -> Any:
    import yaml

    try:
        if path.endswith(".json"):
            return json.loads(text)
        return tomllib.loads(text) if path.endswith(".toml") else yaml.safe_load(text)
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise UnreadableFileError(f"it is not valid {path.rpartition('.')[2].upper()}") from error


def _keys(data: Any, above: tuple[str, ...]) -> Iterator[StringUse]:
    for key, value in data.items() if isinstance(data, dict) and len(above) < MAX_DEPTH else ():
        yield StringUse(Kind.KEY, str(key), ".".join(above), value=_source(value))
        yield from _keys(value, (*above, str(key)))


def _schema_keys(schema: Any, above: tuple[str, ...], depth: int = 0) -> Iterator[StringUse]:
    if not isinstance(schema, dict) or depth > MAX_DEPTH:
        return
    for word, value in schema.items():
        if word == "enum" and isinstance(value, list):
            choices = (choice for choice in value if isinstance(choice, str))
            yield from (StringUse(Kind.CHOICE, choice, ".".join(above)) for choice in choices)
        elif word in ("properties", "$defs", "definitions") and isinstance(value, dict):
            for key, inner in value.items():
                if word == "properties":
                    has_default = isinstance(inner, dict) and "default" in inner
                    default = _source(inner["default"]) if has_default else ""
                    yield StringUse(Kind.KEY, str(key), ".".join(above), value=default)
                yield from _schema_keys(inner, (*above, str(key)), depth + 1)
        else:
            for inner in value if isinstance(value, list) else [value]:
                yield from _schema_keys(inner, above, depth + 1)


def _source(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    is_plain = all(part is None or isinstance(part, str | int | float) for part in parts)
    return repr(value) if is_plain and len(repr(value)) <= LONGEST_VALUE else ""


def key_entries(keys: Keys, text: str, path: str) -> Iterator[Entry]:
    lines, position = LineTable(text), 0
    for use in keys.uses:
        # The parsers give no places, but they keep the order of the file.
        position = max(position, text.find(use.name, position))
        span = lines.span(position, position + len(use.name))
        yield Entry(use.kind, use.name, path, use.holder, span, _lines(span), value=use.value)


def manifest_entries(manifest: Manifest, text: str, path: str) -> Iterator[Entry]:
    """A requirement's value is the lowest version that any line of the file allows."""
    lines = LineTable(text)

    def entry(kind: Kind, name: str, value: str, at: int) -> Entry:
        span = lines.span(at, at + len(name))
        return Entry(kind, name, path, span=span, lines=_lines(span), value=repr(value))

    for kind, named in (
        (Kind.SCRIPT, manifest.scripts),
        (Kind.EXTRA, dict.fromkeys(manifest.extras, "")),
    ):
        for name, value in named.items():
            keys = list(re.finditer(rf"""(?<![\w.-]){re.escape(name)}["']? *[=:]""", text))
            yield entry(kind, name, value, keys[0].start() if keys else 0)
    floors: dict[str, tuple[list[int], str, int]] = {}
    for match in _REQUIREMENT.finditer(text):
        group, version = ("key", match["least"]) if match["key"] else ("name", match["version"])
        floor = ([int(n) for n in re.findall(r"\d+", version)], version, match.start(group))
        name = match[group].lower()
        floors[name] = min(floor, floors.get(name, floor))
    for name, (_, version, at) in floors.items():
        if "python" not in name.replace("_", "-").split("-"):
            yield entry(Kind.REQUIREMENT, name, version.rstrip("."), at)


def _lines(span: Span) -> tuple[int, int]:
    return span.line, span.line
