"""Is this the default of that parameter or attribute?"""

import re

from doccheck.documents.expressions import Expr
from doccheck.evidence.query import absent, found, unknown
from doccheck.evidence.references import Trust, is_distinctive
from doccheck.evidence.stated_values import same_value, spell
from doccheck.evidence.targets import CallableQuery, Target
from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import fields, resolving
from doccheck.index.python.constants import Constant, constant, literal, variable_named
from doccheck.index.python.reading import MODULE
from doccheck.index.python.signature import Slot
from doccheck.index.python.values import ClassValue, FunctionValue, Unknown, Variable
from doccheck.models import Evidence, Lookup

MAX_FILES_SEARCHED = 6
_SENTINELS: tuple[object, ...] = (None, "", -1, 0, (), {}, "auto", "default")


class DefaultIs(CallableQuery):
    name: str
    stated: Expr
    written: str
    has_unit: bool = False
    """Whether a unit follows the number, which the code may count differently."""

    def look_up(self, project: Project) -> Evidence:
        slots, holder, trust = self._slots(project)
        answers = [self._compare(project, slot, holder, trust) for slot in slots if slot.default]
        for status in (Lookup.FOUND, Lookup.UNKNOWN):
            if answer := next((answer for answer in answers if answer.status is status), None):
                return answer
        if len({answer.summary.rpartition(" defaults to ")[2] for answer in answers}) > 1:
            return unknown("it has several defaults")
        return answers[-1] if answers else unknown(f"no default of `{self.name}` was found")

    def _slots(self, project: Project) -> tuple[list[Slot], str, Trust]:
        target = self.target(project, self.name)
        if isinstance(target, Target) and (slots := target.slots(self.name)):
            is_confirmed = len(target.parameter_names.intersection(self.siblings)) >= 2
            trust = Trust.SURE if is_confirmed else max(target.trust, Trust.LIKELY)
            if self.owner is None and not is_confirmed and len(self.callees) > 1:
                trust = Trust.LIKELY
            return (
                [s for s in slots if s.default and s.default.kind != "ellipsis"],
                f" of {target.label}",
                trust,
            )
        if self.owner is not None:
            owner = resolving.owner_of_docstring(project, self.path, self.owner)
            return (
                _attribute(owner, self.name) if isinstance(owner, ClassValue) else [],
                "",
                Trust.SURE,
            )
        return _anywhere(project, self.name) if is_distinctive(self.name) else [], "", Trust.LIKELY

    def _compare(self, project: Project, slot: Slot, holder: str, trust: Trust) -> Evidence:
        assert slot.default is not None
        place = resolving.place_of(project, slot.path, slot.source)
        real = constant(project, slot.path, slot.default, slot.owner)
        same = self._same(project, slot, slot.default, real)
        if same:
            return found(place, inferred=trust < Trust.SURE)
        if same is None or self.has_unit:
            return unknown("the two can't be compared")
        if real is not None and real.value in _SENTINELS and not isinstance(real.value, bool):
            if self._may_stand_for(project, slot, real):
                return unknown("the code's default may stand for the stated one")
            trust = trust if real.value == 0 else min(trust, Trust.LIKELY)
        elif real is not None and self.stated.is_name("None") and not real.value:
            trust = min(trust, Trust.LIKELY)
        is_named = self.stated.dotted is not None and literal(self.stated) is None
        spelt = (
            spell(real)
            if real and not real.member and not (is_named and slot.default.dotted)
            else None
        )
        shown = spelt or slot.default.render()
        return absent(
            f"`{self.name}`{holder} defaults to `{shown}`, not `{self.written}`",
            place,
            inferred=trust < Trust.SURE,
            replacement=self._restated(shown)
            if spelt or (is_named and slot.default.dotted)
            else None,
        )

    def _same(
        self, project: Project, slot: Slot, default: Expr, real: Constant | None
    ) -> bool | None:
        stated = self.stated
        if stated.dotted and stated.tail == default.tail and default.dotted:
            return True
        if stated.dotted and literal(stated) is None:
            named = variable_named(project, slot.path, stated, slot.owner)
            theirs = variable_named(project, slot.path, default, slot.owner)
            if isinstance(named, Variable):
                value = constant(project, slot.path, stated, slot.owner)
                if value and real:
                    return value.value == real.value
                is_alias = any(
                    d.value and d.value.dotted
                    for v in (named, theirs)
                    if isinstance(v, Variable)
                    for d in v.definitions
                )
                return (
                    None
                    if is_alias or not isinstance(theirs, Variable) or named.path != theirs.path
                    else False
                )
            if stated.kind == "attr" or not isinstance(named, Unknown) or stated.text.isupper():
                is_same_kind = isinstance(named, FunctionValue | ClassValue) and type(
                    named
                ) is type(theirs)
                return (
                    named == theirs if is_same_kind else (real and same_value(stated, real)) or None
                )
        return same_value(stated, real) if real else None

    def _may_stand_for(self, project: Project, slot: Slot, real: Constant) -> bool:
        """Docs rightly give what `None` turns into, wherever that happens."""
        stated = literal(self.stated)
        if slot.is_rebound or stated is None:
            return True
        if real.value is not None:
            return (real.value != 0 and stated.value in _SENTINELS) or real.value in (
                -1,
                "auto",
                "default",
            )
        if (
            not isinstance(stated.value, str)
            or not stated.value.isidentifier()
            or self.owner is None
        ):
            return True
        return words.file_uses(project, slot.path, stated.value) or not project.removals(
            "default", f"{self.name}={stated.value}"
        )

    def _restated(self, shown: str) -> str | None:
        """The real value with the quotes that the doc uses."""
        if not shown.startswith('"'):
            return shown
        quote = self.written[0] if self.written[0] in "'\"" else ""
        is_plain = re.fullmatch(r"[\w./: -]+" if quote else r"[\w./-]+", shown[1:-1])
        return (
            quote + shown[1:-1] + quote
            if is_plain and (quote or (self.stated.kind == "name" and literal(self.stated) is None))
            else shown
            if is_plain
            else None
        )


def _attribute(owner: ClassValue, name: str) -> list[Slot]:
    variables = [d for d in owner.definition.members.get(name, ()) if d.kind == "variable"]
    is_rebound = name in owner.definition.attributes
    return [
        Slot(name, "", owner.path, v, fields.default_of(v), owner=owner, is_rebound=is_rebound)
        for v in variables
    ]


def _anywhere(project: Project, name: str) -> list[Slot]:
    """Every parameter and class attribute of a name, if there are few."""
    paths = words.files_using(project, name)
    slots = []
    for path in paths if len(paths) <= MAX_FILES_SEARCHED else ():
        facts = project.facts(MODULE, path)
        for dotted, definition in facts.definitions() if facts else ():
            if definition.kind == "class":
                slots += _attribute(ClassValue(path, dotted, definition), name)
            rebound = definition.body.rebound if definition.body else ()
            slots += [
                Slot(name, p.kind, path, p, p.default, is_rebound=name in rebound)
                for p in definition.parameters
                if p.name == name
            ]
    return slots
