"""A call whose arguments don't fit."""

import re
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python.callees import Callee, CalleeReference, has_member, resolve_callee
from doccheck.index.python.decorators import opaque_decorators
from doccheck.index.python.missing_parameters import by_name_alone
from doccheck.index.python.references import Trust, is_distinctive
from doccheck.index.python.resolving import place_of
from doccheck.index.python.signature import Signature
from doccheck.index.python.values import ClassValue, FunctionValue, Instance, Unknown
from doccheck.index.spelling import shares_long_half
from doccheck.index.type_check.diagnostics import Diagnostic, Fault
from doccheck.index.words import NEAR_MISS, files_defining, nearest, users_of
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.prose_names import prose_names
from doccheck.mentions.wording import Excuses
from doccheck.mentions.written_parameters import is_signature, split_parameters
from doccheck.models import Claim, Evidence, Excuse, Reason
from doccheck.rules.python.parameter_evidence import no_such_parameter
from doccheck.rules.python.type_checked import Suspect, TypeChecked, check_types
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
from doccheck.syntax.call_sites import Extent

_FEWEST_IN_OUTLINE = 4


def find(document: Document) -> Iterator[Claim]:
    path = document.path
    for page in pages(document):
        for call in page.calls:
            keywords = tuple(name.text for name, *_ in call.keywords)
            fit = ArgumentsFit(
                callee=CalleeReference(path, candidates=(call.callee,)),
                positional=call.positional,
                keywords=keywords,
                is_abridged=call.is_abridged,
            )
            excuses = excuses_at(document, call.block, call.where)
            stand_in = _stand_in_excuses(call.where.text, fit, call.block.text.text)
            yield document.claim(
                RULE.id,
                call.where,
                call.block,
                fit,
                f"{call.where.text}()",
                excuses=excuses + stand_in,
            )
            for name, *_ in call.keywords:
                accepted = KeywordAccepted(
                    callee=fit.callee._replace(siblings=keywords), name=name.text
                )
                yield document.claim(
                    RULE.id,
                    name,
                    call.block,
                    accepted,
                    f"{call.where.text}({name.text}=)",
                    excuses=excuses + placeholder_excuses(name.text, "keyword"),
                )
    yield from CallsFit.claims(RULE.id, document)
    yield from _in_prose(document)


def _is_outline(code: str) -> bool:
    """Whether an example makes several calls, and gives none of them an argument."""
    return code.count("()") >= _FEWEST_IN_OUTLINE and not re.search(r"\.\w+\([^)]", code)


def _stand_in_excuses(callee: str, fit: "ArgumentsFit", code: str) -> Excuses:
    """`Oven()` often stands for an object that the reader already has."""
    if not (fit.positional or fit.keywords) and (callee[0].isupper() or _is_outline(code)):
        return (Excuse(name="empty-call", words=f"{callee}()", is_weak=True),)
    return ()


def _in_prose(document: Document) -> Iterator[Claim]:
    """Prose leaves arguments out freely, so only its keywords are claims."""
    for name in prose_names(document):
        if not name.arguments or not (callee := name.reference()):
            continue
        arguments = split_parameters(name.arguments)
        for argument in () if is_signature(name, arguments) else arguments:
            if argument.name and argument.default:
                query = KeywordAccepted(
                    callee=CalleeReference(document.path, candidates=(callee,)),
                    name=argument.name.text,
                    is_in_prose=True,
                )
                subject = f"{name.parts[-1]}({argument.name.text}=)"
                yield document.claim(
                    RULE.id, argument.name, name.block, query, subject, excuses=name.excuses
                )


class CallsFit(TypeChecked):
    """The calls whose callee takes a type checker to find."""

    def suspects(self, diagnostic: Diagnostic) -> Iterator[Suspect]:
        call, callee = diagnostic.call, self.callee(diagnostic)
        if diagnostic.fault is not Fault.ARGUMENTS or call is None:
            return
        name = self.words(diagnostic, call.callee)
        # An unpacking or a `...` stands for any number of arguments.
        given = [
            argument
            for argument in call.arguments
            if not self.words(diagnostic, argument.extent).startswith(("*", "...", "[...]"))
        ]
        keywords = [argument for argument in given if argument.keyword]
        fit = ArgumentsFit(
            callee=callee,
            positional=len(given) - len(keywords),
            keywords=tuple(argument.keyword for argument in keywords),
            is_abridged=len(given) < len(call.arguments)
            or "#" in self.words(diagnostic, Extent(call.callee.end, call.end))
            or self.examples[diagnostic.example].is_sketch,
        )
        code = self.examples[diagnostic.example].code
        yield Suspect(call.callee, fit, f"{name}()", _stand_in_excuses(name, fit, code))
        for argument in keywords:
            start, keyword = argument.extent.start, argument.keyword
            query = KeywordAccepted(callee=callee._replace(siblings=fit.keywords), name=keyword)
            excuses = placeholder_excuses(keyword, "keyword")
            yield Suspect(
                Extent(start, start + len(keyword)), query, f"{name}({keyword}=)", excuses
            )


