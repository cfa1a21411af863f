"""A documented exception that the code has replaced."""

import builtins
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python import classes, resolving
from doccheck.index.python.decorators import opaque_decorators
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.values import ClassValue, Foreign, FunctionValue
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import Query, absent, found, unknown
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.expressions import Expr

_EXCEPTION = regex(r"(?<![\w])[A-Z]\w+(?![\w.])")


def find(document: Document) -> Iterator[Claim]:
    for docstring in document.docstrings:
        listed = [
            (block, text.group(match))
            for block in docstring.blocks
            if block.section == "raises" and docstring.kind == "function"
            for text in block.names or filter(None, [block.annotation])
            for match in list(_EXCEPTION.finditer(text.text))[:1]
            if " " not in text.text
        ]
        for block, name in listed:
            siblings = tuple(other.text for _, other in listed if other.text != name.text)
            query = Raises(
                path=document.path, owner=docstring.owner, name=name.text, siblings=siblings
            )
            yield document.claim(RULE.id, name, block, query)


class Raises(Query):
    path: str
    owner: str
    name: str
    siblings: tuple[str, ...] = ()

    def look_up(self, project: Project) -> Evidence:
        function = resolving.owner_of_docstring(project, self.path, self.owner)
        definition = function.definitions[-1] if isinstance(function, FunctionValue) else None
        if definition is None or definition.body is None:
            return unknown("its docstring belongs to no function", Reason.UNRESOLVED_IMPORT)
        body, place = definition.body, resolving.place_of(project, self.path, definition)
        families = {raised: self._family(project, raised) for raised in body.raises}
        if self.name in body.raises or any(
            self.name in (family or ()) for family in families.values()
        ):
            return found(place)
        unlisted = [
            name
            for name, family in families.items()
            if family and not family.intersection(self.siblings)
        ]
        if None in families.values() or body.is_empty or len(unlisted) != 1:
            return unknown("something that the function calls may raise it", Reason.COMPUTED)
        swaps = project.removals("exception", self.name)
        was_swapped = any(
            swap.path == self.path and swap.renamed_to == unlisted[0] for swap in swaps
        )
        is_alone = body.calls_nothing and not opaque_decorators(project, self.path, definition)
        if not (was_swapped or is_alone):
            return unknown("something that the function calls may raise it", Reason.COMPUTED)
        summary = f"`{self.owner}()` raises `{unlisted[0]}`, not `{self.name}`"
        return absent(summary, place, inferred=True, suggestion=unlisted[0])

    def _family(self, project: Project, raised: str) -> set[str] | None:
        """The names of an exception and of all its bases, if they can be known."""
        value = evaluate(project, self.path, Expr("name", raised))
        if not isinstance(value, ClassValue | Foreign) and (
            only := resolving.only_class(project, raised)
        ):
            value = only.value
        names = set()
        for ancestor in (
            classes.lineage(project, value) if isinstance(value, ClassValue) else (value,)
        ):
            if isinstance(ancestor, ClassValue):
                names.add(ancestor.definition.name)
            elif isinstance(ancestor, Foreign) and ancestor.name.startswith("builtins."):
                standard = getattr(builtins, ancestor.name.removeprefix("builtins."), None)
                names.update(base.__name__ for base in getattr(standard, "__mro__", ()))
            else:
                return None
        return names | {"IOError", "EnvironmentError"} if "OSError" in names else names


RULE = Rule(
    id="wrong-exception",
    summary="A docstring lists an exception that the function has replaced with another.",
    explanation="""
        Reported only if the function raises exactly one exception that the docstring doesn't list,
        and either it calls nothing that could raise the listed one, or git history shows the one
        being swapped for the other. A subclass of the listed exception is fine. An error if the
        change being checked made the swap, and a warning otherwise.
    """,
    example=Example(
        path="kiln.py",
        wrong='''
            def fire(degrees):
                """Fire a pot.

                Raises:
                    TypeError: If it is too hot.
                """
                if degrees > 1400:
                    raise ValueError(degrees)
        ''',
        right='''
            def fire(degrees):
                """Fire a pot.

                Raises:
                    ValueError: If it is too hot.
                """
                if degrees > 1400:
                    raise ValueError(degrees)
        ''',
    ),
    find=find,
)
