import pytest
from outcomes import outcomes
from pages import fence, wrong_words

RULE = "missing-path"

FILES = {
    "pyproject.toml": '[project]\nname = "kiln"',
    ".gitignore": "docs/_build/",
    "kiln/__init__.py": 'THEME = "kiln_theme.yml"\nSTATE = "state.json"',
    "kiln/glazes/tin.py": "TIN = 1",
    "docs/index.md": "# Kiln",
    "scripts/release.py": "RELEASE = 1",
    "web/client/start.sh": "true",
    "test_requirements.txt": "pytest",
}


def reported(repo, text, page="CONTRIBUTING.md"):
    findings = repo.commit({**FILES, page: text}).findings()
    return [words for rule, words in findings if rule == "missing-path"]


def shell(*lines):
    return "\n".join(["```sh", *lines, "```"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("The loader is in `kiln/loader.py`.", "kiln/loader.py"),
        ("See `kiln/loader.py:12` and `kiln/glazes/tin.py::TIN`.", "kiln/loader.py"),
        ("Ovens live in `kiln/ovens/`.", "kiln/ovens/"),
        ("Themes have their settings in `kiln-theme.yml`.", "kiln-theme.yml"),
        ("Run `python scripts/publish.py` last.", "scripts/publish.py"),
        (shell("pip install -r test_requirements"), "test_requirements"),
        (shell("uv run pytest kiln/test_heat.py -x"), "kiln/test_heat.py"),
        (shell("./scripts/check"), "./scripts/check"),
        (shell("cd web", "python release.py"), "release.py"),
        (shell("cd web/server"), "web/server"),
        (shell("git clone https://a.example/kiln", "cd kiln/web", "bash run.sh"), "run.sh"),
    ],
)
def test_a_missing_path(repo, text, path):
    assert reported(repo, text) == [path]


@pytest.mark.parametrize(
    "text",
    [
        "See `glazes/tin.py`, `kiln/glazes/tin`, `tin.py` and `./scripts/`.",
        shell("cd scripts && python release.py"),
        shell("cd web/client && ./start.sh && cd ../.. && python scripts/release.py"),
        shell("cd web/client", "bash start.sh", "cd scripts", "python release.py"),
    ],
)
def test_what_is_there(repo, text):
    repo.commit({**FILES, "CONTRIBUTING.md": text})
    assert {found for _, found in outcomes(repo, RULE)} == {"supported"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The site is in `docs/_build/html/`.", ["may-be-built"]),
        ("The state is in `kiln/state.json`.", ["used-elsewhere"]),
        ("Create `kiln/salt.py`.\n\nThen edit `kiln/salt.py`.", ["excused: made-later"] * 2),
        ("It copies the hooks into `kiln/hooks/`.", ["excused: made-later"]),
        (shell("echo 1 > scripts/one.py", "python scripts/one.py"), ["excused: made-later"]),
        ("Try `kiln/my_glaze.py`, `kiln/<name>.py` or `kiln/*.py`.", ["excused: placeholder"]),
        ("See `scripts/test_specific_test.py`.", ["excused: placeholder"]),
        ("See `scripts/release.RELEASE`. The image is `kiln/kiln`.", ["guessed-owner"] * 2),
        ("It uses the model `kiln/small-0.6b`.", ["guessed-owner"]),
        ("There is no `kiln/settings.py`.", ["excused: denial"]),
        ("See `docs/style.md` on the `pages` branch.", ["excused: other-tree"]),
        ("Push a branch, and mind `docs/style.md`.", ["warning"]),
        ("See `docs/style.md` in that repo.", ["excused: other-tree"]),
        ("It reads `kiln/heat.yml` in your `$HOME` directory.", ["excused: readers-own"]),
        ("See `scripts/release.ts`.", ["may-be-foreign"]),
        ("It answers with `application/json`, as `psf/black` does.", []),
        (shell("git clone https://a.example/kiln", "cd kiln/web/client"), ["guessed-owner"]),
        (shell("cd /tmp/elsewhere", "python scripts/one.py"), ["may-be-foreign"]),
    ],
)
def test_what_may_not_be_ours(repo, text, expected):
    repo.commit({**FILES, "CONTRIBUTING.md": text})
    assert [found for _, found in outcomes(repo, RULE)] == expected


def test_a_guide_for_users_speaks_of_their_files(repo):
    text = "Edit `docs/usage.md`, `scripts/deploy.py` and `kiln/loader.py`."
    assert reported(repo, text, "docs/guide.md") == ["kiln/loader.py"]


