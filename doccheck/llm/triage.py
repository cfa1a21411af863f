"""Shows a model a change's diff, and has it pick the paragraphs that the diff may make false."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from doccheck.documents.passages import Passage
from doccheck.llm import prompts, replies
from doccheck.llm.access import Model
from doccheck.llm.asking import Account, Request
from doccheck.llm.ledger import UnansweredError, current_ledger
from doccheck.llm.retrieval.sources import Source

MAX_LENGTH = 24_000
"""Characters of diff and prose in one call: it fits a context of 8,192 tokens."""
CONTEXT_LINES = 3


@dataclass(frozen=True)
class Hunk:
    path: str
    lines: range
    """The changed lines at the head. A deletion has the two that border on it."""
    diff: str


@dataclass(frozen=True, eq=False)
class Candidate:
    """A paragraph that a change left alone, and the edits to the code that it may be about."""

    paragraph: Passage
    hunks: tuple[Hunk, ...]


def hunks_between(before: Source | None, after: Source) -> Iterator[Hunk]:
    """The edits to a file's code. Those to docstrings and blank lines are none."""
    old = [line for line in (before.lines if before else ()) if line.strip()]
    numbers = [number for number, line in enumerate(after.lines, 1) if line.strip()]
    new = [after.lines[number - 1] for number in numbers]
    for steps in SequenceMatcher(None, old, new).get_grouped_opcodes(CONTEXT_LINES) if new else ():
        diff: list[str] = []
        changed: list[int] = []
        for tag, old_start, old_end, start, end in steps:
            if tag == "equal":
                diff += (f" {line}" for line in new[start:end])
                continue
            diff += (f"-{line}" for line in old[old_start:old_end])
            diff += (f"+{line}" for line in new[start:end])
            changed += numbers[start:end] or numbers[max(0, start - 1) : start + 1]
        yield Hunk(after.path, range(changed[0], changed[-1] + 1), "\n".join(diff))


async def triage(model: Model, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Those that the model picks, and those whose diff is too long to show."""
    ledger = current_ledger()
    too_long = [each for each in candidates if len(_prompt([each])) > MAX_LENGTH]
    picked = set(too_long)
    for batch in _batches([each for each in candidates if each not in picked]):
        paragraphs = tuple(each.paragraph.place for each in batch)
        request = Request(model, replies.Triage, prompts.TRIAGE, _prompt(batch), about=paragraphs)
        try:
            reply = await Account(ledger, batch[0].paragraph.document.path).ask(request)
        except UnansweredError as error:
            for each in batch:
                ledger.count_unchecked(each.paragraph.document.path, "paragraph", error)
        else:
            picked.update(each for n, each in enumerate(batch, 1) if n in reply.paragraphs)
    return [each for each in candidates if each in picked]


def _batches(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    batches: list[list[Candidate]] = []
    for candidate in candidates:
        if batches and len(_prompt([*batches[-1], candidate])) <= MAX_LENGTH:
            batches[-1].append(candidate)
        else:
            batches.append([candidate])
    return batches


def _prompt(batch: Sequence[Candidate]) -> str:
    hunks = dict.fromkeys(hunk for each in batch for hunk in each.hunks)
    return prompts.joined(
        *(prompts.fenced(f"Diff of {hunk.path}:", hunk.diff) for hunk in hunks),
        *(
            prompts.fenced(
                f"Paragraph {number} ({each.paragraph.document.path}: {each.paragraph.title}):",
                each.paragraph.blocks[0].text.text,
            )
            for number, each in enumerate(batch, 1)
        ),
    )
