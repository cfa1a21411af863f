"""The base of the queries about a document's tables and lists."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from doccheck.documents import Block, Document, Located
from doccheck.index.project import Project
from doccheck.index.python.values import Unknown
from doccheck.index.surface.entry import Entry
from doccheck.index.surface.joining import joins
from doccheck.index.surface.membership import OddKey
from doccheck.index.words import users_of
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.listings import Listing, listings
from doccheck.mentions.wording import OTHER_VERSION, Excuses, cue, excuses_in
from doccheck.models import Claim, Evidence, Lookup, Reason
from doccheck.rules.query import FOREIGN, Query, absent, found, unresolved

_VERSION_NOTE = cue(OTHER_VERSION.excuse, r"\bversion-?added\b")
"""Such a note lists what a release brought, some of which has gone since."""
_RANKS = {Lookup.UNKNOWN: 0, Lookup.ABSENT: 1, Lookup.FOUND: 2}


def whole_document(rule: str, document: Document, query: Query) -> Claim:
    """A claim that only carries a query which gives way to the real ones."""
    last = document.blocks[-1]
    return document.claim(rule, last.text.slice(len(last.text.text)), last, query)


class Statement(NamedTuple):
    where: Located
    block: Block
    query: Query
    subject: str = ""
    excuses: Excuses = ()


class Listings(Query):
    """The keys of each listing in a document. It gives way to the claims of those that join."""

    keys: tuple[tuple[str, ...], ...]
    inline: tuple[tuple[str, ...], ...] = ()
    """Those within a sentence. They are many, and only worth a join if one key is unknown."""

    @classmethod
    def claims(cls, rule: str, document: Document, read: list[Listing]) -> Iterator[Claim]:
        if read:
            keys = tuple(each.keys for each in read if not each.is_inline)
            inline = tuple(each.keys for each in read if each.is_inline)
            yield whole_document(rule, document, cls(keys=keys, inline=inline))

    @abstractmethod
    def statements(self, document: Document, listing: Listing) -> Iterator[Statement]: ...

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        doubtful = (keys for keys in self.inline if not all(users_of(project, key) for key in keys))
        joined = {keys for keys in (*self.keys, *doubtful) if joins(project, keys)}
        if not joined:
            return []
        document = read()
        # A row is in the listing of its section and in that of its page. Either may bear it out.
        best: dict[int, tuple[Lookup, Statement]] = {}
        for listing in listings(document):
            for each in self.statements(document, listing) if listing.keys in joined else ():
                evidence, known = each.query.look_up(project), best.get(each.where.start)
                is_better = known is None or _RANKS[evidence.status] > _RANKS[known[0]]
                if is_better and evidence.reason is not Reason.FOREIGN:
                    best[each.where.start] = evidence.status, each
        return [_claim(claim, document, statement) for _, statement in best.values()]

    def look_up(self, project: Project) -> Evidence:
        return FOREIGN


def _claim(whole: Claim, document: Document, statement: Statement) -> Claim:
    where, block, query, subject, excuses = statement
    # The other rows are true, so a weak sign in the introduction to them all is no sign.
    excuses += tuple(each for each in excuses_at(document, block, where) if not each.is_weak)
    excuses += excuses_at(document, replace(block, lead=None), where)
    excuses += excuses_in(block.container, _VERSION_NOTE)
    return document.claim(
        whole.rule, where, block, query, subject, excuses=dict.fromkeys(whole.excuses + excuses)
    )


def membership_evidence(key: str, answer: Entry | OddKey | Unknown) -> Evidence:
    if isinstance(answer, Unknown):
        return unresolved(answer)
    if isinstance(answer, Entry):
        return found(answer.place, inferred=True)
    collection = answer.join.collection
    return absent(
        f"{collection.title} has no {collection.noun} `{key}`",
        answer.entry.place,
        inferred=True,
        suggestion=answer.meant.name if answer.meant else None,
    )
