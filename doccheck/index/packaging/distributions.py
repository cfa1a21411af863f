"""Which of a repository's distributions a page speaks of."""

import posixpath
import re
from dataclasses import dataclass, field

from doccheck.index.packaging.manifests import Manifest
from doccheck.index.packaging.packages import manifest_paths, manifests_in
from doccheck.index.project import Project, remembered
from doccheck.index.python.modules import package_names
from doccheck.index.roles import Role, role_of_folder
from doccheck.index.words import users_of
from doccheck.repo.snapshot import ancestors


@dataclass(eq=False)
class Distribution:
    folder: str
    manifests: dict[str, Manifest] = field(default_factory=dict)
    """By path, the one that counts most first."""
    packages: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return next((found.name for found in self.manifests.values() if found.name), "")

    @property
    def scripts(self) -> dict[str, str]:
        manifests = reversed(self.manifests.values())
        return {name: entry for found in manifests for name, entry in found.scripts.items()}

    @property
    def requirements(self) -> dict[str, str]:
        """By their normalised names."""
        pairs = (pair for found in self.manifests.values() for pair in found.requirements.items())
        return {normalise(name): versions for name, versions in pairs}

    @property
    def names(self) -> set[str]:
        """All that the docs may call it, normalised."""
        return {normalise(name) for name in (self.name, *self.packages, *self.scripts) if name}

    def computes(self, what: str) -> bool:
        return any(what in found.computed for found in self.manifests.values())

    def file_stating(self, what: str) -> str:
        """The manifest that gives one of the fields, or else the main one."""
        stating = (path for path, found in self.manifests.items() if getattr(found, what))
        named = (path for path, found in self.manifests.items() if found.name)
        return next(stating, None) or next(named)


def normalise(name: str) -> str:
    return re.sub(r"[-_.\s]+", "-", name).lower()


@remembered
def distribution_in(project: Project, folder: str) -> Distribution | None:
    distribution = Distribution(folder, manifests_in(project, folder))
    if not distribution.name:
        return None
    distribution.packages = package_names(project, folder)
    return distribution


def nearest_distribution(project: Project, path: str) -> Distribution | None:
    """The one whose folder holds a file."""
    return next(filter(None, (distribution_in(project, above) for above in ancestors(path))), None)


def distributions_for(project: Project, path: str) -> list[Distribution]:
    """Those above a page, nearest first, then the others that are no examples or test data."""
    return _distributions_from(project, posixpath.dirname(path))


@remembered
def _distributions_from(project: Project, folder: str) -> list[Distribution]:
    above = [folder, *ancestors(folder)]
    others = (
        other
        for other in manifest_paths(project)
        if other not in above and role_of_folder(project, other) is Role.PRODUCT
    )
    return [found for each in (*above, *others) if (found := distribution_in(project, each))]


def only_one(candidates: list[Distribution], path: str) -> Distribution | None:
    """The first if it holds the page or stands alone. Anything else is ambiguous."""
    if candidates and (len(candidates) == 1 or candidates[0].folder in ancestors(path)):
        return candidates[0]
    return None


def own_names(project: Project, path: str) -> set[str]:
    """The normalised names of the distributions, packages and scripts that a page may mean."""
    return {name for found in distributions_for(project, path) for name in found.names}


def has_own_prefix(project: Project, path: str, name: str) -> bool:
    """Whether it is the project's name and a word of its code, as a plugin's settings are."""
    prefix, _, rest = name.partition("_")
    is_own = any(prefix in each.split("-") for each in own_names(project, path))
    return is_own and "product" in users_of(project, rest)
