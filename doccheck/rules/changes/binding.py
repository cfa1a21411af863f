"""Tells what a mention stood for at the base of a change, and whether it still finds that."""

from enum import Enum, auto
from typing import NamedTuple

from doccheck.documents import Document
from doccheck.index.project import CircularLookupError, Project
from doccheck.index.python.callees import Callee, CalleeReference, has_member, resolve_callee
from doccheck.index.python.references import Reference, resolve_reference
from doccheck.index.python.values import Found, Missing, Resolution, Unknown
from doccheck.index.surface.entry import Entry, Kind
from doccheck.mentions.entries import candidates
from doccheck.mentions.foreign_use import is_foreign
from doccheck.mentions.occurrences import Form, Mention
from doccheck.models import Reason
from doccheck.rules.change import Change


class Outcome(Enum):
    UNRESOLVED = auto()
    """The page doesn't say what it means."""
    OTHER = auto()
    """It means something that is still there, or another project's."""
    LOST = auto()
    """It meant the entry, and now finds nothing."""
    OBSCURED = auto()
    """It meant the entry, and what held that may have names that the index can't see."""


class Binding(NamedTuple):
    outcome: Outcome
    entry: Entry | None = None


UNRESOLVED, OTHER = Binding(Outcome.UNRESOLVED), Binding(Outcome.OTHER)


def bind(change: Change, document: Document, mention: Mention, entries: list[Entry]) -> Binding:
    """`entries` are those of the mention's spelling that the change removed."""
    if is_foreign(change.base, document.path, mention):
        return OTHER
    outcomes = [
        _follow(change, document.path, reference, mention, entries)
        for reference in references_of(mention)
    ]
    is_unmarked = mention.form is Form.PROSE and mention.block.docstring and "_" in mention.word
    if is_unmarked or mention.form in (Form.NAME, Form.KEYWORD, Form.PARAMETER):
        outcomes.append(_as_parameter(change, document, mention, entries))
    return next((each for each in outcomes if each is not UNRESOLVED), UNRESOLVED)


def references_of(mention: Mention) -> list[Reference]:
    """How the page reaches the name, if it says."""
    page, step = mention.page, f".{mention.word}"
    if mention.holder and mention.form in (Form.DEFINED, Form.ASSIGNED):
        bases = (_spelt_out(mention, base) for base in mention.holder.bases)
        return [base.then("instance", step) for base in bases if base]
    if used := [use.reference for use in page.names if use.where.end == mention.where.end]:
        return used
    if mention.form is Form.IMPORTED and mention.qualifier:
        return [Reference("import", mention.qualifier, (step,))]
    if mention.form is Form.MEMBER:
        start = _spelt_out(mention, mention.qualifier)
        return [start.then(step)] if start else []
    meaning = page.meaning(mention.word, mention.block) if mention.form is Form.NAME else None
    is_imported = any(each.is_import for each in page.bindings.get(mention.word, ()))
    return [meaning] if meaning and is_imported else []


def _spelt_out(mention: Mention, dotted: str) -> Reference | None:
    first, *rest = dotted.replace("()", ".()").split(".")
    start = mention.page.meaning(first, mention.block) if first else None
    return start.then(*(name if name == "()" else f".{name}" for name in rest)) if start else None


def resolve(project: Project, path: str, reference: Reference) -> Resolution:
    try:
        return resolve_reference(project, path, reference).resolution
    except CircularLookupError:
        return Unknown("it is defined in a circle", Reason.CIRCULAR)


def is_entry(found: Resolution, entry: Entry) -> bool:
    if not isinstance(found, Found) or found.definition is None:
        return False
    owner = getattr(found.value, "owner", None)
    is_its_owner = owner is None or owner.name.rpartition(".")[2] == entry.owner.rpartition(".")[2]
    return is_its_owner and (found.path, found.definition.name) == (entry.path, entry.name)


def _follow(
    change: Change, path: str, reference: Reference, mention: Mention, entries: list[Entry]
) -> Binding:
    before = resolve(change.base, change.former_path(path) or path, reference)
    if not isinstance(before, Found):
        return UNRESOLVED
    after = resolve(change.head, path, reference)
    if isinstance(after, Found):
        return OTHER
    meant = next((entry for entry in entries if is_entry(before, entry)), None)
    if meant is None and mention.form is not Form.NAME:
        meant = next((e for e in entries if e.kind is Kind.EXPORT and reference.steps), None)
    if meant is None:
        return UNRESOLVED
    return Binding(Outcome.LOST if isinstance(after, Missing) else Outcome.OBSCURED, meant)


def callees_of(document: Document, mention: Mention) -> list[CalleeReference]:
    """The callables whose parameter a mention may be, the likeliest first."""
    path, docstring = document.path, mention.block.docstring
    for call in mention.page.calls:
        if any(name.start == mention.where.start for name, *_ in call.keywords):
            return [CalleeReference(path, candidates=(call.callee,))]
    if mention.form is Form.PARAMETER and mention.holder:
        bases = filter(None, (_spelt_out(mention, base) for base in mention.holder.bases))
        methods = (base.then("instance", f".{mention.function}") for base in bases)
        return [CalleeReference(path, candidates=(method,)) for method in methods]
    if mention.function:
        callee = _spelt_out(mention, mention.function)
        return [CalleeReference(path, candidates=(callee,))] if callee else []
    if mention.block.kind == "code":
        return []
    named = candidates(document, mention.page, mention.block)
    found = [CalleeReference(path, candidates=(each,)) for each in named]
    return [CalleeReference(path, docstring.owner), *found] if docstring else found


def callee_in(project: Project, reference: CalleeReference) -> Callee | None:
    try:
        callee = resolve_callee(project, reference)
    except CircularLookupError:
        return None
    return callee if isinstance(callee, Callee) else None


def takes(callee: Callee, parameter: Entry) -> bool:
    """Whether a callable has this very parameter or field, rather than a namesake."""
    return any(
        slot.path == parameter.path
        and (parameter.kind is Kind.ATTRIBUTE or _is_of(callee, parameter))
        for slot in callee.slots(parameter.name)
    )


def _is_of(callee: Callee, parameter: Entry) -> bool:
    own = [s.definition for s in callee.signatures if s.path == parameter.path]
    has_it = [each for each in own if any(p.name == parameter.name for p in each.parameters)]
    return not has_it or any(parameter.owner.endswith(each.name) for each in has_it)


def _as_parameter(
    change: Change, document: Document, mention: Mention, entries: list[Entry]
) -> Binding:
    parameters = [entry for entry in entries if entry.kind in (Kind.PARAMETER, Kind.ATTRIBUTE)]
    is_variable = mention.is_statement and mention.form is Form.NAME
    if not parameters or is_variable:
        return UNRESOLVED
    former = change.former_path(document.path) or document.path
    for reference in callees_of(document, mention):
        before = callee_in(change.base, reference._replace(path=former))
        if before is None or mention.word not in before.parameter_names:
            continue
        after = callee_in(change.head, reference)
        meant = next((entry for entry in parameters if takes(before, entry)), None)
        if after and mention.word in after.parameter_names:
            return OTHER
        if after and not mention.function and has_member(change.head, after, mention.word):
            return OTHER
        if meant:
            is_closed = after and not any(s.is_open or s.decorators for s in after.signatures)
            return Binding(Outcome.LOST if is_closed else Outcome.OBSCURED, meant)
    return UNRESOLVED
