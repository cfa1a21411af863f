import pytest
from support import PROJECT_ROOT


@pytest.mark.slow
def test_the_rule_reference_is_current(repo):
    committed = (PROJECT_ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert committed == repo.run("rules", "--markdown").stdout, "run: doccheck rules --markdown"
