"""Subcommands, options, choices and defaults, for each framework."""

import pytest

PYPROJECT = '[project]\nname = "shop"\nscripts = { shop = "shop.cli:main" }\n'

ARGPARSE = """
    import argparse
    from .options import add_shared

    class Cli:
        def __init__(self):
            self.parser = argparse.ArgumentParser()
            self.parser.add_argument("--config")
            commands = self.parser.add_subparsers()
            for name in ("sell", "lend"):
                command = commands.add_parser(name)
                add_shared(command)
            run = commands.add_parser("run")
            run.add_argument("rest", nargs=argparse.REMAINDER)

    def main():
        Cli().parser.parse_args()
"""
ARGPARSE_OPTIONS = """
    UNITS = ("kg", "lb")

    def add_shared(parser):
        parser.add_argument("-u", "--unit", choices=UNITS, default="kg")
        parser.add_argument("--count", type=int, default=2)
        parser.add_argument("--dry-run", action="store_true")
"""
CLICK = """
    import functools
    import click

    def shared(function):
        @click.option("-u", "--unit", type=click.Choice(["kg", "lb"]), default="kg")
        @functools.wraps(function)
        def wrapper(**options): ...
        return wrapper

    @click.group()
    @click.option("--config")
    def main(config): ...

    @main.command()
    @click.option("--count", default=2)
    @click.option("--dry-run", is_flag=True)
    @shared
    def sell_command(**options): ...
"""
TYPER = """
    from enum import Enum
    from typing import Annotated
    import typer

    class Unit(str, Enum):
        kilos = "kg"
        pounds = "lb"

    main = typer.Typer()

    @main.callback()
    def top(config: str = ""): ...

    @main.command()
    def sell(
        unit: Annotated[Unit, typer.Option("-u", "--unit")] = Unit.kilos,
        count: int = typer.Option(2),
        dry_run: bool = False,
    ): ...
"""
CLEO = """
    from cleo.application import Application as Base

    class Application(Base):
        def load_plugins(self): ...

    def main():
        return Application().run()
"""
CLEO_SELL = """
    from cleo.commands.command import Command
    from cleo.helpers import option

    class SellCommand(Command):
        name = "stock sell"
        options = [option("unit", "u", "Of weight.", flag=False), option("dry-run")]
"""


def shop(repo, code, readme="", **modules):
    files = {f"shop/{name}.py": text for name, text in {"cli": code, **modules}.items()}
    return repo.write(
        {"pyproject.toml": PYPROJECT, "shop/__init__.py": "", "README.md": readme, **files}
    )


def fence(*lines, language="sh"):
    return "\n".join([f"```{language}", *lines, "```\n"])


each_framework = pytest.mark.parametrize(
    "code", [ARGPARSE, CLICK, TYPER], ids=["argparse", "click", "typer"]
)


@each_framework
def test_commands_in_a_fence(repo, code):
    readme = fence(
        "shop --config sell sell -ukg --count=3 --dry-run",
        "shop sell --unit <unit> --count -1 --help | sort --reverse",
        "shop <command> --anything",
        "shop sell --unit oz",
        "shop sell --colour",
        "shop steal --fast",
    )
    assert shop(repo, code, readme, options=ARGPARSE_OPTIONS).levels() == [
        ("error", "oz"),
        ("error", "--colour"),
        ("error", "steal"),
    ]


@each_framework
def test_an_option_reference(repo, code):
    readme = """
        ## sell

        - `--unit (-U)`: Options: `kg`, `oz`.
        - `--count`: How many, see `--amount`. **Default:** *3*.
        - `--dry-run`: Like pip's `--no-deps`.
        - `--gift`: Wraps it.
    """
    found = shop(repo, code, readme, options=ARGPARSE_OPTIONS).levels()
    assert sorted(found) == [("error", text) for text in ("--amount", "--gift", "-U", "3", "oz")]


def test_a_default_in_a_table(repo):
    readme = (
        "| Option | Default |\n|---|---|\n| `--count` | 2 |\n| `--unit` | `lb` |\n| `--config` | "
        "1 |"
    )
    assert shop(repo, CLICK, readme).levels() == [("error", "lb")]


def test_cleo(repo):
    readme = fence("shop stock sell -u kg -vvv", "shop export --all", "shop stock sell --count 2")
    assert shop(repo, CLEO, readme, sell=CLEO_SELL).levels() == [("error", "--count")]


def test_a_removed_command_is_stale_unless_a_plugin_has_it(repo):
    readme = "# Use\n\nRun `shop stock sell`.\n\n# More\n\nA plugin adds `shop stock sell`.\n"
    lend = CLEO_SELL.replace("Sell", "Lend").replace("sell", "lend")
    shop(repo, CLEO, readme, sell=CLEO_SELL, lend=lend).commit().commit({"shop/sell.py": None})
    assert [found.claim.span.line for found in repo.check().findings] == [3]
    repo.write({"pyproject.toml": PYPROJECT + 'dependencies = ["shop-plugin-sell"]\n'})
    assert repo.findings() == []


def test_a_renamed_flag_is_an_error_in_its_change_and_a_warning_later(repo):
    readme = "Try `--dry-run` first.\n\nRsync has `--dry-run` too.\n"
    shop(repo, CLICK, readme).commit()
    repo.write({"shop/cli.py": CLICK.replace("--dry-run", "--pretend")})
    (finding,) = repo.check(changed_since="main").findings
    assert (finding.claim.span.line, finding.fix) == (1, "--pretend")
    assert repo.commit().levels() == [("warning", "--dry-run")]


