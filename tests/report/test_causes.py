import re

import pytest
from kiln import CODE

pytestmark = pytest.mark.slow


PAGE = "".join(f"Call `kiln.warm_up()` for pot {number}.\n\n" for number in range(12))


@pytest.fixture
def two_causes(project):
    project.commit(
        {
            "kiln/__init__.py": f"{CODE}def warm_up():\n    return fire(1, 2)\n"
            "def cool_down(): ...\n",
            "a.md": PAGE,
            "z.md": "Then `kiln.cool_down()`.\n",
        }
    )
    return project.write({"kiln/__init__.py": f"{CODE}def pre_heat():\n    return fire(1, 2)\n"})


def test_one_cause_is_one_block(two_causes):
    renamed, removed = two_causes.run("--changed-since", "HEAD").stdout.split("\n\n")[:2]
    headline, code, *_ = renamed.splitlines()
    assert re.fullmatch(r"error: .*warm_up.*pre_heat.*, and 12 places are stale", headline)
    assert "kiln/__init__.py" in code
    assert re.findall(r"--> a\.md:(\d+)", renamed) == [str(line) for line in range(1, 24, 2)]
    assert renamed.endswith("= hint: `--fix` mends all of them")
    assert "z.md:1" in removed


def test_the_first_annotations_cover_every_cause(two_causes):
    output = two_causes.run("--changed-since", "HEAD", "--format", "github").stdout
    assert re.findall(r"::error file=(\w+)", output) == ["a", "z", *["a"] * 11]
