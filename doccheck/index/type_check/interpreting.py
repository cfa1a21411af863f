"""Turns ty's diagnostics on one example into ours, by asking it what they are about."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cached_property

from doccheck.index.python.references import Reference
from doccheck.index.type_check.diagnostics import Diagnostic, Fault, InferredType
from doccheck.index.type_check.library import module_name
from doccheck.index.type_check.ty_workspace import Location, RawDiagnostic, Workspace
from doccheck.patterns import regex
from doccheck.syntax.call_sites import CallSite, CallSites, Extent
from doccheck.syntax.python_interface import enclosing_definitions
from doccheck.syntax.python_lexer import logical_lines

FAULTS = {
    "missing-attribute": Fault.MEMBER,
    "invalid-typed-dict-key": Fault.KEY,
    "unknown-typed-dict-constructor-key": Fault.KEY,
    "missing-argument": Fault.ARGUMENTS,
    "no-matching-overload": Fault.ARGUMENTS,
    "parameter-already-assigned": Fault.ARGUMENTS,
    "positional-only-parameter-as-kwarg": Fault.ARGUMENTS,
    "too-many-positional-arguments": Fault.ARGUMENTS,
    "unknown-argument": Fault.ARGUMENTS,
    "invalid-argument-type": Fault.ARGUMENT_TYPE,
    "not-callable": Fault.CALL,
    "not-iterable": Fault.ITERATION,
    "not-subscriptable": Fault.SUBSCRIPT,
    "invalid-await": Fault.AWAIT,
    "invalid-context-manager": Fault.WITH,
    "unused-coroutine": Fault.DISCARDED_COROUTINE,
    "incompatible-method-override": Fault.OVERRIDE,
    "deprecated": Fault.DEPRECATED,
}
"""The rules of ty's that can show a misuse of an API."""
_ABOUT_A_WHOLE_CALL = ("missing-argument", "no-matching-overload")
WIDEST_UNION = 3
"""Nothing is reported about a value that may have more types than this."""
_KEY = regex(r"""["'](\w+)["']""")
_QUOTED_TYPE = regex(r"`(\w+)`")
_AFTER_TARGETS = regex(r"\bfor\b[\w ()*]*,[\w ,()*]*\bin *\Z")
_NAME = regex(r"\**(\w+)")
_AFTER_ASYNC_FOR = regex(r"\basync +for\b.*\bin *\Z")
_WITH = regex(r"^[ \t]*(async +)?with\b", re.MULTILINE)
_ASSIGNS = regex(r"\s*=\s*")


