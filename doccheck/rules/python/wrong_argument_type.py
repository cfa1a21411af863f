"""An argument that is plainly not of its parameter's type."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python import classes, resolving
from doccheck.index.python.callees import CalleeReference, resolve_callee
from doccheck.index.python.foreign import foreign_name
from doccheck.index.python.inference import alternatives
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.references import resolve_reference
from doccheck.index.python.values import ClassValue, Foreign, Found, Unknown, Value, Variable
from doccheck.index.type_check.diagnostics import Diagnostic, Fault, InferredType
from doccheck.index.words import file_uses
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.python.type_checked import Suspect, TypeChecked, check_types
from doccheck.rules.query import Query, absent, unknown, unresolved
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.expressions import OTHER, Expr

MAX_ALIAS_DEPTH = 6
_NEARBY_LINES = 6
_FAMILIES = {
    name: family
    for family, names in {
        "text": "str",
        "bytes": "bytes bytearray",
        "number": "int float bool complex",
        "sequence": "list tuple set frozenset List Tuple Set FrozenSet Sequence",
        "mapping": "dict Dict Mapping MutableMapping",
        "callable": "Callable",
    }.items()
    for name in names.split()
}
_OWN = "own"
"""The family of the project's classes."""
_MAY_STAND_FOR = {
    "text": {"text", "sequence", _OWN},
    "bytes": {"bytes"},
    "number": {"number", "text", "sequence", _OWN},
    "sequence": {"sequence"},
    "mapping": {"mapping", _OWN},
    _OWN: {"text", "sequence", "mapping", "callable", _OWN},
}
"""Whatever it declares, code often takes one item for a list, a name for the thing named, or an
object that only behaves as its class does."""
_COLLECTED_IN = {"*": "sequence", "**": "mapping"}
_QUOTED_NUMBER = regex(r"""["'](?:[\d.-]+|[A-Z_]+)["']""")
"""Or the name of one, such as `"INFO"`."""
_STANDARD_MODULES = ("builtins", "typing", "collections.abc")
_PLAIN_BASES = ("builtins.object", "abc.ABC", "typing.Generic")


def find(document: Document) -> Iterator[Claim]:
    return ArgumentTypesFit.claims(RULE.id, document)


class ArgumentTypesFit(TypeChecked):
    is_about_annotations = True

    def suspects(self, diagnostic: Diagnostic) -> Iterator[Suspect]:
        if diagnostic.fault is not Fault.ARGUMENT_TYPE or len(diagnostic.types) != 1:
            return
        given, name = diagnostic.types[0], diagnostic.parameter
        is_plain = given.reference or given.name in _FAMILIES
        written = self.words(diagnostic, diagnostic.extent)
        is_stand_in = bool(_QUOTED_NUMBER.fullmatch(written)) or written in ("{...}", "[...]")
        if written.isidentifier() and written not in ("True", "False"):
            # A variable from far above may only share its name with the reader's value.
            start, _ = diagnostic.in_example(diagnostic.extent)
            above = self.examples[diagnostic.example].code[:start].split("\n")[-_NEARBY_LINES:]
            is_stand_in |= written == name or not any(f"{written} = " in line for line in above)
        if diagnostic.call and is_plain and not (is_stand_in or self._follows_star(diagnostic)):
            word = written[1:-1] if given.name == "str" and written[0] in "'\"" else ""
            query = ParameterTakes(
                callee=self.callee(diagnostic), name=name, given=given, word=word
            )
            callee = self.words(diagnostic, diagnostic.call.callee)
            yield Suspect(diagnostic.extent, query, f"{callee}({name}=)")

    def _follows_star(self, diagnostic: Diagnostic) -> bool:
        """After an unpacking of unknown length, nobody can tell which position is whose."""
        arguments = diagnostic.call.arguments if diagnostic.call else ()
        before = [each for each in arguments if each.extent.start <= diagnostic.extent.start]
        is_positional = bool(before) and not before[-1].keyword
        return is_positional and any(self.words(diagnostic, a.extent)[:1] == "*" for a in before)


