"""What an entry in a docstring's list of parameters may be, if it is no parameter."""

from itertools import chain

from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python.callees import Callee, has_member
from doccheck.index.python.classes import own_lineage
from doccheck.index.python.decorators import is_property
from doccheck.index.python.facts import Definition
from doccheck.index.python.inference import member
from doccheck.index.python.missing_parameters import is_told_to_decorator, parameter_removal
from doccheck.index.python.resolving import owner_of_docstring
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import (
    ClassValue,
    Found,
    FunctionValue,
    Instance,
    Unknown,
    Value,
)
from doccheck.index.spelling import folded, other_case, style_of
from doccheck.index.surface.entry import Kind, Nature
from doccheck.index.surface.table import python_entries
from doccheck.models import Evidence, Reason
from doccheck.rules.query import unknown
from doccheck.syntax.expressions import RECEIVERS

_PACKED = {"args", "kwargs", "kwds", "kw", "params", "options", "opts", "config", "settings"}


def other_meaning(
    project: Project,
    target: Callee,
    written: str,
    siblings: tuple[str, ...],
    section: tuple[str, ...],
) -> Evidence | None:
    """Why the entry, which has its stars, is not even meant as one of the callable's parameters."""
    name = written.lstrip("*")
    if (written[0] == "*" or name in ("args", "kwargs")) and _is_interface(project, target):
        return unknown("it may stand for the arguments of subclasses", Reason.SUBCLASS)
    if written == "kwargs" and len(target.parameter_names.difference(siblings)) > 2:
        return unknown("it may stand for the parameters that are left out", Reason.GUESSED_OWNER)
    if written[0] == "*" and _inherits_constructor(target):
        return unknown("it may stand for the arguments of its base", Reason.GUESSED_OWNER)
    if any(is_told_to_decorator(signature, name) for signature in target.signatures):
        return unknown("a decorator is given that name", Reason.OPAQUE_DECORATOR)
    if _may_be_respelt(target, name):
        return unknown("a decorator may offer it in this spelling", Reason.OPAQUE_DECORATOR)
    if _is_receiver(target, name):
        return unknown("it is the receiver", Reason.GUESSED_OWNER)
    if _is_of_enclosing_function(project, target.value, name):
        return unknown("the function around it takes it", Reason.GUESSED_OWNER)
    bases = target.value.definition.bases if isinstance(target.value, ClassValue) else ()
    if any(base.tail == name for base in bases):
        return unknown("it is a base class, which some editors list", Reason.GUESSED_OWNER)
    other = _other_subject(project, target, siblings)
    if other and not parameter_removal(project, target, name):
        return unknown(f"the list may be about {other}", Reason.GUESSED_OWNER)
    if _is_of_callback(project, target, name, section):
        return unknown("the section may be about a callback's arguments", Reason.GUESSED_OWNER)
    return None


def other_taker(
    project: Project, target: Callee, name: str, siblings: tuple[str, ...]
) -> Evidence | None:
    """What near the callable takes the name. The entry may still be a slip."""
    if isinstance(target.value, FunctionValue):
        return _doubt_about_function(project, target, target.value, name)
    if not isinstance(target.value, ClassValue):
        return None
    if is_of_a_method(target, name, siblings):
        return unknown("one of its methods has the listed parameters", Reason.GUESSED_OWNER)
    return _doubt_about_class(project, target, target.value, name)


def is_of_a_method(target: Callee, name: str, siblings: tuple[str, ...]) -> bool:
    """A class may list the parameters of its main method, beside its constructor's or alone."""
    members = target.value.definition.members if isinstance(target.value, ClassValue) else {}
    listed = {name, *siblings}
    if "__init__" in members:
        listed -= target.parameter_names
        if len(listed) < 3:
            return False
    is_alone = "__init__" not in members and listed.isdisjoint(target.parameter_names)
    for method in chain.from_iterable(members.values()):
        taken = listed.intersection(each.name for each in method.parameters)
        takes_any = any(each.kind == "**" for each in method.parameters)
        if taken == listed or (taken and takes_any and is_alone):
            return True
    return False


def _is_of_callback(project: Project, target: Callee, name: str, section: tuple[str, ...]) -> bool:
    """Whether a section has none of the parameters, and one of those is a function."""
    slots = (slot for signature in target.signatures for slot in signature.slots)
    types = (part.tail for slot in slots if slot.annotation for part in slot.annotation.walk())
    is_apart = bool(section) and target.parameter_names.isdisjoint(section)
    return is_apart and "Callable" in types and not parameter_removal(project, target, name)


def _other_subject(project: Project, target: Callee, siblings: tuple[str, ...]) -> str | None:
    """What a list may describe that has none of the parameters."""
    names, listed = target.parameter_names, set(siblings)
    if listed & (names - {"kwargs"}):
        return None
    if any(method.name == "__call__" for method in _methods_without_constructor(project, target)):
        return "calls of its instances"
    is_packed = bool(listed) and len(names) == 1 and names <= _PACKED
    return "the parts of its argument" if is_packed else None


def _methods_without_constructor(project: Project, target: Callee) -> list[Definition]:
    """All those of a class that has no `__init__` of its own. It is there for one of them."""
    owner = target.value
    if not isinstance(owner, ClassValue) or "__init__" in owner.definition.members:
        return []
    tables = (each.definition.members for each in own_lineage(project, owner))
    found = chain.from_iterable(chain.from_iterable(table.values() for table in tables))
    return [each for each in found if each.name != "__init__"]


