"""Reads pyproject.toml, setup.cfg and setup.py into one form."""

import configparser
import posixpath
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from doccheck.errors import UnreadableFileError
from doccheck.index.commands.step_builder import read_steps
from doccheck.index.commands.trace_steps import steps_within
from doccheck.index.project import FactReader
from doccheck.patterns import regex
from doccheck.syntax.expressions import OTHER, Expr

MANIFEST_NAMES = ("pyproject.toml", "setup.cfg", "setup.py")

_SCRIPT = regex(r"^\s*([\w.+-]+)\s*=\s*([\w.]+\s*:\s*[\w.]+)", re.MULTILINE)
_REQUIREMENT = regex(r"\s*(\w[\w.-]*)\s*(?:\[[^\]]*\])?([^;@#]*)")
_SCRIPT_GROUPS = ("console_scripts", "gui_scripts")


@dataclass
class Manifest:
    name: str = ""
    python: str = ""
    """The supported versions, as written."""
    scripts: dict[str, str] = field(default_factory=dict)
    """The entry point of each; empty where it is no Python function."""
    extras: list[str] = field(default_factory=list)
    requirements: dict[str, str] = field(default_factory=dict)
    """The versions of each required distribution, with `||` between alternatives."""
    computed: list[str] = field(default_factory=list)
    """Which of `scripts` and `extras` may hold more than can be read off."""
    packages: list[str] = field(default_factory=list)
    """The top-level packages and modules that it names."""
    roots: list[str] = field(default_factory=list)
    """The folders that it says hold them, from its own."""
    version: str = ""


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
    manifest = Manifest(
        name=_first_text(project.get("name"), poetry.get("name")),
        python=_first_text(
            project.get("requires-python"), table(poetry, "dependencies").get("python")
        ),
        version=_first_text(project.get("version"), poetry.get("version")),
        scripts={name: _first_text(target) for name, target in scripts.items()},
        extras=[*table(project, "optional-dependencies"), *table(poetry, "extras")],
        requirements=_poetry_requirements(poetry)
        | _requirements(_texts(project.get("dependencies"))),
        computed=[what for what, mark in marks.items() if mark in dynamic],
    )
    _add_layout(manifest, table(data, "tool"))
    return manifest


def _requirements(lines: Iterable[str]) -> dict[str, str]:
    """A distribution may be listed once for each platform or version of Python."""
    versions: dict[str, list[str]] = {}
    for match in filter(None, map(_REQUIREMENT.match, lines)):
        versions.setdefault(match[1], []).append(match[2].strip(" ()"))
    return {
        name: " || ".join(dict.fromkeys(alternatives)) for name, alternatives in versions.items()
    }


def _poetry_requirements(poetry: dict[str, Any]) -> dict[str, str]:
    return {
        name: _first_text(wanted, table(wanted).get("version"))
        for name, wanted in table(poetry, "dependencies").items()
        if name != "python" and not table(wanted).get("optional")
    }


def _add_layout(manifest: Manifest, tool: dict[str, Any]) -> None:
    """Each build backend has its own settings for where the packages are."""
    setuptools, uv = table(tool, "setuptools"), table(tool, "uv", "build-backend")
    hatch = table(tool, "hatch", "build") | table(tool, "hatch", "build", "targets", "wheel")
    poetry = table(tool, "poetry").get("packages")
    shipped = [
        entry
        for entry in (poetry if isinstance(poetry, list) else [])
        if isinstance(entry, dict) and "wheel" in _texts(entry.get("format", "wheel"))
    ]
    folders = [posixpath.split(path.rstrip("/")) for path in _texts(hatch.get("packages"))]
    manifest.packages = _top_names(
        *_texts(setuptools.get("packages"), setuptools.get("py-modules"), uv.get("module-name")),
        *_texts(table(tool, "flit", "module").get("name")),
        *_texts(*(entry.get("include") for entry in shipped)),
        *(name for _, name in folders),
    )
    manifest.roots = [
        *_texts(table(setuptools, "package-dir").get(""), uv.get("module-root")),
        *_texts(table(setuptools, "packages", "find").get("where")),
        *_texts(table(tool, "pdm", "build").get("package-dir")),
        *_texts(table(tool, "maturin").get("python-source")),
        *_texts(*(entry.get("from") for entry in shipped)),
        *(root for root, _ in folders),
    ]


def _texts(*values: Any) -> list[str]:
    """The strings among some settings, each of which is a string or a list."""
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return [item for item in items if isinstance(item, str)]


def _top_names(*modules: str) -> list[str]:
    names = (re.split(r"[./]", module.strip())[0] for module in modules)
    return sorted(set(filter(str.isidentifier, names)))


def _from_setup_cfg(text: str) -> Manifest:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    sections = {name: dict(parser[name]) for name in parser.sections()}
    groups = {**table(sections, "entry_points"), **table(sections, "options.entry_points")}
    options = table(sections, "options")
    modules = f"{options.get('packages', '')},{options.get('py_modules', '')}"
    folders = (line.partition("=") for line in options.get("package_dir", "").splitlines())
    return Manifest(
        name=table(sections, "metadata").get("name", ""),
        python=options.get("python_requires", ""),
        version=table(sections, "metadata").get("version", ""),
        scripts=_scripts(groups.get(group, "") for group in _SCRIPT_GROUPS),
        extras=[*table(sections, "options.extras_require"), *table(sections, "extras")],
        requirements=_requirements(options.get("install_requires", "").splitlines()),
        computed=["scripts"] if {"entry_points", "scripts"} & options.keys() else [],
        packages=_top_names(*re.split(r"[,\n]", modules)),
        roots=[folder.strip() for name, _, folder in folders if folder and not name.strip()],
    )


def _scripts(texts: Iterable[str]) -> dict[str, str]:
    return dict(pair for text in texts for pair in _SCRIPT.findall(text))


def _from_setup_py(text: str) -> Manifest:
    steps = list(steps_within(read_steps(text).steps))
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
    required = (argument("install_requires") or OTHER).parts
    manifest.requirements = _requirements(part.text for part in required if part.kind == "str")
    lists = (argument(key) or OTHER for key in ("packages", "py_modules"))
    listed = (part for each in lists if each.kind in ("list", "tuple") for part in each.parts)
    manifest.packages = _top_names(*(part.text for part in listed if part.kind == "str"))
    root = (_entries(argument("package_dir") or OTHER) or {}).get("", OTHER)
    manifest.roots = [root.text] if root.kind == "str" else []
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