def test_a_bare_flag_is_reported_only_if_it_is_nearly_ours(repo):
    assert shop(repo, CLICK, "Use `--dry-runs` or `--frozen`.").levels() == [
        ("warning", "--dry-runs")
    ]


def test_commands_registered_by_another_module(repo):
    extra = "from shop.cli import main\n\n@main.command('lend')\ndef _lend(): ...\n"
    assert shop(repo, CLICK, fence("shop lend", "shop lend --x"), extra=extra).findings() == [
        ("unknown-option", "--x")
    ]


def test_plugins_leave_only_the_list_of_commands_open(repo):
    code = CLICK + "\n    for plugin in discover():\n        main.add_command(plugin.load())\n"
    readme = fence("shop rent --days 2", "shop sell --days 2")
    assert [found.claim.span.line for found in shop(repo, code, readme).check().findings] == [3]


@pytest.mark.parametrize(
    "statement",
    [
        "library.add_options(parser)",
        "parser.add_argument(f'--{name}')",
        "find_parser().add_argument('--colour')",
        "parser.parse_known_args()",
        "fancy = '--colour' in sys.argv",
    ],
)
def test_options_that_may_be_added_unseen(repo, statement):
    code = f"""
        import argparse, sys, library

        def main():
            parser = argparse.ArgumentParser()
            {statement}
            parser.parse_args()
    """
    assert shop(repo, code, fence("shop --colour")).findings() == []


@pytest.mark.parametrize(
    "readme",
    [
        fence("shop run tool --colour", "shop sell -- --colour"),
        fence("$ shop sell", "shop closed --early", language="console"),
        fence("shop is a tool for selling", language=""),
        fence("$ shop --colour", "error: unrecognized arguments", language="console"),
        fence("uvx --from shop==1.0 shop --colour"),
        "`shop sell --colour` was removed in 2.0.",
        "Use `shop sell` (not `shop trade`).",
        fence("shop sell --colour  # Coming soon"),
        "# Renting\n\n**Status:** Draft\n\n" + fence("shop rent"),
        "## Open questions\n\n- Add `shop rent`?",
        "## Install\n\n- `--user`: for one user\n- `--upgrade`: newest\n- `--dry-run`: no change",
        fence("import argparse", language="python") + "\nNow pass `--dry-runs`.",
    ],
)
def test_what_is_left_alone(repo, readme):
    assert shop(repo, ARGPARSE, readme, options=ARGPARSE_OPTIONS).findings() == []


def test_a_flag_that_a_wrapper_script_uses(repo):
    shop(repo, CLICK, fence("shop --colour")).write({"bin/run.sh": "case $1 in --colour) ;; esac"})
    assert repo.findings() == []


def test_a_flag_that_was_only_passed_to_another_program(repo):
    call = 'run([\n    "--no-sandbox",\n])\n'
    shop(repo, CLICK, "Some browsers need `--no-sandbox`.", browser=call).commit()
    assert repo.commit({"shop/browser.py": "run([])\n"}).findings() == []


def test_a_program_of_the_same_name_in_another_language(repo):
    cargo = '[[bin]]\nname = "shop"\n'
    assert shop(repo, CLICK, fence("shop rent")).write({"rust/Cargo.toml": cargo}).findings() == []


def test_a_program_that_forwards_what_it_does_not_know(repo):
    code = """
        import argparse, sys

        def main():
            if sys.argv[1] not in OURS:
                return forward()
            parser = argparse.ArgumentParser()
            parser.add_subparsers().add_parser("sell")
            parser.parse_args()
    """
    readme = fence("shop rent --days 2", "shop sell --colour")
    assert shop(repo, code, readme).findings() == [("unknown-option", "--colour")]


def test_a_second_run_sees_a_change_to_the_code_alone(repo):
    shop(repo, ARGPARSE, "- `--count`: Defaults to 2.", options=ARGPARSE_OPTIONS)
    assert repo.findings() == []
    repo.write({"shop/options.py": ARGPARSE_OPTIONS.replace("default=2", "default=5")})
    assert repo.findings() == [("wrong-option-default", "2")]


def test_modules_scripts_and_files(repo):
    readme = fence(
        "python -m shop.cli --config a",
        "python -m shop.till",
        "python -m http.server --bind x",
        "python tools/count.py --all=1 --none",
    )
    tool = (
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('--all')\np.parse_args()\n"
    )
    shop(repo, CLICK, readme).write({"tools/count.py": tool})
    assert repo.levels() == [("error", "shop.till"), ("error", "--none")]


def test_a_renamed_script(repo):
    shop(repo, CLICK, fence("shop sell")).commit()
    repo.write({"pyproject.toml": PYPROJECT.replace("{ shop", "{ till")})
    assert repo.levels(changed_since="main") == [("error", "shop")]


def test_the_nearest_project_counts_and_a_tie_is_undecided(repo):
    for folder, code in (("a", CLICK), ("b", CLICK.replace("--count", "--number"))):
        repo.write(
            {
                f"{folder}/pyproject.toml": PYPROJECT,
                f"{folder}/shop/cli.py": code,
                f"{folder}/README.md": fence("shop sell --count 1"),
            }
        )
    repo.write({"README.md": fence("shop sell --colour")})
    assert [found.claim.source_path for found in repo.check().findings] == ["b/README.md"]


def test_code_that_loops_or_recurses_is_given_up(repo):
    code = """
        import argparse
        def grow(parser, names):
            for name in names:
                grow(parser, names + names)
        def main():
            parser = argparse.ArgumentParser()
            grow(parser, ["a"] + list(range(9)))
            parser.parse_args()
    """
    assert shop(repo, code, fence("shop --colour")).findings() == []
