"""The claims of `misspelt-name` about a name that an example uses and never binds."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from doccheck.documents import Block, Document, Located
from doccheck.index.project import Project
from doccheck.index.python.foreign import is_standard_name
from doccheck.index.python.references import (
    UNBOUND,
    Reference,
    Trust,
    is_distinctive,
    resolve_reference,
)
from doccheck.index.python.resolving import place_of
from doccheck.index.python.values import Found
from doccheck.index.spelling import (
    SHORTEST_PART,
    is_mistyped,
    is_one_edit,
    is_reordered,
    parts_of,
    shared_parts,
    style_of,
)
from doccheck.index.words import NEAR_MISS, files_defining, nearest, users_of
from doccheck.mentions.example_uses import NameUse, Page
from doccheck.mentions.examples import pages
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.models import Claim, Evidence
from doccheck.patterns import regex
from doccheck.rules.query import FOREIGN, Query, absent
from doccheck.syntax.python_lexer import lex

_STATEMENT = regex(r"^(?:>>> |(?=\w))", re.MULTILINE)
"""The start of one at the top level."""
_TARGET = regex(r"\b(?:as|for) (\w+)(?=:| in [^\n]*:\n)")
_OBJECT = regex(r"(?<![\w.])([a-z]\w*+)\.\w|(?<![\w.])([a-z]\w*+) = ")
_OWN_ATTRIBUTE = regex(r"\bself\.(\w++)(\s*(?::[^=\n]+)?=(?!=))?")
_Slip = tuple[Located, Block, Query]


def unbound_slips(rule: str, document: Document) -> Iterator[Claim]:
    finders = (_in_place_of_imports, _beside_own_names, _beside_own_attributes)
    on_pages = (find(document, page) for page in pages(document) for find in finders)
    for where, block, query in chain(*on_pages):
        excuses = excuses_at(document, block, where) + placeholder_excuses(where.text, "name")
        yield document.claim(rule, where, block, query, excuses=excuses)


def _beside_own_names(document: Document, page: Page) -> Iterator[_Slip]:
    """An unbound name that is a slip of one of the page's, or much like one that is never used."""
    unbound = {where.text: (where, block) for where, block in reversed(page.unbound)}
    words = [word for word in unbound if word not in page.own_names]
    if not words or page.has_star_import:
        return
    code = "\n".join(block.text.text for block in page.snippets)
    counts = Counter(re.findall(r"(?<![\w.])\w+", code))
    for word in words:
        where, block = unbound[word]
        near = nearest(word, page.own_names, NEAR_MISS)
        if near and is_distinctive(word) and (is_mistyped(word, near) or _is_recased(word, near)):
            yield (
                where,
                block,
                Undefined(path=document.path, word=word, meant=near),
            )
            continue
        idle = (name for name in _bound_before(where, block, page) if counts[name] == 1)
        if meant := next((name for name in idle if _is_much_like(word, name)), None):
            yield where, block, InPlaceOfUnused(path=document.path, word=word, meant=meant)
        elif counts[word] == 1 and (meant := _object_beside(word, block, counts)):
            yield where, block, InPlaceOfObject(path=document.path, word=word, meant=meant)
        elif counts[word] == 1 and (meant := _variable_like(word, block, page, words)):
            yield where, block, Undefined(path=document.path, word=word, meant=meant)


def _beside_own_attributes(document: Document, page: Page) -> Iterator[_Slip]:
    """An attribute that an example's class reads and never sets, a letter from one that it sets."""
    for block in page.snippets:
        uses = list(_OWN_ATTRIBUTE.finditer(lex(block.text.text).masked))
        assigned = {use[1] for use in uses if use[2]}
        for use in uses if assigned else ():
            word = use[1]
            is_set = word in page.own_names or f".{word}" in page.own_names
            near = (each for each in sorted(assigned) if is_one_edit(word, each))
            if not is_set and (meant := next(near, None)):
                query = Undefined(path=document.path, word=word, meant=meant)
                yield block.text.group(use, 1), block, query


def _variable_like(word: str, block: Block, page: Page, unbound: list[str]) -> str | None:
    """The example's own variable with two of a name's parts, if it takes no other for granted."""
    text = block.text.text
    is_alone = sum(each in text for each in unbound if "_" in each) == 1
    if not (is_alone and "_" in word.strip("_")) or f"{word}(" in text:
        return None
    beside = page.own_names.intersection(re.findall(r"(?<![\w.])\w+", text))
    alike = [each for each in beside if shared_parts(word.lower(), each.lower()) > 1]
    # A function is often named for the variable that it fills, as `get_user_name` is.
    # And a collection for its items, as `user_name_list` is.
    others = [each for each in alike if not word.endswith(each) and f"{each} in {word}" not in text]
    return nearest(word, others, least=0)


def _object_beside(word: str, block: Block, counts: Counter[str]) -> str | None:
    """A variable of the example with one letter more than an object's name: `conn` for `con`."""
    text = block.text.text
    if not (word.islower() and re.search(rf"(?<![\w.]){word}\.\w", text)):
        return None
    objects = (name or made for name, made in _OBJECT.findall(text))
    longer = (each for each in objects if len(each) == len(word) + 1 and counts[each] > 1)
    return next((each for each in longer if _lacks_a_letter(word, each)), None)


