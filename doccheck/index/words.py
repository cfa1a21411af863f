"""The words that the repository's code uses, in any language. Docs and comments are no use.

This is what keeps a name, flag or variable from being called absent when the index merely
doesn't understand the file that has it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from doccheck.documents import is_python
from doccheck.errors import MissingObjectError
from doccheck.index.code_files import DATA_SUFFIXES, code_files
from doccheck.index.project import FactReader, Project, lasting, look_up
from doccheck.index.roles import is_product_code, product_code
from doccheck.index.spelling import other_case, parts_of
from doccheck.patterns import regex
from doccheck.syntax.call_sites import made_instances
from doccheck.syntax.python_lexer import lex, squeezed

_CYTHON_SUFFIXES = (".pyx", ".pxd", ".pxi")
_TEMPLATE_SUFFIXES = (".html", ".jinja", ".jinja2", ".j2")
_CYTHON_PROSE = regex(r'(?m)^[ \t]*+(?:#.*|r?"""(?:[^"]|"(?!""))*+""")')
LARGEST_CONFIGURATION = 200_000
"""Characters. Larger JSON or YAML is data, or generated from code that is read anyway."""
_OUR_OWN_OUTPUT = regex(
    r'"version": \d+,\s*"(?:findings|decisions)": |"doccheck_version": '
    r'|"(?:name|tool)": ?"doccheck"|"doccheck_version": |name="generator" content="doccheck'
)
"""A baseline or a report quotes the stale names, and would make them look used."""
_BUILT_PAGE = regex(
    r'(?i)<meta name="generator" content="(?:pdoc|pydoctor|docutils|sphinx|mkdocs|doxygen|pandoc)'
)
"""So does a page that was built from the docs."""
_WORD = regex(r"[^\W\d]\w*")
_COMPOUND = regex(r"(?<![\w.-])[-.]{0,2}\w++(?:[-.]\w++)*+")
_DOCSTRING_START = regex(r"(?:\A|\n)[ \t]*[rRuU]?\Z|Doc\(\s*[rR]?\Z")
_DEFINED = regex(r"^[ \t]*(?:async )?(?:def|class) +(\w+)", re.MULTILINE)
_CLASS = regex(r"^[ \t]*class +(\w+)(?:\[[^\]]*\])?(?:\(([^)]*)\))?", re.MULTILINE)
_ASSIGNED = regex(r"\.(?<!\bself\.)(\w+) *=(?!=)")
_IMPORTED = regex(r"^[ \t]*(?:import|from(?= [\w.]+ import\b)) (\w+)", re.MULTILINE)
_IMPORTED_AS = regex(r"^[ \t]*import ([\w.]+) as (\w+)", re.MULTILINE)
_DASHLESS_OPTIONS = regex(r"user_options|getopt")
"""distutils and getopt take `--name` from the string `name=`, or `name` if it has no value."""
_ADDS_DASHES = regex(r"""["']--(?:["'] *\+|%s["']|\{[^{}\n]*\}["'])""")
_OPTION_PARSERS = regex(r"optparse|argparse|click")
_DASHLESS_OPTION = regex(
    r"""(?:(\()|[\[,])\s*["']([a-z][a-z0-9_-]+)=?["'](?=\s*(?(1)[,)]|[,\]]))"""
)
_SETATTR = regex(r"""setattr(?:__)?\([^,()]+,\s*["'](\w+)""")
_SETATTR_ON_NAME = regex(r"""\bsetattr\(\s*(\w+)\s*,\s*+(?!["']\w+["']\s*,)""")
_CHANGES_CASE = regex(r"(?i)camel|snake")
"""Beside a `setattr` with a computed name, it gives each function an alias in the other case."""


@dataclass
class Words:
    """Each field is words with spaces between them, which loads faster than a list."""

    used: str = ""
    defined: str = ""
    """By `def` or `class`."""
    classes: str = ""
    inherited: str = ""
    """`Base>Child` for each base class."""
    assigned: str = ""
    """Attributes that are set on something other than `self`, and `name.*` for computed ones."""
    aliases: str = ""
    """`alias>module` for each `import module as alias`, and `top>top` for each package."""
    made: str = ""
    """`variable>Class` for each `variable = Class(...)`."""


def _read_words(text: str, path: str) -> Words:
    if not is_python(path):
        if path.endswith(_CYTHON_SUFFIXES):
            text = _CYTHON_PROSE.sub("", text)
        is_data = len(text) > LARGEST_CONFIGURATION and path.endswith(DATA_SUFFIXES)
        is_built = path.endswith(".html") and _BUILT_PAGE.search(text, 0, 2000)
        if is_data or is_built or _OUR_OWN_OUTPUT.search(text, 0, 600):
            return Words()
        return Words(_spaced([*_WORD.findall(text), *_COMPOUND.findall(text)]))
    lexed = lex(text)
    strings = " ".join(
        text[start:end]
        for start, end in lexed.strings
        if not _is_docstring(lexed.masked, start, end)
    )
    composes = _ADDS_DASHES.search(text) and _OPTION_PARSERS.search(lexed.masked)
    if composes or _DASHLESS_OPTIONS.search(lexed.masked):
        names = (name.replace("_", "-") for _, name in _DASHLESS_OPTION.findall(text))
        strings += "".join(f" --{name}" for name in names)
    code = squeezed(lexed.masked)
    classes = _CLASS.findall(code)
    opened = [f"{name}.*" for name in _SETATTR_ON_NAME.findall(text)] if "setattr" in code else []
    defined = _DEFINED.findall(code)
    if opened and _CHANGES_CASE.search(code):
        strings += "".join(f" {other_case(name)}" for name in defined)
    return Words(
        _spaced([*_WORD.findall(code), *_WORD.findall(strings), *_COMPOUND.findall(strings)]),
        _spaced(defined),
        _spaced(name for name, _ in classes),
        _spaced(f"{base}>{name}" for name, bases in classes for base in _WORD.findall(bases)),
        _spaced([*_ASSIGNED.findall(code), *_SETATTR.findall(text), *opened]),
        _spaced(_aliases(code)),
        _spaced(map(">".join, made_instances(code))),
    )


def _aliases(code: str) -> Iterator[str]:
    yield from (f"{alias}>{module}" for module, alias in _IMPORTED_AS.findall(code))
    yield from (f"{top}>{top}" for top in _IMPORTED.findall(code))


def _is_docstring(masked: str, start: int, end: int) -> bool:
    # A help text stands alone on its lines too, but inside brackets; its words are no use either.
    is_long = end - start > 5 and masked[end : end + 80].lstrip(" ")[:1] in ("\n", "")
    return is_long and _DOCSTRING_START.search(masked, max(0, start - 80), start) is not None


def _spaced(words: Iterable[str]) -> str:
    return " ".join(sorted(set(words)))


WORDS = FactReader("words", Words, _read_words, is_quiet=True)


def words_of(project: Project, path: str) -> Words:
    try:
        return project.facts(WORDS, path) or Words()
    except MissingObjectError:
        # Some mirrors leave out large assets, which would be past the size limit anyway.
        if is_python(path):
            raise
        return Words()


@dataclass
class Vocabulary:
    in_python: set[str] = field(default_factory=set)
    in_tests: set[str] = field(default_factory=set)
    elsewhere: set[str] = field(default_factory=set)
    in_templates: set[str] = field(default_factory=set)
    """Those of `elsewhere` that nothing else has."""
    assigned: set[str] = field(default_factory=set)
    definers: dict[str, list[str]] = field(default_factory=dict)
    classes: dict[str, list[str]] = field(default_factory=dict)
    aliases: dict[str, set[str]] = field(default_factory=dict)
    children: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    made: dict[str, list[str]] = field(default_factory=dict)


@lasting
def vocabulary(project: Project) -> Vocabulary:
    """Only for use inside a look-up, as it rests on every file."""
    known = Vocabulary()
    for path in code_files(project):
        words = words_of(project, path)
        for alias, _, module in (pair.partition(">") for pair in words.aliases.split()):
            known.aliases.setdefault(alias, set()).add(module)
        for variable, _, name in (pair.partition(">") for pair in words.made.split()):
            known.made.setdefault(variable, []).append(name)
        if path.endswith(_TEMPLATE_SUFFIXES):
            known.in_templates.update(words.used.split())
        elif not is_python(path):
            known.elsewhere.update(words.used.split())
        elif not is_product_code(project, path):
            known.in_tests.update(words.used.split())
        else:
            known.in_python.update(words.used.split())
            known.assigned.update(words.assigned.split())
            for name in words.defined.split():
                known.definers.setdefault(name, []).append(path)
            for name in words.classes.split():
                known.classes.setdefault(name, []).append(path)
            for base, _, child in (pair.partition(">") for pair in words.inherited.split()):
                known.children.setdefault(base, []).append((path, child))
    known.elsewhere, known.in_templates = (
        known.elsewhere | known.in_templates,
        known.in_templates - known.elsewhere - known.in_python - known.in_tests,
    )
    return known


@look_up
def users_of(project: Project, word: str) -> list[str]:
    """Which of `product`, `tests` (and other Python beside the product) and `other` use a word.

    A word is an identifier, or one such as `--dry-run` or `site.yml` that is no Python code.
    """
    known = vocabulary(project)
    groups = {
        "product": known.in_python,
        "tests": known.in_tests,
        "other": known.elsewhere,
    }
    return [name for name, words in groups.items() if word in words]


@look_up
def only_in_templates(project: Project, words: str) -> list[str]:
    """Those of some words that templates use, and no other code."""
    known = vocabulary(project)
    return sorted(known.in_templates.intersection(words.split()))


@look_up
def folders_using_beyond_python(project: Project, word: str) -> list[str]:
    """The top folders whose files that are not Python use a word."""
    others = (path for path in code_files(project) if not is_python(path))
    using = (path for path in others if word in words_of(project, path).used.split())
    return sorted({path.partition("/")[0] for path in using})


def is_used_without_prefix(project: Project, word: str) -> bool:
    """Whether the product has `AUTH_SOURCE` for `MONGO_AUTH_SOURCE`, and may add the prefix."""
    rest = word.partition("_")[2]
    is_used = word.isupper() and "_" in rest and "product" in users_of(project, rest)
    return is_used or is_put_together(project, word)


def is_put_together(project: Project, word: str) -> bool:
    """Whether the product has both `AUTH_LDAP_` and `START_TLS` for `AUTH_LDAP_START_TLS`."""
    cuts = (joint.end() for joint in re.finditer("_", word)) if word.isupper() else ()
    return any(
        all("product" in users_of(project, half) for half in (word[:at], word[at:])) for at in cuts
    )


@look_up
def files_defining(project: Project, name: str) -> list[str]:
    """The product's files with a `def` or `class` of this name."""
    return vocabulary(project).definers.get(name, [])


@look_up
def files_with_class(project: Project, name: str) -> list[str]:
    return vocabulary(project).classes.get(name, [])


@look_up
def names_family(project: Project, name: str) -> bool:
    """Whether the names of several classes end in it, so that prose may mean any of them."""
    return sum(each.endswith(name) for each in vocabulary(project).classes if each != name) > 1


@look_up
def has_class_of_kind(project: Project, name: str) -> bool:
    """Whether the name of some class ends in the same word as this one."""
    kind = "".join(parts_of(name)[-1:])
    return any(
        each.lower().removesuffix("s").endswith(kind) for each in vocabulary(project).classes
    )


@look_up
def subclasses_of(project: Project, name: str) -> list[tuple[str, str]]:
    """The file and the name of each class that has a base of this name."""
    return vocabulary(project).children.get(name, [])


@look_up
def modules_called(project: Project, alias: str) -> list[str]:
    """The modules that the repository's Python, its tests included, imports under a name."""
    return sorted(vocabulary(project).aliases.get(alias, ()))


@look_up
def usual_class(project: Project, variable: str) -> str | None:
    """The class of a variable in most of the Python files that set it, tests included."""
    names = vocabulary(project).made.get(variable, [])
    name, count = Counter(names).most_common(1)[0] if names else (None, 0)
    return name if count >= 2 and 4 * count >= 3 * len(names) else None


@look_up
def is_assigned_from_outside(project: Project, attribute: str) -> bool:
    return attribute in vocabulary(project).assigned


@look_up
def nearest_used(project: Project, word: str) -> str | None:
    """The word in the product's Python that this one looks like a misspelling of."""
    return nearest(word, vocabulary(project).in_python, NEAR_MISS)


def modules_imported_by(project: Project, path: str) -> list[str]:
    return [pair.partition(">")[2] for pair in words_of(project, path).aliases.split()]


def file_uses(project: Project, path: str, word: str) -> bool:
    return _file_uses(project, f"{word}\0{path}")


@look_up
def _file_uses(project: Project, word_and_path: str) -> bool:
    word, _, path = word_and_path.partition("\0")
    words = project.facts(WORDS, path)
    return words is None or f" {word} " in f" {words.used} "


@look_up
def files_using(project: Project, word: str) -> list[str]:
    """The product's Python files that have a word in their code."""
    paths = product_code(project) if word in vocabulary(project).in_python else ()
    return [path for path in paths if _file_uses(project, f"{word}\0{path}")]


@look_up
def is_mostly_variable(project: Project, alias: str) -> bool:
    """Whether several of the product's files have a module's alias, and most don't import it."""
    having = [words_of(project, path).aliases for path in files_using(project, alias)]
    importing = sum(f" {alias}>" in f" {aliases}" for aliases in having)
    return len(having) > max(2, 2 * importing)


NEAR_MISS = 0.85
WORTH_SUGGESTING = 0.75


def nearest(word: str, known: Iterable[str], least: float = WORTH_SUGGESTING) -> str | None:
    """The most similar other word. Ties go to the first in the alphabet."""
    from rapidfuzz import process
    from rapidfuzz.distance import Indel

    choices = known if isinstance(known, list) else list(known)
    scored = process.extract(
        word, choices, scorer=Indel.normalized_similarity, score_cutoff=least, limit=None
    )
    return min(((-score, name) for name, score, _ in scored if name != word), default=(0, None))[1]