class _Misfit(NamedTuple):
    summary: str
    may_be_abridged: bool = False


class ArgumentsFit(Query):
    """The number of arguments. Each keyword is a claim of its own."""

    callee: CalleeReference
    positional: int = 0
    keywords: tuple[str, ...] = ()
    is_abridged: bool = False
    """Whether `...` or an unpacking stands for further arguments."""
    floods_by_place: ClassVar[bool] = True

    def form_and_target(self) -> tuple[str, str]:
        names = [(each.root, *each.steps)[-1] for each in self.callee.candidates[:1]]
        return "calls", "".join(names).lstrip(".")

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return unresolved(target)
        misfits = [self._misfit(signature) for signature in target.signatures]
        misfit = misfits[-1]
        if misfit is None or None in misfits:
            return found(target.place(project), inferred=target.trust < Trust.SURE)
        if decorated := next((s for s in target.signatures if s.decorators), None):
            return unknown(
                f"`@{decorated.decorators[0].tail}` may change its arguments",
                Reason.OPAQUE_DECORATOR,
            )
        if _may_be_made_an_object(project, target):
            return unknown("a decorator may make an object of its class", Reason.OPAQUE_DECORATOR)
        if _is_constructor_of_object(target):
            return unknown("what it is called on may be a class", Reason.AMBIGUOUS)
        is_unbound = any(slot.name == "self" for slot in target.signatures[-1].slots[:1])
        if is_unbound and users_of(project, "doctest_namespace"):
            return unknown("pytest may give an object the name of its class", Reason.AMBIGUOUS)
        is_guess = target.trust is Trust.GUESS and not _has_telling_name(project, target)
        if is_guess or _may_be_overridden(target):
            return unknown(
                f"it doesn't fit {target.label}, but the page may mean something else",
                Reason.GUESSED_OWNER,
            )
        inferred = target.trust < Trust.SURE or misfit.may_be_abridged
        return absent(f"{target.label} {misfit.summary}", target.place(project), inferred=inferred)

    def _misfit(self, signature: Signature) -> _Misfit | None:
        by_position = [slot for slot in signature.slots if slot.takes_position]
        if self.positional > len(by_position) and not any(s.kind == "*" for s in signature.slots):
            noun = "argument" if len(by_position) == 1 else "arguments"
            return _Misfit(f"takes {len(by_position)} positional {noun}, not {self.positional}")
        filled = by_position[: self.positional]
        if twice := next((s for s in filled if s.name in self.keywords and s.takes_keyword), None):
            return _Misfit(f"is given `{twice.name}` twice")
        # A wrong keyword is most likely the missing argument, and is reported by itself.
        if self.is_abridged or not all(
            signature.slot(name) or signature.is_open for name in self.keywords
        ):
            return None
        needed = [
            s
            for s in signature.slots
            if s.is_required and s not in filled and s.name not in self.keywords
        ]
        # `Oven.fire()` names a method rather than calling it without an object.
        if not needed or (needed[0].name == "self" and not self.keywords):
            return None
        names = ", ".join(f"`{slot.name}`" for slot in needed)
        return _Misfit(f"also needs {names}", may_be_abridged=True)


def _has_telling_name(project: Project, target: Callee) -> bool:
    name = target.signatures[-1].name.rpartition(".")[2]
    return is_distinctive(name) and len(files_defining(project, name)) == 1


def _may_be_made_an_object(project: Project, target: Callee) -> bool:
    """Whether a method is called on a class that a decorator such as `@singleton` may replace."""
    owner = target.value.receiver if isinstance(target.value, FunctionValue) else None
    return isinstance(owner, ClassValue) and bool(
        opaque_decorators(project, owner.path, owner.definition)
    )


def _is_constructor_of_object(target: Callee) -> bool:
    """`__init__` is called on classes, so this object is one that a factory has made."""
    method = target.value
    is_bound = isinstance(method, FunctionValue) and isinstance(method.receiver, Instance)
    return is_bound and target.signatures[-1].name.endswith(".__init__")


def _may_be_overridden(target: Callee) -> bool:
    method = target.value
    if not isinstance(method, FunctionValue) or not isinstance(method.receiver, Instance):
        return False
    body = method.definitions[-1].body
    return not method.receiver.is_exact and body is not None and body.is_empty


