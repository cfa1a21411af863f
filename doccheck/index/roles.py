"""What each file is to its repository: the product, a test, an example, release notes and so on.

A name only suggests a role. What the project declares comes first: a package that it ships is
the product, and a page in its site's navigation is about the topic that its folder names.
"""

import posixpath
import re
from enum import StrEnum
from typing import NamedTuple

from doccheck.documents import is_page, is_python, read_document
from doccheck.index.copies import PageTree, built_by_sphinx
from doccheck.index.licences import is_under_other_licence
from doccheck.index.packaging.old_versions import is_past_major
from doccheck.index.packaging.packages import is_declared, is_package
from doccheck.index.project import FactReader, Project, lasting, look_up, remembered
from doccheck.index.sites.discovery import conventions_of, site_of
from doccheck.index.sites.navigation import sections_above
from doccheck.patterns import regex


class Role(StrEnum):
    """The values are shown as the reason why a file was skipped."""

    PRODUCT = "product"
    MANUAL = "manual"
    EXAMPLE = "example"
    TOOLING = "tooling"
    """What builds, measures or documents the product."""
    TEST = "tests"
    TEST_DATA = "test data"
    VENDORED = "vendored code"
    GENERATED = "generated"
    TEMPLATE = "template"
    RELEASE_NOTES = "release notes"
    MIGRATION_GUIDE = "migration guide"
    PROPOSAL = "proposals"
    POST = "dated posts"
    OLD_VERSION = "versioned snapshot"
    TRANSLATION = "translation"

    @property
    def is_checked(self) -> bool:
        """Whether such a file makes claims about today's code."""
        return self in (Role.PRODUCT, Role.MANUAL, Role.EXAMPLE, Role.TOOLING)

    @property
    def is_test(self) -> bool:
        return self in (Role.TEST, Role.TEST_DATA)


class Placement(NamedTuple):
    role: Role
    where: str
    """The file that the role was decided for, or the folder, with a slash at its end."""


class _Folder(NamedTuple):
    role: Role
    where: str = ""
    is_in_package: bool = False
    is_in_docs: bool = False


def _patterns(names: dict[Role, str]) -> dict[Role, re.Pattern[str]]:
    return {role: regex(pattern, re.IGNORECASE) for role, pattern in names.items()}


