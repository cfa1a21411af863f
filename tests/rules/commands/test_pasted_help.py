import pytest
from outcomes import outcomes
from pages import fence

FILES = {
    "pyproject.toml": '[project]\nname = "kiln"\nscripts = { kiln = "kiln:main" }',
    "kiln/__main__.py": "from kiln import main\nmain()",
    "kiln/__init__.py": """
        import click

        @click.group()
        @click.option("--loud/--quiet")
        def main(loud): ...

        @main.command()
        @click.option("-p", "--peak")
        def fire(peak): ...

        @main.command()
        def cool(): ...
    """,
}
OPTIONS = """
Options:
  --loud / --quiet  Say more, as ls does with
                    --verbose
  -p, --peak TEXT   How hot.
"""


def checked(repo, output, rule):
    return outcomes(repo.write({**FILES, "README.md": fence(output, "text")}), rule)


@pytest.mark.parametrize(
    "usage",
    ["Usage: kiln [OPTIONS]", "usage: python -m kiln [-h]", "Usage:\n  kiln [OPTIONS] COMMAND"],
)
def test_options_are_those_of_the_command_in_the_usage(repo, usage):
    assert checked(repo, f"{usage}\n{OPTIONS}", "unknown-option") == [
        ("--loud", "supported"),
        ("--quiet", "supported"),
        ("-p", "warning"),
        ("--peak", "warning"),
    ]


def test_a_subcommand_in_a_box(repo):
    output = "Usage: kiln fire [OPTIONS]\n\n╭─ Options ─╮\n│ --peak  -p  TEXT │\n│ --soak  TEXT │"
    found = checked(repo, output, "unknown-option")
    assert found == [("--peak", "supported"), ("-p", "supported"), ("--soak", "warning")]


def test_a_command_that_is_gone(repo):
    rows = "".join(f"  {name}  Do it.\n" for name in ("fire", "cool", "sweep"))
    output = f"Usage: kiln [OPTIONS]\n\nOptions:\n  --help  Help.\n\nCommands:\n{rows}"
    found = checked(repo, output, "unknown-command")
    assert found == [("fire", "supported"), ("cool", "supported"), ("sweep", "warning")]


def test_another_programs_help_is_left_alone(repo):
    assert checked(repo, f"Usage: oven [OPTIONS]\n{OPTIONS}", "unknown-option") == []
