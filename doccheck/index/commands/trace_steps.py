"""A module as a list of plain steps, which is all that tracing it needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field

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
class ModuleSteps:
    steps: list[Step] = field(default_factory=list)
    places: list[tuple[int, int]] = field(default_factory=list)
    """The first and last line of each step, with its decorators and without its body."""


def steps_within(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from steps_within(step.body)