@pytest.mark.parametrize(("page", "paths"), [("AGENTS.md", ["release.py"]), ("HACKING.md", [])])
def test_an_agent_runs_a_command_as_it_is_written(repo, page, paths):
    assert reported(repo, shell("python release.py"), page) == paths


@pytest.mark.parametrize(
    ("page", "paths"),
    [
        ("README.md", ["scripts/deploy.py"]),
        ("skills/fire/SKILL.md", []),
        ("AGENTS.md", [".vscode/mcp.json", "scripts/deploy.py"]),
    ],
)
def test_a_readme_or_a_shipped_skill_may_name_the_users_files(repo, page, paths):
    repo.write({".vscode/settings.json": "{}"})
    assert reported(repo, "Edit `.vscode/mcp.json` and `scripts/deploy.py`.", page) == paths


def test_a_skill_names_the_files_beside_it(repo):
    repo.write({".claude/skills/fire/references/heat.md": "# Heat"})
    text = "Read `references/heat.md` and `references/cooling.md`."
    assert reported(repo, text, ".claude/skills/fire/SKILL.md") == ["references/cooling.md"]


@pytest.mark.parametrize(("name", "paths"), [("plot_heat.py", []), ("heat.py", ["heat.py"])])
def test_the_usage_of_a_script(repo, name, paths):
    text = f'"""Plots the heat.\nUsage:\npython {name} [HOURS]\n"""'
    assert reported(repo, text, "examples/plot_heat.py") == paths


def test_history_shows_that_a_bare_name_was_ours(repo):
    repo.commit({".travis.yml": "language: python"}).write({".travis.yml": None})
    assert reported(repo, "Tests run as `.travis` defines, never `.circleci`.") == [".travis"]


def test_the_change_that_moves_a_file_fails_and_gets_a_fix(repo):
    repo.commit({**FILES, "CONTRIBUTING.md": "See `kiln/glazes/tin.py` in `kiln/glazes/`."})
    repo.git("checkout", "-qb", "topic")
    repo.git("mv", "kiln/glazes", "kiln/coats")
    report = repo.commit().check(changed_since="main")
    assert [(report.level(found), found.fix) for found in report.findings] == [
        ("error", "kiln/coats/tin.py"),
        ("error", "kiln/coats/"),
    ]


def test_losing_a_file_that_any_project_has_says_nothing_of_the_readers(repo):
    ours = {"setup.py": "", "docs/about.md": "# About", "examples/one/plan.toml": ""}
    repo.commit({**FILES, **ours, "docs/use.md": "Edit `setup.py`, `docs/about.md`, `plan.toml`."})
    repo.git("checkout", "-qb", "topic")
    assert repo.commit(dict.fromkeys(ours)).findings(changed_since="main") == []


def test_a_path_does_not_start_midway_down_a_site(repo):
    page = "Edit `lib/llm.ts`.\n\n" + fence("cd apps/chat", "bash")
    repo.write({"site/src/lib/a.ts": "", "site/src/book/apps/chat.md": page})
    assert {found for _, found in outcomes(repo, RULE)} <= {"may-be-foreign"}


def test_a_command_in_a_guide_is_run_from_the_top(repo):
    page = fence("./scripts/fire.sh", "bash")
    repo.write({"scripts/a.sh": "", "site/scripts/b.sh": "", "site/docs/development.md": page})
    (finding,) = repo.check().findings
    assert finding.explanation == "`scripts/fire.sh` doesn't exist"


def test_a_slip_in_the_name_of_a_file_at_the_top(repo):
    repo.write({"requirements-dev.txt": "", "README.md": "See `requirementts-dev.txt`."})
    assert repo.findings() == [("missing-path", "requirementts-dev.txt")]


@pytest.mark.parametrize(("name", "count"), [("test_glazes.py", 1), ("test_auth.py", 0)])
def test_a_guide_makes_up_the_name_of_a_test(repo, name, count):
    repo.write({"tests/test_glaze.py": "", "CONTRIBUTING.md": f"Run `pytest tests/{name}`."})
    assert len(repo.findings()) == count


def test_a_removed_file_may_share_its_name_with_a_module_of_pythons(repo):
    repo.commit({"kiln/sched.py": "", "README.md": "Compare `sched.py`."})
    assert repo.commit({"kiln/sched.py": None}).findings() == []


