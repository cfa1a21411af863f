"""One command line, written with each of the libraries that doccheck reads."""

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


each_framework = pytest.mark.parametrize(
    "code", [ARGPARSE, CLICK, TYPER], ids=["argparse", "click", "typer"]
)


def shop(repo, code, readme="", **modules):
    modules = {"cli": code, "options": ARGPARSE_OPTIONS * (code == ARGPARSE), **modules}
    files = {f"shop/{name}.py": text for name, text in modules.items()}
    return repo.write(
        {"pyproject.toml": PYPROJECT, "shop/__init__.py": "", "README.md": readme, **files}
    )


def shell(*lines, language="sh"):
    return "\n".join([f"```{language}", *lines, "```\n"])
