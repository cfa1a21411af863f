"""The claims of `unknown-parameter` about a docstring that has its parameters in italics."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python.callees import CalleeReference, has_member, resolve_callee
from doccheck.index.python.values import Unknown
from doccheck.index.spelling import is_one_edit, shared_parts
from doccheck.index.words import file_uses, users_of
from doccheck.mentions.excuses import excuses_at
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Suspicion, absent

_EMPHASISED = regex(r"(?<![\w*\\`])\*([a-z]\w*)\*(?![\w*`])")


def emphasised_parameters(rule: str, document: Document) -> Iterator[Claim]:
    for docstring in document.docstrings:
        if docstring.kind not in ("function", "class") or "*" not in docstring.text.text:
            continue
        prose = (block for block in docstring.blocks if block.is_prose)
        found = [(b, match) for b in prose for match in _EMPHASISED.finditer(b.text.text)]
        words = tuple(sorted({match[1] for _, match in found}))
        callee = CalleeReference(document.path, docstring.owner, siblings=words)
        for block, match in found:
            if match[1] not in docstring.parameters:
                where, query = block.text.group(match, 1), Emphasised(callee=callee, name=match[1])
                excuses = excuses_at(document, block, where)
                yield document.claim(rule, where, block, query, excuses=excuses)


class Emphasised(Suspicion):
    callee: CalleeReference
    name: str

    def look_up(self, project: Project) -> Evidence:
        target = resolve_callee(project, self.callee)
        if isinstance(target, Unknown) or self.name in target.parameter_names:
            return FOREIGN
        is_convention = "_" in self.name or not target.parameter_names.isdisjoint(
            self.callee.siblings
        )
        is_open = any(each.is_open or each.decorators for each in target.signatures)
        if is_open or not is_convention or has_member(project, target, self.name):
            return FOREIGN
        # Italics also mark a variable, and the fields of other objects.
        is_variable = file_uses(project, self.callee.path, self.name)
        if is_variable or ("_" in self.name and users_of(project, self.name)):
            return FOREIGN
        for meant in sorted(target.parameter_names.difference(self.callee.siblings)):
            if (
                shared_parts(self.name, meant)
                or is_one_edit(self.name, meant)
                or meant.endswith(f"_{self.name}")
            ):
                summary = f"{target.label} has no parameter `{self.name}`"
                return absent(
                    summary, target.place(project, meant), inferred=True, suggestion=meant
                )
        return FOREIGN
