"""Finds the paths that a document names, in prose and as the arguments of commands."""

import posixpath
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from doccheck.documents import Block, Code, Document, Located
from doccheck.mentions.commands import Command, commands_in
from doccheck.mentions.excuses import excuses_at
from doccheck.mentions.placeholders import placeholder_excuses
from doccheck.mentions.sentences import sentence_around
from doccheck.mentions.wording import Excuses, cue, excuses_in
from doccheck.models import Excuse
from doccheck.patterns import regex

_PATH = regex(r"((?:\.\.?/)*[\w.][\w.+-]*(?:/[\w.+-]+)*/?)(?:::?[\w.:\[\]()-]+|#[\w-]+)?")
_FILE_NAME = regex(
    r"\.[a-z][\w.-]{3,}|[\w.-]*\w\.(?:pyi?|md|mdx|rst|txt|toml|ya?ml|json|cfg|ini|sh|bat|ps1|in|lock"
    r"|jsx?|tsx?|css|html|rs|go|c|h|cpp|sql|ipynb|nix|mk)"
)
_MADE_LATER = cue(
    "made-later",
    r"\b(?:creat\w+|generat\w+|(?:an?|new) (?:file|folder|directory|script|module)"
    r"|sav(?:e|ed|es|ing)|writ(?:es|ten)|produc(?:e|es|ed)|outputs?|download\w*|end up"
    r"|(?:cop(?:ies|ied)|installs|installed|extracts|unpacks)\b[^.]{0,60}\b(?:in)?to"
    r"|not (?:committed|tracked|checked)|(?:git-?)?ignored|untracked|temporary)\b",
)
_ILLUSTRATION = cue(
    "illustration",
    r"\b(?:e\.g|for (?:example|instance)|such as|say|might|could|would|optional(?:ly)?"
    r"|if (?:you have|there|present|it exists|the file))\b",
    is_weak=True,
)
_SOMEONE_ELSES = cue(
    "readers-own",
    r"\b(?:your (?:own|project|app\w*|repo\w*|package|site|\w+ (?:directory|folder)))\b",
)
_OTHER_TREE = cue(
    "other-tree",
    r"\b(?:upstream|counterpart|equivalent|(?:the|[oi]n|from) (?:\S+ )?branch"
    r"|(?:other|another|separate|their|that) (?:repo\w*|project|branch))\b",
    is_weak=True,
)
_JUST_BEFORE = cue(
    "readers-own", r"\b(?:an?|add|adding|your|like|called|named|write|make|example:?)[\s*_(]*$"
)
_CREATED = regex(r"\b(?:creat\w+|named|called|sav\w+|new file)\b[^.]{0,60}$", re.IGNORECASE)
_PYTHON_FILE = regex(r"(?<=[a-z:] )(?:\w[\w-]*+/)++[\w-]++\.py(?=[.,;)]?(?:\s|$))")
_LONG_NAME = regex(
    r"(?<![\w./\\*{}<>$-])[^\W_]++(?:_[^\W_]++)++\.(?:py|sh|ya?ml|toml|ipynb)(?![\w/-]|\.\w)"
)
_FENCE_TITLE = regex(r"[\w./-]+\.\w+")
_USAGE = regex(r"^[ \t]*(?:[Uu]sage: *|\$ )?python3? +(\S+\.py)(?!\S)", re.MULTILINE)
_MAX_STEPS = 10
_PYTHON = regex(r"python[\d.]*|py|pypy3?")
_INTERPRETERS = frozenset("bash sh zsh source . node pwsh".split())
_MAKERS = frozenset("touch mkdir tee cp mv ln vi vim nano code curl wget venv virtualenv".split())
_FILE_OPTIONS = {
    "pip": ("-r", "--requirement", "--requirements", "-c", "--constraint", "-e", "--editable"),
    "docker": ("-f", "--file"),
    "docker-compose": ("-f", "--file"),
    **dict.fromkeys(("conda", "mamba", "micromamba"), ("-f", "--file")),
    "tox": ("-c", "--conf"),
    "mkdocs": ("-f", "--config-file"),
}


class Mention(NamedTuple):
    block: Block
    where: Located
    code: Code | None = None
    """The inline code that it stands in."""
    is_argument: bool = False
    steps: tuple[str, ...] = ()
    """The arguments of each `cd` before the command."""
    has_cloned: bool = False
    """Whether the page has had its reader clone a repository."""
    is_marked: bool = True


def mentions_in(document: Document) -> list[Mention]:
    in_commands = _in_commands(commands_in(document))
    found = [*paths_in_prose(document), *_unmarked(document), *in_commands, *_in_usage(document)]
    taken = {each.where.end for each in found}
    return found + [each for each in _long_names(document) if each.where.end not in taken]


def path_excuses(document: Document, mention: Mention) -> Excuses:
    """Why a path may not be given as one that the repository has."""
    block, where = mention.block, mention.where
    excuses = excuses_at(document, block, where) + placeholder_excuses(where.text, "path")
    if made := document.derived(_made_by_reader).intersection(where.text.split("/")):
        excuses += (Excuse(name="made-later", words=min(made)),)
    return excuses + _sentence_excuses(block, mention.code) if mention.code else excuses


def _literal_path(word: Located) -> Located | None:
    match = _PATH.fullmatch(word.text) if len(word.text) < 300 else None
    is_path = match and match[1].strip("./") and not match[1].endswith((".com", ".org", ".io"))
    return word.group(match, 1) if match and is_path else None


