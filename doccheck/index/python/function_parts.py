"""Makes each function of a module a part of its facts.

Nearly every page looks at a few central modules, and at few of their functions. So a page is
judged again for a changed signature or body only if it touched that very function.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import fields
from typing import Any

from doccheck.index.python.facts import Definition, Module, Parameter

Names = dict[str, list[Definition]]

_OF_A_DEFINITION = [each.name for each in fields(Definition)]
_OWN = ("parameters", "body", "annotation", "members")
"""What only those depend on who touch the function."""
_WATCHED = ("kind", *_OWN)
"""Whoever finds a function asks for its kind, and may keep it to read the rest later."""
_OF_THE_MODULE = [each.name for each in fields(Module) if each.name not in ("names", "places")]
_OF_A_PARAMETER = [each.name for each in fields(Parameter) if each.name != "place"]
_SHARED = [name for name in _OF_A_DEFINITION if name not in _WATCHED]


class _Function(Definition):
    __slots__ = ("_on_touch", "_part", "_whole")

    def __init__(self, whole: Definition, part: str, on_touch: Callable[[str], None]) -> None:
        self._whole, self._part, self._on_touch = whole, part, on_touch
        for name in _SHARED:
            setattr(self, name, getattr(whole, name))

    def __getattr__(self, name: str) -> Any:
        """Called for the fields that were left unset."""
        if name not in _WATCHED:
            raise AttributeError(name)
        self._on_touch(self._part)
        return getattr(self._whole, name)


def watched(facts: Module, on_touch: Callable[[str], None]) -> Module:
    def watch(definition: Definition, prefix: str) -> Definition:
        if definition.kind == "function":
            return _Function(definition, prefix + definition.name, on_touch)
        if definition.members:
            definition = copy(definition)
            definition.members = scope(definition.members, f"{prefix}{definition.name}.")
        return definition

    def scope(names: Names, prefix: str) -> Names:
        return {name: [watch(each, prefix) for each in found] for name, found in names.items()}

    module = copy(facts)
    module.names = scope(facts.names, "")
    return module


def describe(facts: Module) -> tuple[str, dict[str, str]]:
    functions: dict[str, list[object]] = {}

    def scope(names: Names, prefix: str | None) -> list[object]:
        """With no prefix, it lies inside a function."""
        return [(name, [plain(each, prefix) for each in found]) for name, found in names.items()]

    def plain(definition: Definition, prefix: str | None) -> dict[str, object]:
        values = {name: getattr(definition, name) for name in _OF_A_DEFINITION}
        is_function = definition.kind == "function"
        inner = None if is_function or prefix is None else f"{prefix}{definition.name}."
        values |= {
            "place": None,
            "parameters": [[getattr(p, f) for f in _OF_A_PARAMETER] for p in definition.parameters],
            "members": scope(definition.members, inner),
            "attributes": scope(definition.attributes, None),
        }
        if is_function and prefix is not None:
            own = [values.pop(name) for name in _OWN]
            functions.setdefault(prefix + definition.name, []).append(own)
        return {name: value for name, value in values.items() if value}

    rest = [scope(facts.names, ""), *(getattr(facts, name) for name in _OF_THE_MODULE)]
    return repr(rest), {name: repr(own) for name, own in functions.items()}
