"""Whether a distribution installs on the Python versions that a page gives."""

import re

from doccheck.evidence.declarations import place_in_file
from doccheck.evidence.query import Query, absent, found, unknown
from doccheck.index.packaging.distributions import (
    Distribution,
    distributions_for,
    nearest_distribution,
    normalise,
    only_one,
)
from doccheck.index.project import Project
from doccheck.index.python.inference import NOT_OURS
from doccheck.models import Evidence
from doccheck.patterns import regex

Version = tuple[int, ...]

_LOWER_BOUND = regex(r"(?:^|,|(?<=\d) )\s*(?:>=?|\^|~=?|==|(?=\d))\s*(\d+(?:\.\d+)*)")


def _parse(text: str) -> Version:
    return tuple(int(part[:6]) for part in text.split("."))


def lowest_version(specifier: str) -> Version | None:
    """Of a PEP 440 specifier or a Poetry constraint."""
    alternatives = [_LOWER_BOUND.findall(each.strip()) for each in re.split(r"\|+", specifier)]
    return min(max(map(_parse, bounds)) for bounds in alternatives) if all(alternatives) else None


class PythonVersion(Query):
    page: str
    version: str
    subjects: tuple[str, ...] = ()
    """What the sentence may be about. With none, it is the project that the page belongs to."""
    is_minimum: bool = False
    """Whether the sentence says that nothing older will do."""

    def look_up(self, project: Project) -> Evidence:
        distribution = self._distribution(project)
        if distribution is None:
            return unknown(NOT_OURS.reason)
        path = distribution.file_stating("python")
        specifier = distribution.manifests[path].python
        lowest, stated = lowest_version(specifier), _parse(self.version)
        if lowest is None:
            return unknown("the project gives no lowest version of Python")
        place = place_in_file(project, path, r"requires-python|python_requires|^\W*python\W*=")
        summary = f"`{distribution.name}` requires Python `{specifier}`"
        correct = ".".join(map(str, lowest[: max(2, len(stated))]))
        if stated < lowest[: len(stated)]:
            is_guess = not self.subjects or stated[:2] == lowest[:2]
            return absent(
                summary, place, inferred=is_guess, suggestion=correct if self.is_minimum else None
            )
        if self.is_minimum and self.subjects and len(lowest) > 1 and stated[:2] > lowest[:2]:
            return absent(summary, place, inferred=True, suggestion=correct)
        return found(place)

    def _distribution(self, project: Project) -> Distribution | None:
        if not self.subjects:
            return nearest_distribution(project, self.page)
        subjects = set(map(normalise, self.subjects))
        named = [each for each in distributions_for(project, self.page) if subjects & each.names]
        return only_one(named, self.page)
