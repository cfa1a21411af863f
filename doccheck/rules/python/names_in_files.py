"""The claims of `unknown-name` about a name that follows a file's path, as in `a/b.py::name`."""

from collections.abc import Iterator

from doccheck.documents import Document
from doccheck.index.paths import files_ending_in
from doccheck.index.project import Project
from doccheck.index.words import WORDS, file_uses, nearest
from doccheck.mentions.file_paths import path_excuses, paths_in_prose
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent, found

_NAME_IN_FILE = regex(r".+/.+\.py::?(?:\w+(?:::|\.))*([A-Za-z_]\w+)(?:\(\))?")


def names_in_files(rule: str, document: Document) -> Iterator[Claim]:
    """Not in commands, which make up a test's name to show how one is chosen."""
    for mention in paths_in_prose(document):
        if mention.code and (match := _NAME_IN_FILE.fullmatch(mention.code.text.text)):
            where = mention.code.text.group(match, 1)
            query = FileHas(file=mention.where.text, name=where.text)
            excuses = path_excuses(document, mention)
            excuses += placeholder_excuses(where.text.removeprefix("test_"), "definition")
            yield document.claim(rule, where, mention.block, query, match[0], excuses=excuses)


class FileHas(Query):
    file: str
    """Its path, which may lack the first folders."""
    name: str

    def look_up(self, project: Project) -> Evidence:
        file = self.file.removeprefix("./")
        paths = [file] if project.is_file(file) else files_ending_in(project, file)
        if not paths:
            return FOREIGN
        if having := next((path for path in paths if file_uses(project, path, self.name)), None):
            return found((having, None), inferred=True)
        words = project.facts(WORDS, paths[0])
        meant = nearest(self.name, words.defined.split() if words else ())
        summary = f"`{paths[0]}` has no `{self.name}`"
        return absent(summary, (paths[0], None), inferred=True, suggestion=meant)
