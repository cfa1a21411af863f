import pytest
from pages import fence, in_module, wrong_words

BEFORE = "def warm_up(top_heat=1): ...\nclass PotError(Exception): ...\ndef fire(): ..."


def test_an_older_removal_warns_and_cites_the_commit_and_the_new_name(repo):
    repo.commit({"kiln/__init__.py": BEFORE, "README.md": "Call `warm_up()`."})
    repo.commit({"kiln/__init__.py": BEFORE.replace("warm_up", "preheat")})
    report = repo.check()
    (finding,) = report.warnings
    assert (
        finding.explanation
        == f"`warm_up` was renamed to `preheat` in {repo.git('rev-parse', 'HEAD')[:8]}"
    )
    assert finding.evidence[0].content == "def warm_up(top_heat=1): ..."
    assert finding.fix is None


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("Call `warm_up()`.", "warm_up"),
        ("Set `top_heat`.", "top_heat"),
        ("* PotError", "PotError"),
        (fence("warm_up()"), "warm_up"),
    ],
)
def test_what_this_change_removed_is_an_error(repo, page, name):
    repo.commit({"kiln/__init__.py": BEFORE, "README.md": page})
    repo.write({"kiln/__init__.py": "def fire(): ..."})
    assert repo.levels(changed_since="main") == [("error", name)]


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "`warm_up` was replaced by `fire`."},
        {"README.md": "Use `other_projects_name`."},
        {"README.md": "Run the `warm_up` command."},
        {"README.md": "Call `warm_up()`.\n\n" + fence("def warm_up(): ...")},
        {"README.md": "Call `warm_up()`.", "native/lib.rs": "fn warm_up() {}"},
    ],
)
def test_names_that_are_not_stale(repo, files):
    repo.commit({"kiln/__init__.py": BEFORE}).commit(
        {"kiln/__init__.py": "def fire(): ...", **files}
    )
    assert repo.findings() == []


def test_a_removed_wrapper_of_another_projects_name(repo):
    repo.commit({"kiln/__init__.py": "import babel\nclass init_catalog(babel.init_catalog): ..."})
    repo.commit({"kiln/__init__.py": "", "README.md": "Use `init_catalog`."})
    assert repo.findings() == []


@pytest.mark.parametrize(
    ("written", "is_reported"),
    [
        ("normalise_glaze_colour", True),
        ("normalize_glaze_colours", False),
        ("normalize_clay_colour", False),
    ],
)
def test_a_slip_is_told_from_a_plural_or_a_sibling(repo, written, is_reported):
    found = wrong_words(repo, "def normalize_glaze_colour(): ...", f"Call `{written}()`.")
    assert found == [written] * is_reported


def test_a_docstring_that_calls_a_name_its_own(repo):
    code = '''
        def fire(pot):
            """Ignores the `glaze_kind` argument, like `numpy_thing`.

            See Also
            --------
            cool_down, fire
            """
    '''
    assert in_module(repo, code) == ["glaze_kind", "cool_down"]
