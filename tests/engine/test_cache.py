"""Whatever is wrong with the cache costs only time."""

import ctypes
import os
import pickle
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from kiln import CODE, FALSE_CALL, RENAMED_PARAMETER, dead_link
from support import COMMAND, limited

from doccheck.cache import Cache
from doccheck.engine.scope import Scope
from doccheck.engine.session import open_session

pytestmark = pytest.mark.slow


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and modes")


@pytest.fixture
def folder():
    return Path(os.environ["DOCCHECK_CACHE_DIR"])


@pytest.fixture
def warm(project):
    """A project with one false call, and the cache of a run on it."""
    assert_right(project.commit(RENAMED_PARAMETER))
    return project


def assert_right(project):
    report = project.report()
    assert [(found.rule, found.claim.text) for found in report.findings] == FALSE_CALL
    assert not report.notices


def assert_right_output(done):
    assert (done.returncode, done.stderr) == (1, "")
    assert "--> README.md:8:19" in done.stdout


def execute(folder, statement, *values):
    with closing(sqlite3.connect(folder / "cache.db")) as database, database:
        return database.execute(statement, values).fetchall()


class MakesAFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_a_warm_run_parses_nothing(project):
    project.write({"a.md": dead_link()}).report()
    done = project.run(env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 1
    assert "diskcache" in done.stderr and " libcst" not in done.stderr


def test_an_empty_module_needs_no_parser(project):
    project.report()
    done = project.write({"kiln/empty.py": ""}).run(env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert "diskcache" in done.stderr and " libcst" not in done.stderr


def test_a_planted_pickle_is_not_loaded(warm, folder, tmp_path):
    execute(folder, "UPDATE Cache SET mode=4, value=?", pickle.dumps(MakesAFolder(tmp_path / "x")))
    assert_right(warm)
    assert not (tmp_path / "x").exists()


def test_a_planted_file_name_is_not_deleted(warm, folder, tmp_path):
    (tmp_path / "mine").write_text("Mine.")
    execute(folder, "UPDATE Cache SET mode=3, expire_time=1, filename=?", str(tmp_path / "mine"))
    assert_right(warm)
    assert (tmp_path / "mine").read_text() == "Mine."


@pytest.mark.parametrize(
    "key", ["_directory", "_disk", "disk_x", "eviction_policy", "sqlite_journal_mode", b"\0"]
)
def test_a_planted_setting_is_not_obeyed(warm, folder, tmp_path, key):
    (tmp_path / "other").mkdir()
    execute(folder, "INSERT OR REPLACE INTO Settings VALUES (?, ?)", key, str(tmp_path / "other"))
    assert_right(warm.write({"new.md": "New."}))
    assert not list((tmp_path / "other").iterdir())


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE Cache SET value = replace(value, 'REFUTES', 'SUPPORTS')",
        "UPDATE Cache SET value = 7",
        "ALTER TABLE Cache RENAME COLUMN value TO other",
    ],
)
def test_damaged_rows_are_misses(warm, folder, statement):
    execute(folder, statement)
    assert_right(warm)


@pytest.mark.parametrize("kept", [0, 100, 5000])
def test_a_corrupt_database_is_replaced(warm, folder, kept):
    data = (folder / "cache.db").read_bytes()
    (folder / "cache.db").write_bytes(data[:kept].ljust(len(data), b"\xa5"))
    assert_right(warm)
    assert_right(warm)
    assert execute(folder, "SELECT count(*) > 0 FROM Cache") == [(1,)]


def without_the_privileges_of_root():
    drop_capability, override_permissions = 24, 1
    if os.geteuid() == 0 and sys.platform == "linux":
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


@posix_only
def test_a_read_only_cache(warm, folder):
    (folder / "cache.db").chmod(0o444)
    folder.chmod(0o555)
    try:
        warm.write({"new.md": "New."})
        assert_right_output(warm.run(preexec_fn=without_the_privileges_of_root))
    finally:
        folder.chmod(0o700)


@pytest.mark.parametrize("room", [0, 70_000])
def test_a_full_disk(project, room):
    project.write(
        RENAMED_PARAMETER | {"long.md": "".join(f"[a](#a{n})\n\n# A{n}\n" for n in range(300))}
    )
    assert_right_output(project.run(preexec_fn=limited("RLIMIT_FSIZE", room)))
    assert_right(project)


def test_eight_runs_at_once(project):
    project.write(RENAMED_PARAMETER)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    runs = [subprocess.Popen(COMMAND, cwd=project.root, **pipes) for _ in range(8)]
    for run in runs:
        output = run.communicate()
        assert_right_output(subprocess.CompletedProcess(COMMAND, run.returncode, *output))
    assert_right(project)


@posix_only
def test_a_run_that_is_killed_while_it_writes(warm, folder):
    script = """if True:
        import os, pathlib, signal, sys
        from doccheck.cache import Cache

        class Fatal(str):
            def __radd__(self, other):
                os.kill(os.getpid(), signal.SIGKILL)

        with Cache(pathlib.Path(sys.argv[1])) as cache:
            cache.set("first", "x" * 1_000_000)
            cache.set("second", Fatal())
    """
    assert subprocess.run([sys.executable, "-c", script, folder]).returncode == -signal.SIGKILL
    with Cache(folder) as cache:
        assert cache.get("first") is None
    assert_right(warm)


def test_a_file_that_is_saved_during_a_run_poisons_nothing(project):
    from doccheck.index.python.module_reader import MODULE

    project.write(RENAMED_PARAMETER)
    with open_session(Scope(), project.root) as session:
        session.target.head.content_id("kiln/__init__.py")
        project.write({"kiln/__init__.py": CODE})
        session.head_project().facts(MODULE, "kiln/__init__.py")
    assert_right(project.write(RENAMED_PARAMETER))


def test_where_the_cache_is_kept(project, folder, tmp_path):
    project.run("--no-cache")
    project.run(env={"DOCCHECK_CACHE": "false"})
    project.run("--cache-dir", tmp_path / "flag")
    assert (tmp_path / "flag/cache.db").exists() and not list(folder.iterdir())
    assert project.run("--cache-dir", ".cache").returncode == 0
    assert project.git("status", "--porcelain") == ""
    assert project.run("--cache-dir", tmp_path / "flag/cache.db/x").returncode == 0


def test_the_repository_may_not_supply_the_cache(project):
    assert "could forge results" in project.refusal("--cache-dir", "docs")
    project.write({"doccheck.toml": 'cache-dir = "x"'})
    assert "use DOCCHECK_CACHE_DIR" in project.refusal()


def test_clear_deletes_the_cache_and_nothing_else(warm, folder):
    (folder / "mine").write_text("Mine.")
    (folder / "reviews" / ("a" * 32)).mkdir(parents=True)
    assert warm.run("cache", "clear").stdout == f"Cleared the cache in {folder}.\n"
    assert sorted(file.name for file in folder.rglob("*")) == ["mine", "reviews"]


def test_a_cached_pass_goes_with_the_variable_that_a_docstring_meant(repo):
    code = 'def fire(max_heat):\n    """Fire up to *top_heat*."""\n    {} = max_heat'
    assert repo.commit({"kiln.py": code.format("top_heat")}).run().returncode == 0
    assert "top_heat" not in repo.run().stdout
    assert "no parameter `top_heat`" in repo.write({"kiln.py": code.format("peak")}).run().stdout
