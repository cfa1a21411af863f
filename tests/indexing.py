"""The index of a few files, for the tests that ask it directly."""

from support import Repo

from doccheck.cache import Cache
from doccheck.index.project import Project
from doccheck.index.python.resolving import resolve_dotted
from doccheck.index.python.values import Unknown
from doccheck.repo import snapshot
from doccheck.repo.history import History


def project_with(folder, files):
    Repo(folder).write(files)
    cache = Cache()
    return Project(snapshot.of_folder(folder), cache, History(None, cache, None, 0))


def package_with(folder, code, **modules):
    """The project of a package `kiln`, which has `code` in its `__init__.py`."""
    files = {f"kiln/{name}.py": text for name, text in modules.items()}
    return project_with(folder, {"kiln/__init__.py": code, **files})


def resolved(project, dotted):
    return resolve_dotted(project, dotted, "README.md")


def answer(project, dotted):
    """`found`, `missing`, or the reason why it is unknown."""
    outcome = resolved(project, dotted)
    return outcome.reason.value if isinstance(outcome, Unknown) else type(outcome).__name__.lower()
