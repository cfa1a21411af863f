"""The old name of `page_excuses`."""

from doccheck.mentions.page_excuses import is_generated

__all__ = ["is_generated"]