_VENDORED = (
    r"_?vendor(?:ed)?|(?:third|3rd)[-_]?party|_?extern(?:als)?|node_modules|site-packages|_themes"
    r"|(?:packaged|bundled|vendored|external)[-_](?:dependencies|deps|libs|packages)"
)
_PLACEHOLDER = r".*\{[{%].*"
_OLD_THINGS = r"old[-_]\w+"
_ANY_FOLDER = {
    Role.VENDORED: rf"{_VENDORED}|deps|subprojects|\.?venv",
    Role.TEST: r"(?:.*[-_])?tests?|tests?_.*",
    Role.TEST_DATA: r"(?:__)?fixtures?(?:__)?|test[-_]?data|(?:__)?snapshots(?:__)?|golden"
    r"|cassettes",
    Role.OLD_VERSION: r"versioned_docs|archived?|_archive|(?:.+[-_])?old"
    r"|old[-_](?:docs?|guides?|manual|examples?|tutorials?|notebooks?)"
    r"|(?:before[-_ ])?version[-_ ]\d.*",
    Role.TEMPLATE: rf"{_PLACEHOLDER}|ISSUE_TEMPLATE|PULL_REQUEST_TEMPLATE|_?templates?",
    Role.EXAMPLE: r"(?:example|sample|demo)(?:[-_]?(?:project|app|site))?s?|docs_src",
}
_CODE_FOLDERS = _patterns(
    _ANY_FOLDER
    | {
        Role.VENDORED: rf"{_ANY_FOLDER[Role.VENDORED]}|sphinxext",
        Role.TOOLING: r"docs?|benchmarks?|benches|testing",
    }
)
_PAGE_FOLDERS = _patterns(
    _ANY_FOLDER
    | {
        Role.RELEASE_NOTES: r"\.?change[-_]?(?:log|s|set)s?(?:\.d)?|release[-_]?notes|releases"
        r"|news(?:fragments|\.d)?|whats[-_]?new",
        Role.MIGRATION_GUIDE: r"(?:migrat(?:ion|ing)|upgrad(?:e|ing))(?:[-_]guides?)?"
        r"|\w+[-_]and[-_](?:migrating|upgrading)",
        Role.OLD_VERSION: rf"{_ANY_FOLDER[Role.OLD_VERSION]}|{_OLD_THINGS}",
        Role.GENERATED: r"auto_examples|\.ipynb_checkpoints",
        Role.PROPOSAL: r"rfcs?|adrs?|proposals?|decisions|peps|\.?plans?|\.planning|designs"
        r"|(?:design|v\d+)[-_]notes|design[-_]docs|specs?|\.specify",
        Role.POST: r"_?posts|blogs?|_?drafts|talks|slides|presentations|meetings|minutes",
        Role.TRANSLATION: r"i18n|l10n|translations?|locales?",
    }
)
_NEVER_SHIPPED = regex(rf"tests|{_VENDORED}|{_PLACEHOLDER}")
"""The folders that are no part of the product even inside one of its packages."""
_TOPICS = regex(
    r"templates?|fixtures?|snapshots|vendor|third[-_]?party|extern|deps|subprojects|venv"
    rf"|i18n|l10n|translations?|locales?|specs?|plans?|designs|{_OLD_THINGS}"
    r"|slides|presentations|meetings",
    re.IGNORECASE,
)
"""The folders that a manual may have for a chapter."""
_MAY_HOLD_RELEASES = regex(r"release|history|announce(?:ments)?|versions", re.IGNORECASE)
_KEPT_VERSION = regex(r"(.+)/versions/v?\d+(?:\.(?:\d+|x))*")
_MAY_HOLD_PROPOSALS = regex(r"(?!steps?$|tips?$)[a-z]{1,3}[ei]ps?|blueprints", re.IGNORECASE)
"""Projects name their enhancement or improvement proposals after Python's: NEPs, SLEPs, CIPs."""
_PROMPT = regex(r"prompts?(?:/(?!README)[^/]+|\.\w+)$")
"""Text that the code sends to a language model."""
_WORKING_PAPER = regex(
    r"(?i)(?:^|/)(?:dev(?:el(?:opment)?)?|internal|notes)/"
    r"[^/]+[-_](?:design|plan|prd|inventory|audit)$"
)
"""A developer's note on a piece of work, which speaks of the code before it and after."""
_RELEASE_FOLDER = regex(r"v?\d+\.\d+[\w.-]*")
"""In a package, such a folder holds a released version of a schema or a standard."""
_UPGRADING = regex(r"migrating|upgrading|updating")
"""Among examples, a folder of those that show how older versions were used."""
_BENCHMARK_INPUT = regex(r"bench\w*/(?:samples?|data|inputs?|corpus)/(?!README)")
_DOCS = regex(r"docs?|documentation", re.IGNORECASE)
_REFERENCE = regex(r"\b(?:api|cli|commands?|reference)\b", re.IGNORECASE)
_TEST_MODULE = regex(r"test_.*|.*_test\.\w+|conftest\.py|tests\.py")
_TEST_FUNCTION = regex(r"^[ \t]*(?:async )?def test", re.MULTILINE)
_BUILT = regex(r"(?:^|/)build/(?:lib|(?:lib|bdist)\.[^/]+)$")
"""Where setuptools puts its copies."""
_GENERATOR_MARKS = (".openapi-generator-ignore", ".swagger-codegen-ignore")

