"""What a rule's proof settles, and what it leaves to a model."""

import pytest
from model_server import cite, claims, found

from doccheck.llm.precedence import VALUE_RULES
from doccheck.rules.catalogue import catalogue

FIRE = '''
    def fire(heat=900):
        """Fire a pot.

        Args:
            heat: The heat of the kiln in degrees. Defaults to 900.
        """
        return heat
'''


def by_models(repo, server):
    report = repo.check(settings=server.settings())
    assert any(result.truth == 0.95 for result in report.results)
    return [result for result in report.results if not result.claim.rule]


@pytest.mark.slow
def test_that_a_name_exists_proves_nothing_about_its_sentence(repo, server):
    sentence = "`pkg.read` returns a `pkg.Report`"
    code = "class Report: ...\n\n\ndef read():\n    return {}\n"
    repo.commit({"pkg/__init__.py": code, "README.md": f"{sentence}.\n"})
    server.on("Claims", claims(found(sentence)))
    server.agree("REFUTES", cite("pkg/__init__.py", "return {}"), wrong_words="`pkg.Report`")
    assert [result.refuted for result in by_models(repo, server)] == [True]


@pytest.mark.slow
def test_a_model_does_not_overturn_a_proved_value(repo, server):
    server.on("Claims", claims(found("The heat of the kiln in degrees. Defaults to 900")))
    server.agree("REFUTES", cite("kiln.py", "return heat"), wrong_words="900")
    (result,) = by_models(repo.commit({"kiln.py": FIRE}), server)
    assert (result.truth, "the rule wrong-default proved" in result.explanation) == (None, True)


def test_a_claim_that_a_rule_proved_is_not_judged(repo, server):
    server.on("Claims", claims(found("Defaults to 900")))
    assert by_models(repo.commit({"kiln.py": FIRE}), server) == []
    assert not server.asked("Screening")


def test_the_rules_that_prove_values_exist():
    assert catalogue().rules.keys() >= VALUE_RULES
