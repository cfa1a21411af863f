"""Whether the project knows a key of its settings file."""

from doccheck.evidence.declarations import place_of, spellings
from doccheck.evidence.query import Query, absent, found, removed, unknown
from doccheck.index.commands.model import named
from doccheck.index.commands.programs import programs_for
from doccheck.index.packaging.distributions import nearest_distribution, normalise, own_names
from doccheck.index.project import Project
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.words import NEAR_MISS, nearest, nearest_used, users_of
from doccheck.models import Evidence


class Setting(Query):
    page: str
    key: str
    owner: str = ""
    """The name of the table or the file that holds the key."""
    siblings: tuple[str, ...] = ()
    option: str = ""
    """The option whose heading the example stands under."""

    def look_up(self, project: Project) -> Evidence:
        is_ours = normalise(self.owner) in own_names(project, self.page)
        if not is_ours and (self.owner or not self.option):
            return unknown(NOT_OURS.reason)
        if evidence := self._as_option(project):
            return evidence
        users = _users(project, self.key)
        if "product" in users:
            return found(inferred=True)
        if not is_ours:
            return unknown(NOT_OURS.reason)
        return self._unused(project, users)

    def _as_option(self, project: Project) -> Evidence | None:
        """Many tools take their options as keys."""
        programs = programs_for(project, self.page).values()
        options = [option for program in programs for option in program.options()]
        keys = {normalise(name[2:]) for name in spellings(options) if name.startswith("--")}
        key = normalise(self.key)
        if key in keys:
            return found(inferred=True)
        meant = nearest(key, keys, NEAR_MISS)
        if meant is None or key in {normalise(option.key) for option in options}:
            return None
        if f"--{meant}" != self.option or "product" in users_of(project, self.key):
            return None
        origin = next((option.origin for option in named(options, self.option)), None)
        return absent(
            f"there is no setting `{self.key}`; the option is `{self.option}`",
            place_of(project, origin, self.option),
            inferred=True,
            suggestion=meant,
        )

    def _unused(self, project: Project, users: set[str]) -> Evidence:
        name = self.key.replace("-", "_")
        removal = next(iter(project.removals("key", name)), None)
        if removal:
            new = removal.renamed_to
            if new and "product" in users_of(project, new):
                spelt = new.replace("_", "-") if "-" in self.key else new
                return removed(f"the setting `{self.key}`", removal, replacement=spelt)
            return removed(f"the setting `{self.key}`", removal)
        if users:
            return unknown("only tests, data or code in another language use it")
        similar = nearest_used(project, self.key) or nearest_used(project, name)
        meant = similar.replace("_", "-") if similar and "-" in self.key else similar
        known = sum("product" in _users(project, sibling) for sibling in self.siblings)
        if 2 * known < len(self.siblings) or not (known or meant):
            return unknown("the keys may be the reader's own, or be read by a dependency")
        distribution = nearest_distribution(project, self.page)
        return absent(
            f"nothing in the repository reads the setting `{self.key}`",
            (distribution.file_stating("name") if distribution else "", None),
            inferred=True,
            suggestion=meant,
        )


def _users(project: Project, key: str) -> set[str]:
    """Allows for the ways in which code may spell a key."""
    words = normalise(key).split("-")
    snake = "_".join(words)
    from_camel = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in key)
    forms = {key, snake, snake.upper(), "-".join(words), f"--{'-'.join(words)}", from_camel}
    return {user for form in sorted(forms) for user in users_of(project, form)}
