"""The claims of `unknown-name` about `self.name` in the prose of a class's docstrings."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import classes, resolving
from doccheck.index.python.references import Reached, Trust
from doccheck.index.python.values import ClassValue, FunctionValue, Instance, Missing, Unknown
from doccheck.mentions.excuses import excuses_at, guess_excuses
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.python.name_evidence import name_evidence
from doccheck.rules.query import FOREIGN, Query, unknown

_ATTRIBUTE = regex(r"(?<![\w.-])self\.([a-z_]\w++)(?![*{<\\\[])")
_CODE = regex(r"[={]|\w\((?!\))")


def attributes_of_self(rule: str, document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        if block.docstring and block.is_prose and "self." in block.text.text:
            matches = _ATTRIBUTE.finditer(block.text.text)
            for match in (each for each in matches if not _is_in_unmarked_code(block, each)):
                where = block.text.group(match, 1)
                query = SelfHas(path=document.path, owner=block.docstring.owner, name=where.text)
                excuses = excuses_at(document, block, where) + guess_excuses(block, where)
                yield document.claim(rule, where, block, query, match[0], excuses=excuses)


def _is_in_unmarked_code(block: Block, match: re.Match[str]) -> bool:
    """Such a sketch is mostly of the caller's code, whose `self` is another object."""
    if any(code.start <= match.start() < code.end for code in block.codes):
        return False
    start = block.text.text.rfind("\n", 0, match.start()) + 1
    return _CODE.search(block.text.text, start, match.start()) is not None


class SelfHas(Query):
    path: str
    owner: str
    """The class or the method whose docstring it is."""
    name: str

    def look_up(self, project: Project) -> Evidence:
        documented = resolving.owner_of_docstring(project, self.path, self.owner)
        owner = documented.owner if isinstance(documented, FunctionValue) else documented
        if not isinstance(owner, ClassValue):
            return FOREIGN
        body = documented.definitions[-1].body if isinstance(documented, FunctionValue) else None
        if body and body.is_empty:
            return unknown("it may speak of the classes that implement it", Reason.SUBCLASS)
        outcome = classes.class_member(project, Instance(owner, is_exact=False), self.name)
        is_unused = not words.users_of(project, self.name)
        if isinstance(outcome, Unknown) and outcome.reason is not Reason.FOREIGN_BASE and is_unused:
            outcome = outcome.but_for_doubt or outcome
        if isinstance(outcome, Missing) and words.file_uses(project, self.path, self.name):
            return unknown("its file has the name, perhaps in another class", Reason.USED_ELSEWHERE)
        return name_evidence(project, Reached(outcome, Trust.LIKELY))
