"""Does this callable have a parameter of this name?"""

from doccheck.evidence.missing_names import (
    PLACEHOLDER,
    bears_out_a_guess,
    history_clause,
    likely_name,
)
from doccheck.evidence.query import absent, found, unknown
from doccheck.evidence.references import Trust, is_distinctive
from doccheck.evidence.targets import CallableQuery, Target, has_member
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import classes
from doccheck.index.python.decorators import decorator_value, is_property
from doccheck.index.python.reading import MODULE
from doccheck.index.python.signature import Signature
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import ClassValue, Found, FunctionValue, Instance, Unknown
from doccheck.models import Evidence
from doccheck.repo.removals import Removal


class KeywordAccepted(CallableQuery):
    """A keyword argument in a call."""

    name: str

    def look_up(self, project: Project) -> Evidence:
        target = self.target(project)
        if isinstance(target, Unknown):
            return unknown(target.reason)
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
        return no_such_parameter(project, target, self.name)


class ParameterDocumented(CallableQuery):
    """An entry in a docstring's list of parameters."""

    name: str
    """With its stars."""

    def look_up(self, project: Project) -> Evidence:
        target, name = self.target(project), self.name.lstrip("*")
        if isinstance(target, Unknown):
            return unknown(target.reason)
        stars = self.name.removesuffix(name) or {"args": "*", "kwargs": "**"}.get(name)
        kinds = {slot.kind for signature in target.signatures for slot in signature.slots}
        if name in target.parameter_names or stars in kinds or (stars and {"*", "**"} & kinds):
            return found(target.place(project, name))
        if doubt := self._doubt(project, target, name):
            return unknown(doubt)
        evidence = no_such_parameter(project, target, name, self.siblings)
        if evidence.replacement and name != self.name:
            return evidence.model_copy(update={"replacement": None})
        return evidence

    def _doubt(self, project: Project, target: Target, name: str) -> str | None:
        value = target.value
        receivers = [
            p.name for signature in target.signatures for p in signature.definition.parameters[:1]
        ]
        if name in ("self", "cls", *receivers):
            return "it is the receiver"
        starred = [slot.name for s in target.signatures for slot in s.slots if slot.kind == "*"]
        if starred and starred[0] not in self.siblings and not _witness(project, target, name):
            return "it may be one of the values in `*args`"
        if isinstance(value, FunctionValue):
            return _doubt_about_function(value, name)
        return (
            _doubt_about_class(project, target, value, name)
            if isinstance(value, ClassValue)
            else None
        )


def _doubt_about_function(function: FunctionValue, name: str) -> str | None:
    if is_property(function):
        return "a property's docstring may describe the call of what it returns"
    nested = (
        inner
        for outer in function.definitions
        for found in outer.members.values()
        for inner in found
    )
    is_inner = any(parameter.name == name for inner in nested for parameter in inner.parameters)
    return "an inner function has it" if is_inner else None


def _doubt_about_class(
    project: Project, target: Target, owner: ClassValue, name: str
) -> str | None:
    if has_member(project, target, name):
        return "the class has it as an attribute"
    if not target.parameter_names and words.subclasses_of(project, owner.definition.name):
        return "a base class may describe its subclasses"
    called = signatures_of(project, Instance(owner))
    if not isinstance(called, Unknown) and any(signature.slot(name) for signature in called):
        return "its instances take it when they are called"
    return None


class ParameterListed(CallableQuery):
    """An item in a page's list or table of what may be a callable's parameters."""

    name: str

    def look_up(self, project: Project) -> Evidence:
        target = self.target(project, self.name)
        if isinstance(target, Unknown):
            return unknown(target.reason)
        if self.name in target.parameter_names:
            return found(target.place(project, self.name), inferred=True)
        matching = len(target.parameter_names.intersection(self.siblings))
        if has_member(project, target, self.name) or matching * 3 < len(self.siblings) * 2:
            return unknown(f"the list may not be of the parameters of {target.label}")
        is_evident = matching >= 2 and not words.file_uses(
            project, target.signatures[-1].path, self.name
        )
        trust = Trust.LIKELY if is_evident else Trust.GUESS
        return no_such_parameter(project, target._replace(trust=trust), self.name, self.siblings)


