"""A subcommand, a script or a runnable module that the project doesn't have."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index.commands.command_lines import CommandLine, Invocation, resolve_command_line
from doccheck.index.commands.flags import place_of
from doccheck.index.commands.parsing import Reading
from doccheck.index.commands.programs import module_roots, providers
from doccheck.index.packaging.distributions import distributions_for, normalise
from doccheck.index.paths import files_named
from doccheck.index.places import place_in_file
from doccheck.index.project import Project, remembered
from doccheck.index.python.modules import (
    is_namespace,
    may_be_built,
    module_at,
    module_file,
    submodule,
    submodule_names,
)
from doccheck.index.python.values import Unknown
from doccheck.index.surface.near_misses import entry_named
from doccheck.index.surface.typos import typos_among
from doccheck.index.words import NEAR_MISS, file_uses, files_with_class, nearest, users_of
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.help_output import helps_in
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.runs import Run, runs_in
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.commands.unknown_option import judge_choice
from doccheck.rules.query import (
    FOREIGN,
    Query,
    absent,
    as_inference,
    found,
    listed,
    removed,
    unknown,
    unresolved,
)
from doccheck.rules.rule import Example, Rule

MAX_DEPTH = 3
_COMMAND = regex(r"[a-z][a-z0-9_:-]*[a-z0-9]")
_PLUGIN = regex(r"plug-?in|extension|add-?on|alias", re.IGNORECASE)
_OTHER_MANIFESTS = ("Cargo.toml", "package.json", "go.mod", "CMakeLists.txt", "meson.build")


def find(document: Document) -> Iterator[Claim]:
    for run in runs_in(document):
        command, name = run.command, run.program.text
        if run.launch == "module":
            query = ModuleRun(page=document.path, module=name)
            yield document.claim(RULE.id, run.program, command.block, query, excuses=run.excuses)
        elif run.launch == "script" and _is_surely_a_program(run):
            is_by_pipx = any(words[0].text == "pipx" for words in command.wrappers)
            script = ScriptUse(page=document.path, script=name, is_by_pipx=is_by_pipx)
            yield document.claim(RULE.id, run.program, command.block, script, excuses=run.excuses)
        candidates = [i for i, word in enumerate(run.words) if _COMMAND.fullmatch(word.text)]
        for index in candidates[:MAX_DEPTH]:
            word = run.words[index]
            use = CommandUse(
                line=run.up_to(index, document.path),
                is_guess=run.is_guess or not command.is_certain,
                speaks_of_plugins=command.block.nearest_heading in document.derived(_about_plugins),
            )
            excuses = run.excuses + placeholder_excuses(word.text, "command")
            yield document.claim(
                RULE.id, word, command.block, use, f"{name} {word.text}", excuses=excuses
            )
    for pasted in helps_in(document):
        listed_words = tuple(word.text for word in pasted.commands)
        for word in pasted.commands:
            row = ListedCommand(
                line=pasted.with_word(word.text, document.path), beside=listed_words, is_guess=True
            )
            excuses = excuses_at(document, pasted.block, word)
            subject = f"{pasted.words[0]} {word.text}"
            yield document.claim(RULE.id, word, pasted.block, row, subject, excuses=excuses)


def _is_surely_a_program(run: Run) -> bool:
    has_option = any(word.text.startswith("--") for word in run.words)
    return (run.command.is_certain or has_option) and run.program.text.islower()


def _about_plugins(document: Document) -> set[Block | None]:
    return {
        block.nearest_heading
        for block in document.blocks
        if any(_PLUGIN.search(each.text.text) for each in (block, *block.headings))
    }


class ScriptUse(Query):
    page: str
    script: str
    is_by_pipx: bool = False

    def look_up(self, project: Project) -> Evidence:
        if installed := providers(project, self.script, self.page):
            return found((installed[0].file_stating("scripts"), None))
        for distribution in distributions_for(project, self.page):
            scripts = list(distribution.scripts)
            if not scripts or distribution.computes("scripts"):
                continue
            manifests = distribution.manifests if self.is_by_pipx else ()
            if any(file_uses(project, path, "pipx.run") for path in manifests):
                return unknown("pipx has entry points of its own", Reason.USED_ELSEWHERE)
            is_namesake = normalise(self.script) in distribution.names
            if is_namesake and self.is_by_pipx and len(scripts) == 1:
                return found((distribution.file_stating("scripts"), None))
            meant = nearest(self.script, scripts, NEAR_MISS) if len(self.script) > 6 else None
            if meant and (meant in self.script or self.script in meant):
                meant = None  # Related programs are named by adding to a name.
            if (is_namesake or meant) and not _may_come_from_elsewhere(project, self.script):
                return absent(
                    f"`{distribution.name}` installs {listed(scripts)}, not `{self.script}`",
                    place_in_file(project, distribution.file_stating("scripts"), "scripts"),
                    inferred=True,
                    suggestion=meant or nearest(self.script, scripts),
                )
        return FOREIGN


@remembered
def _may_come_from_elsewhere(project: Project, script: str) -> bool:
    return bool(files_named(project, (script, f"{script}.sh"))) or any(
        file_uses(project, path, script) for path in files_named(project, _OTHER_MANIFESTS)
    )


class ModuleRun(Query):
    """`python -m module`."""

    page: str
    module: str

    def look_up(self, project: Project) -> Evidence:
        top, *rest = self.module.split(".")
        roots = module_roots(project, self.module, self.page)
        path = module_file(project, roots, top) if roots else None
        if path is None:
            return FOREIGN
        if not path.endswith("__init__.py"):
            return (
                unknown(f"`{top}` is no package", Reason.UNRESOLVED_IMPORT)
                if rest
                else found((path, None))
            )
        owners = distributions_for(project, self.page)
        is_installed = any(top in distribution.packages for distribution in owners)
        module = module_at(path)
        for depth, name in enumerate([*rest, "__main__"], start=1):
            below = submodule(project, module, name)
            if below is not None:
                module = below
                continue
            stem = module.stems[0]
            if stem not in project.folders and name == "__main__":
                break
            if is_namespace(project, module) or may_be_built(project, module, name):
                return unknown(
                    "the module may be built or installed separately", Reason.MAY_BE_BUILT
                )
            above = ".".join([top, *rest][:depth])
            return absent(
                f"`{above}` has no module `{name}`",
                (f"{stem}/__init__.py" if stem in project.folders else f"{stem}.py", None),
                inferred=not is_installed,
                suggestion=None
                if name == "__main__"
                else nearest(name, submodule_names(project, module)),
            )
        return found((f"{module.stems[0]}.py", None))


class CommandUse(Query):
    line: CommandLine
    is_guess: bool = False
    """Whether the words may be something other than a command to run."""
    speaks_of_plugins: bool = False

    def look_up(self, project: Project) -> Evidence:
        invocation = resolve_command_line(project, self.line)
        if isinstance(invocation, Unknown):
            is_ours = invocation.reason is not Reason.FOREIGN
            return (is_ours and self._as_typo(project)) or unresolved(invocation)
        return as_inference(self._judge(project, invocation), self.is_guess)

    def _as_typo(self, project: Project) -> Evidence | None:
        """Where the commands can't be read off, the first word is still one that the code has."""
        word, *others = self.line.words
        meant = None if others else typos_among(project, word).get(word)
        if meant is None or (entry := entry_named(project, meant, may_be_string=True)) is None:
            return None
        summary = f"no code here has the command `{word}`"
        return absent(summary, entry.place, inferred=True, suggestion=meant)

    def _judge(self, project: Project, invocation: Invocation) -> Evidence:
        program, reading, title = invocation
        word, group = reading.name, reading.chain[-1]
        if reading.command:
            return found(place_of(project, reading.command.origin, word))
        if word in program.doubtful:
            return unknown("the program's code mentions it", Reason.USED_ELSEWHERE)
        if reading.role != "command":
            if reading.role == "argument" and reading.option and reading.option.choices:
                return judge_choice(project, reading.option, word)
            return FOREIGN
        summary, place = f"`{title}` has no command `{word}`", place_of(project, group.origin)
        if not group.open_commands:
            return absent(summary, place, suggestion=nearest(word, group.commands))
        # If none of the group's commands was found, this one may be there under any class's name.
        may_be_gone = bool(group.commands) and not self.speaks_of_plugins
        gone = _removed_command(project, reading, title) if may_be_gone else None
        if gone and not self._depends_on_plugin(project, word):
            return gone
        is_abbreviation = any(name.startswith(word) for name in group.commands)
        meant = None if is_abbreviation else nearest(word, group.commands, NEAR_MISS)
        if meant and not users_of(project, word):
            return absent(summary, place, inferred=True, suggestion=meant)
        return unknown(f"`{title}` may get commands at run time", Reason.OPEN_COMMAND)

    def _depends_on_plugin(self, project: Project, command: str) -> bool:
        """A command that has left the code may have moved to a dependency named after it."""
        name = re.compile(rf"\b{re.escape(self.line.program)}[\w-]*[-_]{re.escape(command)}\b")
        owners = providers(project, self.line.program, self.line.page)
        return any(
            name.search(project.text(path) or "") for each in owners for path in each.manifests
        )


