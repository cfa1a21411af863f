"""A target, an environment or a script that the repository doesn't give its task runner."""

import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile

from doccheck.documents import Document
from doccheck.index.commands.programs import providers
from doccheck.index.packaging.distributions import normalise, own_names
from doccheck.index.paths import removal_of
from doccheck.index.places import place_in_file
from doccheck.index.project import Project, look_up
from doccheck.index.tasks import Runner, Tasks, own_files, task_files
from doccheck.index.words import nearest
from doccheck.mentions.audience import folders_entered, is_for_contributors
from doccheck.mentions.commands import Command, commands_in
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.runs import FOREIGN_PROGRAMS, PYTHON, command_excuses
from doccheck.models import Claim, Evidence, Excuse, Reason
from doccheck.patterns import regex
from doccheck.repo.snapshot import ancestors, join
from doccheck.rules.query import Query, absent, found, removed, unknown
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.located import Located

_NAME = regex(r"(?!sure$|\d+$)[a-z0-9][\w.-]*(?::\w[\w.-]*)?")
_GENERATES_MAKEFILE = regex(r"\./configure|\bcmake\b|\bqmake\b|sphinx-quickstart|cookiecutter")
_MAKEFILE_TEMPLATE = regex(r"(?:^|/)Makefile[._]\w+$")
_ELSEWHERE = regex(
    r"\b(?:in|from|inside) (?:the )?`[^`]+`(?:\s+(?:sub(?:module|folder|directory)|folder"
    r"|directory|repo|branch)|(?<=/`))"
)
_OTHER_FILE = frozenset({"-f", "--file", "-c", "--conf", "--noxfile", "--directory"})
_NOUNS = {"make": "target", "tox": "environment", "nox": "session", "just": "recipe", "poe": "task"}
_RUN_PROGRAMS_TOO: tuple[Runner, ...] = ("hatch", "pdm")
_TAKE_ONE_TASK: tuple[Runner, ...] = ("just", "poe")
_PYTHON_FACTOR = regex(r"(?:py|pypy|cpython|python|jython|graalpy)?[\d.]*t?|ALL")


def find(document: Document) -> Iterator[Claim]:
    commands = commands_in(document)
    uses = [
        (index, runner, name)
        for index, command in enumerate(commands)
        for runner, name in _tasks_of(command)
        if _NAME.fullmatch(name.text) and (":" not in name.text or runner == "hatch")
    ]
    for index, runner, name in uses:
        command = commands[index]
        excuses = command_excuses(document, command) + placeholder_excuses(name.text, "task")
        if command.block.is_prose and (elsewhere := _ELSEWHERE.search(command.block.text.text)):
            excuses += (Excuse(name="other-tree", words=elsewhere[0], is_weak=True),)
        words = [word.text for word in command.words]
        entered = words[words.index("-C") + 1 :][:1] if "-C" in words else []
        others = {other.text for _, its_runner, other in uses if its_runner == runner}
        lead = command.block.lead or command.block
        query = Task(
            page=document.path,
            runner=runner,
            name=name.text,
            folders=(*folders_entered(commands, index), *entered),
            named_folders=tuple(code.text.text.strip("./") for code in lead.codes),
            neighbours=tuple(sorted(others - {name.text})),
            is_for_contributors=is_for_contributors(document.path, command.block),
        )
        yield document.claim(
            RULE.id, name, command.block, query, f"{runner} {name.text}", excuses=excuses
        )


def _tasks_of(command: Command) -> Iterator[tuple[Runner, Located]]:
    words = command.words
    wrapper = [word.text for each in command.wrappers[-1:] for word in each]
    yield from ((r, words[0]) for r in _RUN_PROGRAMS_TOO if words and wrapper == [r, "run"])
    yield from ((r, words[1]) for r in _TAKE_ONE_TASK if len(words) > 1 and command.program == r)
    if len(words) > 2 and words[1].text == "-m" and PYTHON.fullmatch(command.program):
        words = words[2:]
    if not words or words[0].text not in ("make", "tox", "nox"):
        return
    program, *arguments = takewhile(lambda word: word.text != "--", words)
    if any(word.text.partition("=")[0] in _OTHER_FILE for word in arguments):
        return
    for before, word in zip([program, *arguments], arguments, strict=False):
        if program.text == "make":
            if before.text not in ("-C", "-I") and not _GENERATES_MAKEFILE.search(
                command.block.text.text
            ):
                yield "make", word
        elif program.text == "tox" and before.text == "-e" and "{" not in word.text:
            yield from (("tox", word.group(match)) for match in re.finditer(r"[^,]+", word.text))
        elif program.text == "nox" and re.fullmatch(r"-[rR]?[se]|--sessions?", before.text):
            yield "nox", word


