"""An example that teaches what the project has deprecated."""

from collections.abc import Callable, Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python import resolving
from doccheck.index.python.references import Reference, resolve_reference
from doccheck.index.python.values import ClassValue, Found, FunctionValue
from doccheck.index.type_check.diagnostics import Diagnostic, Fault
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.python.type_checked import Suspect, TypeChecked, check_types
from doccheck.rules.query import Query, absent, found, unknown
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    return NothingDeprecated.claims(RULE.id, document)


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


RULE = Rule(
    id="deprecated-call",
    summary="An example uses a function or a class that the project has deprecated.",
    explanation="""
        Goes by the `@deprecated` of `warnings` or `typing_extensions`. An example that says so, or
        that stands in the same module, is left alone. A warning, for the first use in a file.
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
