"""A key in an example of the project's settings file that the project doesn't read."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index.commands.flags import place_of, spellings
from doccheck.index.commands.model import named
from doccheck.index.commands.programs import programs_for
from doccheck.index.packaging.distributions import nearest_distribution, normalise, own_names
from doccheck.index.project import Project
from doccheck.index.words import NEAR_MISS, nearest, nearest_used, users_of
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.options import LONG_FLAG
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent, found, removed, unknown
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.located import Located

_TABLE = regex(r"[ \t]*\[+\s*([^\[\]=,]+?)\s*\]+\s*(?:[#;].*)?$")
_ASSIGNED = regex(r"([A-Za-z][\w-]*)[ \t]*=")
_YAML_KEY = regex(r"([A-Za-z][\w-]*):(?:\s|$)")
_FILE = regex(
    r"(?<![\w/.-])\.?([A-Za-z][\w-]*?)(?:[._-]?(?:rc|config|conf))?\.(toml|ya?ml|ini|cfg)\b"
)
_FORMATS = {"toml": "toml", "yaml": "yaml", "yml": "yaml", "ini": "ini", "cfg": "ini"}
_COMMON_OWNERS = frozenset(
    "project build-system pyproject setup docker-compose compose pre-commit".split()
)


def find(document: Document) -> Iterator[Claim]:
    for block in document.blocks:
        if block.language not in _FORMATS:
            continue
        flags = LONG_FLAG.findall(block.headings[-1].plain) if block.headings else []
        for owner, keys in _keys_by_owner(block).items():
            if owner in _COMMON_OWNERS or not (owner or flags):
                continue
            for key in keys:
                query = Setting(
                    page=document.path,
                    key=key.text,
                    owner=owner,
                    siblings=tuple(other.text for other in keys if other is not key),
                    option=flags[0] if flags else "",
                )
                excuses = excuses_at(document, block, key) + placeholder_excuses(
                    key.text, "setting"
                )
                yield document.claim(RULE.id, key, block, query, excuses=excuses)


def _keys_by_owner(block: Block) -> dict[str, list[Located]]:
    """Only the outermost keys: those of a table below may be names that the reader chooses."""
    form = _FORMATS[block.language]
    owner: str | None = _file_named(block, form)
    keys: dict[str, list[Located]] = {}
    in_string = False
    for line in block.text.lines():
        match = (_YAML_KEY if form == "yaml" else _ASSIGNED).match(line.text)
        if form != "yaml" and not in_string and (header := _TABLE.match(line.text)):
            name = re.sub(r"^tool[.:]", "", header[1])
            owner = name if name != header[1] or form == "ini" else None
            owner = None if "." in name else owner
        elif match and owner is not None and not in_string:
            keys.setdefault(owner, []).append(line.group(match, 1))
        in_string ^= (line.text.count('"""') + line.text.count("'''")) % 2 == 1
    return keys


def _file_named(block: Block, form: str) -> str:
    """The stem of the one file that the title, the first comment or the introduction names."""
    first_line = block.text.text.partition("\n")[0]
    for text in (
        f"{block.info.text if block.info else ''} {block.container}",
        first_line if first_line.startswith("#") else "",
        block.lead.text.text if block.lead else "",
    ):
        stems = {stem for stem, suffix in _FILE.findall(text) if _FORMATS[suffix] == form}
        if stems:
            return stems.pop() if len(stems) == 1 else ""
    return ""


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
            return FOREIGN
        if evidence := self._as_option(project):
            return evidence
        users = _users(project, self.key)
        if "product" in users:
            return found(inferred=True)
        if not is_ours:
            return FOREIGN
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
            return unknown(
                "only tests, data or code in another language use it", Reason.USED_ELSEWHERE
            )
        similar = nearest_used(project, self.key) or nearest_used(project, name)
        meant = similar.replace("_", "-") if similar and "-" in self.key else similar
        known = sum("product" in _users(project, sibling) for sibling in self.siblings)
        if 2 * known < len(self.siblings) or not (known or meant):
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

        A key that no code uses in any spelling is a warning if history shows that it was removed,
        if it nearly spells a word that the code does use, or if the keys beside it are known.

        Nested keys, which may be names that the reader chooses, and other tools' tables are left
        alone.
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
