import pytest
from outcomes import outcomes
from shop import (
    ARGPARSE,
    ARGPARSE_OPTIONS,
    CLICK,
    each_framework,
    shop,
)

RULE = "wrong-option-default"


@each_framework
@pytest.mark.parametrize(("stated", "expected"), [("2", "supported"), ("3", "error")])
def test_a_default_in_an_option_reference(repo, code, stated, expected):
    shop(repo, code, f"## sell\n\n- `--count`: How many. **Default:** *{stated}*.")
    assert outcomes(repo, RULE) == [(stated, expected)]


def test_a_default_in_a_table(repo):
    rows = ["| `--count` | 2 |", "| `--unit` | `lb` |", "| `--config` | 1 |"]
    shop(repo, CLICK, "\n".join(["| Option | Default |", "|---|---|", *rows]))
    assert outcomes(repo, RULE) == [("2", "supported"), ("lb", "error"), ("1", "computed")]


def test_a_second_run_sees_a_change_to_the_code_alone(repo):
    shop(repo, ARGPARSE, "- `--count`: Defaults to 2.")
    assert outcomes(repo, RULE) == [("2", "supported")]
    repo.write({"shop/options.py": ARGPARSE_OPTIONS.replace("default=2", "default=5")})
    assert outcomes(repo, RULE) == [("2", "warning")]
