"""`--fix` writes a new name only where the same definition has it, in a change and in history."""

import pytest
from stale import fence

pytestmark = pytest.mark.slow


BODY = "    rows = load(path)\n    return [row for row in rows if row.is_valid]\n"
CALL = fence("import kiln\nkiln.read_data(1, top_row=2)")


@pytest.fixture(params=["change", "work tree", "history"])
def fixes(request, repo):
    def after(page, first, *later):
        repo.commit({"kiln/__init__.py": first, "README.md": page}).git("switch", "-qc", "work")
        for code in later:
            repo.commit().write({"kiln/__init__.py": code})
        if request.param == "history":
            repo.commit()
        since = "main" if request.param == "change" else None
        return [found.fix for found in repo.check(changed_since=since).findings]

    return after


def reader(name="read_data", parameter="top_row", body=BODY):
    return f"def {name}(path, {parameter}=0):\n{body}"


def test_the_same_body_proves_a_rename(fixes):
    assert fixes(CALL, reader(), reader("load_data")) == ["load_data"]


def test_another_body_is_another_function(fixes):
    assert fixes(CALL, reader(), reader("wipe_data", body="    del DATA[path]\n")) == [None]


def test_a_rename_is_followed_past_a_name_that_was_used_again(fixes):
    last = reader("fetch_data")
    again = f"{last}\ndef load_data(db, table): ...\n"
    assert fixes(CALL, reader(), reader("load_data"), last, again) == ["fetch_data"]


@pytest.mark.parametrize(
    ("use", "fix"), [("if first_row:", "first_row"), ("if not first_row:", None)]
)
def test_a_parameter_must_be_used_as_it_was(fixes, use, fix):
    old = reader(body="    if top_row:\n        skip()\n")
    assert fixes(CALL, old, reader(parameter="first_row", body=f"    {use}\n        skip()\n")) == [
        fix
    ]


def test_one_class_does_not_get_another_s_rename(fixes):
    code = "class Reader:\n    def {}(self): ...\nclass Pool:\n{}    def shut_down(self): kill()\n"
    old = code.format("close_all", "    def close_all(self): ...\n")
    page = fence("import kiln\nkiln.Pool().close_all()")
    assert fixes(page, old, code.format("shut_down", "")) == [None]


def test_a_number_keeps_the_code_s_spelling(repo):
    code = """
        MODE = 0o644
        def save(mode=MODE):
            '''Save.

            Args:
                mode: Defaults to 0o600.
            '''
    """
    (finding,) = repo.commit({"kiln/__init__.py": code}).check().findings
    assert finding.fix == "0o644"


def test_a_keyword_is_not_written_twice(fixes):
    page = fence("import kiln\nkiln.read_data(1, top_row=2, first_row=3)")
    assert fixes(page, reader(), reader(parameter="first_row")) == [None]


def test_an_example_in_a_docstring_never_defined_a_name(repo):
    code = (
        'def route():\n    """Use it so::\n\n        def get_user():\n            pass\n    """\n'
    )
    repo.commit({"kiln/__init__.py": code, "README.md": "Write a `get_user()`."})
    assert repo.commit({"kiln/__init__.py": "def route(): ...\n"}).findings() == []
