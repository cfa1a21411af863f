"""The claims of `unknown-name` about names in prose, in cross-references and in directives."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from doccheck.documents import Document
from doccheck.documents.markup import ReferenceUse
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import modules, namespaces, resolving, scopes
from doccheck.index.python.other_readings import (
    in_namesake_class,
    other_meaning,
    unless_variable,
)
from doccheck.index.python.references import (
    UNBOUND,
    Reached,
    Reference,
    Trust,
    follow_from,
    on_namesake_object,
    resolve_reference,
)
from doccheck.index.python.removed_names import (
    despite_doubt,
    moved_to,
    removal_of,
)
from doccheck.index.python.values import (
    Found,
    FunctionValue,
    Missing,
    ModuleValue,
    Unknown,
)
from doccheck.index.spelling import style_of
from doccheck.index.surface.key_defaults import starts_with_shipped_key
from doccheck.mentions.excuses import guess_excuses
from doccheck.mentions.foreign_use import is_dependency
from doccheck.mentions.inline_statements import inner_names
from doccheck.mentions.prose_names import dotted_types, prose_names, unmarked_members
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.python.name_evidence import (
    about_declared,
    declared_evidence,
    module_evidence,
    name_evidence,
)
from doccheck.rules.query import (
    Query,
    absent,
    unknown,
    unresolved,
)
from doccheck.syntax.expressions import RECEIVERS


def names_in_prose(rule: str, document: Document) -> Iterator[Claim]:
    finders = (prose_names, inner_names, unmarked_members, dotted_types)
    for name in (name for finder in finders for name in finder(document)):
        start = name.start()
        if name.use == "package":
            in_package = PackageHas(path=document.path, names=tuple(name.parts))
            yield document.claim(rule, name.where, name.block, in_package)
        elif start and name.is_markup and (name.block.scope or name.use != "link"):
            resolves = ReferenceResolves(
                path=document.path,
                start=start[0],
                names=tuple(start[1]),
                written=name.where.text,
                is_markup=True,
                use=name.use,
                is_module=name.block.directive.endswith("module"),
            )
            yield document.claim(rule, name.where, name.block, resolves, excuses=name.excuses)
        elif (
            start
            and start[1]
            and start[0].root not in RECEIVERS
            and f".{name.parts[-1]}" not in name.page.own_names
        ):
            query = DottedNameExists(
                path=document.path,
                start=start[0]
                if name.code or name.is_markup or name.arguments
                else start[0].at_most(Trust.LIKELY),
                names=tuple(start[1]),
                written=name.where.text,
                is_markup=name.is_markup,
                is_called=name.arguments is not None,
                owners=name.possible_owners() if start[0].origin == "free" else (),
            )
            is_bare = (
                start[0].origin == "free" and name.parts[0][0].isupper() and not name.is_markup
            )
            excuses = name.excuses + (guess_excuses(name.block, name.where) if is_bare else ())
            yield document.claim(rule, name.where, name.block, query, excuses=excuses)


class PackageHas(Query):
    """A name that the build reads as attributes of the project's package, one after another."""

    path: str
    names: tuple[str, ...]

    def look_up(self, project: Project) -> Evidence:
        packages = modules.own_packages(project, self.path)
        if not packages:
            return unknown("the project's package was not found", Reason.UNBOUND_NAME)
        outcomes = []
        for package in packages:
            is_named = self.names[0] == modules.dotted_name(project, package)
            outcomes.append(resolving.follow(project, Found(package), self.names[is_named:]))
        best = min(outcomes, key=lambda o: (isinstance(o, Missing), isinstance(o, Unknown)))
        # Which package the build is given is not known, and a new name would replace every part.
        evidence = name_evidence(project, Reached(best, Trust.LIKELY))
        return evidence.model_copy(update={"replacement": None})


