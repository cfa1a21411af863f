"""The part of the library that some examples can reach, going from name to name.

The type checker's results are kept for as long as this part stays the same. So a changed
signature starts it only for the pages that can have something to do with that function.
"""

from dataclasses import dataclass, field

from doccheck.errors import UnreadableFileError
from doccheck.index.project import FactReader, Project, look_up, remembered
from doccheck.index.type_check.library import library_paths
from doccheck.models import digest
from doccheck.syntax.declared_names import EVERY_NAME, Declaration, declarations, words_in
from doccheck.syntax.python_interface import imported_packages, interface_of


@dataclass
class Leads:
    imports: list[str] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    """For each name, a hash of its declarations, and after it the words in them."""


def _read(text: str, path: str) -> Leads:
    interface = interface_of(text)
    try:
        found = list(declarations(interface))
    except UnreadableFileError:
        found = [Declaration([EVERY_NAME], interface)]
    named: dict[str, list[Declaration]] = {}
    for declaration in found:
        for name in set(declaration.names):
            named.setdefault(name, []).append(declaration)
    leads = {name: _lead(name, own) for name, own in sorted(named.items())}
    return Leads(sorted(imported_packages(interface)), leads)


def _lead(name: str, found: list[Declaration]) -> str:
    # The words of a star import or a condition would lead everywhere, and name no signature.
    uses = (each.text if each.uses is None else each.uses for each in found if name != EVERY_NAME)
    # A class leads to its own dunders. By their names it would lead to those of every other.
    words = (word for word in words_in(" ".join(uses)) if not word.endswith("__"))
    return " ".join([digest(*(each.text for each in found)), *sorted(words)])


LEADS = FactReader("leads", Leads, _read, is_quiet=True)
_UNREADABLE = Leads(names={EVERY_NAME: "unreadable"})


@remembered
def _table(project: Project, package: str) -> dict[str, list[tuple[str, str]]]:
    """The files that declare each name, with the leads. Only for use inside a look-up."""
    table: dict[str, list[tuple[str, str]]] = {}
    reached = [package]
    for each in reached:
        for place, path in library_paths(project, each).items():
            leads = project.facts(LEADS, path) or _UNREADABLE
            reached += [name for name in leads.imports if name not in reached]
            for name, lead in leads.names.items():
                table.setdefault(name, []).append((place, lead))
            *folders, file = place.split("/")
            stem = file.partition(".")[0]
            for name in folders[-1:] if stem == "__init__" else [stem]:
                table.setdefault(name, []).append((place, "module"))
            for depth, name in enumerate(folders, 1):
                folder = ("/".join(folders[:depth]), "folder")
                if folder not in table.setdefault(name, []):
                    table[name].append(folder)
    return table


@remembered
def _steps(project: Project, package: str) -> dict[str, tuple[str, set[str]]]:
    """Filled in as names are reached: a hash of all a name's declarations, and the next names."""
    return {}


@look_up
def reach_digest(project: Project, package_and_words: str) -> str:
    """A hash of all that some words lead to, given a package. Empty if that isn't ours."""
    package, *words = package_and_words.split()
    table, steps = _table(project, package), _steps(project, package)
    if not table:
        return ""
    reached = table.keys() & {EVERY_NAME, *words}
    pending = list(reached)
    for name in pending:
        if name not in steps:
            leads = [(place, *lead.partition(" ")[::2]) for place, lead in table[name]]
            further = table.keys() & " ".join(others for *_, others in leads).split()
            steps[name] = digest(name, *(place + hashed for place, hashed, _ in leads)), further
        new = steps[name][1] - reached
        reached |= new
        pending += new
    return digest(*sorted(steps[name][0] for name in reached))