def test_a_report_on_modules_is_no_command(repo):
    page = "```sh\nkiln/oven    29    29   100%\n```"
    assert repo.write({"kiln/oven.py": "", "CONTRIBUTING.md": page}).findings() == []


def test_a_page_that_took_a_files_name_up_after_its_removal_means_another(repo):
    repo.commit({"kiln/chores.py": "", "kiln/__init__.py": ""}).commit({"kiln/chores.py": None})
    assert repo.commit({"README.md": "It finds each `chores.py`."}).findings() == []


def test_two_tests_are_not_alike_for_being_tests(repo):
    repo.write({"tests/test_console.py": "", "CONTRIBUTING.md": "Run `pytest tests/test_core.py`."})
    assert repo.findings() == []


def test_a_module_among_pages_and_pictures_is_the_readers(repo):
    files = {"docs/tutorial/one.md": "Edit `tutorial/chores.py`.", "docs/tutorial/a.png": ""}
    assert repo.write(files).findings() == []


@pytest.mark.parametrize(("name", "wrong"), [("vase", ["examples/vase.py"]), ("urn", [])])
def test_a_path_without_backticks_counts_if_it_was_removed(repo, name, wrong):
    repo.commit({"examples/vase.py": "print(1)", "examples/pot.py": ""})
    repo.git("rm", "-q", "examples/vase.py")
    repo.commit()
    assert wrong_words(repo, "", f"For more, read examples/{name}.py.") == wrong


@pytest.mark.parametrize(
    ("name", "is_typo"),
    [
        ("test_requirments.txt", True),
        ("release.py.py", True),
        ("test_requirement.txt", False),
        ("test_requirements2.txt", False),
    ],
)
def test_a_typo_of_a_files_name_in_any_folder(repo, name, is_typo):
    path = f"../elsewhere/{name}"
    assert reported(repo, f"For example, see `{path}`.", "docs/a.md") == [path] * (
        is_typo and name.endswith(".txt")
    )
    assert reported(repo, f"See `{path}`.", "docs/a.md") == [path] * is_typo


@pytest.mark.parametrize(
    ("file", "wrong"),
    [
        ("requirements/dev.txt", 1),
        ("dev-requirements.txt", 1),
        ("requirements.txt", 0),
        ("a.txt", 0),
    ],
)
def test_the_requirements_that_a_contributor_installs(repo, file, wrong):
    page = fence("pip install -r requirements.txt", "sh")
    files = {"CONTRIBUTING.md": page, "docs/requirements.txt": "sphinx", file: "pytest"}
    assert len(repo.write(files).findings()) == wrong


def test_a_folder_that_left_the_package_is_still_found_from_outside_the_clone(repo):
    repo.commit({**FILES, "kiln/docs/start.md": "# Start"})
    repo.git("rm", "-q", "kiln/docs/start.md")
    assert reported(repo, shell("cd kiln/docs/")) == []


@pytest.mark.parametrize(("name", "count"), [("conf.py", 1), ("readthedocs.org", 0)])
def test_a_host_is_no_file(repo, name, count):
    repo.write({"docs/index.md": "", "CONTRIBUTING.md": f"See `docs/{name}:kiln`."})
    assert len(repo.findings()) == count


def test_what_a_build_makes_is_found_from_outside_the_clone(repo):
    assert reported(repo, "Open `kiln/docs/_build/index.html`.") == []


def test_the_folder_that_a_clone_makes(repo):
    repo.commit({**FILES, "pyproject.toml": '[project]\nname = "kiln-works"'})
    page = shell("git clone https://a.example/kiln-works", "pip install -e ./kiln-works")
    assert repo.commit({"CONTRIBUTING.md": page, "kiln_works/__init__.py": ""}).findings() == []


def test_a_clone_that_is_named_like_the_package(repo):
    page = shell("git clone https://a.example/kiln", "cd kiln", "python setup.py develop")
    files = {"kiln/__init__.py": "", "setup.py": "setup(**FIELDS)", "CONTRIBUTING.md": page}
    assert repo.commit(files).findings() == []


@pytest.mark.parametrize(("name", "count"), [("slow_firing.py", 1), ("firing.py", 0)])
def test_a_removed_file_with_a_long_name_needs_no_markup_and_no_folder(repo, name, count):
    repo.commit({f"examples/{name}": "pass", "docs/guide.md": f"See the {name} example."})
    assert len(repo.commit({f"examples/{name}": None}).findings()) == count
