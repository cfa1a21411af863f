"""The index of a few files, for the tests that ask it directly."""

from support import Repo

from doccheck.cache import Cache
from doccheck.index.project import Project
from doccheck.repo import snapshot
from doccheck.repo.history import History


def project_with(folder, files):
    Repo(folder).write(files)
    cache = Cache()
    return Project(snapshot.of_folder(folder), cache, History(None, cache, None, 0))