class ListedCommand(CommandUse):
    """A row of pasted help. It is a command if most of the rows like it are."""

    beside: tuple[str, ...]

    def _judge(self, project: Project, invocation: Invocation) -> Evidence:
        commands = invocation.reading.chain[-1].commands
        is_among_commands = 2 * len(commands.keys() & self.beside) > len(self.beside)
        is_command = invocation.reading.command or is_among_commands
        return super()._judge(project, invocation) if is_command else FOREIGN


def _removed_command(project: Project, reading: Reading, title: str) -> Evidence | None:
    """For commands that are classes, which are named after their words."""
    for words in ([*reading.words, reading.name], [reading.name]):
        name = "".join(part.title() for word in words for part in word.split("-")) + "Command"
        for removal in project.removals("name", name):
            if not files_with_class(project, name):
                return removed(f"the command `{title} {reading.name}`", removal)
    return None


RULE = Rule(
    id="unknown-command",
    summary="A command line runs a subcommand, script or module that the project doesn't have.",
    explanation="""
        Commands in shell blocks and inline code are checked against the project's scripts, and
        against the subcommands that they declare with argparse, click, typer or cleo. So are
        `python -m package.module` and `python path/to/script.py`. No code is run.

        A missing subcommand or module is an error. It is a warning where the words may be no
        command, as in inline code or a block without a language or a prompt. A script is reported,
        as a warning, only if it is named after the project or nearly as one of its scripts.

        Where plugins or a custom group may add commands, only a misspelling or a command that
        history shows was removed is reported. Where the commands can't be read off the code at all,
        only a typo is. Other programs are left alone, and so is output, except that a missing
        command in the pasted output of `--help` is a warning.
    """,
    example=Example(
        files={
            "pyproject.toml": """
                [project]
                name = "shop"
                scripts = { shop = "shop:main" }
            """,
            "shop.py": """
                import click

                @click.group()
                def main(): ...

                @main.command()
                def restock(): ...
            """,
        },
        wrong="""
            ```sh
            shop refill
            ```
        """,
        right="""
            ```sh
            shop restock
            ```
        """,
    ),
    find=find,
)
