"""Is this bare name, which could be anyone's, one that this repository lost or misspelt?"""

from doccheck.documents import is_python
from doccheck.evidence.missing_names import likely_name
from doccheck.evidence.query import absent, found, removed, unknown
from doccheck.evidence.references import OTHER_LANGUAGE, PythonQuery
from doccheck.index import words
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.project import Project, remembered
from doccheck.index.python import modules, resolving
from doccheck.index.python.foreign import is_standard_name
from doccheck.models import Evidence
from doccheck.repo.removals import Kind, Removal

SHORTEST_NEAR_MISS = 8
_KINDS: tuple[Kind, ...] = ("name", "parameter", "key")


class Mentioned(PythonQuery):
    name: str
    is_ours: bool = False
    """Whether the wording says that the name is this project's, as in "the `x` argument"."""
    is_callable: bool = False
    only_misspelling: bool = False
    """In a note on an old version, a name may be gone, but it should still be spelt right."""

    def look_up(self, project: Project) -> Evidence:
        if is_in_foreign_package(project, self.path):
            return unknown(OTHER_LANGUAGE.reason)
        name = self.name
        if users := words.users_of(project, name):
            if "product" not in users:
                return unknown("only tests, examples or other languages use it")
            return found((next(iter(words.files_defining(project, name)), ""), None), inferred=True)
        if is_standard_name(name) or name in _file_names(project):
            return unknown("Python, or a file here, has that name")
        if removal := self._removal(project):
            if self.only_misspelling:
                return unknown("it is about an older version")
            successor = removal.renamed_to
            exists = successor is not None and "product" in words.users_of(project, successor)
            return removed(f"`{name}`", removal, replacement=successor if exists else None)
        if intended := self._intended(project):
            place = resolving.first_definition(project, intended, self.path)
            return absent(
                f"no code here has the name `{name}`", place, inferred=True, suggestion=intended
            )
        if self.is_ours and not self.only_misspelling:
            return absent(
                f"no code here has the name `{name}`",
                (self.path, None),
                inferred=True,
                suggestion=likely_name(name, self._own_words(project)),
            )
        return unknown("this repository is not known to have defined it")

    def _removal(self, project: Project) -> Removal | None:
        kinds = _KINDS[:1] if self.is_callable else _KINDS
        home = modules.project_of(project, self.path)
        removals = [removal for kind in kinds for removal in project.removals(kind, self.name)]
        # `class build(other.build)` only wrapped another project's name, which lives on there.
        own = (
            r
            for r in removals
            if r.path.startswith(home) and f".{self.name}" not in r.text.replace("self.", "")
        )
        return next(own, None)

    def _intended(self, project: Project) -> str | None:
        if len(self.name) < SHORTEST_NEAR_MISS:
            return None
        nearby = words.nearest(self.name, self._own_words(project), words.NEAR_MISS)
        candidates = (
            nearby,
            None if self.only_misspelling else words.nearest_defined(project, self.name),
        )
        return next((word for word in candidates if word and words.is_slip(self.name, word)), None)

    def _own_words(self, project: Project) -> list[str]:
        own = project.facts(words.WORDS, self.path) if is_python(self.path) else None
        return own.used.split() if own else []


@remembered
def _file_names(project: Project) -> frozenset[str]:
    paths = (*project.snapshot.entries, *project.snapshot.folders)
    return frozenset(path.rpartition("/")[2].partition(".")[0] for path in paths)
