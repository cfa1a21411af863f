"""The claims of `unknown-name` about a name that an example reaches in the wrong way.

Examples take much for granted, so it is never enough that nothing on the page binds a name.
"""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document, Located
from doccheck.index.project import Project
from doccheck.index.python import inference, resolving
from doccheck.index.python.references import Reference, resolve_reference
from doccheck.index.python.values import ClassValue, Found, FunctionValue
from doccheck.mentions.example_uses import Page
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.occurrences import enclosing_class
from doccheck.models import Claim, Evidence
from doccheck.rules.query import FOREIGN, Query, Suspicion, absent

_Found = tuple[Located, Block, Query]


def unbound_names(rule: str, document: Document) -> Iterator[Claim]:
    for page in (each for each in pages(document) if each.unbound and not each.has_star_import):
        for where, block, query in (*_without_self(document, page), *_qualified(document, page)):
            excuses = excuses_at(document, block, where)
            yield document.claim(rule, where, block, query, excuses=excuses)


def _without_self(document: Document, page: Page) -> Iterator[_Found]:
    for call in page.calls:
        name = call.where.text
        is_unbound = call.callee == Reference("free", name) and name not in page.own_names
        if is_unbound and "self" in call.block.text.text:
            bases = (page.meaning(each, call.block) for each in enclosing_class(call))
            if known := tuple(filter(None, bases)):
                yield call.where, call.block, Inherited(path=document.path, name=name, bases=known)


class Inherited(Suspicion):
    """A function that a method calls, which its class has as a method."""

    path: str
    name: str
    bases: tuple[Reference, ...]

    def look_up(self, project: Project) -> Evidence:
        if resolving.only_function(project, self.name) or resolving.exported(
            project, self.name, self.path
        ):
            return FOREIGN
        for base in self.bases:
            owner, _ = resolve_reference(project, self.path, base)
            if isinstance(owner, Found) and isinstance(owner.value, ClassValue):
                method = inference.member(project, owner.value, self.name)
                if isinstance(method, Found) and isinstance(method.value, FunctionValue):
                    return absent(
                        f"`{self.name}` is a method of `{owner.value.name}`, and no function",
                        resolving.place_of(project, method.path, method.definition),
                        inferred=True,
                        suggestion=f"self.{self.name}",
                    )
        return FOREIGN


def _qualified(document: Document, page: Page) -> Iterator[_Found]:
    """A module that the page doesn't bind, before a class that the example imports in vain."""
    for _, block, reference, binds in page.names:
        text = block.text.text
        if binds[:1].isupper() and len(re.findall(rf"(?<![\w.]){binds}\b", text)) == 1:
            use = re.search(rf"(?<![\w.])(\w+)(?:\.\w+)*?\.{binds}\(", text)
            if use and use[1] in reference.root.split(".") and use[1] not in page.own_names:
                query = ModuleBound(path=document.path, name=use[1], imported=reference)
                yield block.text.group(use, 1), block, query


class ModuleBound(Suspicion):
    path: str
    name: str
    imported: Reference

    def look_up(self, project: Project) -> Evidence:
        found, _ = resolve_reference(project, self.path, self.imported)
        if not (isinstance(found, Found) and isinstance(found.value, ClassValue)):
            return FOREIGN
        return absent(
            f"the example doesn't bind `{self.name}`: it imports `{found.value.name}` by itself",
            resolving.place_of(project, found.path, found.definition),
            inferred=True,
        )
