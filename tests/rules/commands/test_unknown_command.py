import pytest
from outcomes import outcome, outcomes
from pages import fence, with_kiln
from shop import (
    ARGPARSE,
    CLEO,
    CLEO_SELL,
    CLICK,
    PYPROJECT,
    each_framework,
    shell,
    shop,
)

RULE = "unknown-command"


@each_framework
@pytest.mark.parametrize(("command", "expected"), [("sell", "supported"), ("steal", "error")])
def test_a_subcommand(repo, code, command, expected):
    assert outcome(shop(repo, code, shell(f"shop {command}")), RULE, command) == expected


@pytest.mark.parametrize(
    ("readme", "expected"),
    [
        (shell("$ shop sell", "shop rent --early", language="console"), None),
        (shell("shop rent is due on Monday", language=""), "excused: reads-as-prose"),
        ("Use `shop sell` (not `shop rent`).", "excused: denial"),
        ("# Renting\n\n**Status:** Draft\n\n" + shell("shop rent"), "excused: draft-page"),
        ("## Open questions\n\n- Add `shop rent`?", "excused: plan-section"),
    ],
)
def test_a_command_that_is_not_said_to_work(repo, readme, expected):
    assert outcome(shop(repo, ARGPARSE, readme), RULE, "rent") == expected


def test_a_removed_command_is_stale_unless_a_plugin_has_it(repo):
    readme = "# Use\n\nRun `shop stock sell`.\n\n# More\n\nA plugin adds `shop stock sell`.\n"
    lend = CLEO_SELL.replace("Sell", "Lend").replace("sell", "lend")
    shop(repo, CLEO, readme, sell=CLEO_SELL, lend=lend).commit().commit({"shop/sell.py": None})
    assert [found.claim.span.line for found in repo.check().findings] == [3]
    repo.write({"pyproject.toml": PYPROJECT + 'dependencies = ["shop-plugin-sell"]\n'})
    assert outcome(repo, RULE, "sell") == "open-command"


def test_a_program_of_the_same_name_in_another_language(repo):
    shop(repo, CLICK, shell("shop rent")).write({"rust/Cargo.toml": '[[bin]]\nname = "shop"\n'})
    assert outcome(repo, RULE, "rent") == "computed"


@pytest.mark.parametrize("runner", ["python -m", "uv run -m", "uv run --module"])
def test_modules(repo, runner):
    shop(
        repo,
        CLICK,
        shell(*(f"{runner} {name}" for name in ("shop.cli", "shop.till", "http.server"))),
    )
    assert outcomes(repo, RULE) == [("shop.cli", "supported"), ("shop.till", "error")]


def test_a_renamed_script(repo):
    shop(repo, CLICK, shell("shop sell")).commit()
    repo.write({"pyproject.toml": PYPROJECT.replace("{ shop", "{ till")})
    assert repo.levels(changed_since="main") == [("error", "shop")]


def test_a_removed_class_says_nothing_if_no_command_was_found(repo):
    code = """
        import argparse
        from registry import add_all
        def main():
            parser = argparse.ArgumentParser()
            add_all(parser.add_subparsers())
            parser.parse_args()
    """
    shop(repo, code, shell("shop sell"), sell="class SellCommand:\n    hours = 1\n").commit()
    repo.commit({"shop/sell.py": "class Command:\n    hours = 1\n"})
    assert outcome(repo, RULE, "sell") == "open-command"


def test_pipx_runs_the_only_script_or_an_entry_point_of_its_own(repo):
    manifest = '[project]\nname = "kiln"\n[project.scripts]\nfire-pots = "kiln:main"\n'
    with_kiln(repo, "def main(): ...", fence("$ pipx run kiln", "console"))
    assert repo.write({"pyproject.toml": manifest}).findings() == []
    manifest += 'cool-pots = "kiln:main"\n'
    assert repo.write({"pyproject.toml": manifest}).findings() == [(RULE, "kiln")]
    manifest += '[project.entry-points."pipx.run"]\nkiln = "kiln:main"\n'
    assert repo.write({"pyproject.toml": manifest}).findings() == []


@pytest.mark.parametrize(("word", "expected"), [("refnud", "warning"), ("rebound", "computed")])
def test_a_typo_in_a_command_of_a_program_that_cannot_be_read(repo, word, expected):
    code = 'COMMANDS = {"refund": 1}\ndef main(): serve(COMMANDS)'
    assert outcome(shop(repo, code, f"Run `shop {word} now`."), RULE, word) == expected
