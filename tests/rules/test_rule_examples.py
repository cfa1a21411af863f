"""Every rule's own wrong and right example."""

import pytest

from doccheck.rules.catalogue import catalogue

RULES = [rule for rule in catalogue().rules.values() if rule.id != "contradicted-statement"]
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


def findings(repo, rule, text):
    """A rule that starts from a change sees the last commit as one."""
    example = rule.example
    if example.earlier:
        repo.commit({example.path: example.wrong} if rule.find_stale else {})
        repo.commit(example.earlier).write(dict.fromkeys(example.earlier))
    repo.commit({**example.files, example.path: text})
    return repo.findings(changed_since="HEAD^" if rule.find_stale else None)


@pytest.mark.slow
@each_rule
def test_the_wrong_example_is_reported_by_its_rule_alone(repo, rule):
    assert [rule_id for rule_id, _ in findings(repo, rule, rule.example.wrong)] == [rule.id]


@pytest.mark.slow
@each_rule
def test_the_right_example_passes(repo, rule):
    assert findings(repo, rule, rule.example.right) == []
