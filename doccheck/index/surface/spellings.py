"""The ways in which docs may spell an entry, beside those that the code has."""

from collections.abc import Callable

from doccheck.index.packaging.distributions import own_names
from doccheck.index.project import Project
from doccheck.index.surface.entry import Entry, Kind
from doccheck.index.variables import settings_classes

Respell = Callable[[str], str]
_SET_BY_NAME = (Kind.ATTRIBUTE, Kind.PARAMETER, Kind.KEY, Kind.STRING)


def spellings_of(project: Project, entry: Entry) -> dict[str, Respell]:
    """Each spelling, with how a new name is put in that form.

    A library may offer `max_size` as `max-size` in a file, as `--max-size`, or as `KILN_MAX_SIZE`.
    """
    forms: list[Respell] = []
    if entry.kind in _SET_BY_NAME and entry.name.islower() and not entry.is_private:
        if "_" in entry.name or entry.aliases:
            forms += [_dashed, lambda name: f"--{_dashed(name)}"]
        forms += map(_variable, _variable_prefixes(project, entry))
    return {respell(entry.name): respell for respell in [*forms, str]}


def own_prefixes(project: Project, path: str) -> list[str]:
    """What the project's own environment variables are likely to begin with."""
    return sorted(f"{name.replace('-', '_').upper()}_" for name in own_names(project, path))


def _variable_prefixes(project: Project, entry: Entry) -> list[str]:
    if entry.kind is Kind.ATTRIBUTE:
        for settings in settings_classes(project):
            if (settings.path, settings.name) == (entry.path, entry.owner_name):
                return [] if settings.prefix is None else [settings.prefix]
    return own_prefixes(project, entry.path) if "_" in entry.name else []


def _dashed(name: str) -> str:
    return name.replace("_", "-")


def _variable(prefix: str) -> Respell:
    return lambda name: prefix + name.upper()
