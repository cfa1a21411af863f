import pytest
from outcomes import outcome
from shop import PYPROJECT, shell

ARGPARSE = """
    import argparse, importlib, pkgutil
    from shop import commands

    def main():
        parser = argparse.ArgumentParser()
        below = parser.add_subparsers()
        for _, name, _ in pkgutil.iter_modules(commands.__path__):
            module = importlib.import_module(f".commands.{name}", __package__)
            module.declare(below.add_parser(name))
        parser.parse_args()
"""
SELL = """
    def declare(parser):
        parser.add_argument("--unit")
        parser.add_argument("--tip", nargs="?")
        parser.add_argument("item")
        parser.add_argument("count", nargs="?")
"""


def shop(repo, page):
    modules = {"__init__": "", "cli": ARGPARSE, "commands/__init__": "", "commands/sell": SELL}
    files = {f"shop/{name}.py": text for name, text in modules.items()}
    return repo.write({**files, "pyproject.toml": PYPROJECT, "README.md": page})


@pytest.mark.parametrize(("word", "expected"), [("sell", "supported"), ("steal", "error")])
def test_commands_are_found_in_a_package(repo, word, expected):
    assert outcome(shop(repo, shell(f"shop {word} pots")), "unknown-command", word) == expected


def test_a_shell_block_may_have_pythons_prompt(repo):
    assert outcome(shop(repo, shell(">>> shop steal")), "unknown-command", "steal") == "error"


@pytest.mark.parametrize(
    ("page", "wrong"),
    [
        (shell("shop sell pots --unit"), ["--unit"]),
        (shell("shop sell set pots 12"), ["12"]),
        (shell("shop sell --unit kg pots 12  # a dozen"), []),
        (shell("shop sell pots --tip"), []),
        (shell("shop sell [options] pots 12"), []),
        ("Give a unit with `shop sell --unit`.", []),
    ],
)
def test_too_few_or_too_many_words(repo, page, wrong):
    assert shop(repo, page).levels() == [("warning", word) for word in wrong]
