"""A docstring's type that contradicts the code."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index import words
from doccheck.index.places import Place
from doccheck.index.project import Project
from doccheck.index.python import classes, resolving
from doccheck.index.python.callees import Callee, CalleeReference, resolve_callee
from doccheck.index.python.decorators import foreign_decorators, is_decorated
from doccheck.index.python.foreign import WITHOUT_CONSTRUCTOR, is_standard_name
from doccheck.index.python.inference import alternatives
from doccheck.index.python.literals import literal_type
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.references import is_distinctive
from doccheck.index.python.signature import Signature
from doccheck.index.python.values import ClassValue, Foreign, FunctionValue, Unknown
from doccheck.index.spelling import shared_parts
from doccheck.index.surface.near_misses import meant_entry
from doccheck.mentions.stated_types import (
    FAMILIES,
    class_names,
    promised_result,
    stated_type,
    without_markup,
)
from doccheck.models import Claim, Evidence, Lookup, Reason
from doccheck.rules.query import FOREIGN, Query, absent, found, unknown, unresolved
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.expressions import Expr

_NO_CONTRADICTION = ({"str", "bytes"}, {"collection", "iterator"})
_NOT_COMPARABLE = unknown("the code's type is not a plain one", Reason.NOT_COMPARABLE)
_SEVERAL = unknown("it has several signatures", Reason.AMBIGUOUS)
Kind = str | ClassValue
"""A family of built-in types, or a class of the project."""


def find(document: Document) -> Iterator[Claim]:
    for docstring in document.docstrings:
        owner = CalleeReference(document.path, docstring.owner)
        for block in docstring.blocks:
            if block.section == "parameters" and len(block.names) == 1:
                yield from _claims(document, block, owner, block.names[0].text.lstrip("\\*"))
        results = [block for block in docstring.blocks if block.section == "returns"]
        if docstring.kind != "function" or not results:
            continue
        # Several entries under "Returns" are the parts of a tuple.
        first, *others = [block for block in results if block.annotation] or results[:1]
        is_whole = not others and len(first.names) < 2
        promised = promised_result(results)
        if is_whole:
            yield from _claims(document, first, owner, None, promised is not None)
        if promised and not (is_whole and stated_type(first)):
            yield document.claim(RULE.id, promised, results[0], HasResult(callee=owner), "return")


def _claims(
    document: Document,
    block: Block,
    owner: CalleeReference,
    name: str | None,
    promises_result: bool = False,
) -> Iterator[Claim]:
    label = name or "return"
    if stated := stated_type(block):
        where = stated.where
        query = TypeIs(
            callee=owner,
            name=name,
            families=stated.families,
            classes=stated.classes,
            written=where.text,
            is_in_words=stated.is_in_words,
            promises_result=promises_result,
        )
        yield document.claim(RULE.id, where, block, query, f"{label}: {where.text}")
    for where in class_names(block):
        named = ClassExists(callee=owner, name=name, written=where.text)
        yield document.claim(RULE.id, where, block, named, f"{label}: class {where.text}")


class HasResult(Query):
    """A section that describes what a function returns."""

    callee: CalleeReference

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        signature, *others = target.signatures
        function, body = signature.definition, signature.definition.body
        if others:
            return _SEVERAL
        place = target.place(project)
        is_declared = function.annotation and not function.annotation.is_name("None")
        if is_declared or (body and (body.is_generator or body.returns_a_value)):
            return found(place)
        # A wrapper that passes the arguments on as they are may still have a result of its own.
        is_wrapped = signature.decorators or "" in foreign_decorators(
            project, signature.path, function
        )
        if body is None or function.name.startswith("__") or is_wrapped:
            return unknown("its caller may get something else", Reason.OPAQUE_DECORATOR)
        is_for_overriding = body.is_empty or body.ends_by_raising or _has_heirs(project, target)
        if is_for_overriding and not function.annotation:
            return unknown("it may be written to be overridden", Reason.SUBCLASS)
        return absent(f"{target.label} returns nothing", place, inferred=True)


def _has_heirs(project: Project, target: Callee) -> bool:
    """Whether it is a method that only stands in for those of subclasses."""
    owner = target.value.owner if isinstance(target.value, FunctionValue) else None
    body = target.signatures[0].definition.body
    if owner is None or body is None:
        return False
    return body.calls_nothing or bool(words.subclasses_of(project, owner.definition.name))


class ClassExists(Query):
    """A name in an entry's type."""

    callee: CalleeReference
    written: str
    name: str | None = None
    """A parameter, or `None` for the result."""

    def look_up(self, project: Project) -> Evidence:
        # A type in words has plurals, as in "list of DataTrees".
        spellings = (self.written, self.written.removesuffix("s"), self.written.removesuffix("es"))
        if any(words.files_with_class(project, name) for name in spellings):
            return found()
        if words.users_of(project, self.written) or is_standard_name(self.written):
            return FOREIGN
        target = resolve_callee(project, self.callee)
        annotated = _annotations(target, self.name) if isinstance(target, Callee) else []
        ours = {
            part.text
            for annotation in annotated
            for part in annotation.walk()
            if part.dotted and words.files_with_class(project, part.text)
        }
        meant = words.nearest(self.written, ours)
        if not meant and len(ours) == 1:
            is_sole = all(_is_only(annotation, *ours) for annotation in annotated)
            is_sole &= not is_standard_name(*ours)
            is_alike = shared_parts(self.written, *ours) > 0
            meant = min(ours) if is_alike or (is_sole and is_distinctive(self.written)) else None
        if not meant and (entry := meant_entry(project, self.written)):
            meant = entry.name if words.files_with_class(project, entry.name) else None
        if not meant:
            return unknown("it may be a class of another project", Reason.MAY_BE_FOREIGN)
        place = resolving.first_definition(project, meant, self.callee.path)
        return absent(f"there is no class `{self.written}`", place, inferred=True, suggestion=meant)