def paths_in_prose(document: Document) -> Iterator[Mention]:
    for block in document.blocks:
        for code in block.codes:
            text = code.text.text
            if (
                ("/" not in text and "." not in text)
                or code.role not in ("", "file")
                or code.link is not None
            ):
                continue
            where = _literal_path(code.text)
            is_path = where and ("/" in where.text or _FILE_NAME.fullmatch(where.text))
            if where and is_path:
                yield Mention(block, where, code)


def _unmarked(document: Document) -> Iterator[Mention]:
    """Paths to Python files, which need no backticks to be told from words."""
    for block in document.blocks:
        text = block.text.text
        for match in _PYTHON_FILE.finditer(text) if block.is_prose and ".py" in text else ():
            where = block.text.group(match)
            is_marked = any(code.start <= match.start() < code.end for code in block.codes)
            if not is_marked:
                yield Mention(block, where, Code(where, *match.span()), is_marked=False)


def _long_names(document: Document) -> Iterator[Mention]:
    """The names of files that have several words, wherever they stand but in a link."""
    for block in document.blocks:
        for match in (
            _LONG_NAME.finditer(block.text.text) if block.is_prose or block.kind == "code" else ()
        ):
            where = block.text.group(match)
            if not any(link.where.start <= where.start < link.where.end for link in block.links):
                code = Code(where, *match.span()) if block.is_prose else None
                yield Mention(block, where, code, is_marked=False)


def _sentence_excuses(block: Block, code: Code) -> Excuses:
    text = block.text.text
    first, last = sentence_around(block, code.start, code.end)
    words = f"{text[first : code.start]} {text[code.end : last]}"
    if block.kind == "item" and block.lead:
        words += " " + block.lead.text.text[-200:].rpartition(". ")[2]
    before = text[max(first, code.start - 20) : code.start]
    return excuses_in(words, _MADE_LATER, _ILLUSTRATION, _SOMEONE_ELSES, _OTHER_TREE) + excuses_in(
        before, _JUST_BEFORE
    )


def _in_commands(commands: list[Command]) -> Iterator[Mention]:
    block, has_cloned = None, False
    steps: tuple[str, ...] = ()
    for command in commands:
        if (command.code or command.block) is not block:
            block, steps = command.code or command.block, ()
        words = [word.text for word in command.words]
        has_cloned |= "clone" in words[:3]
        paths = [path for word in _file_arguments(command) if (path := _literal_path(word))]
        if not any(word.text == "--directory" for wrapper in command.wrappers for word in wrapper):
            for path in paths:
                yield Mention(command.block, path, command.code, True, steps, has_cloned)
        if command.program in ("cd", "pushd", "popd"):
            steps = (*steps[-_MAX_STEPS:], words[-1] if words[1:] else "~")


def _in_usage(document: Document) -> Iterator[Mention]:
    """A script's docstring says how to run it, often with no markup at all."""
    for block in document.blocks:
        if block.docstring and block.docstring.kind == "module" and block.is_prose:
            for match in _USAGE.finditer(block.text.text):
                if where := _literal_path(block.text.group(match, 1)):
                    yield Mention(block, where, is_argument=True)


def _file_arguments(command: Command) -> list[Located]:
    """The words of a command that must name something that exists."""
    words = command.words
    while len(words) > 2 and _PYTHON.fullmatch(words[0].text) and words[1].text == "-m":
        words = words[2:]
    if words and words[0].text == "uv":
        words = words[1:]
    if not words:
        return []
    program, *arguments = words
    name = program.text.rstrip("3")
    if options := _FILE_OPTIONS.get(name):
        if name.startswith("docker") and not {"build", "up"} & {word.text for word in arguments}:
            return []
        pairs = pairwise(arguments)
        return [value for option, value in pairs if option.text in options]
    if name in ("pytest", "py.test"):
        pairs = pairwise(words)
        return [
            word for before, word in pairs if "/" in word.text and not before.text.startswith("--")
        ]
    if name == "cd":
        return [word for word in arguments if "/" in word.text.strip("./")]
    if _PYTHON.fullmatch(program.text) or name in _INTERPRETERS:
        return [word for word in arguments[:1] if re.search(r"\w\.\w+$|\w/\w", word.text)]
    is_script = re.search(r"\.(?:sh|py)$", program.text) and (
        command.wrappers or program.text.startswith("./") or ("/" in program.text and arguments)
    )
    return [program] if is_script or ("/" in program.text and command.is_certain) else []


def _made_by_reader(document: Document) -> set[str]:
    """The names of the files and folders that the page has its reader make."""
    paths = []
    for command in commands_in(document):
        paths += [output.text for output in command.outputs]
        words = [word.text for word in command.words]
        if command.program in ("cp", "mv", "ln") or not {"venv", "new", "init"}.isdisjoint(
            words[:3]
        ):
            paths += words[-1:]
        elif command.program in _MAKERS:
            paths += words[1:]
    for block in document.blocks:
        if block.kind == "code" and block.info:
            paths += _FENCE_TITLE.findall(block.info.text[:300])
        for code in block.codes:
            if _CREATED.search(block.text.text[max(0, code.start - 80) : code.start]):
                paths.append(code.text.text)
    return {posixpath.basename(path.rstrip("/")) for path in paths} - {"", ".", ".."}