def _lacks_a_letter(word: str, name: str) -> bool:
    """Not one that is put before or after a name, to make that of a like thing."""
    inner = range(1, len(name) - (name[-1] != name[-2]))
    return any(name[:at] + name[at + 1 :] == word and name[at].isalpha() for at in inner)


def _is_recased(word: str, name: str) -> bool:
    """Not by its first letter, which tells an object from its class."""
    return word.lower() == name.lower() and style_of(word) == style_of(name)


def _bound_before(where: Located, block: Block, page: Page) -> list[str]:
    """What an example imports or assigns, in the statements that end before some words.

    The target of a `with` or a `for` around the words counts too.
    """
    text = block.text.text
    above = text[: bisect_left(range(len(text)), where.start, key=block.text.offset) + 1]
    finished = above[: max((each.start() for each in _STATEMENT.finditer(above)), default=0)]
    named = [name for name in re.findall(r"\w+", finished) if name in page.bindings]
    return [*named, *_TARGET.findall(above, len(finished))][::-1]


def _is_much_like(word: str, name: str) -> bool:
    if is_reordered(word, name):
        return True
    if style_of(word).case != style_of(name).case or len(word) < SHORTEST_PART:
        return False
    short, long = sorted((parts_of(word), parts_of(name)), key=len)
    is_qualified = len(long) == len(short) + 1 and long[1:] == short
    is_slip = word.isalpha() and is_one_edit(word, name) and word.rstrip("s") != name.rstrip("s")
    is_slip |= name in (f"{word}er", f"{word}or")
    # As `inport` and `outport` do.
    is_slip |= word.isalpha() and word.islower() and name.endswith(word[-SHORTEST_PART:])
    is_named_after = parts_of(word)[:-1] == parts_of(name)
    return is_qualified or is_slip or (shared_parts(word, name) > 1 and not is_named_after)


def _in_place_of_imports(document: Document, page: Page) -> Iterator[_Slip]:
    """An unbound name in an example that has no other use for an import which is spelt like it."""
    unused: dict[Block, list[NameUse]] = {}
    for use in page.names:
        if use.binds.isidentifier() and len(_uses(use.binds, use.block)) == 1:
            unused.setdefault(use.block, []).append(use)
    for _, block, reference, _ in page.names:
        origin, root, steps, *_ = reference
        if origin != "free" or len(steps) != 1 or root in page.own_names:
            continue
        for imported in unused.get(block, ()):
            if is_one_edit(root, imported.binds) and (uses := _uses(root, block)):
                meant = imported.reference.then(*steps)
                query = StandsForImport(path=document.path, name=imported.binds, meant=meant)
                yield block.text.group(uses[0]), block, query


def _uses(name: str, block: Block) -> list[re.Match[str]]:
    return list(re.finditer(rf"(?<![\w.]){name}\b", block.text.text))


class StandsForImport(Query):
    path: str
    name: str
    meant: Reference
    """The imported name, with the attribute that the example takes from the other."""

    def look_up(self, project: Project) -> Evidence:
        outcome, _ = resolve_reference(project, self.path, self.meant)
        if not isinstance(outcome, Found) or not outcome.path:
            return FOREIGN
        return absent(
            f"the example doesn't bind this name, and imports `{self.name}` without using it",
            place_of(project, outcome.path, outcome.definition),
            inferred=True,
            suggestion=self.name,
        )


class Undefined(Query):
    path: str
    word: str
    meant: str

    def look_up(self, project: Project) -> Evidence:
        if users_of(project, self.word) or is_standard_name(self.word):
            return FOREIGN
        summary = f"nothing defines `{self.word}`, but an example here has `{self.meant}`"
        return absent(summary, (self.path, None), inferred=True, suggestion=self.meant)


class InPlaceOfUnused(Query):
    path: str
    word: str
    meant: str

    def look_up(self, project: Project) -> Evidence:
        """Pages take the package's own names for granted."""
        outcome, trust = resolve_reference(project, self.path, Reference("free", self.word))
        is_variable = outcome == UNBOUND or (self.word.islower() and trust is Trust.GUESS)
        is_known = is_standard_name(self.word) or files_defining(project, self.word)
        if not is_variable or (is_known and is_distinctive(self.word)):
            return FOREIGN
        summary = f"the example doesn't define `{self.word}`, and never uses its `{self.meant}`"
        return absent(summary, (self.path, None), inferred=True, suggestion=self.meant)


class InPlaceOfObject(Undefined):
    def look_up(self, project: Project) -> Evidence:
        outcome, trust = resolve_reference(project, self.path, Reference("free", self.word))
        if outcome != UNBOUND and trust > Trust.GUESS:
            return FOREIGN
        summary = f"the example doesn't define `{self.word}`, and otherwise uses `{self.meant}`"
        return absent(summary, (self.path, None), inferred=True, suggestion=self.meant)
