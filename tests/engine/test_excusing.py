import pytest
from pages import fence, wrong_words

KILN = "class SlowCooling: ...\nclass Oven:\n    def warm_up(self): ..."


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ("The oven does not support `SlowCoolnig`.", 1),
        ("As mentioned previously, there is `SlowColing`.", 1),
        ("`SlowCoolnig` is planned for gas ovens.", 1),
        ("There is no `SlowCoolnig`.", 0),
        ("A typo such as `SlowCoolnig` raises an error.", 0),
        ("It was called `SlowCoolnig` at first.", 0),
    ],
)
def test_only_a_sentence_about_the_name_excuses_a_typo(repo, page, count):
    assert len(wrong_words(repo, KILN, page)) == count


@pytest.mark.parametrize(
    ("lead", "wrong"),
    [
        ("If you don't have a pot, make one:", ["Pot"]),
        ("Try the proposed values:", ["Pot"]),
        ("This is the proposed API:", []),
        ("Kiln does not have pots:", []),
    ],
)
def test_a_denial_or_a_plan_must_be_about_the_project(repo, lead, wrong):
    assert wrong_words(repo, KILN, f"{lead}\n\n{fence('from kiln import Pot')}") == wrong


def test_the_successor_in_a_deprecation_note_must_exist(repo):
    note = ".. deprecated:: 2.0\n\n   :func:`kiln.bake` goes. Use :meth:`kiln.Oven.fire` instead."
    repo.write({"kiln/__init__.py": KILN, "docs/index.rst": note})
    assert [words for _, words in repo.findings()] == ["kiln.Oven.fire"]