def no_such_parameter(
    project: Project, target: Target, name: str, taken: tuple[str, ...] = ()
) -> Evidence:
    """`taken` are the names that the document has as well, and so can't have meant."""
    signatures, trust = target.signatures, target.trust
    witness = _witness(project, target, name)
    known = {
        slot.name for s in signatures for slot in s.slots if slot.kind not in ("*", "**")
    } - set(taken)
    if any(signature.is_open for signature in signatures):
        if not witness or _may_still_be_read(project, target, name, witness):
            return unknown(f"{target.label} takes any keyword")
        trust = min(trust, Trust.LIKELY)
    if decorated := next((signature for signature in signatures if signature.decorators), None):
        if not _is_beyond_decorators(project, decorated, name):
            return unknown(f"`@{decorated.decorators[0].tail}` may add it")
        trust = min(trust, Trust.LIKELY)
    if any(signature.ignores_others for signature in signatures):
        trust = min(trust, Trust.LIKELY)
    near_miss = words.nearest(name, known, words.NEAR_MISS)
    if trust is Trust.GUESS and not bears_out_a_guess(project, name, witness, near_miss):
        return unknown(f"{target.label} lacks it, but the page may mean something else")
    if not witness and PLACEHOLDER.fullmatch(name) and trust < Trust.SURE:
        return unknown("it looks like a placeholder")
    if isinstance(target.value, FunctionValue) and _overridden_with(project, target.value, name):
        return unknown("a subclass's method takes it")
    renamed_to = witness.renamed_to if witness and witness.renamed_to in known else None
    is_only_one_left = len(known) == 1 and target.parameter_names.issuperset(taken)
    suggestion = renamed_to or (min(known) if is_only_one_left else likely_name(name, known))
    return absent(
        f"{target.label} has no parameter `{name}`{history_clause(witness, renamed_to)}",
        target.place(project, suggestion),
        inferred=trust < Trust.SURE,
        suggestion=suggestion,
        replacement=renamed_to,
    )


def _witness(project: Project, target: Target, name: str) -> Removal | None:
    paths = {slot.path for s in target.signatures for slot in s.slots} | {
        s.path for s in target.signatures
    }
    spellings = {
        f"{function}.{name}" for s in target.signatures for function in (s.definition.name, "")
    }
    removals = [
        removal for removal in project.removals("parameter", name) if removal.name in spellings
    ]
    removals += project.removals("key", name) if isinstance(target.value, ClassValue) else []
    in_place = next((removal for removal in removals if removal.path in paths), None)
    if in_place or not removals or not is_distinctive(name) or words.users_of(project, name):
        return in_place
    # The function may have moved to another file since.
    return next((removal for removal in removals if not removal.name.startswith(".")), None)


def _may_still_be_read(project: Project, target: Target, name: str, witness: Removal) -> bool:
    """A parameter that was dropped in favour of `**kwargs` may live on among them."""
    if "product" not in words.users_of(project, name):
        return bool(words.users_of(project, name)) and witness.name.startswith(".")
    body = target.signatures[-1].definition.body
    is_passed_on = body is None or bool(body.forwards) or "**" not in witness.text
    return (
        is_passed_on or witness.name.startswith(".") or words.file_uses(project, witness.path, name)
    )


def _is_beyond_decorators(project: Project, signature: Signature, name: str) -> bool:
    """Whether each decorator is the project's own, and nothing in its file takes the name."""
    for decorator in signature.decorators:
        value = decorator_value(project, signature.path, decorator)
        if isinstance(value, FunctionValue | ClassValue):
            homes = [value.path]
        else:
            # It may be defined in several ways, of which the index doesn't choose one.
            homes = (
                words.files_defining(project, decorator.tail) if isinstance(value, Unknown) else []
            )
        if not homes or any(_file_takes(project, path, name) for path in homes):
            return False
        if any(part.text == name for part in decorator.walk()):
            return False
    return True


def _file_takes(project: Project, path: str, name: str) -> bool:
    facts = project.facts(MODULE, path)
    return facts is None or any(
        (defined.body and name in defined.body.keyword_keys)
        or any(parameter.name == name for parameter in defined.parameters)
        for _, defined in facts.definitions()
    )


def _overridden_with(project: Project, method: FunctionValue, name: str) -> bool:
    receiver = method.receiver
    if not isinstance(receiver, Instance) or receiver.is_exact:
        return False
    for path, child in words.subclasses_of(project, receiver.of.definition.name):
        subclass = classes.class_in(project, path, child)
        override = (
            classes.class_member(project, Instance(subclass), method.definitions[0].name)
            if subclass
            else None
        )
        signatures = signatures_of(project, override.value) if isinstance(override, Found) else ()
        if isinstance(signatures, Unknown) or any(s.slot(name) or s.is_open for s in signatures):
            return True
    return False
