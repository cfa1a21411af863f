"""Recognises, by their paths, the documents that make no claims about today's code."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from doccheck.documents import is_markdown
from doccheck.patterns import regex

_LANGUAGES = frozenset(
    (
        "ar az bg bn ca cn cs da de el em es fa fi fr gr he hi hu hy id it ja jp ka ko kr ml "
        "ms nb nl no pl pt ro ru sk sl sq sr sv sw ta te th tr tw ua uk ur uz vi yo zh"
    ).split()
)
_LOCALE = r"([a-z]{2})(?:[-_][A-Za-z]{2,4})?"
_TRANSLATED_NAME = regex(rf"(.+?)[._-]{_LOCALE}(\.\w+)", re.IGNORECASE)

_FOLDERS = {
    "vendored code": (r"_?vendor(?:ed)?|third[-_]?party|extern|node_modules|site-packages|\.?venv"),
    "test data": r"(?:__)?fixtures?(?:__)?|test[-_]?data|(?:__)?snapshots(?:__)?|golden",
    "release notes": (
        r"\.?change(?:log|s|set)s?(?:\.d)?|release[-_]?notes|releases|news(?:fragments|\.d)?"
        r"|whats[-_]?new"
    ),
    "migration guide": r"migrat(?:ion|ing)(?:[-_]guides?)?|upgrad(?:e|ing)(?:[-_]guides?)?",
    "proposals": (
        r"rfcs?|adrs?|proposals?|decisions|peps|\.?plans?"
        r"|design[-_]docs|designs|specs?|\.specify"
    ),
    "dated posts": r"_?posts|blogs?|_?drafts",
    "versioned snapshot": r"versioned_docs|archived?|_archive|version-\d.*",
    "translation": r"i18n|l10n|translations?|locales?",
    "template": r".*\{[{%].*|ISSUE_TEMPLATE|PULL_REQUEST_TEMPLATE|_?templates",
}
_NAMES = {
    "release notes": r"(?:.*[-_.])?(?:change[-_]?logs?|release[-_]?notes|whats[-_]?new)(?:[-_.].*)?"
    r"|(?:changes|history|news|releases|breaking[-_]changes|deprecations?)(?:[-_.]v?\d.*|[._][a-z]{2})?|v?\d+\.\d+[\w.-]*",
    "migration guide": r"(?:.*[-_])?(?:migrat(?:ion|ing|e)|upgrad(?:e|ing))(?:[-_].*)?",
    "proposals": r"roadmap|todo|(?:.*[-_])?(?:proposal|plan|redesign)|(?:rfc|adr|pep)[-_]?\d+.*",
    "dated posts": r"\d{4}-\d\d-\d\d.*",
    "template": r"(?:pull_request|issue)_template",
    "generated": r".*\.(?:api|gen|generated)",
}
_FOLDER_PATTERNS = {reason: regex(pattern, re.IGNORECASE) for reason, pattern in _FOLDERS.items()}
_NAME_PATTERNS = {reason: regex(pattern, re.IGNORECASE) for reason, pattern in _NAMES.items()}
_ALSO_FOR_PYTHON = ("vendored code", "test data", "versioned snapshot")
_GENERATOR_MARK = (".openapi-generator-ignore", ".swagger-codegen-ignore")
_FEWEST_COPIES = 5
_TESTS = regex(r"tests?|.*_tests?|tests?_.*")
_VERSION = regex(r"v\d+(?:\.(?:\d+|x))*|\d+(?:\.(?:\d+|x))+")


class Layout:
    def __init__(self, paths: Sequence[str]) -> None:
        self._pages = {path for path in paths if is_markdown(path)}
        self._generated = {
            path.rpartition("/")[0] for path in paths if path.endswith(_GENERATOR_MARK)
        } - {""}
        self._generated |= _copies_in_skills(self._pages)
        self._mirrors: dict[str, bool] = {}
        self._subfolders: dict[str, set[str]] = defaultdict(set)
        for path in self._pages:
            parts = path.split("/")
            for depth in range(len(parts) - 1):
                self._subfolders["/".join(parts[:depth])].add(parts[depth])

    def reason_to_skip(self, path: str) -> tuple[str, str] | None:
        """Why, and the file or tree that the reason holds for."""
        *folders, name = path.split("/")
        is_page = path in self._pages
        for depth, folder in enumerate(folders):
            parent = "/".join(folders[:depth])
            reason = self._page_folder(parent, folder) if is_page else _code_folder(folder)
            if "/".join(folders[: depth + 1]) in self._generated:
                reason = "generated"
            # Below the top of a test tree, pages are input for the tests.
            if (
                not reason
                and is_page
                and _TESTS.fullmatch(folder)
                and "docs" not in folders[:depth]
            ):
                is_about_tests = depth == len(folders) - 1 and name[:2].isupper()
                reason = None if is_about_tests else "test data"
            if reason:
                return reason, "/".join(folders[: depth + 1]) + "/"
        if not is_page:
            return (
                ("tests", path) if re.fullmatch(r"test_.*|.*_test\.py|conftest\.py", name) else None
            )
        if self._is_translated_name(path):
            return "translation", path
        stem = name.rpartition(".")[0]
        return next(
            ((why, path) for why, form in _NAME_PATTERNS.items() if form.fullmatch(stem)), None
        )

    def _page_folder(self, parent: str, folder: str) -> str | None:
        if self._is_translated_tree(parent, folder):
            return "translation"
        versions = [name for name in self._subfolders[parent] if _VERSION.fullmatch(name)]
        if folder in versions and ("." in folder or len(versions) > 1):
            return "versioned snapshot"
        return next((why for why, form in _FOLDER_PATTERNS.items() if form.fullmatch(folder)), None)

    def _is_translated_tree(self, parent: str, folder: str) -> bool:
        """A language's folder, with one for English or the same pages beside it."""
        locale = re.fullmatch(_LOCALE, folder)
        if not locale or locale[1] not in _LANGUAGES:
            return False
        prefix = f"{parent}/" if parent else ""
        has_english = any(
            re.fullmatch(r"en(?:[-_]\w+)?", name) for name in self._subfolders[parent]
        )
        return has_english or self._is_mirror(f"{prefix}{folder}/", prefix)

    def _is_mirror(self, tree: str, original: str) -> bool:
        """Whether most pages of a tree have a twin. A translation keeps some that were dropped."""
        if tree not in self._mirrors:
            inside = [page.removeprefix(tree) for page in self._pages if page.startswith(tree)]
            self._mirrors[tree] = 2 * sum(original + page in self._pages for page in inside) >= len(
                inside
            )
        return self._mirrors[tree]

    def _is_translated_name(self, path: str) -> bool:
        match = _TRANSLATED_NAME.fullmatch(path)
        if not match or match[2].lower() not in _LANGUAGES:
            return False
        return match[1] + match[3] in self._pages or f"{match[1]}.en{match[3]}" in self._pages