def _is_only(annotation: Expr, name: str) -> bool:
    return all(each.tail in (name, "None") for each in alternatives(annotation))


def _annotations(target: Callee, name: str | None) -> list[Expr]:
    annotated = target.slots(name) if name else [s.definition for s in target.signatures]
    return [each.annotation for each in annotated if each.annotation]


class TypeIs(Query):
    callee: CalleeReference
    families: tuple[str, ...]
    written: str
    name: str | None = None
    """A parameter, or `None` for the result."""
    classes: tuple[str, ...] = ()
    is_in_words: bool = False
    promises_result: bool = False
    """Whether the section leaves no room for returning nothing."""

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        if len(target.signatures) > 1:
            return _SEVERAL
        if self.promises_result:
            evidence = HasResult(callee=self.callee).look_up(project)
            if evidence.status is Lookup.ABSENT:
                return evidence
        if self.name is None:
            return self._of_result(project, target, target.signatures[0])
        slot = target.signatures[0].slot(self.name)
        if slot and slot.annotation is None and self._fits(slot.default):
            return found(target.place(project, self.name), inferred=True)
        if slot is None or slot.annotation is None or slot.kind in ("*", "**"):
            return unknown("the code gives it no type", Reason.UNDECLARED)
        place = target.place(project, self.name)
        if self._repeats(slot.annotation):
            return found(place)
        if target.inherits_constructor:
            return unknown("its base class serves others too", Reason.SUBCLASS)
        summary = f"`{self.name}` of {target.label} is annotated `{slot.annotation.render()}`"
        real = _annotated(project, slot.path, slot.annotation)
        if real and self._fits(slot.default) and not real.intersection(self.families):
            return unknown("its default agrees, so the annotation may be wrong", Reason.AMBIGUOUS)
        return self._judge(project, real, summary, place, bool(target.signatures[0].decorators))

    def _fits(self, default: Expr | None) -> bool:
        """A default of another type refutes nothing: it may be a sentinel."""
        return default is not None and FAMILIES.get(literal_type(default)) in self.families

    def _repeats(self, annotation: Expr) -> bool:
        """Whether the annotation has a stated class by name, if only as the type of its items.

        A generic class such as `Query[int]` may also only say where a plain value comes from.
        """
        is_wrapper = annotation.kind == "index" and annotation.tail.lower() not in FAMILIES
        inner = annotation.parts[1:] if is_wrapper else ()
        if any(FAMILIES.get(part.tail.lower()) in self.families for part in inner):
            return True
        return any(part.dotted and part.text in self.classes for part in annotation.walk())

    def _of_result(self, project: Project, target: Callee, signature: Signature) -> Evidence:
        function, body = signature.definition, signature.definition.body
        place = resolving.place_of(project, signature.path, function)
        if (
            body is None
            or function.name == "__init__"
            or is_decorated(function, "contextmanager", "asynccontextmanager")
        ):
            return _NOT_COMPARABLE
        if function.annotation:
            if self._repeats(function.annotation):
                return found(place)
            real = _annotated(project, signature.path, function.annotation)
            if real == {"iterator"} or signature.decorators:
                is_same = real == {"iterator"} and "iterator" in self.families
                return found(place) if is_same else _NOT_COMPARABLE
            summary = f"{target.label} is annotated to return `{function.annotation.render()}`"
            return self._judge(project, real, summary, place)
        if body.is_generator:
            # `Returns: int` on a generator gives the type of its items.
            if self.is_in_words or not {"dict", "iterator"} & set(self.families):
                return _NOT_COMPARABLE
            return self._judge(project, {"iterator"}, f"{target.label} is a generator", place, True)
        plain = sorted(set(body.returns) & FAMILIES.keys())
        # Beside other results or a decorator, only a container for a truth value is beyond doubt.
        is_stark = self.families == ("bool",) and plain in (["list"], ["dict"])
        if not plain or (("?" in body.returns or signature.decorators) and not is_stark):
            return _NOT_COMPARABLE
        summary = f"{target.label} returns {' or '.join(f'`{name}`' for name in plain)}"
        return self._judge(project, {FAMILIES[name] for name in plain}, summary, place, True)

    def _judge(
        self,
        project: Project,
        real: set[Kind] | None,
        summary: str,
        place: Place,
        inferred: bool = False,
    ) -> Evidence:
        if not real:
            return _NOT_COMPARABLE
        if real.intersection(self.families):
            return found(place, inferred=inferred)
        named = [_class_named(project, self.callee.path, name) for name in self.classes]
        if None in named:
            return _NOT_COMPARABLE
        stated: set[Kind] = {*self.families, *filter(None, named)}
        if any(self._may_fit(project, ours, theirs) for ours in stated for theirs in real):
            return unknown("the wording may only be looser", Reason.NOT_COMPARABLE)
        is_plain = all(isinstance(kind, str) for kind in stated | real) and not self.is_in_words
        # Between one item and several, it is too often the annotation that is wrong.
        is_plain &= FAMILIES["list"] not in stated | real or FAMILIES["dict"] in stated | real
        summary += f", not `{without_markup(self.written)}`"
        return absent(summary, place, inferred=inferred or not is_plain)

    def _may_fit(self, project: Project, stated: Kind, real: Kind) -> bool:
        if isinstance(stated, str) and isinstance(real, str):
            # "A list of names" may well be a text, and "a list of counts by name" a mapping.
            is_figurative = self.is_in_words and self.written == "list" and real in ("str", "dict")
            return is_figurative or {stated, real} in _NO_CONTRADICTION
        if isinstance(stated, ClassValue) and isinstance(real, ClassValue):
            is_related = stated in classes.lineage(project, real) or real in classes.lineage(
                project, stated
            )
            return is_related or _is_structural(project, stated) or _is_structural(project, real)
        family, own = (stated, real) if isinstance(stated, str) else (real, stated)
        assert isinstance(family, str) and isinstance(own, ClassValue)
        # Docs give the type of a container's items, and call any record a tuple or a mapping.
        return family in ("dict", "collection", "iterator") or not _is_plain_class(project, own)


