"""Whether a distribution has an extra."""

import posixpath
import re

from doccheck.evidence.declarations import listed, place_in_file
from doccheck.evidence.query import Query, absent, found, unknown
from doccheck.index.packaging.distributions import (
    Distribution,
    distribution_in,
    distributions_for,
    nearest_distribution,
    normalise,
    only_one,
)
from doccheck.index.project import Project
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.words import nearest
from doccheck.models import Evidence


class Extra(Query):
    page: str
    extra: str
    distribution: str = ""
    """Empty if the project is installed from the current folder."""
    folders: tuple[str, ...] = ()
    """Where `cd` has gone before."""

    def look_up(self, project: Project) -> Evidence:
        candidates = self._candidates(project)
        if not candidates:
            return unknown(NOT_OURS.reason)
        wanted = normalise(self.extra)
        for candidate in candidates:
            if wanted in map(normalise, _extras(candidate)):
                return found((candidate.file_stating("extras"), None))
        if any(candidate.computes("extras") for candidate in candidates):
            return unknown("the extras are computed when it is built")
        distribution, path = candidates[0], candidates[0].file_stating("extras")
        extras = _extras(distribution)
        meant = nearest(self.extra, extras)
        line = rf"""^\W*{re.escape(meant)}["']?\s*[=:]""" if meant else "optional-dep"
        return absent(
            f"`{distribution.name}` has no extra `{self.extra}`"
            + (f"; it has {listed(extras)}" if extras else ""),
            place_in_file(project, path, line, "optional-dep|extras", "name"),
            inferred=not self.distribution and len(distributions_for(project, self.page)) > 1,
            suggestion=meant,
        )

    def _candidates(self, project: Project) -> list[Distribution]:
        everything = distributions_for(project, self.page)
        if self.distribution:
            name = normalise(self.distribution)
            named = only_one(
                [each for each in everything if normalise(each.name) == name], self.page
            )
            return [named] if named else []
        home = nearest_distribution(project, self.page)
        if self.folders:
            entered = posixpath.normpath(self.folders[-1])
            is_clone = home is not None and normalise(entered) in home.names
            home = distribution_in(project, entered) or (home if is_clone else None)
        # The reader may stand in any of them.
        return [home, *everything] if home else []


def _extras(distribution: Distribution) -> list[str]:
    return [extra for manifest in distribution.manifests.values() for extra in manifest.extras]
