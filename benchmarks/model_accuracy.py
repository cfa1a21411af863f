"""How many real errors a model refutes, how many corrected statements, and at what cost.

The wrong and the corrected passages come from different cases and are mixed, so no request gives
away its answer. All are judged at once, as far as `model-concurrency` allows.
"""

import argparse
import asyncio
import math
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from drift_cases import Case, Clones, chosen_cases, parser
from passage_runs import judge, passages_on, project_of, touches

from doccheck import DoccheckError, EvaluatorConfig
from doccheck.config import load_settings
from doccheck.documents.passages import Passage
from doccheck.index.project import Project
from doccheck.llm.ledger import Ledger
from doccheck.llm.retrieval.retriever import retriever

Z_95 = 1.96


@dataclass
class Trial:
    """A case's passage, before or after its fix."""

    case: Case
    is_wrong: bool
    project: Project
    lines: tuple[int, int]
    passages: list[Passage]
    ledger: Ledger = field(default_factory=Ledger)
    outcome: str = ""
    remarks: list[str] = field(default_factory=list)

    async def run(self, settings: EvaluatorConfig) -> None:
        results, notices = await judge(self.project, self.passages, settings, self.ledger)
        own = [result for result in results if touches(result.claim.span, self.lines)]
        self.remarks = [notice.message for notice in notices] + [
            f"line {r.claim.span.line}: {r.why_undecided or 'refuted'}: {r.explanation}"
            for r in results
            if r.claim.span and (r.refuted or (r.truth is None and r in own))
        ]
        if any(result.refuted for result in own):
            self.outcome = "refuted"
        elif any(notice.fatal for notice in notices):
            self.outcome = "unanswered"
        else:
            self.outcome = "supported" if any(result.truth for result in own) else "undecided"


def wilson_lower_bound(successes: int, trials: int) -> float:
    if not trials:
        return 0
    share, spread = successes / trials, Z_95**2 / trials
    margin = math.sqrt(spread * (share * (1 - share) + spread / 4))
    return max(0, (share + spread / 2 - margin) / (1 + spread))


def lines_after_fix(before: str, after: str, lines: tuple[int, int]) -> tuple[int, int] | None:
    """What took the place of some lines, or `None` if they were deleted or left as they were."""
    old, new = before.split("\n"), after.split("\n")
    steps = SequenceMatcher(lambda line: not line.strip(), old, new, autojunk=False)
    numbers = [
        number
        for tag, old_start, old_end, start, end in steps.get_opcodes()
        if tag != "equal" and old_start <= lines[1] and lines[0] - 1 <= old_end
        for number in range(start + 1, end + 1)
    ]
    return (min(numbers), max(numbers)) if numbers else None


def draw(options: argparse.Namespace, clones: Clones) -> list[Trial]:
    """The first cases in the seed's order as they were, and the next as they were corrected."""
    cases, size = chosen_cases(options), options.sample
    shuffler = random.Random(options.seed)
    shuffler.shuffle(cases)
    trials = []
    for case in cases[:size]:
        project = project_of(clones.snapshot(case.repo, case.stale))
        passages = passages_on(project, case.path, case.lines)
        trials.append(Trial(case, True, project, case.lines, passages))
    trials += (
        trial for _, trial in zip(range(size), _corrected(cases[size:], clones), strict=False)
    )
    shuffler.shuffle(trials)
    return trials


def _corrected(cases: list[Case], clones: Clones) -> Iterator[Trial]:
    """Without those whose fix leaves no passage to judge."""
    for case in cases:
        before = clones.snapshot(case.repo, case.stale).text(case.path) or ""
        project = project_of(clones.snapshot(case.repo, case.fixed))
        lines = lines_after_fix(before, project.text(case.path) or "", case.lines)
        if lines and (passages := passages_on(project, case.path, lines)):
            yield Trial(case, False, project, lines, passages)


async def run_all(trials: list[Trial], settings: EvaluatorConfig) -> None:
    await asyncio.gather(*(trial.run(settings) for trial in trials))


def summary(trials: list[Trial]) -> Iterator[str]:
    for trial in sorted(trials, key=lambda trial: (not trial.is_wrong, trial.case.id)):
        state, usage = "wrong" if trial.is_wrong else "corrected", trial.ledger.usage
        yield f"{trial.case.id:22} {state:10} {trial.outcome:10} {usage.tokens:7,} tokens"
        yield from (f"    {remark}" for remark in trial.remarks)
    wrong = [trial.outcome for trial in trials if trial.is_wrong]
    corrected = [trial.outcome for trial in trials if not trial.is_wrong]
    caught, false_alarms = wrong.count("refuted"), corrected.count("refuted")
    tokens = sum(trial.ledger.tokens for trial in trials)
    calls = sum(trial.ledger.calls for trial in trials)
    yield f"wrong      {caught} of {len(wrong)} refuted"
    yield f"corrected  {false_alarms} of {len(corrected)} refuted"
    bound = wilson_lower_bound(caught, caught + false_alarms)
    yield f"precision  at least {bound:.2f} (95% Wilson)"
    yield f"tokens     {tokens // len(trials):,} a passage; {tokens:,} in {calls} calls"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--model", action="append", required=True, dest="models")
    arguments.add_argument("--base-url")
    arguments.add_argument("--sample", type=int, default=20, help="of each sort (default: 20)")
    arguments.add_argument("--seed", type=int, default=1)
    options = arguments.parse_args()
    settings = load_settings(
        lambda path: None, {"models": options.models, "base_url": options.base_url}
    )
    with Clones(options.clones) as clones:
        trials = draw(options, clones)
        # Indexing would hold up the requests that are in flight.
        for trial in trials:
            retriever(trial.project)
        print(f"Asking about {len(trials)} passages.", file=sys.stderr, flush=True)
        asyncio.run(run_all(trials, settings))
    print(*summary(trials), sep="\n")
    if unanswered := sum(trial.outcome == "unanswered" for trial in trials):
        raise DoccheckError(
            f"the figures are incomplete: no answer on {unanswered} of the passages"
        )


if __name__ == "__main__":
    try:
        main()
    except DoccheckError as error:
        sys.exit(str(error))