class Task(Query):
    page: str
    runner: Runner
    name: str
    folders: tuple[str, ...] = ()
    """Where `cd` and `-C` have gone before."""
    named_folders: tuple[str, ...] = ()
    """The inline code of the paragraph that introduces it, which may say where to run it."""
    neighbours: tuple[str, ...] = ()
    """The other tasks that the page gives the same runner."""
    is_for_contributors: bool = False

    def look_up(self, project: Project) -> Evidence:
        files = task_files(project, self.runner)
        reachable = self._reachable(project, files)
        if not files and self.is_for_contributors and not self.folders:
            gone = (removal_of(project, name) for name in own_files(self.runner))
            if (removal := next(filter(None, gone), None)) and not removal.renamed_to:
                return removed(f"`{removal.name}`", removal)
        if not reachable:
            return unknown(
                f"{self.runner} may be run outside this repository", Reason.MAY_BE_FOREIGN
            )
        for path in reachable:
            if self._has(files[path], self.name):
                return found((path, None))
        for path, tasks in files.items():
            # The page may leave it unsaid that its reader has changed folders.
            is_open = any(
                re.fullmatch(pattern, self._full(self.name)) for pattern in tasks.patterns
            )
            is_near = path in reachable or posixpath.dirname(path) in self.named_folders
            is_catch_all = ".*" in tasks.patterns and not is_near
            if self._has(tasks, self.name) or (is_open and not is_catch_all):
                return unknown(f"`{path}` may provide it", Reason.USED_ELSEWHERE)
        if self.runner == "make" and (template := _template_with(project, self.name)):
            return unknown(f"`{template}` may provide it", Reason.USED_ELSEWHERE)
        path = reachable[0]
        if posixpath.join(posixpath.dirname(path), self.name) in project.folders:
            return unknown("it is a folder", Reason.GUESSED_OWNER)
        environment, _, script = self._full(self.name).rpartition(":")
        lacks_environment = bool(environment) and f"{environment}:" not in files[path].names
        takes_programs = self.runner in _RUN_PROGRAMS_TOO and not lacks_environment
        if takes_programs and _may_be_installed(project, path, script):
            return unknown("it may be a program in the environment", Reason.MAY_BE_FOREIGN)
        has_neighbour = any(self._has(files[path], other) for other in self.neighbours)
        # The runner's own manual shows it on its readers' projects.
        is_its_manual = self.runner in own_names(project, self.page)
        if not ((has_neighbour and not is_its_manual) or self.is_for_contributors):
            return unknown("it may be a task of the reader's own project", Reason.MAY_BE_FOREIGN)
        meant = nearest(self._full(self.name), files[path].names)
        meant = meant and meant.removeprefix("default:")
        lacked = f"{_NOUNS.get(self.runner, 'script')} `{self.name}`"
        line = rf"(?:^|def |testenv:|env\.){re.escape(meant)}\b" if meant else r"\S"
        return absent(
            f"`{path}` has no " + (f"environment `{environment}`" if lacks_environment else lacked),
            place_in_file(project, path, line),
            inferred=not (has_neighbour and self.is_for_contributors)
            or takes_programs
            or any(".*" in tasks.patterns for tasks in files.values()),
            suggestion=meant,
        )

    def _reachable(self, project: Project, files: dict[str, Tasks]) -> list[str]:
        """The files that the command may use, the likeliest first."""
        folders = list(ancestors(self.page))
        for step in self.folders:
            moved = (join(folder, step) for folder in (*folders, ""))
            inside = [folder for folder in moved if folder in project.folders]
            if normalise(step.rstrip("/")) in own_names(project, self.page):
                inside.append("")  # Into a fresh clone.
            folders = [folder for folder in inside if folder is not None]
            if not folders:
                return []
        return [path for folder in folders for path in files if posixpath.dirname(path) == folder]

    def _full(self, name: str) -> str:
        return f"default:{name}" if self.runner == "hatch" and ":" not in name else name

    def _has(self, tasks: Tasks, name: str) -> bool:
        if self._full(name) in tasks.names:
            return True
        if self.runner == "nox":
            return re.sub(r"-(?:pypy|py)?[\d.]+t?$", "", name) in tasks.names
        return self.runner == "tox" and all(
            factor in tasks.names
            or _PYTHON_FACTOR.fullmatch(factor)
            or any(re.fullmatch(pattern, factor) for pattern in tasks.patterns if pattern != ".*")
            for factor in name.split("-")
        )


@look_up
def _template_with(project: Project, target: str) -> str:
    """A file such as `Makefile.in` that has a target, and from which a Makefile is made."""
    line = re.compile(rf"^{re.escape(target)} *:", re.MULTILINE)
    templates = filter(_MAKEFILE_TEMPLATE.search, project.snapshot.files)
    return next((path for path in templates if line.search(project.text(path) or "")), "")


def _may_be_installed(project: Project, path: str, program: str) -> bool:
    """Whether it is a common program, or begins like a dependency, a command or a script here."""
    if program in FOREIGN_PROGRAMS or PYTHON.fullmatch(program) or "." in program:
        return True
    stem = re.escape(re.split(r"[-_]", program)[0])
    beside = posixpath.join(posixpath.dirname(path), "pyproject.toml")
    manifests = (project.text(each) or "" for each in {path, beside})
    is_named = any(re.search(rf"""(?i)["']{stem}(?![a-z])""", text) for text in manifests)
    return is_named or bool(providers(project, program, path))


RULE = Rule(
    id="unknown-task",
    summary="A command gives a task runner a target, environment or script that isn't defined.",
    explanation="""
        `make TARGET`, `tox -e ENVIRONMENT`, `nox -s SESSION`, `just RECIPE`, `poe TASK`,
        `hatch run ENVIRONMENT:SCRIPT` and `pdm run SCRIPT` are checked against the files beside or
        above the page, with `cd` and `make -C` honoured.

        It is an error on a page for contributors whose other tasks do exist, and a warning if only
        one of the two holds. Otherwise the command may be meant for the reader's own project.
        Contributors also get a warning if history shows that the runner's file was removed.

        Includes, pattern rules, generated makefiles and tox's factors are allowed for. hatch and
        pdm also run any program, so a missing script is only a warning, and none if a dependency
        is named like it.
    """,
    example=Example(
        path="CONTRIBUTING.md",
        files={"Makefile": "test:\n\tpytest\n"},
        wrong="Run `make check` before you push.",
        right="Run `make test` before you push.",
    ),
    find=find,
)
