"""A coroutine that is used as if it were its result."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python.callees import CalleeReference, resolve_callee
from doccheck.index.python.other_readings import has_twin
from doccheck.index.python.values import Unknown
from doccheck.index.type_check.diagnostics import Diagnostic
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.python.type_checked import Suspect, TypeChecked, check_types
from doccheck.rules.query import Query, absent, found, unknown, unresolved
from doccheck.rules.rule import Example, Rule

_IMPORTS_SYNC = regex(r"(?m)^(?:from \w+ import .*\bsync\b|(?:from|import) \w+\.sync\b(?!.*_to_))")
"""Importing such a module may make a package's coroutine functions block."""


def find(document: Document) -> Iterator[Claim]:
    return CoroutinesAwaited.claims(RULE.id, document)


class CoroutinesAwaited(TypeChecked):
    def suspects(self, diagnostic: Diagnostic) -> Iterator[Suspect]:
        is_blocking = any(_IMPORTS_SYNC.search(each.code) for each in self.examples)
        if (
            diagnostic.is_about_coroutine
            and diagnostic.symbol
            and diagnostic.call
            and not is_blocking
        ):
            query = NeedsNoAwait(callee=self.callee(diagnostic))
            callee = diagnostic.call.callee
            yield Suspect(callee, query, f"{self.words(diagnostic, callee)}()")


class NeedsNoAwait(Query):
    callee: CalleeReference

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        if not all(signature.definition.is_async for signature in target.signatures):
            return found(target.place(project), inferred=True)
        if decorated := next((s for s in target.signatures if s.decorators), None):
            return unknown(f"`@{decorated.decorators[0].tail}` may run it", Reason.OPAQUE_DECORATOR)
        if has_twin(project, target.value):
            return unknown("the object may be of a synchronous class", Reason.AMBIGUOUS)
        return absent(
            f"{target.label} is a coroutine function, and the call is not awaited",
            target.place(project),
            inferred=True,
        )


RULE = Rule(
    id="missing-await",
    summary="An example calls an `async def` and doesn't await it.",
    explanation="""
        Reported when the coroutine is thrown away, or is used as if it were its result. Passing it
        on, as to `asyncio.run`, is fine. A function with a decorator that may run it is left alone,
        and so is a page that imports a package's `sync` module. Always a warning.
    """,
    example=Example(
        files={"kiln/__init__.py": "async def cool(): ..."},
        wrong="""
            ```python
            import kiln

            async def finish():
                kiln.cool()
            ```
        """,
        right="""
            ```python
            import kiln

            async def finish():
                await kiln.cool()
            ```
        """,
    ),
    find=find,
    prepare=check_types,
)
