"""How sure it is that a mention is stale."""

from enum import IntEnum


class Certainty(IntEnum):
    NONE = 0
    LIKELY = 1
    """A warning."""
    SURE = 2