class ParameterTakes(Query):
    """An argument that the type checker has refused."""

    callee: CalleeReference
    name: str
    given: InferredType
    word: str = ""
    """What it says, if it is a plain string."""

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        if decorated := next((s for s in target.signatures if s.decorators), None):
            tail = decorated.decorators[0].tail
            return unknown(f"`@{tail}` may convert its arguments", Reason.OPAQUE_DECORATOR)
        slots = target.slots(self.name)
        if not slots or (annotation := slots[-1].annotation) is None:
            return unknown(f"the code doesn't declare the type of `{self.name}`", Reason.UNDECLARED)
        if _FAMILIES.get(annotation.tail) == _COLLECTED_IN.get(slots[-1].kind, ""):
            return unknown("the type may be that of all of them together", Reason.NOT_COMPARABLE)
        if slots[-1].is_rebound:
            return unknown(f"the function may convert `{self.name}`", Reason.COMPUTED)
        if self.word.isidentifier() and file_uses(project, slots[-1].path, self.word):
            return unknown("the code may know it as a special value", Reason.USED_ELSEWHERE)
        declared = {
            family
            for slot in slots
            for family in _families(project, slot.path, slot.annotation or OTHER, 0)
        }
        given = self._given_family(project)
        # `None` alone marks a parameter that is on its way out, and still takes what it did.
        is_plain = declared and None not in declared
        if given not in _MAY_STAND_FOR or not is_plain or declared & _MAY_STAND_FOR[given]:
            return unknown("it may do as well as the declared type", Reason.NOT_COMPARABLE)
        return absent(
            f"`{self.name}` of {target.label} is `{annotation.render()}`, not `{self.given.name}`",
            resolving.place_of(project, slots[-1].path, slots[-1].source),
            inferred=True,
        )

    def _given_family(self, project: Project) -> str | None:
        if self.given.reference is None:
            return _FAMILIES[self.given.name]
        outcome, _ = resolve_reference(project, self.callee.path, self.given.reference)
        return _OWN if isinstance(outcome, Found) and _is_plain(project, outcome.value) else None


def _families(project: Project, path: str, annotation: Expr, depth: int) -> Iterator[str | None]:
    """Those of the values that a type admits, and `None` where that is not plain."""
    for option in alternatives(annotation):
        value = evaluate(project, path, option)
        if option.is_name("None"):
            continue
        if isinstance(value, Variable) and len(value.definitions) == 1 and depth < MAX_ALIAS_DEPTH:
            yield from _families(
                project, value.path, value.definitions[0].value or OTHER, depth + 1
            )
        elif isinstance(value, Foreign):
            module, _, name = value.name.rpartition(".")
            yield _FAMILIES.get(name) if module in _STANDARD_MODULES else None
        else:
            yield _OWN if _is_plain(project, value) else None


def _is_plain(project: Project, value: Value) -> bool:
    """Whether it is a class that no string or dictionary stands for, as one may for an enum."""
    return isinstance(value, ClassValue) and all(
        isinstance(ancestor, ClassValue) or foreign_name(ancestor) in _PLAIN_BASES
        for ancestor in classes.lineage(project, value)
    )


RULE = Rule(
    id="wrong-argument-type",
    summary="An example passes a value that is plainly not of the parameter's type.",
    explanation="""
        Reported when the value and the annotation are of different kinds: text, bytes, a number, a
        sequence, a mapping, a callable, or one of the project's classes. What code often takes
        anyway is left alone: one item for a list, a string for an object or the reverse, an object
        of another class, a number in quotes, `None`, a variable that may stand for the reader's
        value, a word that the function's module has, and any value of a parameter that the function
        converts. Always a warning, since the annotation may be what is too narrow.
    """,
    example=Example(
        files={"kiln/__init__.py": "def fire(degrees: int): ..."},
        wrong="""
            ```python
            import kiln

            kiln.fire("hot")
            ```
        """,
        right="""
            ```python
            import kiln

            kiln.fire(1200)
            ```
        """,
    ),
    find=find,
    prepare=check_types,
)
