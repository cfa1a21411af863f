"""Reads pyproject.toml, setup.cfg and setup.py into one form."""

import configparser
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from doccheck.errors import UnreadableFileError
from doccheck.index.commands.trace_steps import read_outline, steps_within
from doccheck.index.project import FactReader
from doccheck.patterns import regex
from doccheck.syntax.expressions import OTHER, Expr

MANIFEST_NAMES = ("pyproject.toml", "setup.cfg", "setup.py")

_SCRIPT = regex(r"^\s*([\w.+-]+)\s*=\s*([\w.]+\s*:\s*[\w.]+)", re.MULTILINE)
_SCRIPT_GROUPS = ("console_scripts", "gui_scripts")


@dataclass
class Manifest:
    name: str = ""
    python: str = ""
    """The supported versions, as written."""
    scripts: dict[str, str] = field(default_factory=dict)
    """The entry point of each; empty where it is no Python function."""
    extras: list[str] = field(default_factory=list)
    computed: list[str] = field(default_factory=list)
    """Which of `scripts` and `extras` may hold more than can be read off."""


def _read(text: str, path: str) -> Manifest:
    try:
        if path.endswith(".toml"):
            return _from_pyproject(tomllib.loads(text))
        return _from_setup_cfg(text) if path.endswith(".cfg") else _from_setup_py(text)
    except (tomllib.TOMLDecodeError, configparser.Error, RecursionError) as error:
        raise UnreadableFileError(f"it is not valid {path.rpartition('.')[2].upper()}") from error


MANIFEST = FactReader("manifest", Manifest, _read)


def table(data: Any, *keys: str) -> dict[str, Any]:
    """A nested TOML table; empty if it is missing or something else."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _first_text(*values: Any) -> str:
    return next((value for value in values if isinstance(value, str)), "")


def _from_pyproject(data: dict[str, Any]) -> Manifest:
    project, poetry = table(data, "project"), table(data, "tool", "poetry")
    scripts = {
        **table(poetry, "plugins", "console_scripts"),
        **table(poetry, "scripts"),
        **table(project, "gui-scripts"),
        **table(project, "scripts"),
    }
    dynamic = str(project.get("dynamic", ""))
    marks = {"scripts": "scripts", "extras": "optional-dependencies"}
    return Manifest(
        name=_first_text(project.get("name"), poetry.get("name")),
        python=_first_text(
            project.get("requires-python"), table(poetry, "dependencies").get("python")
        ),
        scripts={name: _first_text(target) for name, target in scripts.items()},
        extras=[*table(project, "optional-dependencies"), *table(poetry, "extras")],
        computed=[what for what, mark in marks.items() if mark in dynamic],
    )


def _from_setup_cfg(text: str) -> Manifest:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    sections = {name: dict(parser[name]) for name in parser.sections()}
    groups = {**table(sections, "entry_points"), **table(sections, "options.entry_points")}
    options = table(sections, "options")
    return Manifest(
        name=table(sections, "metadata").get("name", ""),
        python=options.get("python_requires", ""),
        scripts=_scripts(groups.get(group, "") for group in _SCRIPT_GROUPS),
        extras=[*table(sections, "options.extras_require"), *table(sections, "extras")],
        computed=["scripts"] if {"entry_points", "scripts"} & options.keys() else [],
    )


def _scripts(texts: Iterable[str]) -> dict[str, str]:
    return dict(pair for text in texts for pair in _SCRIPT.findall(text))


def _from_setup_py(text: str) -> Manifest:
    steps = list(steps_within(read_outline(text).steps))
    calls = (part for step in steps for part in step.value.walk() if part.kind == "call")
    setup = next((call for call in calls if call.tail == "setup"), None)
    if setup is None:
        return Manifest()

    def argument(name: str) -> Expr | None:
        """Followed through a variable that is mentioned only where it is set and here."""
        value = setup.keyword(name)
        if value is None or value.kind != "name":
            return value or (OTHER if any(part.text == "**" for part in setup.parts) else None)
        values = [step.value for step in steps if value in step.targets]
        is_changed = re.search(rf"\b{value.text}(?:\[|\.(?:update|append|setdefault))", text)
        return values[0] if len(values) == 1 and not is_changed else OTHER

    name, python = (argument(key) or OTHER for key in ("name", "python_requires"))
    manifest = Manifest(name.text * (name.kind == "str"), python.text * (python.kind == "str"))
    if extras := argument("extras_require"):
        keys = _entries(extras)
        manifest.extras = [key.partition(":")[0] for key in keys or ()]
        manifest.computed += ["extras"] * (keys is None)
    if entry_points := argument("entry_points"):
        manifest.scripts = _scripts(_script_texts(entry_points))
    if argument("scripts") or (entry_points and not manifest.scripts):
        manifest.computed.append("scripts")
    return manifest


def _entries(mapping: Expr) -> dict[str, Expr] | None:
    """`None` unless every key is written out."""
    if mapping.kind == "dict":
        if all(part.kind == "pair" and part.parts[0].kind == "str" for part in mapping.parts):
            return {part.parts[0].text: part.parts[1] for part in mapping.parts}
    elif mapping.tail == "dict" and all(part.kind == "keyword" for part in mapping.parts[1:]):
        return {part.text: part.parts[0] for part in mapping.parts[1:]}
    return None


def _script_texts(entry_points: Expr) -> list[str]:
    if entry_points.kind == "str":
        return re.findall(r"\[(?:console|gui)_scripts\]((?:\n(?!\s*\[).*)*)", entry_points.text)
    groups = _entries(entry_points) or {}
    parts = (part for group in _SCRIPT_GROUPS for part in groups.get(group, OTHER).walk())
    return [part.text for part in parts if part.kind == "str"]