def _is_shown_by_repr(project: Project, target: Callee, name: str) -> bool:
    owner = target.value
    has_repr = isinstance(owner, ClassValue) and "__repr__" in owner.definition.members
    return has_repr and has_member(project, target, name)


class KeywordAccepted(Query):
    """A keyword argument in a call."""

    callee: CalleeReference
    name: str
    is_in_prose: bool = False
    repeats_by_word: ClassVar[bool] = True

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown):
            return self._on_any_object(project, target) or unresolved(target)
        slots = target.slots(self.name)
        if any(slot.takes_keyword for slot in slots) or any(
            self.name in s.keys for s in target.signatures
        ):
            return found(target.place(project, self.name), inferred=target.trust < Trust.SURE)
        if (
            slots
            and slots[0].kind == "positional-only"
            and not any(s.is_open for s in target.signatures)
        ):
            summary = f"{target.label} takes `{self.name}` by position only"
            return absent(
                summary, target.place(project, self.name), inferred=target.trust < Trust.SURE
            )
        if self.is_in_prose and _is_shown_by_repr(project, target, self.name):
            return unknown("it may be how an instance is printed", Reason.USED_ELSEWHERE)
        # Beside a keyword that a decorator takes, others may be that decorator's business too.
        for other in sorted(set(self.callee.siblings) - target.parameter_names - {self.name}):
            if no_such_parameter(project, target, other).reason is Reason.OPAQUE_DECORATOR:
                return unknown("a decorator may take it", Reason.OPAQUE_DECORATOR)
        if target.trust is Trust.GUESS and self._is_borne_out(project, target):
            target = target._replace(trust=Trust.LIKELY)
        evidence = no_such_parameter(project, target, self.name, self.callee.siblings)
        # Sentences and tables shorten keywords, or give a symbol for them.
        is_loose = self.is_in_prose and not (evidence.suggestion or has_history(evidence))
        return as_inference(evidence, is_loose)

    def _is_borne_out(self, project: Project, target: Callee) -> bool:
        """Whether a guessed callee has a telling name, takes a telling keyword, or nearly this."""
        is_sole = _has_telling_name(project, target)
        taken = target.parameter_names.intersection(self.callee.siblings)
        near = nearest(self.name, target.parameter_names, NEAR_MISS)
        is_near = near is not None and is_distinctive(self.name)
        if not (is_near or users_of(project, self.name)):
            is_near = any(shares_long_half(self.name, each) for each in target.parameter_names)
        return is_sole or is_near or len(taken) > 1 or any(map(is_distinctive, taken))

    def _on_any_object(self, project: Project, doubt: Unknown) -> Evidence | None:
        """A method's name may tell whose it is, where the object's class is not known."""
        steps = [step for each in self.callee.candidates for step in each.steps[-1:]]
        if not steps or doubt.reason not in (Reason.UNBOUND_NAME, Reason.UNKNOWN_TYPE):
            return None
        method, beside = steps[0].removeprefix("."), set(self.callee.siblings) - {self.name}
        if (namesake := by_name_alone(project, method, self.name, beside)) is None:
            return None
        path, function = namesake
        summary = f"no `{function.name}()` of this project has a parameter `{self.name}`"
        meant = nearest(self.name, (each.name for each in function.parameters))
        return absent(summary, place_of(project, path, function), inferred=True, suggestion=meant)


RULE = Rule(
    id="invalid-call",
    summary="A call's arguments don't fit the signature.",
    explanation="""
        Binds each call in an example to its signature, through overloads, forwarded `**kwargs`,
        `__call__`, and the constructors of dataclasses, attrs, pydantic and named tuples. In prose,
        only keywords are checked.

        A call that shows an error on purpose is left alone. An unknown keyword or too many
        arguments is an error. A missing argument is a warning, since examples get shortened, and
        so is a keyword that would be silently ignored, or that is much like a parameter beside
        `**kwargs`. So is a keyword for a method of an unknown object, if the method's name has
        several words, and none of the project's methods of that name takes it. A plain name will do
        if one of those methods takes all the other keywords, which are two or more.

        An object that the page never makes is guessed from its name, or from what the repository's
        Python assigns to that name. Its keywords give warnings if the rest of the call fits, and so
        do all the arguments of a method with a telling name.
    """,
    example=Example(
        files={"kiln/__init__.py": "def fire(pot, degrees=900): ..."},
        wrong="""
            ```python
            import kiln

            kiln.fire("vase", heat=1200)
            ```
        """,
        right="""
            ```python
            import kiln

            kiln.fire("vase", degrees=1200)
            ```
        """,
    ),
    find=find,
    prepare=check_types,
)
