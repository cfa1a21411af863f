"""The claims of `stale-name` about a word that no markup shows to be a name, but history does."""

import posixpath
from collections.abc import Callable, Iterator
from functools import cache

from doccheck.documents import Document
from doccheck.index.packaging.distributions import own_names
from doccheck.index.packaging.packages import project_of
from doccheck.index.paths import is_in_foreign_package
from doccheck.index.project import Project
from doccheck.index.python.classes import own_lineage
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.module_reader import MODULE
from doccheck.index.python.references import is_distinctive
from doccheck.index.python.removed_names import may_be_inherited_now, was_mentioned
from doccheck.index.spelling import parts_of
from doccheck.index.surface.entry import Nature
from doccheck.index.surface.near_misses import close_words, unused_words
from doccheck.index.surface.table import entries_in
from doccheck.index.words import (
    is_put_together,
    modules_imported_by,
    names_family,
    only_in_templates,
    users_of,
)
from doccheck.mentions.code_words import code_words
from doccheck.mentions.excuses import excuses_at, guess_excuses
from doccheck.mentions.foreign_use import (
    is_dependency,
    is_foreign_module,
    may_be_foreign,
    names_other_project,
    own_bases,
    readers_words,
)
from doccheck.mentions.occurrences import Form, Mention, occurrences
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.repo.removals import Kind, Removal
from doccheck.rules.project.listed import whole_document
from doccheck.rules.python.replaced_words import (
    WasReplaced,
    follows_definition,
    living_successor,
    means_replaced,
    replacements,
)
from doccheck.rules.query import FOREIGN, Query, removed

KINDS: tuple[Kind, ...] = ("name", "parameter", "key")
_MANY_PARTS = 4
_STAND_INS = regex(r"(?:compat|backports?|_fixes|shims?|externals?)(?:/|\.py$)")
"""The files that supply other projects' names where those are missing."""
_IMPORTED = regex(r"(?:\b(?:from|import)|:::|\.\. auto\w+::) (\w+)")


def removed_words(rule: str, document: Document) -> Iterator[Claim]:
    names = (word for word in code_words(document) if word.isidentifier() and is_distinctive(word))
    if words := " ".join(sorted(names)):
        yield whole_document(rule, document, OnceDefined(words=words))


def own_removal(project: Project, path: str, name: str, kinds: tuple[Kind, ...]) -> Removal | None:
    """The newest in the project that a page belongs to."""
    home = project_of(project, path)
    removals = (removal for kind in kinds for removal in project.removals(kind, name))
    # `class build(other.build)` only wrapped another project's name, which lives on there.
    own = (
        each
        for each in removals
        if each.path.startswith(home) and f".{name}" not in each.text.replace("self.", "")
        # A stub also declares what it needs of other projects, and what is only there at run time.
        if not each.path.endswith(".pyi") or _is_only_source(project, each.path)
    )
    removal = next(own, None)
    if removal is None or _may_have_moved_out(project, path, removal):
        return None
    was_anothers = removal.commit and _STAND_INS.search(removal.path)
    return None if was_anothers or may_be_inherited_now(project, removal) else removal


def _is_only_source(project: Project, stub: str) -> bool:
    return project.is_file(stub) and not project.is_file(stub.removesuffix("i"))


def _may_have_moved_out(project: Project, path: str, removal: Removal) -> bool:
    """Whether its package is now a dependency, or one such as `kiln_core` took it over.

    Its file imports that package then or, if the file is gone, the page does. Or its file takes
    all the names of some dependency.
    """
    folders = removal.path.removeprefix("src/").split("/")[:-1]
    # A subpackage that is gone may have been the package's own copy of a dependency.
    is_gone = posixpath.dirname(removal.path) not in project.folders
    if any(is_dependency(project, path, folder) for folder in folders[: 2 if is_gone else 1]):
        return True
    facts = project.facts(MODULE, removal.path) if not removal.text[:1].isspace() else None
    starred = (module.partition(".")[0] for module in (facts.stars if facts else ()))
    if any(is_dependency(project, path, top) for top in starred if top):
        return True
    prefixes = tuple(f"{parts_of(name)[0]}_" for name in own_names(project, path) if parts_of(name))
    if project.is_file(removal.path):
        imported = modules_imported_by(project, removal.path)
    else:
        imported = _IMPORTED.findall(project.text(path) or "")
    return any(
        module.startswith(prefixes) and is_foreign_module(project, path, module)
        for module in imported
    )


def is_no_namesake(project: Project, path: str, name: str, removal: Removal) -> bool:
    """Whether a page had a name before its removal, or the name is too long to be another's too."""
    return len(parts_of(name)) >= _MANY_PARTS or was_mentioned(project, path, name, removal)


