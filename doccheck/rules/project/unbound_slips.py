"""The claims of `misspelt-name` about a name that an example uses and never binds."""

import re
from collections.abc import Iterator
from itertools import chain

from doccheck.documents import Block, Document, Located
from doccheck.index.project import Project
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.references import Reference, resolve_reference
from doccheck.index.python.resolving import place_of
from doccheck.index.python.values import Found
from doccheck.index.spelling import is_mistyped, is_one_edit
from doccheck.index.words import NEAR_MISS, nearest, users_of
from doccheck.mentions.example_uses import NameUse, Page
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.occurrences import Form, occurrences, own_words
from doccheck.models import Claim, Evidence
from doccheck.rules.query import FOREIGN, Query, absent

_Slip = tuple[Located, Block, Query]


def unbound_slips(rule: str, document: Document, compounds: list[str]) -> Iterator[Claim]:
    imports = (_in_place_of_imports(document, page) for page in pages(document))
    for where, block, query in chain(*imports, _beside_own_names(document, compounds)):
        excuses = excuses_at(document, block, where)
        yield document.claim(rule, where, block, query, excuses=excuses)


def _beside_own_names(document: Document, words: list[str]) -> Iterator[_Slip]:
    """A name that an example uses unbound, beside one that the page binds."""
    own = {name for page in pages(document) for name in page.own_names}
    slips = {
        word: real
        for word in (words if own else ())
        if word not in own and (real := nearest(word, own, NEAR_MISS)) and is_mistyped(word, real)
    }
    mentions = list(occurrences(document, slips)) if slips else []
    bound = own_words(document, mentions)
    for mention in mentions:
        if mention.is_statement and mention.form is Form.NAME and mention.word not in bound:
            query = OwnSpelling(path=document.path, word=mention.word, meant=slips[mention.word])
            yield mention.where, mention.block, query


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


class OwnSpelling(Query):
    path: str
    word: str
    meant: str

    def look_up(self, project: Project) -> Evidence:
        if users_of(project, self.word) or is_standard_name(self.word):
            return FOREIGN
        summary = f"nothing defines `{self.word}`, but an example here has `{self.meant}`"
        return absent(summary, (self.path, None), inferred=True, suggestion=self.meant)
