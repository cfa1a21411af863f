"""A command line that gives an option too few words, or a command too many."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.commands.command_lines import CommandLine, resolve_command_line
from doccheck.index.commands.flags import place_of
from doccheck.index.project import Project
from doccheck.index.python.values import Unknown
from doccheck.mentions.placeholders import is_template
from doccheck.mentions.runs import Run
from doccheck.models import Claim, Evidence
from doccheck.rules.query import FOREIGN, Suspicion, absent


def count_claims(rule: str, document: Document, run: Run) -> Iterator[Claim]:
    """Prose shortens a command freely, and a synopsis has words that stand for several or none."""
    is_whole = run.command.is_certain and run.command.code is None and not run.is_guess
    is_synopsis = any(is_template(w.text) or w.text.startswith(("[", "(", "$")) for w in run.words)
    if run.words and is_whole and not is_synopsis:
        last = run.words[-1]
        query = WordsAddUp(line=run.up_to(len(run.words) - 1, document.path))
        subject = f"{run.program.text} ... {last.text}"
        yield document.claim(rule, last, run.command.block, query, subject, excuses=run.excuses)


class WordsAddUp(Suspicion):
    line: CommandLine

    def look_up(self, project: Project) -> Evidence:
        invocation = resolve_command_line(project, self.line)
        if isinstance(invocation, Unknown) or invocation.program.doubtful & {*self.line.words}:
            return FOREIGN
        _, reading, title = invocation
        if reading.is_owed_value and reading.option:
            place = place_of(project, reading.option.origin, reading.name)
            return absent(f"`{reading.name}` of `{title}` needs a value", place, inferred=True)
        command = reading.chain[-1]
        most = len(command.arguments)
        is_bounded = most and all(each.is_single for each in command.arguments)
        is_open = command.is_group or command.takes_more or any(c.is_chain for c in reading.chain)
        if is_bounded and not is_open and reading.arguments > most:
            noun = "argument" if most == 1 else "arguments"
            summary = f"`{title}` takes {most} {noun} at most, not {reading.arguments}"
            place = place_of(project, command.arguments[-1].origin)
            return absent(summary, place, inferred=True)
        return FOREIGN