class OnceDefined(Query):
    """The identifiers of a document. It gives way to a claim for each that outlived its code."""

    words: str

    def expand(self, claim: Claim, project: Project, read: Callable[[], Document]) -> list[Claim]:
        path = claim.source_path
        unused = [w for w in unused_words(project, self.words) if not is_put_together(project, w)]
        gone = {
            word: removal
            for word in unused
            if (removal := own_removal(project, path, word, KINDS))
            and not (is_standard_name(word) or _left_with_its_tree(project, removal))
        }
        # Python supplies a template's names, so a renaming leaves it behind as it does the docs.
        replaced = replacements(project, path, [*unused, *only_in_templates(project, self.words)])
        if not (gone or replaced) or is_in_foreign_package(project, path):
            return []
        document = read()
        mentions = list(occurrences(document, gone | replaced))
        own = readers_words(project, document, mentions)
        outlived = _outlived(project, path, [m for m in mentions if m.word in gone], gone, own)
        own -= {
            m.word
            for m in mentions
            if m.word in replaced and follows_definition(m, replaced[m.word])
        }
        claims = []
        for mention in mentions:
            word = mention.word
            query: Query
            if mention.where.start in outlived:
                query = WasRemoved(path=path, name=word)
            elif (
                word in replaced
                and word not in own
                and means_replaced(path, mention, replaced[word])
            ):
                query = WasReplaced(path=path, word=word)
            else:
                continue
            if not (
                may_be_foreign(project, path, mention)
                or names_other_project(project, path, mention)
            ):
                claims.append(_claim_on_word(claim, document, mention, query))
        return claims

    def look_up(self, project: Project) -> Evidence:
        return FOREIGN


def _outlived(
    project: Project, path: str, mentions: list[Mention], gone: dict[str, Removal], own: set[str]
) -> set[int]:
    """Where those mentions start that are of what is gone. `own` are the reader's own words."""
    hooks = {each.word for each in mentions if _overrides(project, each, gone[each.word])}
    own = own - hooks | {each.word for each in mentions if each.is_symbol and each.word.islower()}
    had = cache(lambda word: is_no_namesake(project, path, word, gone[word]))
    return {
        mention.where.start
        for mention in mentions
        if mention.word not in own
        and (mention.word in hooks or _is_used_as_it_was(mention, gone[mention.word], path))
        and not (mention.form is Form.PROSE and _is_term(project, mention.word))
        and not _may_be_passed_on(project, mention, gone[mention.word])
        and had(mention.word)
    }


def _claim_on_word(claim: Claim, document: Document, mention: Mention, query: Query) -> Claim:
    """One of those that a claim on all of a document's words gives way to."""
    # The reader fills in a value, but can't choose what a parameter is called.
    is_fixed = mention.form is Form.KEYWORD or mention.block.kind == "term"
    return document.claim(
        claim.rule,
        mention.where,
        mention.block,
        query,
        # That the same word held in backticks before a change proves nothing about this.
        f"{mention.word} as a word",
        excuses=claim.excuses
        + excuses_at(document, mention.block, mention.where)
        + guess_excuses(mention.block, mention.where)
        + (() if is_fixed else placeholder_excuses(mention.word, "name")),
    )


def _left_with_its_tree(project: Project, removal: Removal) -> bool:
    """A top folder that is gone, such as `plugins`, is likely a repository of its own now."""
    top, slash, _ = removal.path.partition("/")
    return bool(slash) and top not in project.folders and f"src/{top}" not in project.folders


def _overrides(project: Project, mention: Mention, removal: Removal) -> bool:
    """Whether a subclass in an example declares, and never uses, what its base has lost."""
    if f".{mention.word}" in mention.block.text.text or not removal.text[:1].isspace():
        return False
    return any(
        each.path == removal.path and removal.owner in (None, each.name)
        for base in own_bases(project, mention)
        for each in own_lineage(project, base)
    )


def _is_term(project: Project, word: str) -> bool:
    """A class may be named for a product or a method, which the code's names go on having."""
    if "_" in word:
        return False
    longer = (each for each in close_words(project, word) if each.startswith(word))
    return bool(users_of(project, word.lower())) or any(longer) or names_family(project, word)


def _is_used_as_it_was(mention: Mention, removal: Removal, path: str) -> bool:
    """A variable, a key or a word of prose may only share a lower-case name with it."""
    if mention.code and mention.code.text.text.removesuffix("()") == mention.word:
        return False  # This one is a claim already.
    if mention.form is Form.KEYWORD:
        return removal.kind != "name"
    if mention.form is Form.MEMBER:
        return removal.kind != "parameter" and bool(mention.is_statement or mention.code)
    if mention.form is Form.QUOTED or (mention.block.kind == "code" and not mention.is_statement):
        return False
    is_telling = mention.opens_block or (mention.form is Form.PROSE and "_" in mention.word)
    is_label = mention.block.section in ("returns", "yields") and mention.opens_block
    is_at_home = removal.path == path and is_telling and not (mention.is_statement or is_label)
    return is_at_home or mention.word.lstrip("_")[0].isupper()


def _may_be_passed_on(project: Project, mention: Mention, removal: Removal) -> bool:
    """Whether the function that lost a keyword now takes any."""
    callee = mention.function.rpartition(".")[2] if mention.form is Form.KEYWORD else None
    entries = entries_in(project, removal.path) or () if callee else ()
    return any(Nature.VARIADIC in each.nature and each.owner_name == callee for each in entries)


class WasRemoved(Query):
    path: str
    name: str

    def look_up(self, project: Project) -> Evidence:
        removal = own_removal(project, self.path, self.name, KINDS)
        if removal is None:
            return FOREIGN
        return removed(f"`{self.name}`", removal, replacement=living_successor(project, removal))