_PAGE_NAMES = _patterns(
    {
        Role.RELEASE_NOTES: r"(?:.*[-_.])?(?:release[-_]?notes|whats[-_]?new)(?:[-_.].*)?"
        r"|(?:(?:breaking|api)[-_]changes|deprecations?)(?:[-_.]v?\d.*)?|changelog[-_]v?\d.*"
        r"|[a-z][\w-]*[-_]v?\d+\.\d+\.\d+\w*"
        r"|20\d\d[-_](?:news|changes)|(?-i:AUTHORS|CREDITS|THANKS)"
        r"|v?\d+\.\d+[\w.]*(?:-(?:announce|release|notes|changes|alpha|beta|rc).*)?",
        Role.MIGRATION_GUIDE: r".*(?:migrat(?:ion|ing|e)|upgrad(?:e|ing))"
        r"[-_](?:guides?|from|to|v?\d)(?![a-z]).*"
        r"|transition(?:[-_](?:to|from)[-_][a-z]*)?[-_]?v?\d[\d._]*|[a-z]+[-_]?v?\d[-_]to[-_]v?\d",
        Role.PROPOSAL: r"roadmap|todo|backlog|(?-i:IMPROVEMENTS|IDEAS)"
        r"|(?:.*[-_])?(?:proposal|redesign)"
        r"|adr[-_]?\d.*|(?:rfc|pep)[-_]?0\d.*",
        Role.POST: r"\d{4}[-_]\d\d[-_]\d\d.*|20\d\d[-_].*(?:notes|minutes)",
        Role.TEMPLATE: r"(?:pull_request|issue|_*)_template",
        Role.GENERATED: r".*\.(?:api|gen|generated)",
    }
)
_AMBIGUOUS_PAGE_NAMES = _patterns(
    {
        Role.RELEASE_NOTES: r"(?:.*[-_.])?change[-_]?logs?(?:[-_.].*)?"
        r"|(?:changes|(?:(?-i:[A-Z]+)_)?history|news|releases)"
        r"(?:[-_.]v?\d.*|[._][a-z]{2})?|v?\d+\.\d+.*",
        Role.MIGRATION_GUIDE: r"(?:.*[-_])?(?:migrat(?:ion|ing|e)|upgrad(?:es?|ing))(?:[-_].*)?",
        Role.PROPOSAL: r"(?:.*[-_])?plan|(?:rfc|pep)[-_]?\d.*",
    }
)
"""Names that a page about a feature may have too, such as a `changelog` command's."""
_RELEASE_HEADING = regex(
    r"\W*(?:unreleased\b|(?:changes in )?(?:\S+ |[a-z]+-?)?v?\d+\.\d+\S*\s*(?:$|[^\w\s]|\d)"
    r"|\d{4}-\d\d|\d+\.x change|release (?:notes|highlights|history)$)",
    re.IGNORECASE,
)
_LONE_VERSION = regex(r"\W*v?\d+\.\d+\S*\s*")
_PLAN_HEADING = regex(r"\W*(?:(?:phase|milestone|task) \d|(?:non-)?goals|motivation)", re.I)


def role_of(project: Project, path: str) -> Role:
    """The file need not exist."""
    return placement_of(project, path).role


def role_of_folder(project: Project, folder: str) -> Role:
    """The role of the code in a folder."""
    return _code_folder(project, folder).role


def is_product_code(project: Project, path: str) -> bool:
    """Whether a file is Python whose names the project's docs would call its own."""
    return is_python(path) and role_of(project, path) is Role.PRODUCT


@lasting
def product_code(project: Project) -> list[str]:
    return [path for path in project.snapshot.files if is_product_code(project, path)]


@remembered
def placement_of(project: Project, path: str) -> Placement:
    folder, name = posixpath.split(path)
    if is_page(path) or conventions_of(project, path).is_rst:
        return _place_page(project, path)
    above = _code_folder(project, folder)
    if not above.role.is_checked:
        return Placement(above.role, above.where)
    if _TEST_MODULE.fullmatch(name) and not (above.is_in_package and _is_helper(project, path)):
        return Placement(Role.TEST, path)
    if name == "setup.py" and not above.is_in_package:
        return Placement(Role.TOOLING, path)
    return Placement(above.role, above.where or path)


def _is_helper(project: Project, path: str) -> bool:
    """Whether a module such as `test_utils.py` has no tests, and so is for those of its users."""
    return not path.endswith("/conftest.py") and project.facts(_HAS_TESTS, path) is False


def _read_has_tests(text: str, path: str) -> bool:
    return _TEST_FUNCTION.search(text) is not None


_HAS_TESTS = FactReader("has-tests", bool, _read_has_tests, is_quiet=True)


def _named(patterns: dict[Role, re.Pattern[str]], name: str) -> Role | None:
    return next((role for role, pattern in patterns.items() if pattern.fullmatch(name)), None)


@remembered
def _code_folder(project: Project, folder: str) -> _Folder:
    if not folder:
        return _Folder(Role.PRODUCT)
    parent, name = posixpath.split(folder)
    above = _code_folder(project, parent)
    if not above.role.is_checked:
        return above
    if folder in _generated_folders(project, "") or _BUILT.search(folder):
        return _Folder(Role.GENERATED, f"{folder}/")
    if is_under_other_licence(project, folder):
        return _Folder(Role.VENDORED, f"{folder}/")
    if above.role is Role.EXAMPLE and is_past_major(project, name):
        return _Folder(Role.OLD_VERSION, f"{folder}/")
    if above.role is Role.EXAMPLE and _UPGRADING.fullmatch(name):
        return _Folder(Role.MIGRATION_GUIDE, f"{folder}/")
    role = _named(_CODE_FOLDERS, name)
    if role is None or _is_shipped(project, folder, above):
        is_inside = role is not None or above.is_in_package or is_package(project, folder)
        return above._replace(is_in_package=is_inside)
    if role is Role.TOOLING and above.role is not Role.PRODUCT:
        return above
    return _Folder(role, f"{folder}/")


