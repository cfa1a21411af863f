"""The claims of `misspelt-name` about the name of the project's own package.

Such a slip makes all that follows it look like another project's, so no other rule sees it.
"""

import sys
from collections.abc import Callable, Iterator

from doccheck.documents import Document
from doccheck.index.project import Project
from doccheck.index.python import modules, resolving
from doccheck.index.python.values import Found
from doccheck.index.spelling import is_one_edit
from doccheck.index.words import users_of
from doccheck.mentions.code_words import module_paths
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.models import Claim, Evidence
from doccheck.rules.project.listed import whole_document
from doccheck.rules.query import FOREIGN, Query, absent


def package_slips(rule: str, document: Document) -> Iterator[Claim]:
    if roots := sorted({each.root.text for each in module_paths(document)}):
        yield whole_document(rule, document, PathRoots(words=" ".join(roots)))


class PathRoots(Query):
    """What a document imports, or starts dotted names with. It gives way to a claim per slip."""

    words: str

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        path, words = claim.source_path, self.words.split()
        own = [modules.dotted_name(project, each) for each in modules.own_packages(project, path)]
        meant = {
            word: package
            for package in own
            for word in words
            if _is_slip(word, package) and not users_of(project, word)
        }
        if not meant:
            return []
        document = read()
        variables = {
            name
            for page in pages(document)
            for name in page.own_names
            if not any(each.is_import for each in page.bindings.get(name, ()))
        }

        def is_ours(word: str, package: str, member: str) -> bool:
            if not member:
                return package in words or sorted(word) == sorted(package)
            return isinstance(resolving.resolve_dotted(project, f"{package}.{member}", path), Found)

        return [
            document.claim(
                claim.rule,
                root,
                block,
                PackageSpelling(path=path, word=root.text, meant=meant[root.text]),
                excuses=claim.excuses + excuses_at(document, block, root),
            )
            for root, member, block in module_paths(document)
            if root.text in meant and root.text not in variables
            if is_ours(root.text, meant[root.text], member)
        ]

    def look_up(self, project: Project) -> Evidence:
        return FOREIGN


def _is_slip(word: str, package: str) -> bool:
    """A number tells a package from its successor, and an `s` from an object of its kind."""
    is_related = word.rstrip("s0123456789") == package.rstrip("s0123456789")
    return is_one_edit(word, package) and not is_related and word not in sys.stdlib_module_names


class PackageSpelling(Query):
    path: str
    word: str
    meant: str

    def look_up(self, project: Project) -> Evidence:
        package = resolving.resolve_dotted(project, self.meant, self.path)
        if not isinstance(package, Found):
            return FOREIGN
        summary = f"the package is called `{self.meant}`, not `{self.word}`"
        return absent(summary, (package.path, None), inferred=True, suggestion=self.meant)
