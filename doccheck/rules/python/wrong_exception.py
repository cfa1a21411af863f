"""A documented exception that the code has replaced."""

import builtins
import re
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.places import Place
from doccheck.index.project import Project
from doccheck.index.python import classes, resolving
from doccheck.index.python.decorators import decorator_value, opaque_decorators
from doccheck.index.python.facts import Body, Definition
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.references import is_distinctive
from doccheck.index.python.values import ClassValue, Foreign, FunctionValue
from doccheck.index.spelling import parts_of
from doccheck.index.words import NEAR_MISS, nearest, users_of
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import Query, absent, found, unknown
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.expressions import Expr

_EXCEPTION = regex(r"(?<![\w])[A-Z]\w+(?![\w.])")
_FILLERS = frozenset(
    "when raised raises this that does doesn been have with from given must cannot than".split()
)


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
                path=document.path,
                owner=docstring.owner,
                name=name.text,
                siblings=siblings,
                condition=block.description.text if block.description else "",
                is_qualified=f".{name.text}" in block.text.text,
            )
            yield document.claim(RULE.id, name, block, query)


class Raises(Query):
    path: str
    owner: str
    name: str
    siblings: tuple[str, ...] = ()
    condition: str = ""
    """When the docstring says that it is raised."""
    is_qualified: bool = False
    """Whether the docstring gives its module, which may be another project's."""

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
        if self._is_renamed(project, body) or self._is_raised_by_a_decorator(project, definition):
            return found(place, inferred=True)
        if self.name in body.swallows and not body.raises:
            summary = f"`{self.owner}()` catches `{self.name}`, and doesn't raise it"
            return absent(summary, place, inferred=True)
        unlisted = [
            name
            for name, family in families.items()
            if family and not family.intersection(self.siblings)
        ]
        if described := self._described(body, unlisted):
            return self._replaced_by(described, place)
        if namesake := self._in_place_of(project, unlisted):
            return self._replaced_by(namesake, place)
        if not self.is_qualified and is_distinctive(self.name) and not self._is_known(project):
            return absent(f"no code here has the exception `{self.name}`", place, inferred=True)
        if None in families.values() or body.is_empty or len(unlisted) != 1:
            return unknown("something that the function calls may raise it", Reason.COMPUTED)
        swaps = project.removals("exception", self.name)
        was_swapped = any(
            swap.path == self.path and swap.renamed_to == unlisted[0] for swap in swaps
        )
        is_alone = body.calls_nothing and not opaque_decorators(project, self.path, definition)
        if not (was_swapped or is_alone):
            return unknown("something that the function calls may raise it", Reason.COMPUTED)
        return self._replaced_by(unlisted[0], place)

    def _is_renamed(self, project: Project, body: Body) -> bool:
        """Whether it is raised under the name that an import gives it."""
        module = project.facts(MODULE, self.path)
        bound = (module.names.get(raised, ()) for raised in body.raises) if module else ()
        return any(each.imported == self.name for definitions in bound for each in definitions)

    def _is_raised_by_a_decorator(self, project: Project, function: Definition) -> bool:
        values = (decorator_value(project, self.path, each) for each in function.decorators)
        parts = [
            d for value in values if isinstance(value, FunctionValue) for d in value.definitions
        ]
        for part in parts:
            parts += (inner for defined in part.members.values() for inner in defined)
        return any(part.body and self.name in part.body.raises for part in parts)

    def _described(self, body: Body, unlisted: list[str]) -> str | None:
        """The unlisted exception whose message is about the docstring's condition."""
        wanted = _stems(self.condition)
        shared = {(len(wanted & _stems(text)), name) for name, text in body.messages}
        most, name = max(shared, default=(0, ""))
        return name if name in unlisted and most >= max(2, 0.6 * len(wanted)) else None

    def _in_place_of(self, project: Project, unlisted: list[str]) -> str | None:
        """The unlisted exception with a word of the listed one's name, if no code has that."""
        own = set(parts_of(self.name)) - {"error", "exception"}
        sharing = (name for name in unlisted if own.intersection(parts_of(name)))
        alike = nearest(self.name, unlisted, NEAR_MISS) or next(sharing, None)
        return None if alike and self._is_known(project) else alike

    def _is_known(self, project: Project) -> bool:
        return is_standard_name(self.name) or bool(users_of(project, self.name))

    def _replaced_by(self, raised: str, place: Place) -> Evidence:
        summary = f"`{self.owner}()` raises `{raised}`, not `{self.name}`"
        return absent(summary, place, inferred=True, suggestion=raised)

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


def _stems(text: str) -> set[str]:
    """The beginnings of the words that carry meaning."""
    return {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower()) if word not in _FILLERS}


RULE = Rule(
    id="wrong-exception",
    summary="A docstring lists an exception that the function has replaced with another.",
    explanation="""
        Reported if the function raises an exception that the docstring doesn't list, and that one
        plainly took the listed one's place: its message repeats the docstring's condition, git
        history shows the swap, the function calls nothing else that could raise, or no code has the
        listed one and their names share a word. Also reported if the function catches the listed
        exception around all its work, or if no code has it and the docstring gives it no module.

        A subclass of the listed exception is fine. An error if the change being checked made the
        swap, and a warning otherwise.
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
