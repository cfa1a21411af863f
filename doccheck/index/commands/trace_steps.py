"""A module as a list of plain steps, which is all that tracing it needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from doccheck.index.project import FactReader
from doccheck.patterns import regex
from doccheck.syntax.expressions import OTHER, Expr


@dataclass(slots=True, eq=False)
class Step:
    """One statement.

    | `kind` | `name` | `value` | `targets` | `body` |
    |---|---|---|---|---|
    | `run`, `return` | | the expression | what it is assigned to | |
    | `import` | the name bound, or `*` | its dotted source, as a `name` | | |
    | `def`, `class` | its name | a class's bases, as a `tuple` | the decorators | the body |
    | `parameter` | its name, with any stars | the default | the annotation | |
    | `for` | | what is iterated | the target | the body |
    | `if`, `except`, `block` | | the test | | the body |

    A function's parameters are the first steps of its body.
    """

    kind: str
    place: int
    name: str = ""
    value: Expr = OTHER
    targets: tuple[Expr, ...] = ()
    body: list["Step"] = field(default_factory=list)


@dataclass
class Outline:
    steps: list[Step] = field(default_factory=list)
    places: list[tuple[int, int]] = field(default_factory=list)
    """The first and last line of each step, with its decorators and without its body."""


def steps_within(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from steps_within(step.body)


def read_outline(text: str, path: str = "") -> Outline:
    from doccheck.index.commands.step_builder import outline_of

    return outline_of(text)


OUTLINE = FactReader("outline", Outline, read_outline)

_MARKS = {
    "declares": r"(?:import|from) (?:argparse|\w*click|cloup|typer|cleo)\b|\.add_argument\(",
    "registers": r"\.(?:add_command|add_typer|command)\(|@\w[\w.]*\.(?:command|group|callback)\b"
    r"|\n\w[\w.]*\.add_(?:argument|parser)\(",
    "command-class": r"\nclass \w+\([^)]*Command\b",
    "classes": r"\nclass ",
    "adds-options": r"\.add_option\(",
    "inspects-arguments": r"\bargs\[0\]| in (?:sys\.)?argv|argv\.(?:index|pop|remove)",
    "diverts-arguments": r"\b(?:argv|args)\.insert\(|sys\.argv(?:\[1:\d*\])? *\+?= "
    r"|\b(?:argv|args) = \[[\"']|argv\[(?:1\]|1:\d|[2-9])|(?<!\.)\bargv\[0\]|args\[0\] not in",
    "plugins": r"entry_points|[pP]lugin",
}
_MARK_PATTERNS = {mark: regex(pattern) for mark, pattern in _MARKS.items()}


def _read_marks(text: str, path: str) -> list[str]:
    return [mark for mark, pattern in _MARK_PATTERNS.items() if pattern.search(text)]


MARKS = FactReader("command-marks", list[str], _read_marks, is_quiet=True)
"""What a file may do to a command line, told without parsing it."""
