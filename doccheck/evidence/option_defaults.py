"""Whether an option has the default that a page gives it."""

from doccheck.documents.expressions import Expr
from doccheck.evidence.declarations import place_of
from doccheck.evidence.options import OptionMention
from doccheck.evidence.query import absent, found, unknown
from doccheck.evidence.stated_values import same_value
from doccheck.index.project import Project
from doccheck.index.python.constants import literal
from doccheck.models import Evidence

_LEFT_TO_LATER = ("", "auto", "default", "-", ".", 0, -1)
"""Values that mostly stand for one that is worked out at run time."""


class OptionDefault(OptionMention):
    stated: Expr
    written: str
    has_unit: bool = False

    def look_up(self, project: Project) -> Evidence:
        options, is_meant = self.declarations(project)
        reals = [real for each in options if each.default and (real := literal(each.default))]
        if not options or len(reals) < len(options):
            return unknown("the option's default can't be read off the code")
        place = place_of(project, options[0].origin, "default")
        bare = self.written.strip("\"'./")
        answers = [
            str(real.value).strip("./") == bare or same_value(self.stated, real) for real in reals
        ]
        if any(answers):
            return found(place)
        value = reals[0].value
        if None in answers or value in _LEFT_TO_LATER or self._may_be_rescaled(value):
            return unknown("the two may be the same value in other terms")
        is_quoted = self.written[0] in "\"'"
        text = f"{self.written[0]}{value}{self.written[0]}" if is_quoted else str(value)
        is_single = len({real.value for real in reals}) == 1
        return absent(
            f"`{self.flag}` defaults to `{value}`",
            place,
            inferred=not is_meant or self.has_unit,
            replacement=text if is_single and not self.has_unit else None,
        )

    def _may_be_rescaled(self, value: object) -> bool:
        if not self.has_unit:
            return False
        stated = literal(self.stated)
        if not (
            stated and isinstance(stated.value, int | float) and isinstance(value, int | float)
        ):
            return True
        smaller, larger = sorted([abs(stated.value), abs(value)])
        return larger >= 24 * smaller
