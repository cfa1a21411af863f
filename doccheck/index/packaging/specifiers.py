"""The versions that a requirement allows."""

import re

from doccheck.patterns import regex

Version = tuple[int, ...]
_LOWER_BOUND = regex(r"(?:^|,|(?<=\d) )\s*(?:>=?|\^|~=?|==|(?=\d))\s*(\d+(?:\.\d+)*)")


def parse_version(text: str) -> Version:
    return tuple(int(part[:6]) for part in text.split("."))


def lowest_version(specifier: str) -> Version | None:
    """Of a PEP 440 specifier or a Poetry constraint."""
    alternatives = [_LOWER_BOUND.findall(each.strip()) for each in re.split(r"\|+", specifier)]
    return (
        min(max(map(parse_version, bounds)) for bounds in alternatives)
        if all(alternatives)
        else None
    )
