"""A bare name in prose that this repository no longer has, or misspells."""

import re
import sys
from collections.abc import Iterator

from doccheck.documents import Block, Document, Located, is_python
from doccheck.index import words
from doccheck.index.packaging.distributions import has_own_prefix
from doccheck.index.paths import is_in_foreign_package, paths_with_stem
from doccheck.index.project import Project
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.references import OTHER_LANGUAGE, is_distinctive
from doccheck.index.sites.discovery import site_of
from doccheck.index.sites.sphinx_targets import declaring_file
from doccheck.index.spelling import SHORTEST_STEM, folded, is_mistyped, parts_of, style_of
from doccheck.index.surface.candidate_files import has_any_spelling
from doccheck.index.surface.near_misses import meant_entry
from doccheck.index.surface.typos import is_english
from doccheck.mentions.code_words import ROLES
from doccheck.mentions.example_uses import CallUse
from doccheck.mentions.examples import Page, pages
from doccheck.mentions.excuses import excuses_at, guess_excuses
from doccheck.mentions.foreign_use import is_dependency, is_foreign_module, may_be_inherited
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.prose_names import CALLED_A_PARAMETER, ProseName, prose_names
from doccheck.mentions.wording import Excuses
from doccheck.models import Claim, Evidence, Reason
from doccheck.patterns import regex
from doccheck.repo.removals import Removal
from doccheck.rules.changes.lost_names import find_removed
from doccheck.rules.python.removed_words import (
    KINDS,
    is_no_namesake,
    own_removal,
    removed_words,
)
from doccheck.rules.python.replaced_words import living_successor
from doccheck.rules.query import (
    Query,
    absent,
    found,
    removed,
    unknown,
    unresolved,
)
from doccheck.rules.rule import Example, Rule

_CALLED_SOMETHING_ELSE = regex(
    r"(?:\s+(?:and|or)\s+`\w+`)?\s+(?:command|package|library|table|column|header|folder|directory)s?\b"
)
_OF_ANOTHER = regex(r"(?:\s+\w+){1,2}\s+(?:of|in|to|from)\s+(?:the\s+)?(?:[`:\[]|[A-Z]\w+'s)")
_NAME_AND_SLASH = regex(r"\b[A-Za-z]\w*_\w+`*\s*/\s*$")
_CONDITION = regex(r"(?i)\b(?:if|when|unless)(?: both `+\w+`+ and)?\s\Z")
_TESTED = regex(r"\s+(?:is|are)\s+(?:not\s+)?`*(?:True|False|None|set|given|provided)\b|\.?\Z")
_LISTED_CLASS = regex(r"^[ \t]*(?:[-*+x] +)?((?:[A-Z]+[a-z0-9]+){2,})[ \t]*$", re.MULTILINE)
_PRIVATE_FUNCTION = regex(
    r"(?<![\w.`'\"*/:}>#-])(?<!\.\. )(?<!def )_[a-z]+(?:_[a-z]+){2,}(?![\w`'\"*/-]|\.\w)"
)
_WITH_DEFAULT = regex(r".*\(default: ")
_WEB_TARGET = regex(r"\.\. _`?(\w+)`?: +https?://")
MAX_NEIGHBOURS = 8


