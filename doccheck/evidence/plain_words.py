"""Did the change being checked take away what a plain word such as `retries` stands for?

Older history says too little about such a word, so only the change itself is a witness.
"""

import builtins
import keyword
import sys

from doccheck.evidence.query import removed, unknown
from doccheck.evidence.targets import CallableQuery, Target, has_member
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.python.modules import project_of
from doccheck.models import Evidence
from doccheck.repo.removals import Kind, Removal


class PlainWord(CallableQuery):
    """`callees` are the callables that its paragraph may be about."""

    name: str
    is_callable: bool = False

    def look_up(self, project: Project) -> Evidence:
        name = self.name
        kinds: tuple[Kind, ...] = ("name",) if self.is_callable else ("name", "parameter")
        home = project_of(project, self.path)
        for removal in (r for kind in kinds for r in project.removals(kind, name)):
            if (
                removal.commit is None
                and removal.path.startswith(home)
                and self._was_meant(project, removal)
            ):
                successor = removal.renamed_to
                exists = successor is not None and "product" in words.users_of(project, successor)
                evidence = removed(f"`{name}`", removal, replacement=successor if exists else None)
                return evidence.model_copy(update={"inferred": False})
        return unknown(NOT_OURS.reason)

    def _was_meant(self, project: Project, removal: Removal) -> bool:
        name = self.name
        if removal.kind == "parameter" and self.callees:
            target = self.target(project, name)
            if isinstance(target, Target) and not any(s.is_open for s in target.signatures):
                function = target.signatures[-1]
                is_its_own = (removal.path, removal.name) == (
                    function.path,
                    f"{function.definition.name}.{name}",
                )
                if is_its_own and name not in target.parameter_names:
                    return not has_member(project, target, name)
        is_pythons = (
            hasattr(builtins, name) or keyword.iskeyword(name) or name in sys.stdlib_module_names
        )
        return not is_pythons and not words.users_of(project, name)
