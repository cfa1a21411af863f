"""The kinds of checkout that people run it in."""

import os
import re
import shutil
import sys

import pytest
from kiln import FALSE_CALL, FILES, RENAMED_PARAMETER, dead, dead_link
from support import Repo

pytestmark = pytest.mark.slow


LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n"


def assert_the_rename_is_caught(repo, ref="main", **options):
    repo.write(RENAMED_PARAMETER).git("add", "-A")
    for scope in (["--changed-since", ref], ["--staged"], []):
        done = repo.run(*scope, **options)
        assert done.returncode == 1, done.stdout + done.stderr
        assert "--> README.md:8:19" in done.stdout


def test_from_a_subfolder(project):
    assert_the_rename_is_caught(project, cwd="docs")
    assert project.run(".", cwd="docs").returncode == 0
    assert project.run("../README.md", cwd="docs").returncode == 1


def test_from_outside_by_path_or_by_root(project):
    project.write(RENAMED_PARAMETER)
    for arguments in (["repo/README.md"], ["--root", "repo"], ["--root", "repo", "README.md"]):
        assert "--> README.md:8:19" in project.run(*arguments, cwd="..").stdout


def test_a_root_below_the_top_is_a_project_of_its_own(repo):
    repo.commit({f"a/{name}": text for name, text in FILES.items()} | {"b.md": dead_link()})
    inner = Repo(repo.root / "a").write(RENAMED_PARAMETER)
    inner.git("add", "-A")
    assert inner.findings() == inner.findings(changed_since="main") == FALSE_CALL
    assert inner.findings(staged=True) == FALSE_CALL


def test_a_linked_work_tree_with_the_variables_of_a_hook(project, tmp_path):
    project.git("worktree", "add", "-q", "-b", "other", str(tmp_path / "linked"))
    linked = Repo(tmp_path / "linked")
    folder = linked.git("rev-parse", "--absolute-git-dir")
    variables = {"GIT_DIR": folder, "GIT_INDEX_FILE": f"{folder}/index"}
    assert_the_rename_is_caught(linked, cwd="docs", env=variables)
    assert project.findings() == []


def test_a_detached_head_and_index_version_4(project):
    project.git("switch", "-q", "--detach")
    project.git("update-index", "--index-version", "4")
    assert_the_rename_is_caught(project)


def test_a_sha_256_repository(tmp_path):
    repo = Repo(tmp_path)
    repo.git("init", "-q", "-b", "main", "--object-format=sha256")
    assert_the_rename_is_caught(repo.commit(FILES))


def test_before_the_first_commit(repo):
    assert_the_rename_is_caught(repo.write(FILES))


def test_the_user_s_git_settings_change_nothing(project, monkeypatch):
    project.commit({"kiln/x.py": "def warm_up(): ...\n", "a.md": "Call `warm_up()` first.\n"})
    project.commit({"kiln/x.py": "def preheat(): ...\n", ".gitattributes": "*.py -diff\n"})
    for setting in ("color.ui always", "diff.noprefix true", "diff.external false"):
        project.git("config", *setting.split())
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    assert [rule for rule, _ in project.findings()] == ["stale-name"]


def test_a_branch_that_only_origin_has(project, tmp_path):
    clone = project.clone(tmp_path / "clone")
    assert "main" not in clone.git("branch")
    assert clone.write(RENAMED_PARAMETER).findings(changed_since="main") == FALSE_CALL


@pytest.mark.parametrize("branches", ["--single-branch", "--no-single-branch"])
def test_a_shallow_clone_is_told_what_to_fetch(project, tmp_path, branches):
    clone = project.commit().commit(RENAMED_PARAMETER).clone(tmp_path / "c", "--depth=1", branches)
    command = clone.refusal("--changed-since", "main").partition("run `git ")[2].partition("`")[0]
    clone.git(*command.split())
    assert clone.findings(changed_since="main") == FALSE_CALL


@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
def test_a_partial_clone_is_told_what_to_fetch(project, tmp_path, left_out):
    project.git("config", "uploadpack.allowFilter", "true")
    clone = project.commit(RENAMED_PARAMETER).clone(tmp_path / "clone", f"--filter={left_out}")
    assert clone.findings() == FALSE_CALL
    command = clone.refusal("--changed-since", "main").partition("`git ")[2].partition("`")[0]
    clone.git(*command.split())
    assert clone.findings(changed_since="main") == FALSE_CALL


@pytest.mark.parametrize("damaged", ["main", "main^{tree}", "main:kiln/__init__.py"])
def test_when_git_fails_the_message_has_its_reason(project, damaged):
    name = project.git("rev-parse", damaged)
    project.commit(RENAMED_PARAMETER)
    file = project.root / ".git/objects" / name[:2] / name[2:]
    file.unlink()
    file.touch()
    done = project.run("--changed-since", "main")
    assert done.returncode == 2
    assert re.search(
        rf"git \S+ failed: object file .*{name[2:]} is empty", done.stdout + done.stderr
    )


def test_a_sparse_checkout_reads_the_rest_from_git(project):
    project.commit(RENAMED_PARAMETER).git("sparse-checkout", "set", "--sparse-index", "other")
    assert not (project.root / "kiln").exists()
    assert project.findings() == project.findings(changed_since="main") == FALSE_CALL


def test_what_a_sparse_partial_clone_lacks_is_read_once_it_is_fetched(project, tmp_path):
    project.git("config", "uploadpack.allowFilter", "true")
    project.commit({"docs/a.md": dead_link()})
    clone = project.clone(tmp_path / "clone", "--filter=blob:none", "--sparse")
    assert "docs/a.md" in [notice.path for notice in clone.report().notices]
    clone.git("show", "HEAD:docs/a.md")
    assert [finding.claim.text for finding in clone.report().findings] == ["gone.md"]


