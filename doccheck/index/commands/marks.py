"""What a file may do to a command line, told without parsing it."""

from doccheck.index.project import FactReader, Project, look_up
from doccheck.index.roles import role_of, role_of_folder
from doccheck.patterns import regex

_MARKS = {
    "declares": r"(?:import|from) (?:(?:arg|opt)parse|\w*click|cloup|typer|cleo)\b"
    r"|\.add_argument\(",
    "registers": r"\.(?:add_command|add_typer|command)\(|@\w[\w.]*\.(?:command|group|callback)\b"
    r"|\n\w[\w.]*\.add_(?:argument|parser)\(",
    "command-class": r"\nclass \w+\([^)]*Command\b",
    "classes": r"\nclass ",
    "adds-options": r"\.add_option\(",
    "inspects-arguments": r"\bargs\[0\]| in (?:sys\.)?argv|argv\.(?:index|pop|remove)",
    "diverts-arguments": r"\b(?:argv|args)\.insert\(|sys\.argv(?:\[1:\d*\])? *\+?= "
    r"|\b(?:argv|args) = \[[\"']|argv\[(?:1\]|1:\d|[2-9])|(?<!\.)\bargv\[0\]|args\[0\] not in",
    "plugins": r"entry_points|[pP]lugin",
}
_MARK_PATTERNS = {mark: regex(pattern) for mark, pattern in _MARKS.items()}


def _read_marks(text: str, path: str) -> list[str]:
    return [mark for mark, pattern in _MARK_PATTERNS.items() if pattern.search(text)]


MARKS = FactReader("command-marks", list[str], _read_marks, is_quiet=True)


def has_mark(project: Project, path: str, mark: str) -> bool:
    return mark in (project.facts(MARKS, path) or ())


def marked_files(project: Project, folder: str, mark: str) -> list[str]:
    """A package's modules that have a mark, without its tests and the like."""
    return _marked_files(project, f"{mark} {folder}")


@look_up
def _marked_files(project: Project, mark_and_folder: str) -> list[str]:
    mark, _, folder = mark_and_folder.partition(" ")
    return [
        path
        for path in project.snapshot.files
        if path.startswith(f"{folder}/")
        and path.endswith(".py")
        and role_of(project, path) is role_of_folder(project, folder)
        and has_mark(project, path, mark)
    ]
