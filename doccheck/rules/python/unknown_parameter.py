"""A documented parameter that doesn't exist."""

from collections.abc import Iterator

from doccheck.documents import Block, Docstring, Document
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python.callees import CalleeReference, has_member, resolve_callee
from doccheck.index.python.references import Reference, Trust
from doccheck.index.python.values import Unknown
from doccheck.index.spelling import is_abbreviation
from doccheck.mentions.entries import candidates, entries
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.loose_entries import loose_entries
from doccheck.mentions.prose_names import named_parameters
from doccheck.models import Claim, Evidence, Reason
from doccheck.rules.python.documented_parameters import ParameterAmong, ParameterDocumented
from doccheck.rules.python.emphasised_parameters import emphasised_parameters
from doccheck.rules.python.parameter_evidence import no_such_parameter
from doccheck.rules.query import FOREIGN, Query, absent, found, unknown, unresolved
from doccheck.rules.rule import Example, Rule


def find(document: Document) -> Iterator[Claim]:
    for entry in entries(document):
        block = entry.block
        if block.section in ("parameters", "keywords"):
            documented = ParameterDocumented(
                callee=entry.callee(document),
                name=entry.name.text.replace("\\", ""),
                position=entry.position,
                is_repeated=entry.is_repeated,
                section=_section_apart(document, block),
            )
            yield document.claim(RULE.id, entry.name, block, documented)
        elif entry.callees:
            listed = ParameterListed(callee=entry.callee(document), name=entry.plain_name)
            excuses = excuses_at(document, block, entry.name)
            yield document.claim(RULE.id, entry.name, block, listed, excuses=excuses)
    for name, block, owner, siblings in loose_entries(document):
        callee = CalleeReference(document.path, owner, siblings=siblings)
        yield document.claim(RULE.id, name, block, ParameterAmong(callee=callee, name=name.text))
    yield from emphasised_parameters(RULE.id, document)
    for page, block, name in named_parameters(document):
        if callees := candidates(document, page, block):
            named = ParameterNamed(path=document.path, callees=callees, name=name.text)
            excuses = excuses_at(document, block, name)
            yield document.claim(RULE.id, name, block, named, excuses=excuses)


def _section_apart(document: Document, entry: Block) -> tuple[str, ...]:
    """The names of an entry's section, if that is one for keywords or other parameters."""
    is_apart = entry.section == "keywords"
    return document.derived(_keywords).get(entry.docstring, ()) if is_apart else ()


def _keywords(document: Document) -> dict[Docstring | None, tuple[str, ...]]:
    return {
        docstring: tuple(
            name.text
            for block in docstring.blocks
            if block.section == "keywords"
            for name in block.names
        )
        for docstring in document.docstrings
    }


class ParameterListed(Query):
    """An item in a page's list or table of what may be a callable's parameters."""

    callee: CalleeReference
    name: str

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee, self.name)
        if isinstance(target, Unknown):
            return unresolved(target)
        if self.name in target.parameter_names:
            return found(target.place(project, self.name), inferred=True)
        matching = len(target.parameter_names.intersection(self.callee.siblings))
        if has_member(project, target, self.name) or matching * 3 < len(self.callee.siblings) * 2:
            return unknown(
                f"the list may not be of the parameters of {target.label}", Reason.GUESSED_OWNER
            )
        is_evident = matching >= 2 and "product" not in words.users_of(project, self.name)
        trust = Trust.LIKELY if is_evident else Trust.GUESS
        return no_such_parameter(
            project, target._replace(trust=trust), self.name, self.callee.siblings
        )


class ParameterNamed(Query):
    """A keyword in a sentence. It is ours only if it garbles one of a callable named nearby."""

    path: str
    callees: tuple[Reference, ...]
    name: str

    def look_up(self, project: Project) -> Evidence:
        for callee in () if words.users_of(project, self.name) else self.callees:
            target = resolve_callee(project, CalleeReference(self.path, candidates=(callee,)))
            if isinstance(target, Unknown) or any(s.is_open for s in target.signatures):
                continue
            for meant in sorted(target.parameter_names):
                if is_abbreviation(self.name, meant):
                    summary = f"{target.label} has no parameter `{self.name}`"
                    place = target.place(project, meant)
                    return absent(summary, place, inferred=True, suggestion=meant)
        return FOREIGN


RULE = Rule(
    id="unknown-parameter",
    summary="A documented parameter doesn't exist.",
    explanation="""
        Checks the parameters that a docstring lists, in Google, NumPy, Sphinx or Epytext style or
        as Markdown bullets under a label, against the function or the class's constructor. That is
        an error. Lines in any other style give a warning, if most of their like name a parameter. A
        list or table on a page is checked if most of it matches a callable that the page names
        nearby, and gives a warning. So does a keyword in a sentence that no code has, if it
        shortens or reorders the words of a parameter of such a callable. In a docstring that puts
        its parameters in italics, so does another such word that is like one which it leaves out.

        Keys of `**kwargs` and values in `*args` may be documented as parameters. But an entry that
        stands in the very place of an undocumented parameter gives a warning, as does a second
        entry for one name. So does a lone one that stands before a real parameter or the entry of
        `**kwargs`, or that only another project's decorator could add. A parameter that isn't
        documented is never a finding. A list without any real parameter may describe the parts of
        a sole parameter such as `args`, `kwds` or `config`, or the `__call__` of a class that has
        no constructor of its own. A section such as "Other Parameters" without any may describe
        the arguments of a callback that the function takes.
    """,
    example=Example(
        path="kiln.py",
        wrong='''
            def fire(pot):
                """Fire a pot.

                Args:
                    vase: What to fire.
                """
        ''',
        right='''
            def fire(pot):
                """Fire a pot.

                Args:
                    pot: What to fire.
                """
        ''',
    ),
    find=find,
)
