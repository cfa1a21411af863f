"""The keys of the settings, and the values that they or environment variables fall back to."""

from collections.abc import Iterator

from doccheck.documents import is_python
from doccheck.index.project import Project, remembered
from doccheck.index.spelling import folded
from doccheck.index.surface.candidate_files import files_with_all
from doccheck.index.surface.entry import Entry, Kind, Nature
from doccheck.index.surface.facets import Facet, value_of
from doccheck.index.surface.table import entries_in
from doccheck.index.words import files_using
from doccheck.patterns import regex

MOST_FILES = 10
_SETTINGS_MODULE = regex(r"(?:settings|conf|config|constants)\.py$")


@remembered
def key_defaults(project: Project, name: str) -> list[Facet]:
    """None if the key is in too many files for all of them to be read."""
    name = next((each for each in _spellings(name) if files_using(project, each)), name)
    paths = files_using(project, name)
    facets: list[Facet] = []
    for path in paths if len(paths) <= MOST_FILES else ():
        valued = [e for e in entries_in(project, path) or () if e.name == name and e.value]
        fallbacks = list(filter(_is_fallback, valued))
        # What a file stores under a key is found before what its `get` falls back to.
        stored = [e for e in valued if fallbacks and e.kind is Kind.KEY and e not in fallbacks]
        facets += filter(None, (value_of(project, entry) for entry in fallbacks + stored))
    return facets


def _spellings(name: str) -> Iterator[str]:
    """Code may spell a key with underscores, and add the prefix of its variables at run time."""
    yield name
    yield name.lstrip("-").replace("-", "_")
    if name.isupper() and "_" in (rest := name.partition("_")[2]):
        yield from (rest, rest.lower())


def class_key_defaults(project: Project, path: str, owner: str, name: str) -> list[Facet]:
    """Those in a class's own table of defaults. `owner` is the class, or its constructor."""
    inside = f"{owner.removesuffix('.__init__')}."
    entries = (each for each in entries_in(project, path) or () if each.name == name)
    own = (each for each in entries if each.owner.startswith(inside) and _is_in_defaults(each))
    return [facet for entry in own if entry.value and (facet := value_of(project, entry))]


def starts_with_shipped_key(project: Project, dotted: str, last: str) -> bool:
    """Whether a file of settings nests keys as a dotted name does, down to one of its parts."""
    parts = [folded(part) for part in dotted.split(".")]
    parts = parts[: parts.index(folded(last)) + 1] if folded(last) in parts else parts
    paths = (path for path in files_with_all(project, " ".join(parts)) if not is_python(path))
    entries = (entry for path in paths for entry in entries_in(project, path) or ())
    return any(folded(entry.qualified_name) == "".join(parts) for entry in entries)


def _is_fallback(entry: Entry) -> bool:
    """What `get` or `getenv` is given, or a value among the defaults or the settings."""
    is_read = entry.kind is Kind.VARIABLE or (
        entry.kind is Kind.KEY and Nature.LOOSE in entry.nature
    )
    is_setting = entry.kind is Kind.CONSTANT and _SETTINGS_MODULE.search(entry.path) is not None
    return is_read or is_setting or _is_in_defaults(entry)


def _is_in_defaults(entry: Entry) -> bool:
    holder = f"{entry.path.rpartition('/')[2]} {entry.owner}".lower()
    is_shared = entry.kind in (Kind.KEY, Kind.CONSTANT) and Nature.LOCAL not in entry.nature
    return is_shared and "default" in holder
