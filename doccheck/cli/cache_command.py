"""`doccheck cache`."""

from pathlib import Path

import click

from doccheck import cache
from doccheck.cli import console
from doccheck.config import load_settings
from doccheck.engine.session import untracked_dotenv
from doccheck.repo.checkout import open_checkout


@click.group("cache", no_args_is_help=False)
def command() -> None:
    """Manage the cache."""


@command.command()
@console.cache_dir_option
def clear(cache_dir: Path | None) -> None:
    """Delete everything that is cached, and any unfinished review."""
    with open_checkout() as checkout:
        settings = load_settings(
            lambda path: None, {"cache_dir": cache_dir}, untracked_dotenv(checkout)
        )
    cache.clear(settings.cache_location)
    click.echo(f"Cleared the cache in {settings.cache_location}.")