class Mentioned(Query):
    path: str
    name: str
    is_ours: bool = False
    """Whether the wording says that the name is this project's, as in "the `x` argument"."""
    is_described: bool = False
    """Whether it has a stated default, or a role, which looks for a bare name in no other project.

    Code may still derive it from another spelling.
    """
    is_class: bool = False
    is_target: bool = False
    """Whether it is that of a role with a title of its own, so that the reader doesn't see it."""
    owners: tuple[str, ...] = ()
    """The words of its sentence that may name the project whose it is."""
    sources: tuple[str, ...] = ()
    """The modules that the page's examples take it from."""
    holder: str = ""
    """The definition in whose docstring it stands."""
    is_callable: bool = False
    beside: tuple[str, ...] = ()
    """The functions that its example calls without importing or defining them."""
    only_misspelling: bool = False
    """In a note on an old version, a name may be gone, but it should still be spelt right."""

    def look_up(self, project: Project) -> Evidence:
        if is_in_foreign_package(project, self.path):
            return unresolved(OTHER_LANGUAGE)
        name = self.name
        if users := words.users_of(project, name):
            if "product" not in users:
                return unknown(
                    "only tests, examples or other languages use it", Reason.USED_ELSEWHERE
                )
            return found((next(iter(words.files_defining(project, name)), ""), None), inferred=True)
        if is_standard_name(name) or paths_with_stem(project, name):
            return unknown("Python, or a file here, has that name", Reason.USED_ELSEWHERE)
        if any(is_foreign_module(project, self.path, each) for each in self.sources):
            return unknown("an example takes it from another project", Reason.MAY_BE_FOREIGN)
        if removal := own_removal(
            project, self.path, name, KINDS[: 1 if self.is_callable else None]
        ):
            if self.only_misspelling:
                return unknown("it is about an older version", Reason.EXCUSED)
            successor = living_successor(project, removal)
            # Libraries often share a parameter's or a function's name, and seldom a class's.
            # But an example may make up a class of the reader's own.
            is_evident = successor or self.is_ours or (name[0].isupper() and not self.beside)
            if not (is_evident or _is_within_reach(project, self.path, removal)):
                return unknown("it was only a parameter far from here", Reason.MAY_BE_FOREIGN)
            if not (is_evident or is_no_namesake(project, self.path, name, removal)):
                return unknown("the page took it up after its removal", Reason.MAY_BE_FOREIGN)
            return removed(f"`{name}`", removal, replacement=successor)
        if any(other != name and not words.users_of(project, other) for other in self.beside):
            return unknown("the example calls helpers of the reader's own", Reason.MAY_BE_FOREIGN)
        meant = meant_entry(project, name)
        if meant and is_mistyped(name, meant.name):
            summary = f"no code here has the name `{name}`"
            return absent(summary, meant.place, inferred=True, suggestion=meant.name)
        if may_be_inherited(project, self.path, self.holder, name):
            return unknown("the class may inherit it", Reason.FOREIGN_BASE)
        is_of_another = any(is_dependency(project, self.path, each) for each in self.owners)
        is_described = self.is_described and not is_of_another
        is_ours = self.is_ours or (is_described and self._is_undeclared(project))
        if is_ours and not (self.only_misspelling or has_own_prefix(project, self.path, name)):
            return absent(
                f"no code here has the name `{name}`",
                (self.path, None),
                inferred=True,
                suggestion=words.nearest(name, self._own_words(project), words.NEAR_MISS),
            )
        return unknown("this repository is not known to have defined it", Reason.UNBOUND_NAME)

    def _is_undeclared(self, project: Project) -> bool:
        """Code derives the names of attributes and functions from others, but not of classes."""
        name = self.name
        is_plural = name.endswith("s") and name[0].isupper() and words.users_of(project, name[:-1])
        if is_plural and not self.is_target:
            return False  # A sentence about several instances.
        is_respelt = has_any_spelling(project, folded(name))
        if self.is_class and not is_respelt and _may_be_anothers(project, self.path, name):
            return False
        if style_of(name).case == "Aa" and is_respelt:
            # Any library may have a `Figure`, and code that uses it a `figure`.
            is_plain = len(parts_of(name)) == 1 and is_english(project, [name.lower()])
            return not (is_plain or declaring_file(project, name))
        return is_distinctive(name) and not (is_respelt or declaring_file(project, name))

    def _own_words(self, project: Project) -> list[str]:
        own = project.facts(words.WORDS, self.path) if is_python(self.path) else None
        return own.used.split() if own else []


