"""The tasks that a repository gives its task runners: targets, environments, scripts and so on."""

import posixpath
import re
import tomllib
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from doccheck.errors import UnreadableFileError
from doccheck.index.commands.step_builder import read_steps
from doccheck.index.commands.trace_steps import steps_within
from doccheck.index.packaging.manifests import table
from doccheck.index.paths import files_named
from doccheck.index.project import FactReader, Project, remembered
from doccheck.patterns import regex

Runner = Literal["make", "tox", "nox", "just", "hatch", "pdm", "poe"]

_FILES: dict[Runner, tuple[str, ...]] = {
    "make": ("GNUmakefile", "makefile", "Makefile"),
    "tox": ("tox.ini", "tox.toml", "setup.cfg", "pyproject.toml"),
    "nox": ("noxfile.py",),
    "just": ("justfile", "Justfile", ".justfile"),
    "hatch": ("hatch.toml", "pyproject.toml"),
    "pdm": ("pyproject.toml",),
    "poe": ("pyproject.toml",),
}
_SHARED_FILES = ("setup.cfg", "pyproject.toml")
_STATIC_TARGETS = regex(r"(?m)^\$[({]\w+[)}] *: *(?=[^\s:=]*%[^\s:=]* *:)")
"""Those of a static pattern rule, which all fit the pattern that follows them."""
_MAKE_RULE = regex(r"^(?!\t)([^:=#\n]+?)\s*::?(?![:=])(.*)", re.MULTILINE)
_MAKE_MAY_ADD = regex(r"^[ \t]*(?:[-s]?include\s|\.DEFAULT\s*:)|\$\(eval\b", re.MULTILINE)
_JUST_NAME = regex(r"^(?:alias +(?=[\w-]+ *:=)|@?(?=[\w-]++(?! *:=)[^\n]*:))([\w-]+)", re.MULTILINE)
_JUST_MAY_ADD = regex(r"^(?:import|mod)\?? |^set fallback", re.MULTILINE)
_TOX_NAMES = regex(
    r"^\[testenv:([^\]]+)\]|^env_?list\s*[=:](.*(?:\n(?:[ \t].*)?)*)|^[ \t]+([\w{},!.-]+):\s",
    re.MULTILINE,
)
_TOX_MAY_ADD = regex(r"env_base|[\[.]env_list\]|\bproduct\b|tox-(?:ansible|factor)")


@dataclass
class Tasks:
    names: list[str] = field(default_factory=list)
    """For tox, also the factors that names are made of."""
    patterns: list[str] = field(default_factory=list)
    """Regular expressions for further names."""
    exists: bool = True
    """False for a file that serves other tools and doesn't set this one up."""


def _read(runner: Runner, text: str, path: str) -> Tasks:
    name = posixpath.basename(path)
    if runner == "make":
        return _make_targets(text)
    if runner == "nox":
        return _nox_sessions(text)
    if runner == "just":
        return Tasks(_JUST_NAME.findall(text), [".*"] if _JUST_MAY_ADD.search(text) else [])
    if not name.endswith(".toml"):
        return _tox_ini(text)
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UnreadableFileError("it is not valid TOML") from error
    own = table(data, "tool", runner) if name == "pyproject.toml" else data
    if runner == "tox":
        return _tox_toml(own)
    if runner == "hatch":
        return _hatch_scripts(own)
    names = list(table(own, "tasks" if runner == "poe" else "scripts"))
    is_open = runner == "poe" and any(key.startswith(("include", "groups")) for key in own)
    return Tasks(names, [".*"] if is_open else [], exists=bool(names))


_READERS = {
    runner: FactReader(f"{runner} tasks", Tasks, partial(_read, runner), is_quiet=True)
    for runner in _FILES
}


