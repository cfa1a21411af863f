"""Why a claim was not decided."""

from enum import StrEnum


class Reason(StrEnum):
    """The code of an undecided claim. `--statistics` counts by it."""

    FOREIGN = "foreign"
    """It is about another project. Such a claim is not reported or counted."""
    EXCUSED = "excused"
    """The code contradicts it, but the page may not mean it as a statement about today."""
    NO_EVIDENCE = "no-evidence"
    """Nothing was looked up for it, or nothing that was bears on it."""
    LOW_CONFIDENCE = "low-confidence"
    """Its verdict is contested, or not sure enough to count."""
    OPINION = "opinion"
    """No evidence could decide it."""
    CRASH = "crash"
    """A part of the workflow failed on it."""
    UNSPECIFIED = "unspecified"
    """A plugin gave no code."""
