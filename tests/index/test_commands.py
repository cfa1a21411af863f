import pytest
from indexing import project_with

from doccheck.index.commands.model import named
from doccheck.index.commands.programs import script_program

MANIFEST = '[project]\nname = "kiln"\nscripts = { kiln = "kiln.cli:main" }'
PROGRAMS = {
    "argparse": """
        import argparse
        def main():
            parser = argparse.ArgumentParser()
            fire = parser.add_subparsers().add_parser("fire")
            fire.add_argument("--top-heat", default=1_000)
            parser.parse_args()
    """,
    "click": """
        import click
        @click.group()
        def main(): ...
        @main.command()
        @click.option("--top-heat", default=0x3E8)
        def fire(top_heat): ...
    """,
    "typer": """
        import typer
        main = typer.Typer()
        @main.callback()
        def top(): ...
        @main.command()
        def fire(top_heat: int = 1000): ...
    """,
    "a subclass of typer's": """
        import typer
        class App(typer.Typer):
            def __init__(self):
                super().__init__(no_args_is_help=True)
            def command(self, name=None, topic=""):
                return super().command(name)
        app = App()
        app.add_typer(App(), name="glaze")
        @app.command(topic="heat")
        def fire(top_heat: int = 1000): ...
        def main():
            app()
    """,
}


def program(tmp_path, code, root="", **others):
    files = {"pyproject.toml": MANIFEST, f"{root}kiln/__init__.py": "", f"{root}kiln/cli.py": code}
    return script_program(project_with(tmp_path, files | others), "kiln", "README.md")


@pytest.mark.parametrize("root", ["", "source/", "backend/"])
@pytest.mark.parametrize("library", PROGRAMS)
def test_commands_and_options_are_traced(tmp_path, library, root):
    fire = program(tmp_path, PROGRAMS[library], root).root.commands["fire"]
    (option,) = named(fire.options, "--top-heat")
    assert option.default.number == 1000
    assert not fire.open_options


def test_an_option_with_a_computed_name_opens_its_command(tmp_path):
    code = PROGRAMS["argparse"].replace('"--top-heat"', "load()")
    assert program(tmp_path, code).root.commands["fire"].open_options


@pytest.mark.parametrize(
    "manifest",
    [
        {"rust/Cargo.toml": "[[bin]]\nrequired-features = ['cli']\nname = 'kiln'"},
        {"node/package.json": '{"bin": {"kiln": "cli.js"}}'},
    ],
)
def test_a_program_that_another_language_installs_too(tmp_path, manifest):
    assert program(tmp_path, PROGRAMS["click"], **manifest) is None
