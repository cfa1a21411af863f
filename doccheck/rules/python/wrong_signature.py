"""A written signature that differs from the real one."""

from collections import Counter
from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python.callees import Callee, CalleeReference, resolve_callee
from doccheck.index.python.missing_parameters import parameter_removal
from doccheck.index.python.references import Trust
from doccheck.index.python.signature import Slot
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import ClassValue, FunctionValue, Instance, Unknown
from doccheck.index.spelling import parts_of
from doccheck.mentions.entries import signature_callee
from doccheck.mentions.placeholders import KINDS_OF_VALUE, placeholder_excuses
from doccheck.mentions.prose_names import ProseName, prose_names
from doccheck.mentions.wording import Excuses
from doccheck.mentions.written_parameters import (
    Written,
    has_receiver,
    is_signature,
    split_parameters,
)
from doccheck.models import Claim, Evidence, Excuse, Reason
from doccheck.patterns import regex
from doccheck.rules.python.parameter_evidence import no_such_parameter
from doccheck.rules.query import (
    Query,
    absent,
    as_inference,
    found,
    has_history,
    unknown,
    unresolved,
)
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.expressions import RECEIVERS

_OPERATOR = regex(r"__(?!init|new|call)\w+__")
_PHRASE = 3
"""So many words, as in `method_to_call`, describe an argument rather than name it."""


def find(document: Document) -> Iterator[Claim]:
    for name in prose_names(document):
        written = split_parameters(name.arguments) if name.arguments else []
        is_declared = is_signature(name, written) if written else _declares_no_parameters(name)
        if is_declared and (callee := signature_callee(document, name, written)):
            yield from _claims(document, name, written, callee)