def _hatch_scripts(data: dict[str, Any]) -> Tasks:
    """Each environment as `name:`, and each script as `name:script`."""
    declared = table(data, "envs")
    # A collector makes environments, and hatch has some of its own.
    tasks = Tasks(patterns=[".*" if table(data, "env", "collectors") else "hatch-.*"])
    for name in {"default": None, **declared}:
        tasks.names.append(f"{name}:")
        tasks.patterns.append(rf"{re.escape(name)}\..*")  # One of its matrix.
        lineage = [name]
        for each in lineage:
            settings = table(declared, each)
            scripts = (*table(settings, "scripts"), *table(settings, "extra-scripts"))
            tasks.names += (f"{name}:{script}" for script in scripts)
            if "scripts" in repr(settings.get("overrides")) or each.startswith("hatch-"):
                tasks.patterns.append(f"{re.escape(name)}:.*")
            if (template := str(settings.get("template", "default"))) not in lineage:
                lineage.append(template)
    tasks.exists = bool(declared)
    return tasks


def _make_targets(text: str) -> Tasks:
    tasks = Tasks(patterns=[".*"] if _MAKE_MAY_ADD.search(text) else [])
    for targets, _ in _MAKE_RULE.findall(_STATIC_TARGETS.sub("", text.replace("\\\n", " "))):
        for target in re.sub(r"\$[({][^)}]*[)}]+", "%", targets).split():
            if "%" in target or "$" in target:
                tasks.patterns.append(".*".join(map(re.escape, re.split(r"%|\$.*", target))))
            elif not target.startswith("."):
                tasks.names.append(target)
    return tasks


def _tox_ini(text: str) -> Tasks:
    written = " ".join(part for match in _TOX_NAMES.findall(text) for part in match)
    return _tox_tasks(
        written, text, exists=re.search(r"^\[(?:tox|testenv)\b", text, re.M) is not None
    )


def _tox_toml(data: dict[str, Any]) -> Tasks:
    if isinstance(legacy := data.get("legacy_tox_ini"), str):
        return _tox_ini(re.sub(r"(?m)^[ \t]+(?=\[|env_?list)", "", legacy))
    written = " ".join([str(data.get("env_list", data.get("envlist", ""))), *table(data, "env")])
    return _tox_tasks(written, repr(data), exists=bool(data))


def _tox_tasks(written: str, text: str, exists: bool) -> Tasks:
    """An environment's name may join any of the factors, whatever sections there are."""
    names = {*re.findall(r"\w[\w.-]*\w|\w", written), *re.findall(r"\w[\w.]*", written)}
    # A brace that completes a factor, as in `django{42,50}`.
    patterns = [f"{re.escape(stem)}.*" for stem in re.findall(r"(\w[\w.]*)\{", written)]
    return Tasks(sorted(names), [".*"] if _TOX_MAY_ADD.search(text) else patterns, exists)


def _nox_sessions(text: str) -> Tasks:
    tasks = Tasks()
    for step in steps_within(read_steps(text).steps):
        if step.kind == "import" and (step.name == "*" or "session" in step.value.text[:-8]):
            tasks.patterns.append(".*")
        if step.value.kind == "call" and step.value.tail == "session":
            tasks.patterns.append(".*")
        for decorator in step.targets if step.kind == "def" else ():
            if "session" in decorator.tail:
                name = decorator.keyword("name")
                if name is not None and name.kind != "str":
                    tasks.patterns.append(".*")
                tasks.names.append(name.text if name else step.name)
    # Sessions may also be registered by the modules that a noxfile imports.
    return tasks if tasks.names else Tasks(patterns=[".*"])


@remembered
def task_files(project: Project, runner: Runner) -> dict[str, Tasks]:
    """Every file that sets a runner up. One that can't be read may hold anything."""
    paths = files_named(project, _FILES[runner])
    read = {path: project.facts(_READERS[runner], path) or Tasks(patterns=[".*"]) for path in paths}
    return {path: tasks for path, tasks in read.items() if tasks.exists}


def own_files(runner: Runner) -> list[str]:
    """The names of the files that only this runner reads."""
    return [name for name in _FILES[runner] if name not in _SHARED_FILES]