def _is_interface(project: Project, target: Callee) -> bool:
    """Whether it is a method without work of its own, or a constructor, that subclasses replace."""
    value, body = target.value, target.signatures[-1].definition.body
    owner = value.owner if isinstance(value, FunctionValue) and body and body.is_empty else value
    return isinstance(owner, ClassValue) and bool(
        words.subclasses_of(project, owner.definition.name)
    )


def _inherits_constructor(target: Callee) -> bool:
    owner = target.value.definition if isinstance(target.value, ClassValue) else None
    return bool(owner and "__init__" not in owner.members and target.parameter_names)


def _is_taken_by_override(project: Project, method: FunctionValue, name: str) -> bool:
    called = method.name.rpartition(".")[2]
    return any(
        entry.kind is Kind.PARAMETER and entry.name == name and entry.owner_name == called
        for path in words.files_defining(project, called)
        if words.file_uses(project, path, name)
        for entry in python_entries(project, path) or ()
    )


def _reads_command_line(project: Project, path: str, name: str) -> bool:
    return all(words.file_uses(project, path, word) for word in ("add_argument", name))


def _may_be_respelt(target: Callee, name: str) -> bool:
    """One that registers a function for another language may give it that one's conventions."""
    uses = (use for signature in target.signatures for use in signature.definition.decorators)
    is_registered = any(use.kind == "call" for use in uses)
    is_camel = style_of(name).case == "aA" and other_case(name) in target.parameter_names
    return is_registered and (is_camel or f"{name}_" in target.parameter_names)


def _is_receiver(target: Callee, name: str) -> bool:
    firsts = (p.name for s in target.signatures for p in s.definition.parameters[:1])
    return name in (*RECEIVERS, *firsts)


def _doubt_about_function(
    project: Project, target: Callee, function: FunctionValue, name: str
) -> Evidence | None:
    if _is_key_of_argument(project, target, function, name):
        return unknown("the function reads a key of that name", Reason.USED_ELSEWHERE)
    if not target.parameter_names and _reads_command_line(project, function.path, name):
        return unknown("it may be an argument of the program", Reason.USED_ELSEWHERE)
    if _is_interface(project, target) and _is_taken_by_override(project, function, name):
        return unknown("a subclass's method takes it", Reason.SUBCLASS)
    if is_property(function):
        return unknown(
            "a property's docstring may describe the call of what it returns", Reason.GUESSED_OWNER
        )
    makers = (outer for outer in function.definitions if outer.body and outer.body.returns_inner)
    nested = (inner for outer in makers for found in outer.members.values() for inner in found)
    if any(parameter.name == name for inner in nested for parameter in inner.parameters):
        return unknown("the function that it returns takes it", Reason.GUESSED_OWNER)
    return None


def _is_of_enclosing_function(project: Project, function: Value, name: str) -> bool:
    if not isinstance(function, FunctionValue):
        return False
    outer = owner_of_docstring(project, function.path, function.name.rpartition(".")[0])
    definitions = outer.definitions if isinstance(outer, FunctionValue) else ()
    return any(each.name == name for definition in definitions for each in definition.parameters)


def _is_key_of_argument(
    project: Project, target: Callee, function: FunctionValue, name: str
) -> bool:
    """Docs list the keys of a dict that is passed as they do parameters."""
    is_read = any(
        entry.kind is Kind.KEY
        and entry.name == name
        and entry.owner == function.name
        and Nature.LOOSE in entry.nature
        for entry in python_entries(project, function.path) or ()
    )
    return is_read and not parameter_removal(project, target, name)


def _doubt_about_class(
    project: Project, target: Callee, owner: ClassValue, name: str
) -> Evidence | None:
    if has_member(project, target, name):
        return unknown("the class has it as an attribute", Reason.USED_ELSEWHERE)
    if _reads_as_key(project, owner, name) and not parameter_removal(project, target, name):
        return unknown("the class reads an option of that name", Reason.USED_ELSEWHERE)
    methods = _methods_without_constructor(project, target) if target.inherits_constructor else ()
    is_taken = any(each.name == name for method in methods for each in method.parameters)
    if is_taken and not parameter_removal(project, target, name):
        return unknown("one of its methods takes it", Reason.GUESSED_OWNER)
    if not target.parameter_names and words.subclasses_of(project, owner.definition.name):
        return unknown("a base class may describe its subclasses", Reason.SUBCLASS)
    # PyTorch's modules are called through `forward`.
    forward = member(project, Instance(owner), "forward")
    called = signatures_of(
        project, forward.value if isinstance(forward, Found) else Instance(owner)
    )
    if not isinstance(called, Unknown) and any(signature.slot(name) for signature in called):
        return unknown("its instances take it when they are called", Reason.GUESSED_OWNER)
    return None


def _reads_as_key(project: Project, owner: ClassValue, name: str) -> bool:
    """Not if the key only fills an attribute that is spelt another way, as those of JSON do."""
    attributes = {*owner.definition.members, *owner.definition.attributes}
    return folded(name) not in map(folded, attributes) and any(
        entry.kind is Kind.KEY and entry.name == name and entry.owner.startswith(f"{owner.name}.")
        for entry in python_entries(project, owner.path) or ()
    )
