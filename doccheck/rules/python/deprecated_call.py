"""An example that teaches what the project has deprecated."""

import re
from collections.abc import Callable, Hashable, Iterator

from doccheck.documents import Block, Document
from doccheck.index.project import Project
from doccheck.index.python import resolving
from doccheck.index.python.references import Reference, Trust, resolve_reference
from doccheck.index.python.values import ClassValue, Found, FunctionValue
from doccheck.index.type_check.diagnostics import Diagnostic, Fault
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.wording import DEPRECATION, Excuses, excuses_in
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.python.type_checked import Suspect, TypeChecked, check_types
from doccheck.rules.query import FOREIGN, Query, Suspicion, absent, found, unknown
from doccheck.rules.rule import Example, Rule

_GOING = r"(?:deprecated|(?:be|been) (?:removed|renamed))"


def find(document: Document) -> Iterator[Claim]:
    yield from NothingDeprecated.claims(RULE.id, document)
    calls = [call for page in pages(document) for call in page.calls]
    firsts = {call.where.text: call for call in reversed(calls)}
    notes = _notes(document) if calls else {}
    by_section = {_section(block): excuses for block, excuses in notes.items()}
    first_notes = {
        word: block
        for block in reversed(notes)
        for code in block.codes
        for word in re.findall(r"\w+", code.text.text)
    }
    for call in firsts.values():
        excuses = excuses_at(document, call.block, call.where)
        excuses += by_section.get(_section(call.block), ())
        # A note in another section counts only if the reader has met it by then.
        if (note := first_notes.get(call.where.text)) and note.text.start < call.where.start:
            excuses += notes[note]
        query = GivesNoWarning(path=document.path, callee=call.callee)
        yield document.claim(RULE.id, call.where, call.block, query, excuses=excuses)


def _section(block: Block) -> Hashable:
    return block.docstring or block.nearest_heading


def _notes(document: Document) -> dict[Block, Excuses]:
    """The blocks that speak of a deprecation."""
    texts = ((block, f"{block.container} {block.text.text}") for block in document.blocks)
    return {
        block: excuses
        for block, text in texts
        if block.is_prose
        and "deprecat" in text.lower()
        and (excuses := excuses_in(text, DEPRECATION))
    }


class NothingDeprecated(TypeChecked):
    def suspects(self, diagnostic: Diagnostic) -> Iterator[Suspect]:
        if diagnostic.fault is Fault.DEPRECATED and diagnostic.symbol:
            yield Suspect(diagnostic.extent, IsCurrent(path=self.path, symbol=diagnostic.symbol))

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        """The first use of each is enough to tell."""
        uses = super().expand(claim, project, read)
        return list({use.payload: use for use in reversed(uses)}.values())


class IsCurrent(Query):
    path: str
    symbol: Reference

    def look_up(self, project: Project) -> Evidence:
        outcome, _ = resolve_reference(project, self.path, self.symbol)
        value = outcome.value if isinstance(outcome, Found) else None
        if not isinstance(value, ClassValue | FunctionValue):
            return unknown("its definition is not known", Reason.UNKNOWN_TYPE)
        definition = value.definition if isinstance(value, ClassValue) else value.definitions[-1]
        place = resolving.place_of(project, value.path, definition)
        mark = next((d for d in definition.decorators if d.tail == "deprecated"), None)
        # Its own module documents it for those who still use it.
        if mark is None or value.path == self.path:
            return found(place, inferred=True)
        advice = next((part.text for part in mark.positional if part.kind == "str"), "")
        advice = " ".join(advice.split()).rstrip(".")
        summary = f"`{value.name}` is deprecated" + (f": {advice}" if advice else "")
        return absent(summary, place, inferred=True)


class GivesNoWarning(Suspicion):
    """A call of what may warn from its body."""

    path: str
    callee: Reference

    def look_up(self, project: Project) -> Evidence:
        outcome, trust = resolve_reference(project, self.path, self.callee)
        value = outcome.value if isinstance(outcome, Found) and trust > Trust.GUESS else None
        if not isinstance(value, ClassValue | FunctionValue) or value.path == self.path:
            return FOREIGN
        is_class = isinstance(value, ClassValue)
        own = value.definition if isinstance(value, ClassValue) else value.definitions[-1]
        runs = own.members.get("__init__", [own])[-1] if is_class else own
        message = " ".join(runs.body.deprecation.split()).rstrip(".") if runs.body else ""
        # A warning may also be about one way of calling it, or about a change in what it does.
        is_about_itself = re.search(rf"\b{own.name}\b\W*(?:\w+\W+){{0,3}}{_GOING}", message)
        if not is_about_itself or any(each.tail == "deprecated" for each in own.decorators):
            return FOREIGN
        place = resolving.place_of(project, value.path, own)
        return absent(f"`{value.name}` is deprecated: {message}", place, inferred=True)


RULE = Rule(
    id="deprecated-call",
    summary="An example uses a function or a class that the project has deprecated.",
    explanation="""
        Goes by the `@deprecated` of `warnings` or `typing_extensions`, and by a deprecation warning
        that every call gives. An example that says so, or that stands in the same module, is left
        alone. A warning, for the first use in a file.
    """,
    example=Example(
        files={
            "kiln/__init__.py": """
                from warnings import deprecated

                def fire(): ...

                @deprecated("Use `fire`.")
                def bake(): ...
            """
        },
        wrong="""
            ```python
            import kiln

            kiln.bake()
            ```
        """,
        right="""
            ```python
            import kiln

            kiln.fire()
            ```
        """,
    ),
    find=find,
    prepare=check_types,
)
