"""Recognises pages that are other versions of pages: translated, older, or copied by a script."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from doccheck.patterns import regex

_LANGUAGES = frozenset(
    (
        "ar az bg bn ca cn cs da de el em es fa fi fr gr he hi hu hy id it ja jp ka ko kr ml "
        "ms nb nl no pl pt ro ru sk sl sq sr sv sw ta te th tr tw ua uk ur uz vi yo zh"
    ).split()
)
_LANGUAGE_NAMES = frozenset(
    (
        "chinese french german italian japanese korean portuguese russian spanish turkish "
        "chs cht deu fra ita jpn kor por rus tur zho"
    ).split()
)
"""In English, and as codes of three letters."""
_ALSO_WORDS = frozenset("ca cs em hi id it ml ms nb no pl".split())
"""Codes of languages that end ordinary names too, as in `user-id`."""
_LOCALE = r"(?P<language>[a-z]{2})(?P<region>[-_][A-Za-z]{2,4})?"
_TRANSLATED_NAME = regex(
    rf"(?P<stem>.+?)(?P<separator>[._-]){_LOCALE}(?P<suffix>\.\w+)", re.IGNORECASE
)
_DOCS_AFFIX = regex(r"(?i)^docs?[-_]|[-_]docs?$")
_ENGLISH = regex(r"(?:docs?[-_])?(?:en|(?i:english))(?:[-_]\w+)?")
_VERSION = regex(r"v\d+(?:\.(?:\d+|x))*|\d+(?:\.(?:\d+|x))+")
_FEWEST_COPIES = 5


class PageTree:
    """A repository's pages, by their paths alone."""

    def __init__(self, pages: Iterable[str]) -> None:
        self._pages = set(pages)
        self.copied_folders = _copies_in_skills(self._pages)
        self._subfolders: dict[str, set[str]] = defaultdict(set)
        for path in self._pages:
            parts = path.split("/")
            for depth in range(len(parts) - 1):
                self._subfolders["/".join(parts[:depth])].add(parts[depth])

    def is_translated_folder(self, folder: str) -> bool:
        """Whether it is a language's, among locales or beside one for English or the same pages."""
        parent, name = posixpath.split(folder)
        name = _DOCS_AFFIX.sub("", name)
        locale = re.fullmatch(_LOCALE, name)
        if not (name.lower() in _LANGUAGE_NAMES or (locale and locale["language"] in _LANGUAGES)):
            return False
        has_english = any(_ENGLISH.fullmatch(other) for other in self._subfolders[parent])
        is_among_locales = posixpath.basename(parent) in ("locale", "locales", "i18n")
        return has_english or is_among_locales or self._mirrors_its_parent(folder)

    def is_translated_page(self, path: str) -> bool:
        """Whether its name is that of the page beside it or the README's, with a language added."""
        match = _TRANSLATED_NAME.fullmatch(path)
        if not match or match["language"].lower() not in _LANGUAGES:
            return False
        stem, suffix = match["stem"], match["suffix"]
        is_marked = (
            match["separator"] == "." or match["region"] or posixpath.basename(stem).isupper()
        )
        if match["language"].lower() in _ALSO_WORDS and not is_marked:
            return False
        # Those of the README are often put away in a folder.
        at_top = posixpath.basename(stem) if stem.endswith("README") else stem
        return not self._pages.isdisjoint((stem + suffix, f"{stem}.en{suffix}", at_top + suffix))

    def is_version(self, folder: str) -> bool:
        """Whether a folder is named for a version.

        A lone `v1` is more likely that of an API, unless it repeats the pages around it.
        """
        parent, name = posixpath.split(folder)
        return bool(_VERSION.fullmatch(name)) and (
            "." in name
            or len(self._versions(parent)) > 1
            or self._mirrors_its_parent(folder, _FEWEST_COPIES)
        )

    def is_newest_version(self, folder: str) -> bool:
        parent, name = posixpath.split(folder)
        newest = max(self._versions(parent), key=_numbers, default=None)
        return name == newest and not self._mirrors_its_parent(folder)

    def _versions(self, parent: str) -> list[str]:
        return sorted(filter(_VERSION.fullmatch, self._subfolders[parent]))

    def _mirrors_its_parent(self, folder: str, fewest: int = 0) -> bool:
        """Whether most of a folder's pages have a twin. A copy keeps some that were dropped."""
        parent, prefix = posixpath.dirname(folder), f"{folder}/"
        inside = [page.removeprefix(prefix) for page in self._pages if page.startswith(prefix)]
        # A copy that is a site of its own keeps its pages in one more folder, such as `docs`.
        nest = posixpath.commonpath(list(map(posixpath.dirname, inside)) or [""]) + "/"
        twins = sum(
            any(posixpath.join(parent, p) in self._pages for p in (page, page.removeprefix(nest)))
            for page in inside
        )
        return 2 * twins >= len(inside) and twins >= fewest


def built_by_sphinx(files: Collection[str]) -> set[str]:
    """The folders of a built site that was committed, which may have its sources in one more."""
    built = set()
    for top in (path.removesuffix(".buildinfo") for path in files if path.endswith("/.buildinfo")):
        inside = [path.removeprefix(top) for path in files if path.startswith(top)]
        if "conf.py" not in inside:
            built |= {top + path.partition("/")[0] for path in inside if "/" in path}
            built -= {top + path.partition("/")[0] for path in inside if path.endswith("/conf.py")}
    return built


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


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
