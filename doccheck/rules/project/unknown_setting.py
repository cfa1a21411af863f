"""A key in an example of the project's settings file that the project doesn't read."""

from collections.abc import Iterator

from doccheck.documents import Block, Document, is_python
from doccheck.index.commands.flags import place_of, spellings
from doccheck.index.commands.model import named
from doccheck.index.commands.programs import programs_for
from doccheck.index.packaging.distributions import nearest_distribution, normalise, own_names
from doccheck.index.project import Project
from doccheck.index.python.inference import NOT_OURS
from doccheck.index.spelling import folded
from doccheck.index.surface.joining import Join, collections_under
from doccheck.index.surface.membership import OddKey, membership
from doccheck.index.surface.settings_models import misplaced, refuses
from doccheck.index.words import NEAR_MISS, WORTH_SUGGESTING, nearest, nearest_used, users_of
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.options import LONG_FLAG
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.sample_keys import (
    COMMON_OWNERS,
    MOST_SIBLINGS,
    Mapping,
    mappings_in,
    owner_of,
)
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.project.listed import membership_evidence
from doccheck.rules.query import FOREIGN, Query, Suspicion, absent, found, removed, unknown
from doccheck.rules.rule import Example, Rule

_MISSPELT_TOOL = regex(r"(?m)^[ \t]*\[+(tools|Tool)\.([\w-]+)[.\]]")


