"""A string in a TOML, YAML, JSON or INI sample that its key doesn't allow."""

from collections.abc import Iterator

from doccheck.documents import Document, is_python
from doccheck.index import words
from doccheck.index.packaging.distributions import normalise, own_names
from doccheck.index.project import Project
from doccheck.index.python.allowed_values import strings_of
from doccheck.index.spelling import folded
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.surface.facets import facets_of
from doccheck.index.surface.joining import joins, overlapping
from doccheck.index.surface.table import entries_in
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.sample_keys import MOST_SIBLINGS, mappings_in, owner_of
from doccheck.models import Claim, Evidence
from doccheck.rules.query import FOREIGN, Suspicion, absent, listed


def sample_value_claims(rule: str, document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        for mapping in mappings_in(block):
            owner, above, is_declared = owner_of(block, mapping)
            keys = tuple(dict.fromkeys(key.text for key in mapping.keys))
            for key, value in mapping.words if len(keys) <= MOST_SIBLINGS else ():
                query = SampleValue(
                    page=document.path,
                    key=key,
                    value=value.text,
                    keys=keys,
                    parent=above[-1] if above else "",
                    owner=owner,
                    is_declared=is_declared,
                )
                excuses = excuses_at(document, block, value)
                excuses += placeholder_excuses(value.text, "setting")
                subject = f"{key}={value.text}"
                yield document.claim(rule, value, block, query, subject, excuses=excuses)


class SampleValue(Suspicion):
    page: str
    key: str
    value: str
    keys: tuple[str, ...]
    parent: str = ""
    owner: str = ""
    """The name of the table or the file that holds the key."""
    is_declared: bool = False
    """Whether that is surely the name of the tool that reads it."""

    def look_up(self, project: Project) -> Evidence:
        is_ours = normalise(self.owner) in own_names(project, self.page)
        # Aliases, and the values of other models like this one, are words of the code too.
        if (self.is_declared and not is_ours) or self._is_known(project):
            return FOREIGN
        joined = list(joins(project, self.keys, self.parent))
        if is_ours and not self.parent and not joined:
            joined = overlapping(project, self.keys)
        elif not is_ours:
            joined = [join for join in joined if join.is_named or len(join.matches) > 2]
        holders = [join.matches[self.key] for join in joined if self.key in join.matches]
        closed = [(each, values) for each in holders if (values := _allowed(project, each))]
        allowed = {value for _, values in closed for value in values}
        # A single value marks one of several kinds of record, and the sample may be another.
        if len(allowed) < 2 or folded(self.value) in {folded(value) for value in allowed}:
            return FOREIGN
        return absent(
            f"`{self.key}` is one of {listed(sorted(allowed))}, not `{self.value}`",
            closed[0][0].place,
            inferred=True,
            suggestion=words.nearest(self.value, allowed),
        )

    def _is_known(self, project: Project) -> bool:
        return "product" in words.users_of(project, self.value)


def _allowed(project: Project, entry: Entry) -> set[str] | None:
    if is_python(entry.path):
        declared = facets_of(project, entry).get("type") if entry.type else None
        return strings_of(project, entry.path, declared.source) if declared else None
    return {
        other.name
        for other in entries_in(project, entry.path) or ()
        if other.kind is Kind.CHOICE and other.owner == entry.qualified_name
    }