class DottedNameExists(Query):
    """A name in prose, in a cross-reference or in a directive."""

    path: str
    start: Reference
    names: tuple[str, ...]
    written: str
    is_markup: bool = False
    """Whether a documentation tool takes it for Python, so that it is no file, key or logger."""
    is_called: bool = False
    owners: tuple[str, ...] = ()
    """The words of its sentence that may name the project whose class it is."""

    def look_up(self, project: Project) -> Evidence:
        start, trust = resolve_reference(project, self.path, self.start)
        if isinstance(start, Unknown):
            return unresolved(start)
        if isinstance(start, Missing):
            return unknown("its start doesn't exist", Reason.FOLLOWS_UNKNOWN)
        outcome = follow_from(project, self.path, self.written.split(".")[0], start, self.names)
        if self.names and not self.is_markup:
            first = self.written.partition(".")[0]
            if on_object := on_namesake_object(project, self.path, first, self.names, outcome):
                outcome, trust = on_object
        if isinstance(outcome, Missing) and self.start.origin == "free" and not self.start.scope:
            is_direct = outcome.holder == start.value
            outcome = (is_direct and in_namesake_class(project, outcome, self.names)) or outcome
        # An object has no classes in it, so `shop.carts.Cart` does go through modules.
        if not self.is_markup and not any(name[0].isupper() for name in self.names[1:]):
            outcome = unless_variable(project, self.start.root, outcome)
        outcome, trust = despite_doubt(project, Reached(outcome, trust), self.names)
        if not isinstance(outcome, Missing):
            return name_evidence(project, Reached(outcome, trust))
        if trust < Trust.SURE and any(is_dependency(project, self.path, o) for o in self.owners):
            return unknown("its sentence is about another project", Reason.MAY_BE_FOREIGN)
        if self.start.scope and isinstance(start.value, ModuleValue) and trust < Trust.SURE:
            trust = Trust.GUESS  # A module of the current package may be named like a dependency.
        if self.is_markup and (declared := declared_evidence(project, self.written, outcome)):
            return declared
        is_plain = not (self.is_markup or self.is_called)
        if doubt := other_meaning(project, self.path, self.written, outcome, is_plain):
            return unknown(doubt, Reason.GUESSED_OWNER)
        may_be_script = is_plain or (not self.is_markup and style_of(outcome.name).case == "aA")
        if isinstance(outcome.holder, ModuleValue) and may_be_script:
            users = words.users_of(project, outcome.name)
            if "other" in users and "product" not in users and not removal_of(project, outcome):
                return unknown("code in another language has the name", Reason.USED_ELSEWHERE)
        if isinstance(outcome.holder, ModuleValue) and is_plain:
            is_string = {"product", "other"} & set(words.users_of(project, self.written))
            if is_string or starts_with_shipped_key(project, self.written, outcome.name):
                return unknown(
                    "the code has it as a string, so it may be a key or a logger",
                    Reason.USED_ELSEWHERE,
                )
            if outcome.name[0].islower() and not removal_of(project, outcome):
                # Settings and other projects' modules look the same.
                is_lone_word = len(self.names) == 1 and "_" not in outcome.name
                trust = min(trust, Trust.GUESS if is_lone_word else Trust.LIKELY)
            elif len(self.names) == 1 and moved_to(project, outcome):
                # Prose calls a class by its package, whichever module has it.
                trust = trust if removal_of(project, outcome) else min(trust, Trust.LIKELY)
        return self._evidence(project, Reached(outcome, trust))

    def _evidence(self, project: Project, reached: Reached) -> Evidence:
        """With a replacement for the whole name as it is written."""
        evidence, outcome = name_evidence(project, reached), reached.resolution
        if not evidence.replacement or not isinstance(outcome, Missing):
            return evidence
        parts = self.written.split(".")
        skipped = len(parts) - len(self.names) if outcome.name in self.names else 0
        parts[parts.index(outcome.name, skipped)] = evidence.replacement
        return evidence.model_copy(update={"replacement": ".".join(parts)})


class ReferenceResolves(DottedNameExists):
    """A name in a role or a directive of a page that has a current module or class."""

    use: ReferenceUse
    is_module: bool = False

    def look_up(self, project: Project) -> Evidence:
        if self.is_module:
            return self._module(project)
        start, trust = resolve_reference(project, self.path, self.start)
        if self.use == "link":
            if start == UNBOUND and self.start.scope:
                return self._unbound(project)
            return (
                super().look_up(project)
                if self.names
                else name_evidence(project, Reached(start, trust))
            )
        outcome = start
        if isinstance(start, Found):
            outcome = follow_from(project, self.path, self.start.root, start, self.names)
        if isinstance(outcome, Missing) and not self.names:
            # `autosummary` also takes a name from the module around a class, or a whole package.
            outcome = self._from_outside(project) or outcome
        if isinstance(outcome, Missing) and self.use == "declaration":
            return about_declared(project, outcome)
        is_sure = trust > Trust.GUESS and not scopes.lacks_module(self.start.scope)
        return self._evidence(project, Reached(outcome, Trust.SURE if is_sure else trust))

    def _from_outside(self, project: Project) -> Found | None:
        whole = resolving.resolve_dotted(project, self.written, self.path)
        in_scope = scopes.found_in_scope(project, self.path, self.start.scope, self.written)
        return whole if isinstance(whole, Found) else in_scope

    def _module(self, project: Project) -> Evidence:
        """`module` may name one that exists only in the docs, and `automodule` imports its own."""
        outcome = namespaces.import_module(project, self.written, self.path)
        is_function = isinstance(outcome, Found) and isinstance(outcome.value, FunctionValue)
        if self.use == "import" and isinstance(outcome, Found) and is_function:
            place = resolving.place_of(project, outcome.path, outcome.definition)
            return absent(f"`{self.written}` is a function, not a module", place, inferred=True)
        if isinstance(outcome, Missing) and self._is_by_apidoc(project):
            return unknown("sphinx-apidoc writes its page anew", Reason.MAY_BE_BUILT)
        if self.use == "import" or not isinstance(outcome, Missing):
            return module_evidence(project, self.written, Reached(outcome))
        if isinstance(resolving.resolve_dotted(project, self.written, self.path), Missing):
            return about_declared(project, outcome)
        return unknown("it names something other than a module", Reason.GUESSED_OWNER)

    def _is_by_apidoc(self, project: Project) -> bool:
        """It names a page after the module that it shows, or after that one's package."""
        stem = PurePosixPath(self.path).stem
        is_named_so = stem in (self.written, self.written.rpartition(".")[0])
        return is_named_so and bool(words.users_of(project, "sphinx-apidoc"))

    def _unbound(self, project: Project) -> Evidence:
        """A short name may be any project's, unless history or a near miss shows it to be ours."""
        outcome = scopes.member_of_innermost(project, self.path, self.start.scope, self.start.root)
        if not isinstance(outcome, Missing):
            return name_evidence(project, Reached(outcome, Trust.GUESS))
        return declared_evidence(project, self.start.root, outcome) or self._evidence(
            project, Reached(outcome, Trust.GUESS)
        )
