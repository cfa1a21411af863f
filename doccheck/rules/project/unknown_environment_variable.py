"""An environment variable that nothing in the repository reads."""

import re
from collections.abc import Iterator

from doccheck.documents import Block, Document
from doccheck.index.commands.flags import place_of
from doccheck.index.commands.programs import programs_for
from doccheck.index.packaging.distributions import distributions_for, normalise, own_names
from doccheck.index.places import place_in_file
from doccheck.index.project import Project
from doccheck.index.variables import files_computing_names, settings_classes, variables_read
from doccheck.index.words import NEAR_MISS, file_uses, nearest, users_of
from doccheck.mentions.commands import commands_in
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence, Excuse, Reason
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent, found, removed, unknown
from doccheck.rules.rule import Example, Rule
from doccheck.syntax.located import Located

_NAME = r"[A-Z][A-Z0-9]*(?:_+[A-Z0-9]+)+"
_VARIABLE = regex(_NAME)
_INLINE = regex(rf"(\$\{{?|%)?({_NAME})[}}%]?")
_IN_ENV_FILE = regex(rf"^[ \t]*(?:export +)?({_NAME})=", re.MULTILINE)
_ENVIRONMENT = regex(
    r"\benv(?:iron(?:ment(?:al)?)?)?\b|\benv[-_]?vars?\b|\bvariables?\b", re.IGNORECASE
)
_SYSTEM = regex(r"XDG_|LC_|LD_|DYLD_|GITHUB_|AWS_|CUDA_|(?:HTTPS?|ALL|NO)_PROXY$")
_READ_BY_LIBRARIES = regex(
    r"^(?:XDG|LC|SSL|AWS|AZURE|GOOGLE|GITHUB|GIT|PIP|UV|HF|OTEL|CUDA|LD|REQUESTS|CONDA)_"
    r"|^PYTHON|_(?:PROXY|API_KEY|BASE_URL|COLOR)$|^VIRTUAL_ENV$"
)
"""These go on working when the project itself stops reading them."""


def find(document: Document) -> Iterator[Claim]:
    mentions = [mention for mention in _mentions(document) if not _SYSTEM.match(mention[0].text)]
    code = "\n".join(block.text.text for block in document.blocks if block.kind == "code")
    readers = {name for name in {name.text for name, _, _ in mentions} if _is_readers(name, code)}
    for name, block, is_certain in mentions:
        excuses = excuses_at(document, block, name) + placeholder_excuses(name.text, "variable")
        if name.text in readers:
            excuses += (Excuse(name="readers-own", words=name.text),)
        if program := _other_program(name.text, document):
            excuses += (Excuse(name="other-tree", words=program, is_weak=True),)
        query = Variable(page=document.path, name=name.text, is_certain=is_certain)
        yield document.claim(RULE.id, name, block, query, excuses=excuses)
    for command in commands_in(document):
        for name in command.variables:
            is_lower = name.text.islower() and _VARIABLE.fullmatch(upper := name.text.upper())
            if is_lower and not _SYSTEM.match(upper) and not _is_readers(name.text, code):
                excuses = excuses_at(document, command.block, name)
                lower = LowerCaseVariable(name=name.text)
                yield document.claim(RULE.id, name, command.block, lower, excuses=excuses)


def _other_program(name: str, document: Document) -> str:
    """What the page writes as `kiln-serve`, for a variable that begins `KILN_SERVE_`."""
    program = "-".join(parts[:2]) if len(parts := name.lower().split("_")) > 2 else ""
    return program if program in document.derived(_hyphenated) else ""


def _hyphenated(document: Document) -> set[str]:
    return set(re.findall(r"(?<![\w-])[a-z0-9]++-[a-z0-9]++(?!-)", document.documentation))


def _is_readers(name: str, code: str) -> bool:
    """Whether a page's own examples read a variable, or define the name in Python."""
    uses = rf"""(?:\$\{{?|env[.(]){name}\b|[(\[=] ?["']{name}["'](?!\] *=)|^{name} = """
    return name in code and re.search(uses, code, re.MULTILINE) is not None