def _class_named(project: Project, path: str, name: str) -> ClassValue | None:
    value = evaluate(project, path, Expr("name", name))
    if isinstance(value, Unknown) and not is_standard_name(name):
        only = resolving.only_class(project, name)
        value = only.value if only else value
    return value if isinstance(value, ClassValue) else None


def _is_structural(project: Project, own: ClassValue) -> bool:
    """Whether other classes may pass for it, or may be among bases that can't be followed."""
    is_abstract = not classes.foreign_bases(project, own).isdisjoint(
        {"typing.Protocol", "typing.TypedDict"}
    )
    return is_abstract or any(isinstance(a, Unknown) for a in classes.lineage(project, own))


def _is_plain_class(project: Project, own: ClassValue) -> bool:
    """Whether it can't be a number, a text or a truth value."""
    bases = classes.foreign_bases(project, own)
    return bases <= WITHOUT_CONSTRUCTOR and not _is_structural(project, own)


def _annotated(project: Project, path: str, annotation: Expr) -> set[Kind] | None:
    """`None` unless every alternative is a built-in type or a class of the project."""
    kinds: set[Kind] = set()
    for option in alternatives(annotation):
        if option.is_name("None"):
            continue
        named = evaluate(project, path, option)
        is_standard = isinstance(named, Foreign) and re.match(
            r"builtins|typing|collections", named.name
        )
        if isinstance(named, ClassValue):
            kinds.add(named)
        elif is_standard and option.tail.lower() in FAMILIES:
            kinds.add(FAMILIES[option.tail.lower()])
        else:
            return None
    return kinds


RULE = Rule(
    id="wrong-type",
    summary="A docstring gives a type that the code contradicts.",
    explanation="""
        Compares the type of a parameter or a result with its annotation, which gives an error, or
        with what the function plainly returns, which gives a warning.

        These give warnings too: a collection for a single value or the reverse, a class of the
        project that is unrelated to the annotated one, a class that doesn't exist and is spelt much
        like the one meant or stands for one of the project's, and a result described for a function
        that returns nothing.

        Built-in types are compared only by family: numbers, text, truth values,
        mappings, collections and iterators. So `float` for an `int`, `list` for a `tuple` and
        "iterable" for anything are looser wording, and no contradiction.
    """,
    example=Example(
        path="kiln.py",
        wrong='''
            def fire(hours: int):
                """Fire a pot.

                Args:
                    hours (str): How long.
                """
        ''',
        right='''
            def fire(hours: int):
                """Fire a pot.

                Args:
                    hours (int): How long.
                """
        ''',
    ),
    find=find,
)
