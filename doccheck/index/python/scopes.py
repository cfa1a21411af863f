"""The module and the classes that a page is describing, against which its short names resolve."""

from doccheck.index.project import Project, remembered
from doccheck.index.python import inference, modules, namespaces, resolving
from doccheck.index.python.values import (
    ClassValue,
    Found,
    Instance,
    Missing,
    ModuleValue,
    Resolution,
    Unknown,
)
from doccheck.models import Reason
from doccheck.patterns import regex

Scope = tuple[str, ...]
"""A module, which may be empty, then each class around, as the page writes them."""
_CURRENT_MODULE = regex(r"\.\. currentmodule:: *([\w.]+)")


@remembered
def holders(project: Project, path: str, scope: Scope) -> list[Resolution]:
    """What each level of a scope stands for, the innermost first."""
    if len(scope) < 2:
        return [namespaces.import_module(project, module, path) for module in scope if module]
    outer, parts = holders(project, path, scope[:-1]), scope[-1].split(".")
    readings = [resolving.follow(project, each, parts) for each in outer if isinstance(each, Found)]
    readings.append(resolving.resolve_dotted(project, scope[-1], path))
    if lacks_module(scope) and (only := resolving.only_class(project, scope[-1])):
        readings.append(only)
    return [next((each for each in readings if isinstance(each, Found)), readings[0]), *outer]


def lacks_module(scope: Scope) -> bool:
    """Whether a page describes a class by its bare name, which only suggests the class."""
    return len(scope) > 1 and not scope[0] and "." not in scope[1]


def member_of_innermost(project: Project, path: str, scope: Scope, name: str) -> Resolution:
    holder = holders(project, path, scope)[0]
    if isinstance(holder, Missing):
        return Unknown(f"`{holder.name}` doesn't exist", Reason.FOLLOWS_UNKNOWN)
    if isinstance(holder, Unknown):
        return holder
    member = resolving.follow(project, holder, [name])
    if isinstance(member, Missing) and isinstance(holder.value, ModuleValue):
        return _in_module_made_current(project, path, holder.value, name) or member
    if isinstance(member, Found) and isinstance(holder.value, ClassValue):
        # A page describes a method as an instance has it, without `self`.
        return inference.member(project, Instance(holder.value), name)
    return member


def _in_module_made_current(
    project: Project, path: str, documented: ModuleValue, name: str
) -> Found | None:
    """`automodule` inserts a docstring, whose `currentmodule` holds for the rest of the page."""
    for file in modules.files_of(project, documented):
        for current in _CURRENT_MODULE.findall(project.text(file) or ""):
            member = resolving.resolve_dotted(project, f"{current}.{name}", path)
            if isinstance(member, Found):
                return member
    return None


def found_in_scope(project: Project, path: str, scope: Scope, name: str) -> Found | None:
    known = (holder for holder in holders(project, path, scope) if isinstance(holder, Found))
    members = (resolving.follow(project, holder, [name]) for holder in known)
    return next((member for member in members if isinstance(member, Found)), None)
