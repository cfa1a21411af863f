"""Turns a parameter that a callable lacks into evidence, for the rules that name parameters."""

from doccheck.index.project import Project
from doccheck.index.python.callees import Callee
from doccheck.index.python.missing_parameters import missing_parameter
from doccheck.index.python.references import Trust
from doccheck.index.python.values import Unknown
from doccheck.mentions.placeholders import is_placeholder
from doccheck.models import Evidence, Reason
from doccheck.rules.query import (
    absent,
    history_clause,
    unknown,
    unresolved,
)


def no_such_parameter(
    project: Project, target: Callee, name: str, taken: tuple[str, ...] = ()
) -> Evidence:
    """The verdict on a name that is not among a callable's parameters."""
    missing = missing_parameter(project, target, name, taken)
    if isinstance(missing, Unknown):
        return unresolved(missing)
    trust, removal, renamed_to, near_miss = missing
    if not removal and trust < Trust.SURE and is_placeholder(name, "name"):
        return unknown("it looks like a placeholder", Reason.PLACEHOLDER)
    # Whatever gets the `**kwargs` may have taken it over.
    may_be_passed_on = bool(removal and removal.commit) and any(
        s.is_open for s in target.signatures
    )
    return absent(
        f"{target.label} has no parameter `{name}`{history_clause(removal, renamed_to)}",
        target.place(project, renamed_to or near_miss),
        inferred=trust < Trust.SURE or (may_be_passed_on and not renamed_to),
        suggestion=renamed_to or near_miss,
        replacement=renamed_to,
    )
