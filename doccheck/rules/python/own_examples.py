"""A docstring's example that calls, in place of its own function, a name that no code has."""

import re
from collections.abc import Iterator

from doccheck.documents import Docstring, Document
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import resolving
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.references import Reference, is_distinctive, resolve_reference
from doccheck.index.python.values import ClassValue, FunctionValue, Unknown
from doccheck.index.spelling import shared_parts
from doccheck.mentions.examples import Page, pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.query import FOREIGN, Suspicion, absent

_ALIKE = 0.7
_ALL_BUT_SAME = 0.9


def calls_in_place_of_owner(rule: str, document: Document) -> Iterator[Claim]:
    for page in pages(document):
        docstring = page.calls[0].block.docstring if page.calls else None
        if docstring is None or not _is_left_out(docstring, page):
            continue
        calls = [call for call in page.calls if call.where.text not in page.own_names]
        names = tuple(dict.fromkeys(call.where.text for call in calls))
        for call in calls:
            name = call.where.text
            if is_distinctive(name) or _is_clipped(name, docstring.owner):
                query = CallsItsOwner(
                    path=document.path, owner=docstring.owner, callee=call.callee, beside=names
                )
                excuses = excuses_at(document, call.block, call.where)
                excuses += placeholder_excuses(name, "name")
                yield document.claim(rule, call.where, call.block, query, excuses=excuses)


def _is_clipped(name: str, owner: str) -> bool:
    """Whether a name is that of the docstring's function but for a letter or two."""
    own_name = owner.rpartition(".")[2]
    return name.islower() and words.nearest(name, [own_name], _ALL_BUT_SAME) is not None


def _is_left_out(docstring: Docstring, page: Page) -> bool:
    """Whether the examples of a public function or class never name it."""
    name = docstring.owner.rpartition(".")[2]
    code = "\n".join(block.text.text for block in page.blocks if block.kind == "code")
    is_public = docstring.kind in ("function", "class") and not name.startswith("_")
    return is_public and not re.search(rf"\b{name}\b", code)


class CallsItsOwner(Suspicion):
    path: str
    owner: str
    callee: Reference
    beside: tuple[str, ...]
    """All that the examples call."""

    def look_up(self, project: Project) -> Evidence:
        root, steps = self.callee.root, self.callee.steps
        name, own_name = steps[-1][1:] if steps else root, self.owner.rpartition(".")[2]
        nowhere = [
            each
            for each in self.beside
            if not (words.users_of(project, each) or is_standard_name(each))
            or (_is_clipped(each, self.owner) and not words.files_defining(project, each))
        ]
        if nowhere != [name]:
            return FOREIGN
        outcome, _ = resolve_reference(project, self.path, self.callee)
        owner = resolving.owner_of_docstring(project, self.path, self.owner)
        if not isinstance(outcome, Unknown) or not isinstance(owner, ClassValue | FunctionValue):
            return FOREIGN
        is_method = isinstance(owner, FunctionValue) and owner.owner is not None
        is_on_object = is_method and bool(steps)
        is_alike = words.nearest(name, [own_name], _ALIKE) is not None or (
            is_on_object and shared_parts(name, own_name) > 0
        )
        is_alike |= name.startswith(f"{own_name}_")
        is_sole_call = self.beside == (name,) and not steps
        is_alike |= is_sole_call and isinstance(owner, FunctionValue) and not is_method
        is_in_its_place = (outcome.reason is Reason.UNKNOWN_TYPE and is_on_object) or (
            outcome.reason is Reason.UNBOUND_NAME and is_alike
        )
        if not is_in_its_place:
            return FOREIGN
        definition = owner.definition if isinstance(owner, ClassValue) else owner.definitions[-1]
        return absent(
            f"the example of `{self.owner}` calls `{name}`, which no code here has",
            resolving.place_of(project, self.path, definition),
            inferred=True,
            suggestion=own_name,
        )
