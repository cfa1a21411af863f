"""An import, a dotted name or an attribute that doesn't exist."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.documents.markup import ReferenceUse
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import classes, inference, modules, namespaces, resolving, scopes
from doccheck.index.python.other_readings import (
    beyond_its_class,
    in_namesake_class,
    is_on_abstract_object,
    other_meaning,
    unless_variable,
)
from doccheck.index.python.references import (
    UNBOUND,
    Reached,
    Reference,
    Trust,
    follow_from,
    resolve_reference,
)
from doccheck.index.python.removed_names import (
    despite_doubt,
    removal_of,
)
from doccheck.index.python.values import (
    ClassValue,
    Found,
    FunctionValue,
    Instance,
    Missing,
    ModuleValue,
    Unknown,
)
from doccheck.index.surface.key_defaults import starts_with_shipped_key
from doccheck.index.type_check.diagnostics import Diagnostic, Fault
from doccheck.mentions.examples import Page, pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.prose_names import prose_names
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.python.name_evidence import (
    about_declared,
    declared_evidence,
    module_evidence,
    name_evidence,
)
from doccheck.rules.python.own_examples import calls_in_place_of_owner
from doccheck.rules.python.type_checked import Suspect, TypeChecked, as_sure_as, check_types
from doccheck.rules.query import (
    Query,
    absent,
    unknown,
    unresolved,
)
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    yield from _in_examples(document)
    yield from MembersExist.claims(RULE.id, document)
    yield from calls_in_place_of_owner(RULE.id, document)
    yield from _in_prose(document)
    yield from _in_docstring_sections(document)


def _in_examples(document: Document) -> Iterator[Claim]:
    for page in pages(document):
        for where, block, reference, binds in page.names:
            is_used_again = bool(binds) and any(
                len(re.findall(rf"\b{binds}\b", other.text.text)) > (other is block)
                for other in page.blocks
                if other.kind == "code"
            )
            query = NameExists(
                path=document.path,
                reference=reference,
                can_be_fixed=not is_used_again,
                namesake=_imported_elsewhere(page, block, reference),
            )
            excuses = excuses_at(document, block, where)
            yield document.claim(RULE.id, where, block, query, excuses=excuses)


def _imported_elsewhere(page: Page, block: Block, reference: Reference) -> str:
    """The name that an attribute is taken from, if only other examples import it from ours."""
    name = reference.steps[-2][1:] if len(reference.steps) > 1 else ""
    blocks = {each.block for each in page.bindings.get(name, ()) if each.is_import}
    return name if blocks and block not in blocks else ""


def _in_prose(document: Document) -> Iterator[Claim]:
    for name in prose_names(document):
        start = name.start()
        if name.use == "package":
            in_package = PackageHas(path=document.path, names=tuple(name.parts))
            yield document.claim(RULE.id, name.where, name.block, in_package)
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
            yield document.claim(RULE.id, name.where, name.block, resolves, excuses=name.excuses)
        elif (
            start
            and start[1]
            and start[0].root not in ("self", "cls")
            and f".{name.parts[-1]}" not in name.page.own_names
        ):
            query = DottedNameExists(
                path=document.path,
                start=start[0],
                names=tuple(start[1]),
                written=name.where.text,
                is_markup=name.is_markup,
                is_called=name.arguments is not None,
            )
            yield document.claim(RULE.id, name.where, name.block, query, excuses=name.excuses)


def _in_docstring_sections(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        if (
            block.section in ("attributes", "methods")
            and block.docstring
            and block.docstring.kind == "class"
        ):
            for name in block.names:
                query = AttributeExists(
                    path=document.path,
                    owner=block.docstring.owner,
                    name=name.text.replace("\\", "").lstrip("*"),
                )
                yield document.claim(RULE.id, name, block, query)


class MembersExist(TypeChecked):
    """The attributes and keys of objects whose class takes a type checker to find."""

    def suspects(self, diagnostic: Diagnostic) -> Iterator[Suspect]:
        owner, name = diagnostic.own_class, self.words(diagnostic, diagnostic.extent)
        if owner and diagnostic.fault is Fault.KEY and not self._has(rf"\bclass {owner.root}\b"):
            yield Suspect(diagnostic.extent, KeyExists(path=self.path, owner=owner, key=name))
        if (
            owner
            and diagnostic.fault is Fault.MEMBER
            and not self._has(rf"\.{name} *(?::[^=\n]*)?=(?!=)")
        ):
            reference = as_sure_as(diagnostic, owner.then("instance", f".{name}"))
            start, _ = diagnostic.in_example(diagnostic.extent)
            before = self.examples[diagnostic.example].code[max(0, start - 80) : start]
            receiver = "".join(re.findall(r"(\w+)\.$", before))
            query = NameExists(path=self.path, reference=reference, receiver=receiver)
            yield Suspect(diagnostic.extent, query)

    def _has(self, pattern: str) -> bool:
        return any(re.search(pattern, example.code) for example in self.examples)


class KeyExists(Query):
    """A key of a `TypedDict`. Nothing enforces its keys, so one more may be passed on."""

    path: str
    owner: Reference
    key: str

    def look_up(self, project: Project) -> Evidence:
        outcome, _ = resolve_reference(
            project, self.path, self.owner.then("instance", f".{self.key}")
        )
        if not isinstance(outcome, Missing):
            return name_evidence(project, Reached(outcome))
        holder, place, keys = resolving.describe_holder(project, outcome)
        meant = words.nearest(self.key, keys)
        return absent(f"`{holder}` has no key `{self.key}`", place, inferred=True, suggestion=meant)


class NameExists(Query):
    """The last name of a reference in an example."""

    path: str
    reference: Reference
    can_be_fixed: bool = True
    """Not if the page uses the name again, where it would stay as it is."""
    receiver: str = ""
    """The word before it, if the type checker found the class."""
    namesake: str = ""
    """A module on the way, whose name the example may mean as that of an object."""

    def look_up(self, project: Project) -> Evidence:
        reference = self.reference
        outcome, trust = resolve_reference(project, self.path, reference)
        if reference.origin == "import" and not reference.steps:
            evidence = module_evidence(project, reference.root, Reached(outcome))
        else:
            # A page's current module is only likely to be what a bare name means.
            if reference.origin == "free" or reference.trust < Trust.SURE:
                outcome = unless_variable(project, reference.root.rpartition(".")[2], outcome)
            if self.namesake and words.files_with_class(
                project, self.namesake.title().replace("_", "")
            ):
                outcome = unless_variable(project, self.namesake, outcome)
            if isinstance(outcome, Missing) and is_on_abstract_object(
                project, self.path, reference
            ):
                trust = Trust.GUESS
            if isinstance(outcome, Missing) and self.receiver:
                outcome = beyond_its_class(project, self.receiver, outcome)
            written = [step[1:] for step in reference.steps[-1:]]
            reached = despite_doubt(project, Reached(outcome, trust), written)
            evidence = name_evidence(project, reached)
        if evidence.replacement and not self.can_be_fixed:
            return evidence.model_copy(update={"replacement": None})
        return evidence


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

    def look_up(self, project: Project) -> Evidence:
        start, trust = resolve_reference(project, self.path, self.start)
        if isinstance(start, Unknown):
            return unresolved(start)
        if isinstance(start, Missing):
            return unknown("its start doesn't exist", Reason.FOLLOWS_UNKNOWN)
        outcome = follow_from(project, self.path, self.written.split(".")[0], start, self.names)
        if isinstance(outcome, Missing) and self.start.origin == "free" and not self.start.scope:
            is_direct = outcome.holder == start.value
            outcome = (is_direct and in_namesake_class(project, outcome, self.names)) or outcome
        # An object has no classes in it, so `shop.carts.Cart` does go through modules.
        if not self.is_markup and not any(name[0].isupper() for name in self.names[1:]):
            outcome = unless_variable(project, self.start.root, outcome)
        outcome, trust = despite_doubt(project, Reached(outcome, trust), self.names)
        if not isinstance(outcome, Missing):
            return name_evidence(project, Reached(outcome, trust))
        if self.start.scope and isinstance(start.value, ModuleValue) and trust < Trust.SURE:
            trust = Trust.GUESS  # A module of the current package may be named like a dependency.
        if self.is_markup and (declared := declared_evidence(project, self.written, outcome)):
            return declared
        is_plain = not (self.is_markup or self.is_called)
        if doubt := other_meaning(project, self.path, self.written, outcome, is_plain):
            return unknown(doubt, Reason.GUESSED_OWNER)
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
        return self._evidence(
            project, Reached(outcome, Trust.SURE if trust > Trust.GUESS else trust)
        )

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
        if self.use == "import" or not isinstance(outcome, Missing):
            return module_evidence(project, self.written, Reached(outcome))
        if isinstance(resolving.resolve_dotted(project, self.written, self.path), Missing):
            return about_declared(project, outcome)
        return unknown("it names something other than a module", Reason.GUESSED_OWNER)

    def _unbound(self, project: Project) -> Evidence:
        """A short name may be any project's, unless history or a near miss shows it to be ours."""
        outcome = scopes.member_of_innermost(project, self.path, self.start.scope, self.start.root)
        if not isinstance(outcome, Missing):
            return name_evidence(project, Reached(outcome, Trust.GUESS))
        return declared_evidence(project, self.start.root, outcome) or self._evidence(
            project, Reached(outcome, Trust.GUESS)
        )


