"""Finds the program that a page means by a name, a module or a path."""

import json
import posixpath
import tomllib
from itertools import pairwise
from typing import Literal

from doccheck.index.commands.marks import has_mark
from doccheck.index.commands.model import Program
from doccheck.index.commands.tracing import trace
from doccheck.index.packaging.distributions import (
    Distribution,
    distributions_for,
    nearest_distribution,
    only_one,
)
from doccheck.index.paths import files_ending_in, files_named
from doccheck.index.project import FactReader, Project, remembered
from doccheck.index.python.modules import import_roots, module_file
from doccheck.repo.snapshot import ancestors

LAUNCHER_SIZE = 2000
_OTHER_MANIFESTS = ("Cargo.toml", "package.json")


def providers(project: Project, script: str, page: str) -> list[Distribution]:
    return [found for found in distributions_for(project, page) if script in found.scripts]


def is_django_command(project: Project, words: list[str]) -> bool:
    """As in `python manage.py fire`, where the project has `management/commands/fire.py`."""
    after = (
        name for script, name in pairwise(words) if script.endswith(("manage.py", "django-admin"))
    )
    return any(files_ending_in(project, f"management/commands/{name}.py") for name in after)


def script_program(project: Project, script: str, page: str) -> Program | None:
    distribution = only_one(providers(project, script, page), page)
    if distribution is None:
        return None
    holds_page = distribution.folder != "" and distribution.folder in ancestors(page)
    if not holds_page and script in _foreign_binaries(project):
        return None
    return _entry_program(project, distribution, script)


@remembered
def _foreign_binaries(project: Project) -> set[str]:
    """The programs that the repository's Rust and Node packages install."""
    manifests = files_named(project, _OTHER_MANIFESTS)
    return {name for path in manifests for name in project.facts(_BINARIES, path) or ()}


def _read_binaries(text: str, path: str) -> list[str]:
    try:
        data = tomllib.loads(text) if path.endswith(".toml") else json.loads(text)
    except (ValueError, RecursionError):
        return []
    binaries = data.get("bin") if isinstance(data, dict) else None
    if isinstance(binaries, list):
        return [str(binary.get("name")) for binary in binaries if isinstance(binary, dict)]
    return list(binaries) if isinstance(binaries, dict) else []


_BINARIES = FactReader("binaries", list[str], _read_binaries, is_quiet=True)


def _entry_program(project: Project, distribution: Distribution, script: str) -> Program | None:
    entry = distribution.scripts[script].partition("[")[0].replace(" ", "")
    module, _, function = entry.partition(":")
    return (
        trace(project, import_roots(project, distribution.folder), module, function)
        if function
        else None
    )


def module_roots(project: Project, module: str, page: str) -> tuple[str, ...] | None:
    """Where a module would be, if its top package is the repository's own."""
    top = module.partition(".")[0]
    holders = [
        found
        for found in distributions_for(project, page)
        if module_file(project, import_roots(project, found.folder), top)
    ]
    if holders:
        distribution = only_one(holders, page)
        return import_roots(project, distribution.folder) if distribution else None
    return (
        import_roots(project, "") if module_file(project, import_roots(project, ""), top) else None
    )


def module_program(project: Project, module: str, page: str) -> Program | None:
    roots = module_roots(project, module, page)
    if roots is None:
        return None
    main = f"{module}.__main__"
    return trace(project, roots, main if module_file(project, roots, main) else module, "")


def file_program(project: Project, file: str, page: str) -> Program | None:
    """`file` is relative to the page, to its distribution or to the root, if only one fits."""
    distribution = nearest_distribution(project, page)
    home = distribution.folder if distribution else ""
    paths = {
        posixpath.normpath(posixpath.join(f, file)) for f in ("", home, posixpath.dirname(page))
    }
    existing = [path for path in paths if project.is_file(path)]
    if len(existing) != 1:
        return None
    folder, name = posixpath.split(existing[0])
    return trace(project, (folder, *import_roots(project, home)), name.removesuffix(".py"), "")


@remembered
def programs_for(project: Project, page: str) -> dict[str, Program]:
    """Every program that a page may speak of without naming it, the nearest first."""
    programs: dict[str, Program] = {}
    for distribution in distributions_for(project, page):
        for script in distribution.scripts:
            if program := _entry_program(project, distribution, script):
                programs.setdefault(script, program)
        for package in () if distribution.scripts else distribution.packages:
            roots, main = import_roots(project, distribution.folder), f"{package}.__main__"
            path = module_file(project, roots, main)
            if path and _may_launch(project, path) and (program := trace(project, roots, main, "")):
                programs.setdefault(package, program)
    return programs


def _may_launch(project: Project, path: str) -> bool:
    """A long `__main__` that declares nothing is a demonstration, and costly to trace."""
    return has_mark(project, path, "declares") or len(project.text(path) or "") < LAUNCHER_SIZE


Launch = Literal["script", "module", "file"]
