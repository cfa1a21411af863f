"""How a document reaches a Python object, and how sure that reading is."""

import builtins
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from doccheck.documents import is_python
from doccheck.index import words
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.project import Project, remembered
from doccheck.index.python import (
    classes,
    foreign,
    inference,
    modules,
    namespaces,
    resolving,
    scopes,
)
from doccheck.index.python.values import (
    ClassValue,
    Foreign,
    Found,
    FunctionValue,
    Instance,
    Missing,
    ModuleValue,
    Resolution,
    Unknown,
    Value,
)
from doccheck.models import Reason

UNBOUND = Unknown("the page doesn't say where it comes from", Reason.UNBOUND_NAME)
OTHER_LANGUAGE = Unknown("the page is about a package in another language", Reason.MAY_BE_FOREIGN)


class Trust(IntEnum):
    GUESS = 0
    """An absence counts only if history or a near miss bears the guess out."""
    LIKELY = 1
    SURE = 2


class Reference(NamedTuple):
    """A name with everything that the page did to it: `Client()` is `Client`, then `()`."""

    origin: Literal["import", "free", "object", "heading", "member"]
    """A module that the page imports, a name that it never binds, an object of which only the name
    is known, what a section is about, or a member of the innermost level of `scope`."""
    root: str
    steps: tuple[str, ...] = ()
    """Each is `.attribute`, `()`, `await`, `with`, `for` or `instance`."""
    trust: Trust = Trust.SURE
    """The most that the page warrants. A variable from far above may now mean another thing."""
    scope: scopes.Scope = ()

    @property
    def holder(self) -> "Reference":
        """What the last step is taken from."""
        return self._replace(steps=self.steps[:-1])

    def at_most(self, trust: Trust) -> "Reference":
        return self._replace(trust=min(self.trust, trust))

    def then(self, *steps: str) -> "Reference":
        return self._replace(steps=self.steps + steps)


class Reached(NamedTuple):
    resolution: Resolution
    trust: Trust = Trust.SURE


_Guess = Callable[[Project, str, str], Reached | None]


def is_distinctive(name: str) -> bool:
    """Whether a name has two words or more, so that another project is unlikely to share it."""
    return re.search(r"[a-zA-Z0-9]_+[a-zA-Z]|[a-z][A-Z]|[A-Z]{2}[a-z]{2}", name) is not None


def is_anyones(word: str) -> bool:
    """Whether Python has a name. Projects make up special names too, but not those of one word."""
    return foreign.is_standard_name(word) and not (word.startswith("__") and is_distinctive(word))


@remembered
def resolve_reference(project: Project, path: str, reference: Reference) -> Reached:
    if not reference.steps:
        start = _start(project, path, reference)
        return start._replace(trust=min(start.trust, reference.trust))
    before, trust = resolve_reference(project, path, reference.holder)
    if isinstance(before, Missing):
        return Reached(
            Unknown(
                f"it is reached through `{before.name}`, which doesn't exist",
                Reason.FOLLOWS_UNKNOWN,
            )
        )
    if isinstance(before, Unknown):
        return Reached(before)
    step, value = reference.steps[-1], before.value
    if step[0] == ".":
        root = reference.root if reference.origin == "free" else ""
        written = root if len(reference.steps) == 1 else ""
        outcome = follow_from(project, path, written, before, [step[1:]])
        names = [each[1:] for each in reference.steps if each[0] == "."]
        is_dotted = len(names) == len(reference.steps)
        on_object = is_dotted and on_namesake_object(project, path, root, names, outcome)
        return on_object or Reached(outcome, trust)
    if step == "()":
        return Reached(Found(inference.result_of_call(project, value)), trust)
    if step == "instance":
        return Reached(Found(inference.any_instance(project, value)), trust)
    return Reached(Found(inference.unwrapped(project, value, step)), trust)


def on_namesake_object(
    project: Project, path: str, written: str, names: Sequence[str], outcome: Resolution
) -> Reached | None:
    """Docs give an object its package's name, as in `kiln = Kiln()`, and take that for granted."""
    if not (isinstance(outcome, Missing) and isinstance(outcome.holder, ModuleValue)):
        return None
    owner = class_named_like(project, path, written)
    if owner and any(not each.commit for each in project.removals("name", outcome.name)):
        return None  # The change at hand may have made a method of a function.
    first = owner and inference.member(project, Instance(owner, is_exact=False), names[0])
    if not isinstance(first, Found):
        return None
    found = resolving.follow(project, first, names[1:])
    return None if isinstance(found, Missing) else Reached(found, Trust.LIKELY)