def _copies_in_skills(pages: set[str]) -> set[str]:
    """The folders of agent skills that a script has filled with the pages of the manual."""
    skills = tuple(page.removesuffix("SKILL.md") for page in pages if page.endswith("/SKILL.md"))
    originals = {_folder_and_stem(page) for page in pages if not page.startswith(skills)}
    sizes: Counter[str] = Counter()
    copies: Counter[str] = Counter()
    for page in pages:
        skill = next(filter(page.startswith, skills), "") if page.startswith(skills) else ""
        folder, slash, _ = page.removeprefix(skill).partition("/")
        if skill and slash:
            sizes[skill + folder] += 1
            copies[skill + folder] += _folder_and_stem(page) in originals
    # A copy may rearrange some of the pages.
    return {tree for tree, n in copies.items() if n >= _FEWEST_COPIES and 3 * n >= sizes[tree]}


def _folder_and_stem(page: str) -> tuple[str, ...]:
    return tuple(page.rpartition(".")[0].split("/")[-2:])


def _code_folder(folder: str) -> str | None:
    if folder in ("tests", "test"):
        return "tests"
    if "{{" in folder or "{%" in folder or folder == "templates":
        return "template"
    return next((why for why in _ALSO_FOR_PYTHON if _FOLDER_PATTERNS[why].fullmatch(folder)), None)
