"""Regular expressions that compile on first use.

The rules hold hundreds, and a cached run needs few of them.
"""

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        member = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, member)
        return member


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`. Call the result's methods; the functions of `re` don't take it."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