def _may_be_anothers(project: Project, path: str, name: str) -> bool:
    """Whether a document draws on other projects, and this one has no class of that kind."""
    if is_python(path):
        imported = words.modules_imported_by(project, path)
        others = (
            each for each in imported if each.partition(".")[0] not in sys.stdlib_module_names
        )
        has_others = any(is_foreign_module(project, path, each) for each in others)
    else:
        has_others = "intersphinx" in site_of(project, path).features
    return has_others and not words.has_class_of_kind(project, name.removesuffix("s"))


def _is_within_reach(project: Project, path: str, removal: Removal) -> bool:
    """A parameter is named for a thing that docs go on speaking of, once it has gone.

    Docstrings mean those of their own module, and pages those of public functions.
    """
    if removal.kind != "parameter" or not removal.commit:
        return True
    function, _, name = removal.name.rpartition(".")
    if is_python(path):
        return any(each.path == path for each in project.removals("parameter", name))
    return style_of(function).lead != "_"


def find(document: Document) -> Iterator[Claim]:
    def claim(where: Located, block: Block, query: Query, excuses: Excuses) -> Claim:
        excuses += guess_excuses(block, where) + placeholder_excuses(where.text, "name")
        return document.claim(RULE.id, where, block, query, excuses=excuses)

    for name in prose_names(document):
        if query := _in_code(document, name):
            is_about_spelling = isinstance(query, Mentioned) and query.only_misspelling
            yield claim(name.where, name.block, query, () if is_about_spelling else name.excuses)
    for page in pages(document):
        for block in page.blocks:
            for where, is_ours in _unmarked(block, page):
                query = Mentioned(path=document.path, name=where.text, is_ours=is_ours)
                yield claim(where, block, query, excuses_at(document, block, where))
        unbound: dict[Block, list[CallUse]] = {}
        for call in page.calls:
            origin, root, steps, *_ = call.callee
            if (
                origin == "free"
                and not steps
                and is_distinctive(root)
                and root not in page.own_names
            ):
                unbound.setdefault(call.block, []).append(call)
        for block, calls in unbound.items():
            beside = tuple(dict.fromkeys(call.callee.root for call in calls))[:MAX_NEIGHBOURS]
            for call in calls:
                query = Mentioned(
                    path=document.path, name=call.callee.root, is_callable=True, beside=beside
                )
                yield claim(call.where, block, query, excuses_at(document, block, call.where))
    yield from removed_words(RULE.id, document)


def _in_code(document: Document, name: ProseName) -> Mentioned | None:
    word, docstring = name.where.text, name.block.docstring
    if "." in word or word.isupper() or word == "array_like" or word in name.page.own_names:
        return None
    if word in document.derived(_linked_names):
        return None
    if (name.is_relative and name.start() and not name.is_markup) or (
        docstring and word in docstring.parameters
    ):
        return None
    text = name.block.text.text
    start, end = (name.code.start, name.code.end) if name.code else (0, 0)
    # One that is spelt like a class is a parameter of some web service.
    is_parameter = (docstring is not None and not word[0].isupper()) and bool(
        (CALLED_A_PARAMETER.match(text, end) and not _OF_ANOTHER.match(text, end))
        or (_TESTED.match(text, end) and _CONDITION.search(text, max(0, start - 80), start))
    )
    if _CALLED_SOMETHING_ELSE.match(text, end) or _is_ending(word, text[:start]):
        return None
    is_callable = name.is_markup or name.arguments is not None
    if not (is_distinctive(word) or is_parameter or (name.is_markup and len(word) > 5)):
        return None
    is_listed = name.block.section == "see also" and any(
        name.where.start == other.start for other in name.block.names
    )
    is_garbled = docstring is not None and any(
        _is_like(word, parameter) for parameter in docstring.parameters
    )
    is_private = docstring is not None and len(parts_of(word)) > 2 and style_of(word).lead == "_"
    is_setting = name.block.kind == "item" and start == 0 and bool(_WITH_DEFAULT.match(text, end))
    return Mentioned(
        path=document.path,
        name=word,
        is_ours=is_distinctive(word) and (is_parameter or is_listed or is_garbled or is_private),
        is_described=is_setting or (name.code is not None and name.code.role in ROLES),
        is_class=name.code is not None and name.code.role in ("class", "exc"),
        is_target=text[start:end].rstrip("`").endswith(f"{word}>"),
        owners=name.possible_owners() if name.is_markup else (),
        sources=tuple(sorted(document.derived(_sources).get(word, ()))),
        holder=docstring.owner if docstring and not is_garbled else "",
        is_callable=is_callable,
        only_misspelling=is_parameter and bool(name.excuses),
    )


