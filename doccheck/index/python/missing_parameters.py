"""Tells whether a callable surely lacks a parameter that its signatures don't list."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import NamedTuple

from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import classes
from doccheck.index.python.callees import Callee
from doccheck.index.python.decorators import decorator_value
from doccheck.index.python.facts import Definition
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.namespaces import evaluate
from doccheck.index.python.references import Trust, is_distinctive
from doccheck.index.python.removed_names import confirms_guess, of_owners
from doccheck.index.python.signature import Signature
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import ClassValue, Found, FunctionValue, Instance, Unknown
from doccheck.index.spelling import Likeness, is_one_edit, likeness, parts_of
from doccheck.models import Reason
from doccheck.repo.removals import Removal
from doccheck.syntax.expressions import RECEIVERS, Expr

_FEWEST_WITNESSES = 2


class MissingParameter(NamedTuple):
    trust: Trust
    removal: Removal | None
    renamed_to: str | None
    near_miss: str | None


def missing_parameter(
    project: Project, target: Callee, name: str, taken: tuple[str, ...] = ()
) -> MissingParameter | Unknown:
    """`taken` are the names that the document has as well, and so can't have meant."""
    signatures, trust = target.signatures, target.trust
    removal = parameter_removal(project, target, name)
    known = {
        slot.name for s in signatures for slot in s.slots if slot.kind not in ("*", "**")
    } - set(taken)
    if any(signature.is_open for signature in signatures):
        is_gone = removal and not _may_still_be_read(project, target, name, removal)
        if not (is_gone or slip_of(project, name, known)):
            return Unknown(f"{target.label} takes any keyword", Reason.OPEN_ARGUMENTS)
        trust = min(trust, Trust.LIKELY)
    if not removal and signatures[-1].path.endswith(".pyi") and _is_beyond_stubs(project, name):
        return Unknown("the stub may leave it out", Reason.USED_ELSEWHERE)
    near_miss = words.nearest(name, known, words.NEAR_MISS)
    if decorated := next((signature for signature in signatures if signature.decorators), None):
        if not _is_beyond_decorators(
            project, decorated, name, is_suspect=bool(removal or near_miss)
        ):
            return Unknown(f"`@{decorated.decorators[0].tail}` may add it", Reason.OPAQUE_DECORATOR)
        trust = min(trust, Trust.LIKELY)
    if any(signature.ignores_others for signature in signatures):
        trust = min(trust, Trust.LIKELY)
    if trust is Trust.GUESS and not confirms_guess(project, name, removal, near_miss):
        return Unknown(
            f"{target.label} lacks it, but the page may mean something else", Reason.GUESSED_OWNER
        )
    if isinstance(target.value, FunctionValue) and _overridden_with(project, target.value, name):
        return Unknown("a subclass's method takes it", Reason.SUBCLASS)
    renamed_to = removal.renamed_to if removal and removal.renamed_to in known else None
    return MissingParameter(trust, removal, renamed_to, near_miss)


def _is_beyond_stubs(project: Project, name: str) -> bool:
    in_python = any(not path.endswith(".pyi") for path in words.files_using(project, name))
    return in_python or "other" in words.users_of(project, name)


def slip_of(project: Project, name: str, parameters: Iterable[str]) -> str | None:
    """The parameter that is much like a word which no code has. No `**kwargs` takes that."""
    alike = (each for each in parameters if _is_much_like(name, each))
    meant = words.nearest(name, alike, least=0)
    return meant if meant and not words.users_of(project, name) else None


def _is_much_like(name: str, parameter: str) -> bool:
    is_slip = is_one_edit(name, parameter) and words.nearest(name, [parameter], words.NEAR_MISS)
    is_end = len(parts_of(name)) > 2 and parameter.endswith(name)
    return bool(is_slip or is_end) or (
        "__" not in name and likeness(name, parameter) is Likeness.CLOSE
    )


def by_name_alone(
    project: Project, function: str, keyword: str, beside: Collection[str]
) -> tuple[str, Definition] | None:
    """One of the product's methods of a name, if none of them takes a keyword.

    A name that anyone may have must be borne out by the keywords `beside` it.
    """
    is_telling = is_distinctive(function) and not is_standard_name(function)
    if not function.islower() or not (is_telling or len(beside) >= _FEWEST_WITNESSES):
        return None
    if keyword[0].isupper() and is_distinctive(keyword) and "_" not in keyword:
        return None  # It is spelt as the generated clients of web services have them.
    if is_telling and "other" in words.users_of(project, function):
        return None  # A compiled class may have one too.
    modules = (
        (path, project.facts(MODULE, path)) for path in words.files_defining(project, function)
    )
    namesakes = [
        (path, each)
        for path, module in modules
        for _, each in (module.definitions() if module else ())
        if each.name == function and each.kind == "function"
    ]
    may_take = any(
        each.decorators or any(p.kind == "**" or p.name == keyword for p in each.parameters)
        for _, each in namesakes
    )
    is_member = any(
        each.parameters and each.parameters[0].name in RECEIVERS for _, each in namesakes
    )
    fitting = (
        (path, each)
        for path, each in namesakes
        if is_telling or {p.name for p in each.parameters}.issuperset(beside)
    )
    return next(fitting, None) if is_member and not may_take else None