def find(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        if block.kind == "code":
            yield from _misspelt_headers(document, block)
        for mapping in mappings_in(block):
            if len(mapping.keys) <= MOST_SIBLINGS:
                yield from _in_mapping(document, block, mapping)


def _misspelt_headers(document: Document, block: Block) -> Iterator[Claim]:
    for header in _MISSPELT_TOOL.finditer(block.text.text):
        key = block.text.group(header, 1)
        query = ToolTable(page=document.path, name=header[2])
        yield document.claim(RULE.id, key, block, query, excuses=excuses_at(document, block, key))


def _in_mapping(document: Document, block: Block, mapping: Mapping) -> Iterator[Claim]:
    owner, above, is_declared = owner_of(block, mapping)
    keys = tuple(dict.fromkeys(key.text for key in mapping.keys))
    flags = LONG_FLAG.findall(block.headings[-1].plain) if block.headings and not above else []
    if owner in COMMON_OWNERS or (len(keys) == 1 and not (owner or flags)):
        return
    for key in mapping.keys:
        query = Setting(
            page=document.path,
            key=key.text,
            keys=keys,
            owner=owner,
            is_declared=is_declared,
            parent=above[-1] if above else "",
            is_branch=key.text in mapping.branches,
            option=flags[0] if flags else "",
        )
        excuses = excuses_at(document, block, key) + placeholder_excuses(key.text, "setting")
        yield document.claim(RULE.id, key, block, query, excuses=excuses)


class ToolTable(Suspicion):
    """The header of a table in `pyproject.toml`, with a slip in its first key."""

    page: str
    name: str

    def look_up(self, project: Project) -> Evidence:
        if normalise(self.name) not in own_names(project, self.page):
            return FOREIGN
        summary = f"the project's table is `[tool.{self.name}]`"
        return absent(summary, inferred=True, suggestion="tool")


class Setting(Query):
    page: str
    key: str
    keys: tuple[str, ...]
    """All those of its mapping."""
    owner: str = ""
    """The name of the table or the file that holds the mapping."""
    is_declared: bool = False
    """Whether that is surely the name of the tool that reads it."""
    parent: str = ""
    """The key that the mapping is nested under."""
    is_branch: bool = False
    option: str = ""
    """The option whose heading the example stands under."""

    def look_up(self, project: Project) -> Evidence:
        is_ours = normalise(self.owner) in own_names(project, self.page)
        if self.is_declared and not is_ours:
            return FOREIGN
        if is_ours and (wrong := misplaced(project, self.key, self.keys)):
            return absent(
                f"{wrong.model.title} has no setting `{self.key}`; it belongs under "
                f"`{wrong.holder.name}`",
                wrong.holder.place,
                inferred=True,
            )
        if (is_ours or (self.option and not self.owner)) and not self.parent:
            if evidence := self._as_option(project):
                return evidence
            users = _users(project, self.key)
            if is_ours and "product" not in users:
                return self._unused(project, users)
            if "product" in users:
                return found(inferred=True)
        answer = membership(project, self.key, self.keys, self.parent)
        if answer == NOT_OURS and is_ours and self.parent and not _users(project, self.key):
            return self._under_parent(project)
        if isinstance(answer, OddKey) and not self._is_unread(project, answer, is_ours):
            return unknown("the reader may choose the keys here", Reason.MAY_BE_FOREIGN)
        return membership_evidence(self.key, answer)

    def _under_parent(self, project: Project) -> Evidence:
        """Too few keys stand beside it to tell its collection, but the key above leads to that."""
        holders = collections_under(project, self.parent)
        model = next((each for each in holders if refuses(project, each, self.key)), None)
        if model is None or any(folded(self.key) in each.entries for each in holders):
            return FOREIGN
        meant = nearest(folded(self.key), model.entries, WORTH_SUGGESTING)
        entry = model.entries[meant] if meant else None
        return membership_evidence(self.key, OddKey(Join(model, model.entries), entry))

    def _is_unread(self, project: Project, odd: OddKey, is_ours: bool) -> bool:
        collection = odd.join.collection
        if odd.meant and nearest(self.key, [odd.meant.name], NEAR_MISS):
            return True
        is_shipped = is_ours and not is_python(collection.path) and not self.is_branch
        return is_shipped or refuses(project, collection, self.key)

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
            return unknown(
                "only tests, data or code in another language use it", Reason.USED_ELSEWHERE
            )
        similar = nearest_used(project, self.key) or nearest_used(project, name)
        meant = similar.replace("_", "-") if similar and "-" in self.key else similar
        siblings = [key for key in self.keys if key != self.key]
        known = sum("product" in _users(project, sibling) for sibling in siblings)
        if 2 * known < len(siblings) or not (known or meant):
            return unknown(
                "the keys may be the reader's own, or be read by a dependency",
                Reason.MAY_BE_FOREIGN,
            )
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


RULE = Rule(
    id="unknown-setting",
    summary="An example of the project's settings has a key that the project doesn't read.",
    explanation="""
        The outermost keys of TOML, YAML and INI examples are checked when the example is the
        project's own: under `[tool.NAME]`, in an INI section `[NAME]`, or in a file such as
        `NAME.yml` that its title or introduction names. So is a key under an option's heading.
        `[tools.NAME]` for the project's own table is a warning. An example that names no language
        is known by its shape.

        A key that no code uses in any spelling is a warning if history shows that it was removed,
        if it nearly spells a word that the code does use, or if the keys beside it are known.

        Nested keys, and those of JSON or of an example that names no file, are matched with the
        code's collections (see `unknown-entry`). The odd one is a warning if it nearly spells a key
        that the example leaves out, or if the collection is complete: a settings model, a schema or
        a shipped file of defaults. So is a key of a nested model that stands a level too high,
        and a lone or dotted key that the model of the key above it lacks.

        Keys that the reader chooses, and other tools' tables, are left alone.
    """,
    example=Example(
        files={
            "pyproject.toml": """
                [project]
                name = "shop"
            """,
            "shop/__init__.py": """
                def opening_hours(settings):
                    return settings["opens-at"], settings["closes-at"]
            """,
        },
        wrong="""
            ```toml
            [tool.shop]
            opens-at = 9
            shuts-at = 17
            ```
        """,
        right="""
            ```toml
            [tool.shop]
            opens-at = 9
            closes-at = 17
            ```
        """,
    ),
    find=find,
)
