"""The perspectives from which a model reads a document."""

from collections.abc import Iterable
from dataclasses import dataclass

from doccheck.errors import SettingsError


@dataclass(frozen=True)
class Lens:
    """A perspective. Each claim belongs to exactly one, which researches it and sets its rubric.

    Args:
        name: A short name.
        focus: Which claims belong to it, and what it wants to know about them.
        rubric: What a judge must see in the evidence to decide such a claim.
    """

    name: str
    focus: str
    rubric: str = ""


BASICS = Lens("basics", "what the project is and does, and any claim that fits no other lens")
REFUTER = Lens(
    "refuter",
    "whatever would overturn the obvious reading: an override, a special case, another definition",
)
DEFAULT_LENSES = (
    Lens(
        "installing",
        "packages, extras, supported versions and platforms, and set-up steps",
        "Packaging metadata decides, rather than what happens to be tested.",
    ),
    Lens(
        "api",
        "what functions, classes and commands take, return, raise and do",
        "Follow the path that the claim describes, with the defaults in force.",
    ),
    Lens(
        "configuring",
        "settings, variables and files, with their defaults and precedence",
        "The value that the program uses decides, rather than a help text or an example.",
    ),
    Lens(
        "security",
        "authentication, verification, secrets, permissions and loss of data",
        "A protection counts only if the evidence shows it being applied.",
    ),
)


class Lenses:
    """Some lenses, always with the basic facts and the refuter, which they may redefine."""

    def __init__(self, lenses: Iterable[Lens] | None = None) -> None:
        given = list(DEFAULT_LENSES if lenses is None else lenses)
        names = [lens.name for lens in given]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise SettingsError(f"two lenses are called `{twice}`")
        self.for_claims = {lens.name: lens for lens in (BASICS, REFUTER, *given)}
        self.refuter = self.for_claims.pop(REFUTER.name)

    def named(self, name: str) -> Lens:
        return self.for_claims.get(name, self.for_claims[BASICS.name])
