"""The claims of `misspelt-name` about a name that an example uses and never binds."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from doccheck.documents import Block, Document, Located
from doccheck.index.project import Project
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.references import Reference, resolve_reference
from doccheck.index.python.resolving import place_of
from doccheck.index.python.values import Found
from doccheck.index.spelling import is_mistyped, is_one_edit, shared_parts
from doccheck.index.words import NEAR_MISS, nearest, users_of
from doccheck.mentions.example_uses import NameUse, Page
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.occurrences import Form, occurrences, own_words
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence
from doccheck.rules.query import FOREIGN, Query, absent

_Slip = tuple[Located, Block, Query]


def unbound_slips(rule: str, document: Document, compounds: list[str]) -> Iterator[Claim]:
    imports = (_in_place_of_imports(document, page) for page in pages(document))
    others = _beside_own_names(document, compounds), _in_place_of_own_function(document)
    for where, block, query in chain(*imports, *others):
        excuses = excuses_at(document, block, where) + placeholder_excuses(where.text, "name")
        yield document.claim(rule, where, block, query, excuses=excuses)


def _beside_own_names(document: Document, words: list[str]) -> Iterator[_Slip]:
    """A name that an example uses unbound, beside one that the page binds."""
    own = {name for page in pages(document) for name in page.own_names}
    idle = [use.binds for page in pages(document) for use in _idle_imports(page)]
    slips = {
        word: real
        for word in (words if own else ())
        if word not in own and (real := _meant(word, own, idle))
    }
    mentions = list(occurrences(document, slips)) if slips else []
    bound = own_words(document, mentions)
    for mention in mentions:
        word, meant = mention.word, slips[mention.word]
        is_near = is_mistyped(word, meant) or _uses(meant, mention.block)
        if mention.is_statement and mention.form is Form.NAME and word not in bound and is_near:
            summary = f"nothing defines `{word}`, but an example here has `{meant}`"
            query = Undefined(path=document.path, word=word, meant=meant, summary=summary)
            yield mention.where, mention.block, query


def _meant(word: str, own: set[str], idle: list[str]) -> str | None:
    """An import that is never used need only be much like the word."""
    real = nearest(word, own, NEAR_MISS)
    if real and is_mistyped(word, real):
        return real
    return next((name for name in idle if shared_parts(word, name) > 1), None)


def _idle_imports(page: Page) -> list[NameUse]:
    imports = [use for use in page.names if use.binds.isidentifier()]
    code = "\n".join(block.text.text for block in page.blocks if imports and block.kind == "code")
    counts = Counter(re.findall(r"\w+", code))
    return [use for use in imports if counts[use.binds] == 1]


def _in_place_of_own_function(document: Document) -> Iterator[_Slip]:
    """An example that never shows the function which it documents, and calls a similar one."""
    for docstring in document.docstrings:
        name = docstring.owner.rpartition(".")[2]
        code = "\n".join(block.text.text for block in docstring.blocks if block.kind == "code")
        if docstring.kind != "function" or not code or re.search(rf"\b{name}\b", code):
            continue
        called = {word for word in re.findall(r"(\w+)\(", code) if shared_parts(word, name)}
        mentions = list(occurrences(document, called)) if called else []
        bound = own_words(document, mentions) if mentions else set()
        for each in mentions:
            is_alike = each.form is Form.MEMBER or shared_parts(each.word, name) > 1
            is_here = each.block.docstring is docstring and each.is_statement
            if is_here and is_alike and each.word not in bound:
                summary = f"nothing defines `{each.word}`, and the example never calls `{name}`"
                query = Undefined(path=document.path, word=each.word, meant=name, summary=summary)
                yield each.where, each.block, query


def _in_place_of_imports(document: Document, page: Page) -> Iterator[_Slip]:
    """An unbound name in an example that has no other use for an import which is spelt like it."""
    unused: dict[Block, list[NameUse]] = {}
    for use in page.names:
        if use.binds.isidentifier() and len(_uses(use.binds, use.block)) == 1:
            unused.setdefault(use.block, []).append(use)
    for _, block, reference, _ in page.names:
        origin, root, steps, *_ = reference
        if origin != "free" or len(steps) != 1 or root in page.own_names:
            continue
        for imported in unused.get(block, ()):
            if is_one_edit(root, imported.binds) and (uses := _uses(root, block)):
                meant = imported.reference.then(*steps)
                query = StandsForImport(path=document.path, name=imported.binds, meant=meant)
                yield block.text.group(uses[0]), block, query


def _uses(name: str, block: Block) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?<![\w.]){name}\b", block.text.text))


class StandsForImport(Query):
    path: str
    name: str
    meant: Reference
    """The imported name, with the attribute that the example takes from the other."""

    def look_up(self, project: Project) -> Evidence:
        outcome, _ = resolve_reference(project, self.path, self.meant)
        if not isinstance(outcome, Found) or not outcome.path:
            return FOREIGN
        return absent(
            f"the example doesn't bind this name, and imports `{self.name}` without using it",
            place_of(project, outcome.path, outcome.definition),
            inferred=True,
            suggestion=self.name,
        )


class Undefined(Query):
    path: str
    word: str
    meant: str
    summary: str

    def look_up(self, project: Project) -> Evidence:
        if users_of(project, self.word) or is_standard_name(self.word):
            return FOREIGN
        return absent(self.summary, (self.path, None), inferred=True, suggestion=self.meant)