def _sources(document: Document) -> dict[str, set[str]]:
    """For each attribute that the examples take from an import, the modules imported."""
    sources: dict[str, set[str]] = {}
    for _, _, reference, _ in (use for page in pages(document) for use in page.names):
        if reference.origin == "import" and reference.steps:
            sources.setdefault(reference.steps[-1][1:], set()).add(reference.root)
    return sources


def _is_like(word: str, parameter: str) -> bool:
    """Whether two names end alike, and differ only in their first part."""
    (first, *rest), (_, *others) = parts_of(word) or [""], parts_of(parameter) or [""]
    return (
        word.islower() and len(first) > SHORTEST_STEM and len("".join(rest)) > 1 and rest == others
    )


def _linked_names(document: Document) -> set[str]:
    """Those that a page makes into links to other sites, which are other projects' as a rule."""
    return set(_WEB_TARGET.findall(document.documentation))


def _is_ending(word: str, before: str) -> bool:
    """Whether a word stands for another ending of the name before it: `max_size` / `_age`."""
    return word.startswith("_") and _NAME_AND_SLASH.search(before[-100:]) is not None


def _unmarked(block: Block, page: Page) -> Iterator[tuple[Located, bool]]:
    """Names without backticks that can hardly be English: a class in a list, a private function."""
    if block.kind == "item" or (block.docstring and block.kind == "paragraph"):
        matches = [(match, 1, False) for match in _LISTED_CLASS.finditer(block.text.text)]
        matches += [
            (match, 0, True)
            for match in _PRIVATE_FUNCTION.finditer(block.text.text)
            if block.docstring
        ]
        for match, group, is_ours in matches:
            if not (
                match[group] in page.own_names
                or _is_ending(match[group], block.text.text[: match.start(group)])
            ):
                yield block.text.group(match, group), is_ours


RULE = Rule(
    id="stale-name",
    summary="Prose uses a name that the code no longer has, or misspells one that it has.",
    explanation="""
        In a change, it looks for every name, flag, variable, key, allowed value, module, script
        and command that the change took away, in all that a reader sees: prose, headings, tables,
        examples in any language, docstrings, help texts and the files under `examples/`. It is an
        error where the page led to that very definition, or where the name is distinctive and the
        product no longer has it. The reader's own names and other projects' are left alone.

        Otherwise a bare name could be anyone's. It is taken for this project's if git history shows
        that the project defined it, if it is a slip of the pen away from a name in the code, or if
        a role refers to it, or a list gives it a default. So it is if a docstring calls it an
        argument, lists it under "See Also", or has it as a long private name. That is a warning,
        and only if no code in the repository, in any language, still uses the word.
        A short lower-case name that a page took up only after its removal is taken for a namesake.
        If the page had it before, a class needs no backticks, and a method or a keyword in an
        example needs no known owner. Nor does a member that an example's subclass overrides.
        In a module that imports other projects, or under intersphinx, a class in a role counts
        only if one of the project's ends in the same word.
        A word or a module that a commit renamed, or exchanged for one like it, counts in any form.
        So it does where an example overrides or registers a function of that name, or only a
        template still has it.

        A sentence that says the name was removed or renamed is left alone.
    """,
    example=Example(
        earlier={"kiln/__init__.py": "def warm_up(): ..."},
        files={"kiln/__init__.py": "def preheat(): ..."},
        wrong="Call `warm_up()` first.",
        right="Call `preheat()` first.",
    ),
    find=find,
    find_stale=find_removed,
)