class Interpreter:
    def __init__(self, workspace: Workspace, library: Container[str], path: str) -> None:
        self._workspace, self._library, self._path = workspace, library, path
        self._code = workspace.texts[path]

    @cached_property
    def _calls(self) -> CallSites:
        return CallSites(self._code)

    def diagnostics(self) -> Iterator[Diagnostic]:
        """Those that involve something of the project's."""
        for raw in self._workspace.diagnostics(self._path):
            found = self._interpret(raw) if raw.code in FAULTS else None
            if found and (found.symbol or found.own_class):
                yield found

    def _interpret(self, raw: RawDiagnostic) -> Diagnostic | None:
        found = Diagnostic(FAULTS[raw.code], raw.extent)
        (start, end), masked = raw.extent, self._calls.masked
        match found.fault:
            case Fault.ARGUMENTS | Fault.ARGUMENT_TYPE:
                return self._about_call(found, raw)
            case Fault.MEMBER:
                return self._about_member(found)
            case Fault.KEY:
                return self._about_key(found, raw.message)
            case Fault.OVERRIDE:
                return self._about_override(found, raw.related)
            case Fault.DEPRECATED:
                return replace(found, symbol=self._symbol_named(raw.extent))
            case Fault.CALL | Fault.SUBSCRIPT:
                end = self._calls.opening_of(end) or end
            case Fault.ITERATION if _AFTER_ASYNC_FOR.search(masked, 0, start):
                found = replace(found, fault=Fault.ASYNC_ITERATION)
            case Fault.ITERATION if _AFTER_TARGETS.search(self._code, 0, start):
                found = replace(found, fault=Fault.UNPACKING_ITEMS)
            case Fault.WITH if any(_WITH.findall(masked, 0, start)[-1:]):
                found = replace(found, fault=Fault.ASYNC_WITH)
        return self._about_value(found, Extent(start, end))

    def _about_call(self, found: Diagnostic, raw: RawDiagnostic) -> Diagnostic | None:
        start, end = raw.extent
        is_whole = raw.code in _ABOUT_A_WHOLE_CALL
        call = self._calls.ending_at(end) if is_whole else self._calls.around(start)
        if call is None:
            return None
        found = replace(found, call=call, symbol=self._symbol_named(call.callee))
        if found.symbol is None or found.fault is Fault.ARGUMENTS:
            return found
        if self._code.startswith("*", start):
            return None  # The fault is with one of the items that are unpacked.
        given = next(
            (each for each in call.arguments if raw.extent in (each.extent, each.value)), None
        )
        # ty points at the function first, and at the parameter last.
        declared = _NAME.match(raw.related[-1].text) if raw.related else None
        if given is None or not (parameter := given.keyword or (declared and declared[1])):
            return None
        types = self._types(given.value)
        return replace(found, extent=given.value, types=types, parameter=parameter)

    def _about_member(self, found: Diagnostic) -> Diagnostic | None:
        start, end = found.extent
        receiver = self._calls.masked[start:end].rpartition(".")[0].rstrip(" \t\n\\")
        name = self._calls.name_before(end)
        if not receiver or name is None:
            return None
        return replace(self._about_value(found, Extent(start, start + len(receiver))), extent=name)

    def _about_key(self, found: Diagnostic, message: str) -> Diagnostic | None:
        """A literal's type is plain `dict`, so only the message names the class that it is for."""
        key, owner = _KEY.fullmatch(self._code, *found.extent), _QUOTED_TYPE.search(message)
        if key is None or owner is None:
            return None
        declared = InferredType(owner[1], Reference("free", owner[1]))
        return replace(found, extent=Extent(*key.span(1)), types=(declared,))

    def _about_override(self, found: Diagnostic, related: list[Location]) -> Diagnostic | None:
        """ty points at the name and the parameters of each of the two methods."""
        base = next((place for place in related if place.path in self._library), None)
        name = _NAME.match(self._code, found.extent.start)
        if base is None or name is None:
            return None
        symbol = self._symbol(base._replace(text=name[0]))
        return replace(
            found,
            extent=Extent(*name.span()),
            symbol=symbol,
            call=self._calls.around(name.end() + 1),
        )

    def _about_value(self, found: Diagnostic, value: Extent) -> Diagnostic:
        """Adds what an expression is, and which function or attribute it comes from."""
        found = replace(found, extent=value, types=self._types(value))
        if self._calls.start_of_chain(value.end) > value.start:
            return found
        call = self._calls.ending_at(value.end)
        if (name := call.callee if call else self._calls.name_before(value.end)) is None:
            return found
        call = call or self._call_assigned_to(name)
        symbol = self._symbol_named(call.callee if call else name)
        return replace(found, extent=name, symbol=symbol, call=call)

    def _call_assigned_to(self, variable: Extent) -> CallSite | None:
        places, masked = self._workspace.definitions(self._path, variable.start), self._calls.masked
        if len(places) != 1 or places[0].path != self._path:
            return None
        start, name_end = places[0].extent
        end = len(masked[: dict(logical_lines(masked)).get(start, 0)].rstrip())
        sign = _ASSIGNS.match(masked, name_end, end)
        is_whole_value = sign and self._calls.start_of_chain(end) == sign.end()
        return self._calls.ending_at(end) if is_whole_value else None

    def _types(self, value: Extent) -> tuple[InferredType, ...]:
        # ty is asked about a place, so for `[0] * 3` it would give the type of `3`.
        if not self._calls.is_operand(value):
            return ()
        places = self._workspace.types(self._path, value.end)
        kinds = (InferredType(place.text, self._symbol(place)) for place in places)
        return tuple(dict.fromkeys(kinds)) if len(places) <= WIDEST_UNION else ()

    def _symbol_named(self, name: Extent) -> Reference | None:
        symbols = set(map(self._symbol, self._workspace.definitions(self._path, name.start)))
        return symbols.pop() if len(symbols) == 1 else None

    def _symbol(self, name: Location) -> Reference | None:
        """A definition in the library, as an example could reach it."""
        if name.path not in self._library or not name.text.isidentifier():
            return None
        text = self._workspace.texts[name.path]
        owners = enclosing_definitions(text, name.extent.start)
        if text[name.extent.start - 1] == ".":
            owners = owners[:-1]  # The method that sets an attribute is not its owner.
        steps = [f".{owner}" for owner in owners] + ["instance"] * bool(owners)
        return Reference("import", module_name(name.path)).then(*steps, f".{name.text}")