def _is_shipped(project: Project, folder: str, above: _Folder) -> bool:
    """Whether a folder is a package of the product, in spite of its name."""
    name = posixpath.basename(folder)
    if _NEVER_SHIPPED.fullmatch(name):
        return False
    if _CODE_FOLDERS[Role.TEST].fullmatch(name) and _holds_tests(project, folder):
        return False
    return is_package(project, folder) if above.is_in_package else is_declared(project, folder)


@look_up
def _holds_tests(project: Project, folder: str) -> bool:
    """Whether at least half of the modules under a folder are named as tests."""
    prefix = f"{folder}/"
    names = [
        posixpath.basename(path)
        for path in project.snapshot.files
        if path.startswith(prefix) and is_python(path) and not path.endswith("/__init__.py")
    ]
    tests = sum(_TEST_MODULE.fullmatch(name) is not None for name in names)
    return tests > 0 and 2 * tests >= len(names)


@look_up
def _generated_folders(project: Project, _: str) -> set[str]:
    files = project.snapshot.files
    marked = {posixpath.dirname(path) for path in files if path.endswith(_GENERATOR_MARKS)}
    return marked | built_by_sphinx(files) | _page_tree(project).copied_folders


@remembered
def _page_tree(project: Project) -> PageTree:
    return PageTree(filter(is_page, project.snapshot.files))


@look_up
def _is_translated_page(project: Project, path: str) -> bool:
    return _page_tree(project).is_translated_page(path)


@look_up
def _as_a_copy(project: Project, folder: str) -> tuple[bool, bool, bool]:
    """Whether a folder is a translation, a version, and the newest version."""
    pages = _page_tree(project)
    is_version = pages.is_version(folder)
    is_newest = is_version and pages.is_newest_version(folder)
    return pages.is_translated_folder(folder), is_version, is_newest


def _place_page(project: Project, path: str) -> Placement:
    folder, name = posixpath.split(path)
    above = _page_folder(project, folder, False)
    if not above.role.is_checked and _sections(project, path) is not None:
        above = _page_folder(project, folder, True)
    if above.role is Role.TEST:
        # Below the top of a test tree, pages are input for the tests.
        if above.where != f"{folder}/" or not name[:2].isupper():
            return Placement(Role.TEST_DATA, above.where)
        above = _Folder(Role.MANUAL)
    if not above.role.is_checked:
        return Placement(above.role, above.where)
    if _is_translated_page(project, path):
        return Placement(Role.TRANSLATION, path)
    stem = name.rpartition(".")[0]
    if _is_converted_notebook(project, path, stem):
        return Placement(Role.GENERATED, path)
    if stem == "paper" and project.is_file(posixpath.join(folder, "paper.bib")):
        # A journal's paper describes the version that was submitted.
        return Placement(Role.POST, path)
    if _PROMPT.search(path) and _code_folder(project, folder).is_in_package:
        return Placement(Role.TEMPLATE, path)
    if _BENCHMARK_INPUT.match(path):
        return Placement(Role.TEST_DATA, f"{folder}/")
    if _WORKING_PAPER.search(f"{folder}/{stem}"):
        return Placement(Role.PROPOSAL, path)
    if role := _named(_PAGE_NAMES, stem):
        return Placement(role, path)
    role = _named(_AMBIGUOUS_PAGE_NAMES, stem)
    if role and _fits_role(project, path, role, above):
        return Placement(role, path)
    return Placement(above.role, above.where or path)


def _is_converted_notebook(project: Project, path: str, stem: str) -> bool:
    """Whether a notebook elsewhere has a page's name and its headings."""
    notebooks = () if path.endswith(".ipynb") else _notebooks(project, "").get(stem, ())
    # Beside the page, the notebook may as well be made from it.
    apart = [each for each in notebooks if posixpath.dirname(each) != posixpath.dirname(path)]
    if not apart:
        return False
    headings = project.facts(_HEADINGS, path) or []
    return len(headings) > 1 and any(project.facts(_HEADINGS, each) == headings for each in apart)


@look_up
def _notebooks(project: Project, _: str) -> dict[str, list[str]]:
    """By their names without the suffix. `paths_named` rests on roles, so it can't serve here."""
    by_stem: dict[str, list[str]] = {}
    for path in project.snapshot.files:
        if path.endswith(".ipynb"):
            by_stem.setdefault(posixpath.basename(path).removesuffix(".ipynb"), []).append(path)
    return by_stem


