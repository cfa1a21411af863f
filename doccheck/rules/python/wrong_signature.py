"""A written signature that differs from the real one."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python.callees import Callee, CalleeReference, resolve_callee
from doccheck.index.python.references import Reference, Trust
from doccheck.index.python.values import FunctionValue, Unknown
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.prose_names import ProseName, headings_of, prose_names
from doccheck.mentions.wording import Excuses
from doccheck.mentions.written_parameters import Written, is_signature, split_parameters
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.python.unknown_parameter import no_such_parameter
from doccheck.rules.query import Query, absent, found, unknown, unresolved
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    for name in prose_names(document):
        written = split_parameters(name.arguments) if name.arguments else []
        if _declares_no_parameters(name) and (callee := _callee(name)):
            empty = TakesNothing(callee=CalleeReference(document.path, candidates=(callee,)))
            subject = f"{name.parts[-1]}()"
            yield document.claim(
                RULE.id, name.where, name.block, empty, subject, excuses=name.excuses
            )
        if not written or not is_signature(name, written) or not (callee := _callee(name)):
            continue
        has_receiver = written[0].text in ("self", "cls")
        written = [parameter for parameter in written if parameter.text not in ("self", "cls")]
        names = [parameter.name.text for parameter in written if parameter.name]
        is_in_order, previous = True, ""
        for position, parameter in enumerate(p for p in written if p.text != "/"):
            if parameter.name is None or parameter.stars:
                is_in_order = False
                continue
            siblings = tuple(other for other in names if other != parameter.name.text)
            query = SignatureHas(
                callee=CalleeReference(document.path, candidates=(callee,), siblings=siblings),
                name=parameter.name.text,
                has_receiver=has_receiver,
                position=position if is_in_order else None,
                is_all=[each.text for each in written] == [parameter.name.text],
                is_formal=name.use != "link",
                previous="" if parameter.is_bracketed else previous,
            )
            yield document.claim(
                RULE.id,
                parameter.name,
                name.block,
                query,
                f"{name.parts[-1]}({parameter.name.text})",
                excuses=name.excuses + _stands_for_the_rest(parameter, written),
            )
            previous = parameter.name.text


def _stands_for_the_rest(parameter: Written, written: list[Written]) -> Excuses:
    """As in `Client([options])`."""
    is_last = parameter is written[-1] and parameter.default is None
    return placeholder_excuses(parameter.text, "parameter") if is_last else ()


def _declares_no_parameters(name: ProseName) -> bool:
    """Empty parentheses after a class only keep its constructor out of the docs."""
    is_empty = name.arguments is not None and not name.arguments.text.strip()
    return is_empty and name.use == "declaration" and name.block.directive in ("function", "method")


def _callee(name: ProseName) -> Reference | None:
    """Prose declares a method without `self`, as an instance has it."""
    if name.where.text == "__init__":
        return next(headings_of(name.block, name.page), None)
    reference = name.reference()
    if reference and not name.is_relative and len(name.parts) > 1 and name.parts[-2][0].isupper():
        return reference._replace(steps=(*reference.steps[:-1], "instance", reference.steps[-1]))
    return reference


class TakesNothing(Query):
    """A directive's signature with no parameters."""

    callee: CalleeReference

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        signature = target.signatures[-1]
        if len(target.signatures) > 1 or signature.decorators:
            return unknown("it may be called in another way", Reason.OPAQUE_DECORATOR)
        required = next((slot.name for slot in signature.slots if slot.is_required), None)
        if required is None:
            return found(target.place(project))
        summary = f"{target.label} requires `{required}`"
        return absent(summary, target.place(project, required), inferred=True)


class SignatureHas(Query):
    """One parameter of a written signature."""

    callee: CalleeReference
    name: str
    position: int | None = None
    """Among the positional parameters, unless the signature leaves some out on purpose."""
    previous: str = ""
    has_receiver: bool = False
    is_all: bool = False
    """Whether the signature has nothing but this name."""
    is_formal: bool = False
    """Whether a directive gives the signature, as the reference for the callable."""

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        signature = target.signatures[-1]
        if self.has_receiver and isinstance(target.value, FunctionValue) and not target.value.owner:
            return unknown(f"it is a method, and {target.label} is none", Reason.GUESSED_OWNER)
        by_position = [slot.name for slot in signature.slots if slot.takes_position]
        if self.name not in target.parameter_names:
            return self._about_absent(project, target)
        is_ordered = (
            self.position is not None and len(target.signatures) == 1 and not signature.decorators
        )
        if (
            is_ordered
            and self.name in by_position
            and self.previous in by_position
            and target.trust > Trust.GUESS
        ):
            real_previous = ["", *by_position][by_position.index(self.name)]
            if real_previous != self.previous:
                where = f"after `{real_previous}`" if real_previous else "first"
                summary = f"{target.label} takes `{self.name}` {where}, not after `{self.previous}`"
                return absent(
                    summary, target.place(project, real_previous or self.name), inferred=True
                )
        return found(target.place(project, self.name), inferred=target.trust < Trust.SURE)

    def _about_absent(self, project: Project, target: Callee) -> Evidence:
        slots = target.signatures[-1].slots
        if self.position == 0 and self.is_all and sum(s.kind != "**" for s in slots) > 1:
            # One word may stand for the whole list, as in `fire(same_as_bake)`.
            target = target._replace(trust=Trust.GUESS)
        if self.position is not None:
            in_place = [slot for slot in slots if slot.takes_position][
                self.position : self.position + 1
            ]
            if any(slot.kind == "*" for slot in slots) or (
                in_place and in_place[0].kind == "positional-only"
            ):
                return unknown(
                    "it names a value that is only passed by position", Reason.OPEN_ARGUMENTS
                )
            if (
                in_place
                and in_place[0].is_required
                and in_place[0].name not in self.callee.siblings
            ):
                # Docs often give a required argument a name of their own.
                target = target._replace(
                    trust=min(target.trust, Trust.LIKELY if self.is_formal else Trust.GUESS)
                )
        return no_such_parameter(project, target, self.name, self.callee.siblings)


RULE = Rule(
    id="wrong-signature",
    summary="A written signature has a parameter that the real one lacks, or has elsewhere.",
    explanation="""
        Checks the signatures of Sphinx's directives, and those in headings, lists and API pages:
        inline code that starts with `def` or
        `class`, has annotations, follows the word "Signature" or is a heading. A method written
        `.name(...)` belongs to the class that the heading names.

        Parameters may be left off the end, or replaced by `...`. Leaving one out of the middle is
        a warning, because it moves those after it.
    """,
    example=Example(
        files={"kiln/__init__.py": "def fire(pot, degrees=900): ..."},
        wrong="## `kiln.fire(pot, heat=900)`",
        right="## `kiln.fire(pot, degrees=900)`",
    ),
    find=find,
)