def follow_from(
    project: Project, path: str, written: str, start: Found, names: Sequence[str]
) -> Resolution:
    """Attributes, one after another, of `start`. `written` is its name, if it is one word."""
    outcome = resolving.follow(project, start, names)
    if isinstance(outcome, Missing) and written:
        # A class or a function may have its package's name, and hide it.
        from_package = resolving.resolve_dotted(project, ".".join([written, *names]), path)
        if isinstance(from_package, Found):
            return from_package
        own = _in_own_module(project, path, written, names)
        other = own or in_namesake_module(project, start.value, names)
        return other or _in_namesake_class(project, path, written, outcome) or outcome
    return outcome


def _in_namesake_class(
    project: Project, path: str, written: str, missing: Missing
) -> Unknown | None:
    """A page that names a class alone may mean any class of that name."""
    holder = missing.holder
    is_bare = isinstance(holder, ClassValue) and holder.name == written and not is_python(path)
    if not is_bare or any(not each.commit for each in project.removals("name", missing.name)):
        return None
    namesakes = (
        classes.class_in(project, p, written) for p in words.files_with_class(project, written)
    )
    if any(each and missing.name in classes.names_of(project, each) for each in namesakes):
        return Unknown("another class of that name has it", Reason.AMBIGUOUS)
    return None


def _in_own_module(project: Project, path: str, written: str, names: Sequence[str]) -> Found | None:
    """A module's docstrings call it by its name, also where it has a member of that name."""
    home = modules.module_at(path)
    is_named = is_python(path) and home.stems[0].rpartition("/")[2] == written
    found = resolving.follow(project, Found(home), names) if is_named else None
    return found if isinstance(found, Found) else None


def in_namesake_module(project: Project, value: Value, names: Sequence[str]) -> Found | None:
    """After `from shop import Cart`, the name may be the module that has the class `Cart`."""
    if not isinstance(value, ClassValue | FunctionValue):
        return None
    home = modules.module_at(value.path)
    if modules.dotted_name(project, home).rpartition(".")[2] != value.name:
        return None
    found = resolving.follow(project, Found(home), names)
    return found if isinstance(found, Found) else None


def _start(project: Project, path: str, reference: Reference) -> Reached:
    name = reference.root
    if reference.origin == "import":
        return Reached(namespaces.import_module(project, name, path))
    if is_in_foreign_package(project, path):
        return Reached(OTHER_LANGUAGE)
    if reference.origin == "object":
        return _guessed(project, path, name, (_by_namesake_class, _by_usual_class))
    if reference.origin == "heading":
        return _subject(project, path, name)
    if reference.origin == "member":
        member = scopes.member_of_innermost(project, path, reference.scope, name)
        return Reached(member, Trust.LIKELY if scopes.lacks_module(reference.scope) else Trust.SURE)
    if reference.scope and (in_scope := _in_scope(project, path, reference.scope, name)):
        return in_scope
    if is_python(path) and (in_module := _in_module(project, path, name)):
        return in_module
    if hasattr(builtins, name):
        return Reached(inference.NOT_OURS)
    if not isinstance(modules.top_module(project, name, path), Foreign):
        return Reached(namespaces.import_module(project, name, path))
    if name in sys.stdlib_module_names:
        return Reached(inference.NOT_OURS)
    if found := resolving.exported(project, name, path):
        return Reached(
            found, Trust.LIKELY if is_distinctive(name) or name[0].isupper() else Trust.GUESS
        )
    if name[0].isupper() and (found := resolving.only_class(project, name)):
        return Reached(found, Trust.LIKELY if is_distinctive(name) else Trust.GUESS)
    return _guessed(project, path, name, _GUESSES)


def _guessed(project: Project, path: str, name: str, guesses: Iterable[_Guess]) -> Reached:
    return next(filter(None, (guess(project, path, name) for guess in guesses)), Reached(UNBOUND))


