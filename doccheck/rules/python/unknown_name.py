"""An import, a dotted name or an attribute that doesn't exist."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import classes, inference, resolving
from doccheck.index.python.other_readings import (
    beyond_its_class,
    is_on_abstract_object,
    may_be_readers_class,
    unless_variable,
)
from doccheck.index.python.references import (
    Reached,
    Reference,
    Trust,
    is_distinctive,
    resolve_reference,
)
from doccheck.index.python.removed_names import (
    despite_doubt,
    removal_of,
)
from doccheck.index.python.signatures import signatures_of
from doccheck.index.python.values import (
    ClassValue,
    Instance,
    Missing,
    ModuleValue,
    Unknown,
)
from doccheck.index.spelling import folded
from doccheck.index.type_check.diagnostics import Diagnostic, Fault
from doccheck.mentions.code_excuses import plugin_excuses
from doccheck.mentions.examples import Page, pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.inline_statements import inline_imports
from doccheck.mentions.wording import Excuses
from doccheck.models import Claim, Evidence, Excuse, Reason
from doccheck.rules.python.dotted_names import names_in_prose
from doccheck.rules.python.guessed_objects import is_borne_out, steps_by_holder
from doccheck.rules.python.name_evidence import (
    module_evidence,
    name_evidence,
)
from doccheck.rules.python.names_in_files import names_in_files
from doccheck.rules.python.own_attributes import attributes_of_self
from doccheck.rules.python.own_examples import calls_in_place_of_owner
from doccheck.rules.python.type_checked import Suspect, TypeChecked, as_sure_as, check_types
from doccheck.rules.python.unbound_names import unbound_names
from doccheck.rules.query import (
    Query,
    absent,
    unknown,
)
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    yield from _in_examples(document)
    for where, block, reference, _ in inline_imports(document):
        query = NameExists(path=document.path, reference=reference, can_be_fixed=False)
        excuses = excuses_at(document, block, where)
        yield document.claim(RULE.id, where, block, query, excuses=excuses)
    yield from MembersExist.claims(RULE.id, document)
    yield from calls_in_place_of_owner(RULE.id, document)
    yield from attributes_of_self(RULE.id, document)
    yield from unbound_names(RULE.id, document)
    yield from names_in_prose(RULE.id, document)
    yield from names_in_files(RULE.id, document)
    yield from _in_docstring_sections(document)


def _in_examples(document: Document) -> Iterator[Claim]:
    for page in pages(document):
        written_here = _modules_written_on(page)
        plugins = plugin_excuses("\n".join(block.text.text for block in page.snippets))
        members = steps_by_holder(page)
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
                beside=members.get(reference.holder, ()),
            )
            excuses = excuses_at(document, block, where)
            if reference.origin == "import" and not reference.steps:
                excuses += written_here.get(reference.root, ())
            elif reference.steps:
                excuses += plugins
            yield document.claim(RULE.id, where, block, query, excuses=excuses)


def _modules_written_on(page: Page) -> dict[str, Excuses]:
    """Those that the page imports a class from, after it has had its reader write that class."""
    return {
        use.reference.root: (Excuse(name="readers-own", words=use.binds, is_weak=True),)
        for use in page.names
        if use.binds[:1].isupper()
        and folded(use.reference.root.rpartition(".")[2]) == folded(use.binds)
        and any(not each.is_import for each in page.bindings.get(use.binds, ())[:1])
    }


def _imported_elsewhere(page: Page, block: Block, reference: Reference) -> str:
    """The name that an attribute is taken from, if only other examples import it from ours."""
    name = reference.steps[-2][1:] if len(reference.steps) > 1 else ""
    blocks = {each.block for each in page.bindings.get(name, ()) if each.is_import}
    return name if blocks and block not in blocks else ""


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
            and not self._has(rf"\.{name} *(?::[^=\n]*)?=(?!=)|\bdef {name}\(self")
        ):
            reference = as_sure_as(diagnostic, owner.then("instance", f".{name}"))
            start, _ = diagnostic.in_example(diagnostic.extent)
            before = self.examples[diagnostic.example].code[max(0, start - 80) : start]
            receiver = "".join(re.findall(r"(\w+)\.$", before))
            if receiver[:1].isupper() and receiver in self.examples[diagnostic.example].free:
                reference = Reference("free", receiver, (f".{name}",))
            query = NameExists(path=self.path, reference=reference, receiver=receiver)
            code = "\n".join(example.code for example in self.examples)
            yield Suspect(diagnostic.extent, query, excuses=plugin_excuses(code))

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
    beside: tuple[str, ...] = ()
    """Steps that the page takes from the same object, which show whether it was guessed rightly."""

    def look_up(self, project: Project) -> Evidence:
        reference = self.reference
        outcome, trust = resolve_reference(project, self.path, reference)
        if reference.origin == "import" and not reference.steps:
            evidence = module_evidence(project, reference.root, Reached(outcome, trust))
        else:
            if is_borne_out(project, self.path, reference, outcome, self.beside):
                trust = max(trust, Trust.LIKELY)
            # A page's current module is only likely to be what a bare name means.
            elif reference.origin == "free" or reference.trust < Trust.SURE:
                outcome = unless_variable(project, reference.root.rpartition(".")[2], outcome)
            if self.namesake and words.files_with_class(
                project, self.namesake.title().replace("_", "")
            ):
                outcome = unless_variable(project, self.namesake, outcome)
            if isinstance(outcome, Missing) and (
                is_on_abstract_object(project, self.path, reference)
                or may_be_readers_class(project, self.path, reference)
            ):
                trust = Trust.GUESS
            if isinstance(outcome, Missing) and self.receiver:
                # The type checker believes annotations, and tests show what objects really have.
                is_plain = not is_distinctive(outcome.name) and not removal_of(project, outcome)
                if is_plain and "tests" in words.users_of(project, outcome.name):
                    trust = Trust.GUESS
                outcome = beyond_its_class(project, self.receiver, outcome)
            written = [step[1:] for step in reference.steps[-1:]]
            reached = despite_doubt(project, Reached(outcome, trust), written)
            evidence = name_evidence(project, reached)
        if evidence.replacement and not self.can_be_fixed:
            return evidence.model_copy(update={"replacement": None})
        return evidence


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
            inherited = signatures_of(project, owner)
            if not isinstance(inherited, Unknown) and any(s.slot(self.name) for s in inherited):
                return unknown("it is a parameter of the constructor", Reason.USED_ELSEWHERE)
            outcome = classes.class_member(project, Instance(owner, is_exact=False), self.name)
        return name_evidence(project, despite_doubt(project, Reached(outcome), [self.name]))


RULE = Rule(
    id="unknown-name",
    summary="An import, a dotted name or an attribute doesn't exist.",
    explanation="""
        Checks imports and attributes in examples and inline code, dotted names in prose, names such
        as `kiln/oven.py::fire`, Sphinx roles, mkdocstrings references and directives, "See Also"
        entries, the dotted types of a docstring's entries, and the attributes that a class's
        docstring lists. The type checker ty follows the types in examples, and also finds the keys
        that a `TypedDict` lacks, which give a warning.

        Names of other projects are left alone, and so is whatever `__getattr__`, a metaclass, an
        unknown decorator or a foreign base class may supply. An error if the page says where the
        name comes from; a warning if that is inferred from a heading, from the name itself, or
        from the other attributes that the page takes from an object. So is a long name that no code
        has, on a class whose metaclass is the project's own, or on an object that is known only by
        its name and has a member much like it. In a long history, a name that has no hint and no
        recent removal only warns, unless the change being checked brought it.

        A docstring whose example never names its own function, and calls one name that no code
        has, gets a warning. So does a near miss of a member, whatever decorates the class; a method
        that an example calls without `self`; and a module that it names but doesn't import, before
        a class that it does. So does `self.name` in the prose of a docstring, if neither the class
        nor its file has the name.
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
