"""A docstring's type that contradicts the code."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document, Located
from doccheck.index.places import Place
from doccheck.index.project import Project
from doccheck.index.python import resolving
from doccheck.index.python.callees import Callee, CalleeReference, resolve_callee
from doccheck.index.python.decorators import is_decorated
from doccheck.index.python.inference import alternatives
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.signature import Signature
from doccheck.index.python.values import Foreign, Unknown
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import Query, absent, found, unknown, unresolved
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.expressions import Expr

_REMARK = regex(r"(?is)\s*(?:[,(]\s*(?:optional|default|required|keyword).*|\.)?$")
_PLAIN_TYPE = regex(r"(?:(?:a|an|typing\.)\s*)?(\w+)(?:\[.*\]|\s+of\s+\w+)?")
_SPELLINGS = {
    "bool": "bool boolean",
    "number": "int integer float number",
    "str": "str string",
    "bytes": "bytes",
    "dict": "dict dictionary mapping mutablemapping ordereddict defaultdict",
    "collection": "list tuple set frozenset",
    "iterator": "generator iterator",
}
FAMILIES = {word: family for family, words in _SPELLINGS.items() for word in words.split()}
_NO_CONTRADICTION = ({"str", "bytes"}, {"collection", "iterator"})
_NOT_COMPARABLE = unknown("the code's type is not a plain one", Reason.NOT_COMPARABLE)


def find(document: Document) -> Iterator[Claim]:
    for docstring in document.docstrings:
        results = [block for block in docstring.blocks if block.section == "returns"]
        # Several entries under "Returns" are the parts of a tuple.
        has_one_result = (
            docstring.kind == "function" and len(results) == 1 and len(results[0].names) < 2
        )
        for block in docstring.blocks:
            if block.section == "parameters" and len(block.names) == 1:
                yield from _claim(
                    document, block, docstring.owner, block.names[0].text.lstrip("\\*")
                )
            elif block.section == "returns" and has_one_result:
                yield from _claim(document, block, docstring.owner, None)


def _claim(document: Document, block: Block, owner: str, name: str | None) -> Iterator[Claim]:
    if block.annotation is None:
        return
    remark = _REMARK.search(block.annotation.text)
    where = block.annotation.slice(0, remark.start() if remark else None)
    if families := _families(where):
        query = TypeIs(
            callee=CalleeReference(document.path, owner),
            name=name,
            families=families,
            written=where.text,
        )
        yield document.claim(RULE.id, where, block, query, f"{name or 'return'}: {where.text}")


def _families(written: Located) -> tuple[str, ...]:
    """Nothing unless every alternative is a plain built-in type."""
    text = re.sub(r":\w+:|`", "", written.text)
    text = re.sub(r"^Optional\[(.*)\]$", r"\1", text)
    families = set()
    for option in re.split(r"\s+or\s+|\s*\|\s*(?![^\[]*\])", text):
        match = _PLAIN_TYPE.fullmatch(option.strip())
        if option.strip() != "None":
            if not match or match[1].lower() not in FAMILIES:
                return ()
            families.add(FAMILIES[match[1].lower()])
    return tuple(sorted(families))


class TypeIs(Query):
    callee: CalleeReference
    families: tuple[str, ...]
    written: str
    name: str | None = None
    """A parameter, or `None` for the result."""

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        if len(target.signatures) > 1:
            return unknown("it has several signatures", Reason.AMBIGUOUS)
        if self.name is None:
            return self._of_result(project, target, target.signatures[0])
        slot = target.signatures[0].slot(self.name)
        if slot is None or slot.annotation is None or slot.kind in ("*", "**"):
            return unknown("the code gives it no type", Reason.UNDECLARED)
        summary = f"`{self.name}` of {target.label} is annotated `{slot.annotation.render()}`"
        real = _annotated(project, slot.path, slot.annotation)
        return self._judge(
            real, summary, target.place(project, self.name), bool(target.signatures[0].decorators)
        )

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
            real = _annotated(project, signature.path, function.annotation)
            if real == {"iterator"} or signature.decorators:
                return (
                    self._judge(real, "", place) if "iterator" in self.families else _NOT_COMPARABLE
                )
            return self._judge(
                real,
                f"{target.label} is annotated to return `{function.annotation.render()}`",
                place,
            )
        if body.is_generator:
            # `Returns: int` on a generator gives the type of its items.
            if not {"dict", "iterator"} & set(self.families):
                return _NOT_COMPARABLE
            return self._judge({"iterator"}, f"{target.label} is a generator", place, inferred=True)
        plain = sorted(set(body.returns) & FAMILIES.keys())
        # Beside results that aren't plain, only a container for a truth value is beyond doubt.
        is_stark = self.families == ("bool",) and plain in (["list"], ["dict"])
        if not plain or ("?" in body.returns and not is_stark):
            return _NOT_COMPARABLE
        summary = f"{target.label} returns {' or '.join(f'`{name}`' for name in plain)}"
        return self._judge({FAMILIES[name] for name in plain}, summary, place, inferred=True)

    def _judge(
        self, real: set[str] | None, summary: str, place: Place, inferred: bool = False
    ) -> Evidence:
        if not real:
            return _NOT_COMPARABLE
        if real.intersection(self.families):
            return found(place, inferred=inferred)
        if any(real | set(self.families) <= loose for loose in _NO_CONTRADICTION):
            return unknown("the wording may only be looser", Reason.NOT_COMPARABLE)
        return absent(f"{summary}, not `{self.written}`", place, inferred=inferred)


def _annotated(project: Project, path: str, annotation: Expr) -> set[str] | None:
    families = set()
    for option in alternatives(annotation):
        if not option.is_name("None"):
            named = evaluate(project, path, option)
            is_standard = isinstance(named, Foreign) and re.match(
                r"builtins|typing|collections", named.name
            )
            if not is_standard or option.tail.lower() not in FAMILIES:
                return None
            families.add(FAMILIES[option.tail.lower()])
    return families


RULE = Rule(
    id="wrong-type",
    summary="A docstring gives a type that the code contradicts.",
    explanation="""
        Compares the type of a parameter or a result with its annotation, which gives an error, or
        with what the function plainly returns, which gives a warning.

        Only plain built-in types are compared, and only by family: numbers, text, truth values,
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
