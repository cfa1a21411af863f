"""Finds the paths that a document names, in prose and as the arguments of commands."""

import posixpath
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from doccheck.documents import Block, Code, Document, Located
from doccheck.mentions.commands import Command, commands_in
from doccheck.mentions.wording import is_counterexample, is_disowned, marks_mistake, sentence_around
from doccheck.patterns import regex

_PATH = regex(r"((?:\.\.?/)*[\w.][\w.+-]*(?:/[\w.+-]+)*/?)(?:::?[\w.:\[\]()-]+|#[\w-]+)?")
_FILE_NAME = regex(
    r"\.[a-z][\w.-]{3,}|[\w.-]*\w\.(?:pyi?|md|mdx|rst|txt|toml|ya?ml|json|cfg|ini|sh|bat|ps1|in|lock"
    r"|jsx?|tsx?|css|html|rs|go|c|h|cpp|sql|ipynb|nix|mk)"
)
_STAND_IN = regex(
    r"(?:^|[/_.-])(?:my|your|our|foo|bar|baz|some|x{2,}|xyz|abc|name|new|old|other|another|dummy"
    r"|specific|something|whatever|filename|path/to|sample|a/b)(?:$|[/_.\d-])"
    r"|(?:^|/)(?:my|your|some)[a-z]|(?:^|[/_])(?:example|file|module|script|feature|x)\d?\.\w+$",
    re.IGNORECASE,
)
_CAPITAL_STAND_IN = regex(
    r"X{2,}|N{2,}|YYYY|(?<![A-Za-z])[NX](?![A-Za-z])|(?:New|My|Your|Foo)[A-Z]|VERSION|LANG|\.\.\."
)
_NOT_YET = regex(
    r"\b(?:creat\w+|generat\w+|(?:an?|new) (?:file|folder|directory|script|module)"
    r"|sav(?:e|ed|es|ing)|writ(?:es|ten)|produc(?:e|es|ed)|outputs?|download\w*|end up"
    r"|(?:cop(?:ies|ied)|installs|installed|extracts|unpacks)\b[^.]{0,60}\b(?:in)?to"
    r"|e\.g|for (?:example|instance)|such as|say|might|could|would|optional(?:ly)?"
    r"|if (?:you have|there|present|it exists|the file)"
    r"|your (?:own|project|app\w*|repo\w*|package|site)|not (?:committed|tracked|checked)"
    r"|(?:git-?)?ignored|untracked|temporary|upstream"
    r"|(?:other|another|separate|their|that) (?:repo\w*|project))\b",
    re.IGNORECASE,
)
_JUST_BEFORE = regex(
    r"\b(?:an?|add|adding|your|like|no|not|never|called|named|write|make|example:?)[\s*_(]+$",
    re.IGNORECASE,
)
_CREATED = regex(r"\b(?:creat\w+|named|called|sav\w+|new file)\b[^.]{0,60}$", re.IGNORECASE)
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
    "conda": ("-f", "--file"),
    "mkdocs": ("-f", "--config-file"),
}


class Mention(NamedTuple):
    block: Block
    where: Located
    is_argument: bool = False
    steps: tuple[str, ...] = ()
    """The arguments of each `cd` before the command."""
    has_cloned: bool = False
    """Whether the page has had its reader clone a repository."""


def mentions_in(document: Document) -> list[Mention]:
    mentions = [*_in_prose(document), *_in_commands(commands_in(document)), *_in_usage(document)]
    if not mentions:
        return []
    made = _made_by_reader(document)
    return [mention for mention in mentions if made.isdisjoint(mention.where.text.split("/"))]


def _literal_path(word: Located) -> Located | None:
    match = _PATH.fullmatch(word.text) if len(word.text) < 300 else None
    if not match or _STAND_IN.search(match[1]) or _CAPITAL_STAND_IN.search(match[1]):
        return None
    return word.group(match, 1) if match[1].strip("./") else None


def _in_prose(document: Document) -> Iterator[Mention]:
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
            if where and is_path and _is_said_to_exist(block, code):
                yield Mention(block, where)


def _is_said_to_exist(block: Block, code: Code) -> bool:
    if is_disowned(block, code.start, code.end):
        return False
    text = block.text.text
    first, last = sentence_around(block, code.start, code.end)
    words = f"{text[first : code.start]} {text[code.end : last]}"
    if block.kind == "item" and block.lead:
        words += " " + block.lead.text.text[-200:].rpartition(". ")[2]
    if _JUST_BEFORE.search(text[max(first, code.start - 20) : code.start]):
        return False
    return not _NOT_YET.search(re.sub(r"`[^`]*`", "", words))


def _in_commands(commands: list[Command]) -> Iterator[Mention]:
    block, has_cloned = None, False
    steps: tuple[str, ...] = ()
    for command in commands:
        if (command.code or command.block) is not block:
            block, steps = command.code or command.block, ()
        words = [word.text for word in command.words]
        has_cloned |= "clone" in words[:3]
        paths = [path for word in _file_arguments(command) if (path := _literal_path(word))]
        if paths and _is_meant_to_run(command):
            yield from (Mention(command.block, path, True, steps, has_cloned) for path in paths)
        if command.program in ("cd", "pushd", "popd"):
            steps = (*steps[-_MAX_STEPS:], words[-1] if words[1:] else "~")


def _in_usage(document: Document) -> Iterator[Mention]:
    """A script's docstring says how to run it, often with no markup at all."""
    for block in document.blocks:
        if block.docstring and block.docstring.kind == "module" and block.is_prose:
            for match in _USAGE.finditer(block.text.text):
                if where := _literal_path(block.text.group(match, 1)):
                    yield Mention(block, where, is_argument=True)


def _is_meant_to_run(command: Command) -> bool:
    if any(word.text == "--directory" for wrapper in command.wrappers for word in wrapper):
        return False
    if command.code:
        return _is_said_to_exist(command.block, command.code)
    return not is_counterexample(command.block) and not marks_mistake(command.comment)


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
    if name == "pytest":
        pairs = pairwise(words)
        return [
            word for before, word in pairs if "/" in word.text and not before.text.startswith("--")
        ]
    if name == "cd":
        return [word for word in arguments if "/" in word.text.strip("./")]
    if _PYTHON.fullmatch(program.text) or name in _INTERPRETERS:
        return [word for word in arguments[:1] if re.search(r"\w\.\w+$|\w/\w", word.text)]
    is_script = re.search(r"\.(?:sh|py)$", program.text) and (
        command.wrappers or "/" in program.text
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