class AttributeExists(Query):
    """An attribute or a method that a class's docstring lists."""

    path: str
    owner: str
    name: str

    def look_up(self, project: Project) -> Evidence:
        owner = resolving.owner_of_docstring(project, self.path, self.owner)
        if not isinstance(owner, ClassValue | ModuleValue):
            return unknown("its docstring belongs to no class", Reason.UNRESOLVED_IMPORT)
        outcome = inference.member(project, owner, self.name)
        if isinstance(outcome, Missing) and words.file_uses(project, self.path, self.name):
            return unknown(
                "its file has the name, perhaps as a parameter or in a subclass",
                Reason.USED_ELSEWHERE,
            )
        if isinstance(outcome, Missing) and isinstance(owner, ClassValue):
            outcome = classes.class_member(project, Instance(owner, is_exact=False), self.name)
        return name_evidence(project, Reached(outcome))


RULE = Rule(
    id="unknown-name",
    summary="An import, a dotted name or an attribute doesn't exist.",
    explanation="""
        Checks imports and attributes in examples, dotted names in prose, Sphinx roles, mkdocstrings
        references and directives, "See Also" entries, and the attributes that a class's docstring
        lists. The type checker ty follows the types in examples, and also finds the keys that a
        `TypedDict` lacks, which give a warning.

        Names of other projects are left alone, and so is whatever `__getattr__`, a metaclass, an
        unknown decorator or a foreign base class may supply. An error if the page says where the
        name comes from; a warning if that is inferred from a heading or from the name itself.

        A docstring whose example never names its own function, and calls one name that no code
        has, gets a warning. So does a near miss of a member, whatever decorates the class.
    """,
    example=Example(
        files={"kiln/__init__.py": "class Oven:\n    def preheat(self): ..."},
        wrong="""
            ```python
            from kiln import Oven

            Oven().warm_up()
            ```
        """,
        right="""
            ```python
            from kiln import Oven

            Oven().preheat()
            ```
        """,
    ),
    find=find,
    prepare=check_types,
)
