"""The parameters and attributes that may hold a name's default."""

from doccheck.index import words
from doccheck.index.project import Project
from doccheck.index.python import fields
from doccheck.index.python.comparison import spell
from doccheck.index.python.constants import Constant, constant
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.signature import Slot
from doccheck.index.python.values import ClassValue
from doccheck.index.surface.entry import Kind
from doccheck.index.surface.table import python_entries
from doccheck.patterns import regex
from doccheck.syntax.expressions import Expr

_LITERAL = regex(r"""-?[\d._]+|True|False|(["']).*\1""")
MAX_FILES_SEARCHED = 6
ALWAYS_SENTINELS = (-1, "auto", "default")
_UNSET_MEMBERS = ("none", "unset", "undefined", "missing", "not_set", "not_given")


def spelt_default(project: Project, slot: Slot) -> str:
    """A default's value if it is known, or else its source."""
    assert slot.default is not None
    real = constant(project, slot.path, slot.default, slot.owner)
    return (real and spell(real)) or slot.default.render()


def names_unset(default: Expr) -> bool:
    """Whether it is a constant such as `UNDEFINED` or `Default.token`, whatever its value."""
    holder = default.parts[0].tail.lower().strip("_") if default.kind == "attr" else ""
    is_named_so = default.tail != "None" and default.tail.lower().strip("_") in _UNSET_MEMBERS
    return is_named_so or holder in ("default", "sentinel", *_UNSET_MEMBERS)


def is_sentinel(default: Constant) -> bool:
    if default.member.lower() in _UNSET_MEMBERS:
        return True
    if default.member and isinstance(default.value, int):
        return default.member.lower() in ALWAYS_SENTINELS
    return not isinstance(default.value, bool) and (
        not default.value or default.value in ALWAYS_SENTINELS
    )


def attribute_slots(owner: ClassValue, name: str) -> list[Slot]:
    variables = [d for d in owner.definition.members.get(name, ()) if d.kind == "variable"]
    is_rebound = name in owner.definition.attributes
    return [
        Slot(name, "", owner.path, v, fields.default_of(v), owner=owner, is_rebound=is_rebound)
        for v in variables
    ]


def slots_anywhere(project: Project, name: str, beside: tuple[str, ...]) -> list[Slot]:
    """Every parameter and class attribute of a name, if there are few.

    With `beside`, only those that have half of these names for neighbours. None if a dict gives
    the name a value too, since the page may be about that.
    """
    paths = words.files_using(project, name)
    slots = []
    for path in paths if len(paths) <= MAX_FILES_SEARCHED else ():
        facts = project.facts(MODULE, path)
        keys = (each for each in python_entries(project, path) or () if each.kind is Kind.KEY)
        if any(key.name == name and _LITERAL.fullmatch(key.value) for key in keys):
            return []
        for dotted, definition in facts.definitions() if facts else ():
            neighbours = {*definition.members, *(p.name for p in definition.parameters)}
            if 2 * len(neighbours.intersection(beside)) < len(beside):
                continue
            if definition.kind == "class":
                slots += attribute_slots(ClassValue(path, dotted, definition), name)
            rebound = definition.body.rebound if definition.body else ()
            slots += [
                Slot(name, p.kind, path, p, p.default, is_rebound=name in rebound)
                for p in definition.parameters
                if p.name == name
            ]
    return slots
