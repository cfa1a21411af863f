"""Python files that are examples as a whole."""

import pytest
from typed_kiln import SOURCE

SCRIPT = '''
    """Fires a pot.

    >>> print("done")
    """
    import kiln

    kiln.fire(900, heat=3)
    kiln.Oven().pots()[0].colour
'''
FINDINGS = [("invalid-call", "heat"), ("unknown-name", "colour")]


def including(path):
    return {"README.md": f'```python\n--8<-- "{path}"\n```\n', "mkdocs.yml": "site_name: Kiln"}


@pytest.mark.parametrize("path", ["examples/fire.py", "docs_src/first/fire.py"])
def test_a_script_among_the_examples_is_checked(repo, path):
    assert repo.commit({"kiln/__init__.py": SOURCE, path: SCRIPT}).findings() == FINDINGS


@pytest.mark.slow
def test_another_script_is_an_example_while_a_page_includes_it(repo):
    repo.commit({"kiln/__init__.py": SOURCE, "docs/fire.py": SCRIPT, **including("LICENSE")})
    repo.commit({"LICENSE": ""})
    assert not repo.report().findings
    repo.write(including("docs/fire.py"))
    assert [(found.rule, found.claim.text) for found in repo.report().findings] == FINDINGS


def test_a_module_of_the_product_is_no_example_even_if_included(repo):
    files = {"kiln/__init__.py": SOURCE, "kiln/demo.py": SCRIPT, "examples/a.py": SCRIPT}
    findings = repo.commit({**files, **including("kiln/demo.py")}).check().findings
    assert {found.claim.source_path for found in findings} == {"examples/a.py"}


@pytest.mark.slow
def test_a_stored_verdict_does_not_outlive_an_edit_to_the_code(repo):
    repo.commit({"kiln/__init__.py": SOURCE, "examples/fire.py": "import kiln\nkiln.fire(900)"})
    assert not repo.report().findings
    repo.write({"examples/fire.py": "import kiln\nkiln.fire(900, heat=3)"})
    assert [found.claim.text for found in repo.report().findings] == ["heat"]