@remembered
def _page_folder(project: Project, folder: str, is_in_navigation: bool) -> _Folder:
    if not folder:
        return _Folder(Role.MANUAL)
    parent, name = posixpath.split(folder)
    above = _page_folder(project, parent, is_in_navigation)
    if above.role is Role.TEST:
        return above._replace(role=Role.TEST_DATA)
    if not above.role.is_checked:
        return above
    is_translated, is_version, is_newest = _as_a_copy(project, folder)
    role = _named(_PAGE_FOLDERS, name)
    if _MAY_HOLD_RELEASES.fullmatch(name) and _are_named(project, folder, r"\d[._-]\d"):
        role = Role.RELEASE_NOTES
    if _holds_proposals(project, folder):
        role = Role.PROPOSAL
    is_chapter = (role is Role.TEST and (above.is_in_docs or is_in_navigation)) or (
        is_in_navigation and _TOPICS.fullmatch(name)
    )
    if folder in _generated_folders(project, ""):
        role = Role.GENERATED
    elif is_under_other_licence(project, folder):
        role = Role.VENDORED
    elif is_translated:
        role = Role.TRANSLATION
    elif _is_old_version(project, folder):
        role = Role.OLD_VERSION
    elif is_version:
        role = None if is_in_navigation and is_newest else Role.OLD_VERSION
    elif role and (is_chapter or _is_product_package(project, folder)):
        role = None
    above = above._replace(is_in_docs=above.is_in_docs or _DOCS.fullmatch(name) is not None)
    return above._replace(role=role, where=f"{folder}/") if role else above


def _is_old_version(project: Project, folder: str) -> bool:
    """One such as `versions/0.14` is, below a folder that has today's pages itself."""
    (parent, name), kept = posixpath.split(folder), _KEPT_VERSION.fullmatch(folder)
    if kept and _pages_in(project, kept[1]):
        return True
    is_release = _RELEASE_FOLDER.fullmatch(name) and _code_folder(project, parent).is_in_package
    return bool(is_release) or is_past_major(project, name)


def _holds_proposals(project: Project, folder: str) -> bool:
    """Whether its pages are numbered, and it is named as Python's are, or they are after it."""
    name = posixpath.basename(folder)
    if _MAY_HOLD_PROPOSALS.fullmatch(name):
        return _are_named(project, folder, r"\d{3}")
    is_acronym = re.fullmatch(r"[a-z]{3}s", name) is not None
    return is_acronym and _are_named(project, folder, rf"^{name[:-1]}-0\d\d")


def _are_named(project: Project, folder: str, pattern: str) -> bool:
    """Whether at least half of a folder's pages have a version or a number in their names."""
    names = _pages_in(project, folder)
    numbered = sum(re.search(pattern, name) is not None for name in names)
    return numbered > 0 and 2 * numbered >= len(names)


@look_up
def _pages_in(project: Project, folder: str) -> list[str]:
    split = (path.rpartition("/") for path in project.snapshot.files)
    return [name for above, _, name in split if above == folder and is_page(name)]


def _sections(project: Project, page: str) -> list[str] | None:
    """Its place in the navigation, unless the site itself is test data, a template or the like."""
    is_real = role_of_folder(project, site_of(project, page).home).is_checked
    return sections_above(project, page) if is_real else None


def _is_product_package(project: Project, folder: str) -> bool:
    return is_package(project, folder) and role_of_folder(project, folder) is Role.PRODUCT


def _fits_role(project: Project, path: str, role: Role, above: _Folder) -> bool:
    """Whether a page's place or its headings confirm what its name suggests."""
    folder, name = posixpath.split(path)
    if not above.is_in_docs and (not folder or name[:2].isupper()):
        return True
    sections = _sections(project, path)
    headings = project.facts(_HEADINGS, path) or []
    if role is Role.RELEASE_NOTES:
        return any(map(_RELEASE_HEADING.match, headings))
    if role is Role.PROPOSAL:
        is_published = sections is not None or above.is_in_docs
        return not is_published or any(map(_PLAN_HEADING.match, headings))
    return not any(map(_REFERENCE.search, [posixpath.basename(folder), *(sections or ())]))


def _read_headings(text: str, path: str) -> list[str]:
    """A version that is a paragraph by itself serves as one."""
    return [
        block.plain or block.text.text
        for block in read_document(text, path).blocks
        if block.kind == "heading"
        or (block.kind == "paragraph" and _LONE_VERSION.fullmatch(block.text.text))
    ]


_HEADINGS = FactReader("headings", list[str], _read_headings, is_quiet=True)