@pytest.mark.parametrize("has_git", [True, False])
def test_what_is_not_the_project_s_is_left_out(project, has_git):
    theirs = ["build", "env/lib", "conda/lib", "node_modules/x", "kiln/_vendor", "third_party"]
    project.write({f"{folder}/a.md": dead_link() for folder in theirs})
    project.write({".gitignore": "build/", "env/pyvenv.cfg": "", "conda/conda-meta/history": ""})
    if not has_git:
        shutil.rmtree(project.root / ".git")
    assert project.write({"ours.md": dead_link("new")}).findings() == dead("new")


def test_a_folder_without_git(tmp_path):
    folder = Repo(tmp_path).write(FILES | RENAMED_PARAMETER)
    assert folder.run(cwd="docs", env={"PATH": ""}).returncode == 1
    assert folder.findings("README.md") == FALSE_CALL
    assert "needs a git repository" in folder.refusal("--staged")


def test_a_given_file_that_is_not_checked_is_named(project):
    project.write({".gitignore": "build/", "build/a.md": dead_link()})
    notices = project.check("build/a.md", "pyproject.toml").notices
    assert [notice.path for notice in notices] == ["build/a.md", "pyproject.toml"]


@pytest.mark.skipif(sys.platform != "linux", reason="a hard link stands in for another spelling")
def test_a_path_may_be_given_in_another_case_where_the_disk_allows_it(project):
    project.write(RENAMED_PARAMETER | {".gitignore": "readme.md"})
    (project.root / "readme.md").hardlink_to(project.root / "README.md")
    assert project.findings("readme.md") == FALSE_CALL


def test_submodules_and_lfs_pointers_cause_no_false_alarm(project, tmp_path):
    inner = Repo.create(tmp_path / "inner").commit({"a.md": dead_link()})
    project.git("-c", "protocol.file.allow=always", "submodule", "add", inner.root.as_uri(), "lib")
    page = "[a](lib) [b](lib/a.md#b) [c](big.md#c)\n\n```python\nfrom kiln.big import x\n```\n"
    project.commit({"a.md": page, "big.md": LFS_POINTER, "kiln/big.py": LFS_POINTER})
    for checkout in (project, project.clone(tmp_path / "clone")):
        assert checkout.findings() == checkout.findings(changed_since="main") == []


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_nothing_outside_is_read_and_every_circle_ends(project, tmp_path):
    outside = Repo(tmp_path / "outside")
    outside.write({"a.md": f"# Secret\n\n{dead_link()}", "b.py": "SECRET = 1", "c": "secret = 1"})
    links = {
        "out.md": "../outside/a.md",
        "out": outside.root,
        "kiln/out.py": outside.root / "b.py",
        "doccheck.toml": "../outside/c",
        ".doccheck-baseline.json": ".doccheck-baseline.json",
        "one.md": "two.md",
        "two.md": "one.md",
        "docs/up": "..",
    }
    for name, target in links.items():
        (project.root / name).symlink_to(target)
    page = """
        [a](out.md#secrets) [b](out/a.md#secrets) [c](../outside/a.md#secrets) [d](one.md#a)

        --8<-- "../outside/a.md:9"

        ```python
        from kiln.out import SECRETS
        from kiln.a import A, x

        A().y
        ```
    """
    circles = {
        "kiln/a.py": "from kiln.b import *\nfrom kiln.b import x, B\nclass A(B): ...\n",
        "kiln/b.py": "from kiln.a import *\nfrom kiln.a import x, A\nclass B(A): ...\n",
        "mkdocs.yml": "site_name: a\nmarkdown_extensions: [pymdownx.snippets]\n",
        "docs/a.md": '# A\n\n[b](b.md#a)\n\n--8<-- "docs/b.md"\n',
        "docs/b.md": '--8<-- "docs/a.md"\n',
    }
    project.write({"a.md": page, **circles}).git("add", "-A")
    for scope in ({}, {"staged": True}):
        results = project.check(**scope).results
        assert not [r for r in results if r.refuted and r.claim.text != "../outside/a.md#secrets"]
        assert not [e for r in results for e in r.evidence if "secret" in e.content.lower()]
    assert project.check("one.md").notices[0].path == "one.md"
    assert "outside" in project.refusal("out/a.md")


def test_an_asset_whose_object_the_clone_lacks_stops_nothing(repo):
    repo.commit({"kiln/__init__.py": "def warm_up(): ...", "README.md": "Call `warm_up()`."})
    repo.commit({"model.weights": "large"}).write({"kiln/__init__.py": ""}).git("add", "-u")
    blob = repo.git("rev-parse", "HEAD:model.weights")
    (repo.root / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    assert repo.findings(staged=True) == [("stale-name", "warm_up")]


def test_untracked_settings_and_baselines_do_not_excuse_a_commit(project):
    project.write(RENAMED_PARAMETER).git("add", "-A")
    project.run("baseline")
    assert project.findings() == []
    project.write({"doccheck.toml": 'ignore = {"README.md" = ["*"]}'})
    assert project.findings(staged=True) == FALSE_CALL
    project.git("add", "doccheck.toml")
    assert project.findings(staged=True) == []


def test_settings_of_mkdocs_that_do_not_parse_are_named(project):
    project.write({"mkdocs.yml": "site_name: x\nplugins:\n\t- search\n"})
    project.write({"docs/a.md": dead_link()})
    assert [notice.path for notice in project.check().notices] == ["mkdocs.yml"]