def _claims(
    document: Document, name: ProseName, whole: list[Written], callee: CalleeReference
) -> Iterator[Claim]:
    written = [parameter for parameter in whole if parameter.text not in RECEIVERS]
    names = [parameter.name.text for parameter in written if parameter.name]
    is_abridged = any(parameter.stars or parameter.text == "..." for parameter in written)
    is_meant_whole = has_receiver(whole) or name.use != "link" or any(p.is_typed for p in written)
    if is_meant_whole and not is_abridged:
        enough = NeedsNoMore(callee=callee._replace(siblings=tuple(names)))
        subject = f"{name.parts[-1]}()"
        yield document.claim(RULE.id, name.where, name.block, enough, subject, excuses=name.excuses)
    is_in_order, previous = True, ""
    for position, parameter in enumerate(p for p in written if p.text != "/"):
        if parameter.name is None or parameter.stars:
            is_in_order = False
            continue
        siblings = tuple(other for other in names if other != parameter.name.text)
        query = SignatureHas(
            callee=callee._replace(siblings=siblings),
            name=parameter.name.text,
            has_receiver=has_receiver(whole),
            position=position if is_in_order else None,
            is_formal=name.use != "link",
            is_one_of_several=document.derived(_declarations)[_key(name)] > 1,
            has_keywords=any(each.stars == "**" for each in written),
            previous=previous,
            is_bracketed=parameter.is_bracketed,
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


def _call_takes(project: Project, owner: ClassValue, name: str) -> bool:
    signatures = signatures_of(project, Instance(owner))
    return not isinstance(signatures, Unknown) and any(each.slot(name) for each in signatures)


def _key(name: ProseName) -> tuple[str, ...]:
    return *name.block.scope, name.where.text


def _declarations(document: Document) -> Counter[tuple[str, ...]]:
    """How many signatures the directives give each callable."""
    return Counter(
        _key(name) for name in prose_names(document) if name.arguments and name.use != "link"
    )


def _stands_for_the_rest(parameter: Written, written: list[Written]) -> Excuses:
    """As in `Client([options])`, and for a list in `Axis([edge1, ...])`."""
    if parameter.is_bracketed and parameter.text.endswith("1") and parameter.default is None:
        return (Excuse(name="placeholder", words=parameter.text, is_weak=True),)
    is_last = parameter is written[-1] and parameter.default is None
    return placeholder_excuses(parameter.text, "parameter") if is_last else ()


def _declares_no_parameters(name: ProseName) -> bool:
    """Empty parentheses after a class only keep its constructor out of the docs."""
    is_empty = name.arguments is not None and not name.arguments.text.strip()
    return is_empty and name.use == "declaration" and name.block.directive in ("function", "method")


class NeedsNoMore(Query):
    """A signature that is given in full. The callee's siblings are its parameters."""

    callee: CalleeReference

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        signature, written = target.signatures[-1], self.callee.siblings
        required = (slot.name for slot in signature.slots if slot.is_required)
        left_out = next((name for name in required if name not in written), None)
        if left_out is None:
            return found(target.place(project), inferred=target.trust < Trust.SURE)
        if len(target.signatures) > 1 or signature.decorators:
            return unknown("it may be called in another way", Reason.OPAQUE_DECORATOR)
        if not target.parameter_names.issuperset(written):
            return unknown("one of the parameters may stand for it", Reason.FOLLOWS_UNKNOWN)
        if target.trust is Trust.GUESS or left_out in RECEIVERS:
            return unknown("the page may mean something else", Reason.GUESSED_OWNER)
        summary = f"{target.label} requires `{left_out}`"
        return absent(summary, target.place(project, left_out), inferred=True)


class SignatureHas(Query):
    """One parameter of a written signature."""

    callee: CalleeReference
    name: str
    position: int | None = None
    """Among the positional parameters, unless the signature leaves some out on purpose."""
    previous: str = ""
    is_bracketed: bool = False
    """Whether it is shown as optional, so that others may be left out before it."""
    has_receiver: bool = False
    is_all: bool = False
    """Whether the signature has nothing but this name."""
    is_formal: bool = False
    """Whether a directive gives the signature, as the reference for the callable."""
    is_one_of_several: bool = False
    """Whether the page gives the callable other signatures too."""
    has_keywords: bool = False
    """Whether it ends in `**kwargs`."""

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
            is_swapped = by_position.index(self.name) < by_position.index(self.previous)
            if is_swapped or (real_previous != self.previous and not self.is_bracketed):
                where = f"after `{real_previous}`" if real_previous else "first"
                summary = f"{target.label} takes `{self.name}` {where}, not after `{self.previous}`"
                return absent(
                    summary, target.place(project, real_previous or self.name), inferred=True
                )
        return found(target.place(project, self.name), inferred=target.trust < Trust.SURE)

    def _about_absent(self, project: Project, target: Callee) -> Evidence:
        slots, siblings = target.signatures[-1].slots, self.callee.siblings
        if f"_{self.name}" in target.parameter_names:
            return unknown("the code only marks it as unused", Reason.NOT_COMPARABLE)
        if isinstance(target.value, ClassValue) and _call_takes(project, target.value, self.name):
            return unknown("it may be the signature of a call of its objects", Reason.AMBIGUOUS)
        if siblings and not self.is_formal and target.parameter_names.isdisjoint(siblings):
            # A decorator or a signal gives its name to the signature of the reader's callback.
            target = target._replace(trust=Trust.GUESS)
        if isinstance(target.value, ClassValue) and not target.parameter_names:
            # Its objects may be what is called, or it may stand for a function in another language.
            target = target._replace(trust=Trust.GUESS)
        if self.has_keywords and "**" not in target.signatures[-1].starred:
            # It sums the real one up, in words of its own.
            target = target._replace(trust=Trust.GUESS)
        if self.position == 0 and self.is_all and sum(s.kind != "**" for s in slots) > 1:
            # One word may stand for the whole list, as in `fire(same_as_bake)`.
            target = target._replace(trust=Trust.GUESS)
        if self.position is not None:
            in_place = [slot for slot in slots if slot.takes_position][
                self.position : self.position + 1
            ]
            is_operator = _OPERATOR.fullmatch(target.signatures[-1].definition.name)
            # Each way to call it has a name of its own for what goes in one place.
            has_own_name = is_operator or (self.is_one_of_several and not siblings)
            if any(slot.kind == "*" for slot in slots) or (
                in_place and (has_own_name or _is_only_positional(in_place[0]))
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
                is_exact = self.is_formal and len(target.signatures) == 1
                is_exact &= self.name not in KINDS_OF_VALUE
                is_exact &= len(parts_of(self.name)) < _PHRASE or bool(
                    parameter_removal(project, target, self.name)
                )
                target = target._replace(
                    trust=min(target.trust, Trust.LIKELY if is_exact else Trust.GUESS)
                )
        evidence = no_such_parameter(project, target, self.name, self.callee.siblings)
        # Authors take liberties in a directive, so only a parameter that once was is a proof.
        return as_inference(evidence, self.is_formal and not has_history(evidence))


def _is_only_positional(slot: Slot) -> bool:
    """Before Python had `/`, two underscores said so."""
    return slot.kind == "positional-only" or slot.name.startswith("__")


RULE = Rule(
    id="wrong-signature",
    summary="A written signature has a parameter that the real one lacks, or has elsewhere.",
    explanation="""
        Checks the signatures of Sphinx's directives, and those in headings, lists and API pages:
        inline code that starts with `def` or
        `class`, has annotations, follows the word "Signature" or is a heading. A method written
        `.name(...)` belongs to the class that the heading names, and one written `name(self, ...)`
        to a class that is named nearby.

        A parameter that the code lacks is an error, but in a directive only if history shows its
        removal. Optional parameters may be left off the end, and any may be replaced by `...`.
        Leaving one out of the middle is a warning, because it moves those after it. So is leaving a
        required one out of a signature that has types or `self`.
    """,
    example=Example(
        files={"kiln/__init__.py": "def fire(pot, degrees=900): ..."},
        wrong="## `kiln.fire(pot, heat=900)`",
        right="## `kiln.fire(pot, degrees=900)`",
    ),
    find=find,
)