def parameter_removal(project: Project, target: Callee, name: str) -> Removal | None:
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
    in_place = of_owners([r for r in removals if r.path in paths], _owners(project, target))
    if in_place or not removals or not is_distinctive(name) or words.users_of(project, name):
        return in_place
    # The function may have moved to another file since.
    seen = [removal for removal in removals if not removal.name.startswith(".")]
    return of_owners(seen, _owners(project, target))


def _owners(project: Project, target: Callee) -> set[str]:
    """The dotted names of the functions and classes that give a callable its parameters."""
    owners = set()
    for signature in target.signatures:
        facts = project.facts(MODULE, signature.path)
        defined = facts.definitions() if facts else ()
        owners |= {name for name, definition in defined if definition is signature.definition}
        owners |= {slot.owner.name for slot in signature.slots if slot.owner}
    return owners


def _may_still_be_read(project: Project, target: Callee, name: str, removal: Removal) -> bool:
    """A parameter that was dropped in favour of `**kwargs` may live on among them."""
    body = target.signatures[-1].definition.body
    vets_keywords = body is not None and body.keywords_escape and "TypeError" in body.raises
    is_handed_on = body is not None and bool(
        body.forwards
        or body.sets_any_attribute
        or (body.keywords_escape and _passes_on_stored(project, target))
    )
    if is_handed_on and not vets_keywords and removal.commit and not removal.renamed_to:
        return True  # Another project's code may have taken it over.
    if "product" not in words.users_of(project, name):
        return bool(words.users_of(project, name)) and removal.name.startswith(".")
    is_passed_on = body is None or bool(body.forwards) or "**" not in removal.text
    return (
        is_passed_on or removal.name.startswith(".") or words.file_uses(project, removal.path, name)
    )


def _passes_on_stored(project: Project, target: Callee) -> bool:
    facts = project.facts(MODULE, target.signatures[-1].path)
    defined = facts.definitions() if facts else ()
    return any(each.body and each.body.unpacks_attribute for _, each in defined)


def _is_beyond_decorators(
    project: Project, signature: Signature, name: str, is_suspect: bool
) -> bool:
    """Whether each decorator is the project's own, and nothing in its file takes the name.

    `is_suspect` says that it was removed, or nearly spells a parameter.
    """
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
        wrappers = (
            value.definitions[-1].members.values() if isinstance(value, FunctionValue) else ()
        )
        if any(_rearranges(each) for definitions in wrappers for each in definitions):
            return False
        if not is_suspect and any(_may_hand_on(project, path, name) for path in homes):
            return False
    return not is_told_to_decorator(signature, name)


def is_told_to_decorator(signature: Signature, name: str) -> bool:
    """As an alias is, or a parameter's former name."""
    return any(part.text == name for each in signature.decorators for part in each.walk())


def _file_takes(project: Project, path: str, name: str) -> bool:
    facts = project.facts(MODULE, path)
    return facts is None or any(
        (defined.body and name in defined.body.keyword_keys)
        or any(parameter.name == name for parameter in defined.parameters)
        or (defined.value and defined.value.kind == "str" and defined.value.text == name)
        for _, defined in facts.definitions()
    )


def _may_hand_on(project: Project, path: str, keyword: str) -> bool:
    """Whether a file's wrappers look into their keywords, and it or a helper's file has a word."""
    if (facts := project.facts(MODULE, path)) is None:
        return False
    outer = (each for _, each in facts.definitions() if each.kind == "function")
    inner = (wrapper for each in outer for wrapper in chain(*each.members.values()))
    if not any(map(_looks_into_keywords, inner)):
        return False
    imports = (name for name, bound in facts.names.items() if bound[-1].kind == "import")
    values = (evaluate(project, path, Expr("name", name)) for name in imports)
    helpers = {value.path for value in values if isinstance(value, FunctionValue)}
    return any(words.file_uses(project, helper, keyword) for helper in sorted({path, *helpers}))


def _looks_into_keywords(wrapper: Definition) -> bool:
    """wrapt hands a wrapper the keywords as a plain dict."""
    is_given_dict = any(each.name == "kwargs" and each.kind != "**" for each in wrapper.parameters)
    return is_given_dict or bool(wrapper.body and wrapper.body.keywords_escape)


def _rearranges(function: Definition) -> bool:
    """Whether it changes its `*args` before it passes them on."""
    body = function.body
    starred = (each.name for each in function.parameters if each.kind == "*")
    return body is not None and bool(body.forwards) and any(map(body.rebound.count, starred))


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