def _mentions(document: Document) -> Iterator[tuple[Located, Block, bool]]:
    for command in commands_in(document):
        for name in command.variables:
            if _VARIABLE.fullmatch(name.text):
                yield (
                    name,
                    command.block,
                    command.code is None or _speaks_of_environment(command.block),
                )
    for block in document.blocks:
        if block.language in ("env", "dotenv"):
            for match in _IN_ENV_FILE.finditer(block.text.text):
                yield block.text.group(match, 1), block, True
        for code in block.codes:
            written = _INLINE.fullmatch(code.text.text)
            if not written or code.role not in ("", "envvar"):
                continue
            is_certain = bool(code.role or _speaks_of_environment(block))
            if is_certain or not block.docstring:
                yield code.text.group(written, 2), block, is_certain


def _speaks_of_environment(block: Block) -> bool:
    around = (block, block.lead, block.header, *block.headings)
    return any(each and _ENVIRONMENT.search(each.text.text) for each in around)


class LowerCaseVariable(Query):
    """One that a command sets. Only Windows takes it for its namesake in upper case."""

    name: str

    def look_up(self, project: Project) -> Evidence:
        meant = self.name.upper()
        path = variables_read(project, meant).get(meant)
        if path is None or users_of(project, self.name):
            return FOREIGN
        return absent(
            f"nothing in the repository reads `{self.name}`",
            place_in_file(project, path, rf"""["']{meant}["']"""),
            inferred=True,
            suggestion=meant,
        )