def _by_namesake_class(project: Project, path: str, variable: str) -> Reached | None:
    owner = class_named_like(project, path, variable) if variable.islower() else None
    return Reached(Found(Instance(owner, is_exact=False)), Trust.GUESS) if owner else None


def _as_submodule(project: Project, path: str, name: str) -> Reached | None:
    """Docs leave out `from kiln import glazes` too."""
    packages = modules.own_packages(project, path)
    inner = [found for each in packages if (found := modules.submodule(project, each, name))]
    return Reached(Found(inner[0]), Trust.GUESS) if len(inner) == 1 else None


def _as_only_function(project: Project, path: str, name: str) -> Reached | None:
    """And `from kiln.glazes import mix_glaze`."""
    is_telling = is_distinctive(name) and not name.startswith("_")
    found = resolving.only_function(project, name) if is_telling else None
    return Reached(found, Trust.GUESS) if found else None


def _by_usual_class(project: Project, path: str, variable: str) -> Reached | None:
    """Docs leave out `app = Kiln()` and the like, and name their objects as the tests do."""
    name = words.usual_class(project, variable)
    owner = _own_class(project, path, name) if name else None
    return Reached(Found(Instance(owner, is_exact=False)), Trust.GUESS) if owner else None


def _by_usual_alias(project: Project, path: str, name: str) -> Reached | None:
    """Docs leave out `import numpy as np` and the like, which the repository's code spells out."""
    meant = words.modules_called(project, name)
    if len(meant) != 1:
        return None
    found = namespaces.import_module(project, meant[0], path)
    if not isinstance(found, Found):
        return None
    if isinstance(found.value, Foreign):
        return Reached(inference.NOT_OURS)
    is_variable = name != meant[0] and words.is_mostly_variable(project, name)
    return Reached(found, Trust.GUESS if "." in meant[0] or is_variable else Trust.LIKELY)


_GUESSES = (_by_namesake_class, _by_usual_alias, _by_usual_class, _as_submodule, _as_only_function)


def _in_scope(project: Project, path: str, scope: scopes.Scope, name: str) -> Reached | None:
    """Sphinx takes a name for a full one first, so `http.cookies` may be Python's after all."""
    if not isinstance(modules.top_module(project, name, path), Foreign):
        return None
    found = scopes.found_in_scope(project, path, scope, name)
    if found is None:
        return None
    if name in sys.stdlib_module_names or scopes.lacks_module(scope):
        return Reached(found, Trust.GUESS)
    return Reached(found, Trust.LIKELY if isinstance(found.value, ModuleValue) else Trust.SURE)


def _in_module(project: Project, path: str, name: str) -> Reached | None:
    """A docstring sees the names of its module, as a doctest does."""
    found = namespaces.global_name(project, path, name)
    value = found.value if isinstance(found, Found) else None
    value = value and (inference.bound_method(project, value) or value)
    if isinstance(value, ClassValue):
        return Reached(found)
    if isinstance(value, FunctionValue):
        return Reached(found, Trust.SURE if value.path == path else Trust.LIKELY)
    if isinstance(value, ModuleValue):
        is_top = "." not in modules.dotted_name(project, value)
        return Reached(found, Trust.SURE if is_top else Trust.GUESS)
    return Reached(inference.NOT_OURS) if isinstance(value, Foreign) else None


def _subject(project: Project, path: str, title: str) -> Reached:
    first, *rest = title.split(".")
    start = resolving.exported(project, first, path) or resolving.only_class(project, first)
    if start is None and rest:
        return Reached(resolving.resolve_dotted(project, title, path), Trust.LIKELY)
    start = start or resolving.only_function(project, first)
    return Reached(resolving.follow(project, start, rest) if start else UNBOUND, Trust.LIKELY)


def class_named_like(project: Project, path: str, variable: str) -> ClassValue | None:
    name = variable.title().replace("_", "")
    return _own_class(project, path, name) or _own_class(project, path, name.upper())


def _own_class(project: Project, path: str, name: str) -> ClassValue | None:
    found = name and (
        resolving.exported(project, name, path) or resolving.only_class(project, name)
    )
    return found.value if found and isinstance(found.value, ClassValue) else None
