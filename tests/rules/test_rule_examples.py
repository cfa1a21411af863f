"""Every rule's own wrong and right example."""

import pytest

from doccheck.rules.catalogue import catalogue

RULES = [rule for rule in catalogue().rules.values() if rule.id != "contradicted-statement"]
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


def build(repo, example, text):
    if example.earlier:
        repo.commit(example.earlier).write(dict.fromkeys(example.earlier))
    return repo.commit({**example.files, example.path: text})


@each_rule
def test_the_wrong_example_is_reported_by_its_rule_alone(repo, rule):
    findings = build(repo, rule.example, rule.example.wrong).findings()
    assert [rule_id for rule_id, _ in findings] == [rule.id]


@each_rule
def test_the_right_example_passes(repo, rule):
    assert build(repo, rule.example, rule.example.right).findings() == []