class Variable(Query):
    page: str
    name: str
    is_certain: bool = False
    """Whether the page shows that it means an environment variable, rather than a constant."""

    def look_up(self, project: Project) -> Evidence:
        users = users_of(project, self.name)
        if "product" in users:
            return found(inferred=True)
        if "other" in users:
            return unknown(
                "a script, a settings file or code in another language uses it",
                Reason.USED_ELSEWHERE,
            )
        prefix = self._own_prefix(project)
        derived = self._from_settings(project) or (self._from_options(project) if prefix else None)
        if derived:
            return derived
        if self._may_be_composed(project):
            return unknown("the code may put its name together", Reason.COMPUTED)
        removal = next(iter(project.removals("variable", self.name)), None)
        is_variable = prefix or self.is_certain
        if removal and removal.commit and not (is_variable or "env" in removal.text.lower()):
            removal = None  # Its name was only a string, such as the placeholder for a value.
        is_still_tested = removal and removal.commit and users
        if removal and not is_still_tested and (prefix or not _READ_BY_LIBRARIES.search(self.name)):
            new = removal.renamed_to
            replacement = new if new and users_of(project, new) else None
            return removed(f"the variable `{self.name}`", removal, replacement=replacement)
        return self._unread(project, prefix, is_tested=bool(users))

    def _own_prefix(self, project: Project) -> str:
        prefixes = (f"{name.upper().replace('-', '_')}_" for name in own_names(project, self.page))
        return max(filter(self.name.startswith, prefixes), key=len, default="")

    def _from_settings(self, project: Project) -> Evidence | None:
        classes = settings_classes(project)
        for settings in classes:
            if self.name in settings.variables():
                return found((settings.path, None))
        for settings in classes:
            rest = self.name.removeprefix(settings.prefix or "")
            fields = (name.upper() for name in settings.fields)
            if any(
                f"_{self.name}".endswith(f"_{name}")
                if settings.prefix is None
                else rest.startswith(f"{name}_")
                for name in fields
            ):
                return unknown(f"it may set a part of `{settings.name}`", Reason.COMPUTED)
        owners = [each for each in classes if each.prefix and self.name.startswith(each.prefix)]
        if not owners or not self.is_certain:
            return None
        if users_of(project, self.name.lower()) or not all(each.is_complete for each in owners):
            return unknown(
                "a settings class may have it by an alias or a base class", Reason.FOREIGN_BASE
            )
        known = [name for each in owners for name in each.variables()]
        owner = max(owners, key=lambda each: len(each.prefix or ""))
        if users_of(project, self.name) or self._may_be_composed(project, owner.prefix or ""):
            return None
        return absent(
            f"`{owner.name}` has no field that `{self.name}` would set",
            place_in_file(project, owner.path, rf"class {owner.name}\b"),
            inferred=True,
            suggestion=nearest(self.name, known, 0.75),
        )

    def _from_options(self, project: Project) -> Evidence | None:
        for name, program in programs_for(project, self.page).items():
            prefix = program.root.variable_prefix.upper()
            if not prefix or not self.name.startswith(f"{prefix}_"):
                continue
            known = {
                "_".join([prefix, *words, option.key]).upper().replace("-", "_"): option
                for words, command in program.root.walk()
                for option in command.options
            }
            if self.name in known:
                return found(place_of(project, known[self.name].origin))
            is_open = any(c.open_options or c.open_commands for _, c in program.root.walk())
            is_used = users_of(project, self.name) or self._may_be_composed(project, f"{prefix}_")
            if self.is_certain and not is_open and not is_used:
                return absent(
                    f"`{name}` has no option that `{self.name}` would set",
                    place_of(project, program.root.origin),
                    inferred=True,
                    suggestion=nearest(self.name, known, 0.75),
                )
        return None

    def _may_be_composed(self, project: Project, prefix: str = "") -> bool:
        """Whether the code has the beginning or the end of the name as a piece of its own.

        The pieces within `prefix` are accounted for.
        """
        computing = files_computing_names(project, "")
        for match in re.compile("_").finditer(self.name, len(prefix)):
            start, end = self.name[: match.start()], self.name[match.start() :]
            if users_of(project, f"{start}_"):
                return True
            if any(
                file_uses(project, path, piece)
                for path in computing
                for piece in (end, f"{start.lower()}_")
            ):
                return True
            if "product" in users_of(project, start) and (
                users_of(project, end[1:]) or users_of(project, end[1:].lower())
            ):
                return True
        return False

    def _dependency(self, project: Project, prefix: str) -> str | None:
        """A name in the project's manifests that the variable begins with, other than its own."""
        name = normalise(prefix + self.name.removeprefix(prefix).partition("_")[0])
        paths = (path for each in distributions_for(project, self.page) for path in each.manifests)
        spellings = (name, name.replace("-", "_"))
        is_named = any(file_uses(project, path, word) for path in paths for word in spellings)
        return name if is_named else None

    def _unread(self, project: Project, prefix: str, is_tested: bool) -> Evidence:
        if not prefix:
            return FOREIGN
        if not self.is_certain or is_tested:
            return unknown("something outside the product may read it", Reason.MAY_BE_FOREIGN)
        shipped = {normalise(each.name) for each in distributions_for(project, self.page)}
        if _READ_BY_LIBRARIES.match(prefix) and normalise(prefix[:-1]) not in shipped:
            return unknown("the tool that the project wraps may read it", Reason.MAY_BE_FOREIGN)
        if dependency := self._dependency(project, prefix):
            return unknown(f"`{dependency}` may read it", Reason.MAY_BE_FOREIGN)
        rest = self.name.removeprefix(prefix)
        computing = files_computing_names(project, "")
        is_setting = computing and "_" in rest and "product" in users_of(project, rest.lower())
        if is_setting or any(
            file_uses(project, path, word)
            for path in computing
            for word in (rest, rest.lower(), prefix[:-1], prefix[:-1].lower())
        ):
            return unknown("the code may put its name together", Reason.COMPUTED)
        read = variables_read(project, prefix)
        meant = nearest(self.name, read, NEAR_MISS)
        example = meant or next(iter(read), None)
        if example is None:
            return unknown("the project's variables are read in some other way", Reason.COMPUTED)
        place = place_in_file(project, read[example], rf"""["']{example}["']""")
        return absent(
            f"nothing in the repository reads `{self.name}`", place, inferred=True, suggestion=meant
        )


RULE = Rule(
    id="unknown-environment-variable",
    summary="The docs name an environment variable that nothing in the repository reads.",
    explanation="""
        Upper-case names in inline code, and those that shell and dotenv blocks set, are looked for
        in all tracked code, in any language. Names that pydantic's settings classes or click's
        `auto_envvar_prefix` derive are worked out.

        A variable that nothing reads is a warning if it begins with the project's name or a
        settings class's prefix, or if history shows that the project once read it. It is an error
        in the change that removes it. A command that sets one of the project's variables in lower
        case is a warning too.

        Other programs' variables, names that the code may put together, and variables that the
        page's own examples read are left alone.
    """,
    example=Example(
        files={
            "pyproject.toml": """
                [project]
                name = "shop"
            """,
            "shop/__init__.py": """
                import os

                currency = os.environ.get("SHOP_CURRENCY")
            """,
        },
        wrong="Set the environment variable `SHOP_MONEY`.",
        right="Set the environment variable `SHOP_CURRENCY`.",
    ),
    find=find,
)
