"""A model's recall and precision on real errors, each judged before and after its fix."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from drift_cases import Case, checkouts, parser, touches

from doccheck import Claim, DoccheckError, EvaluatorConfig, TruthfulnessReport
from doccheck.cache import Cache
from doccheck.config import load_settings
from doccheck.documents.passages import Passage
from doccheck.engine.delegation import leaves
from doccheck.engine.scope import ResolvedScope
from doccheck.engine.session import Session
from doccheck.repo.checkout import Checkout
from doccheck.repo.snapshot import Snapshot, of_commit
from doccheck.workflows.composites import PassageReader
from doccheck.workflows.presets import create_internal_config
from doccheck.workflows.workflow_run import WorkflowRun

Z_95 = 1.96


@dataclass
class OnLines:
    """Reads the whole passage around some lines, as a run would, and keeps the claims on them."""

    reader: PassageReader
    lines: tuple[int, int]

    async def extract(
        self, document: str, source_path: str, *, max_claims: int | None = None
    ) -> list[Claim]:
        return self._on_lines(await self.reader.extract(document, source_path))

    async def extract_from(self, chosen: Sequence[Passage], max_claims: int | None) -> list[Claim]:
        around = [passage for passage in chosen if self._on_lines(list(passage.sentences()))]
        return self._on_lines(await self.reader.extract_from(around, max_claims))

    def _on_lines(self, claims: list[Claim]) -> list[Claim]:
        return [claim for claim in claims if touches(claim.span, self.lines)]


def wilson_lower_bound(successes: int, trials: int) -> float:
    if not trials:
        return 0
    share, spread = successes / trials, Z_95**2 / trials
    margin = math.sqrt(spread * (share * (1 - share) + spread / 4))
    return max(0, (share + spread / 2 - margin) / (1 + spread))


def lines_after_fix(before: str, after: str, lines: tuple[int, int]) -> tuple[int, int] | None:
    """What took the place of some lines, or `None` if they were deleted."""
    old, new = before.split("\n"), after.split("\n")
    steps = SequenceMatcher(lambda line: not line.strip(), old, new, autojunk=False)
    numbers: list[int] = []
    for tag, old_start, old_end, start, end in steps.get_opcodes():
        ours = range(max(old_start, lines[0] - 1), min(old_end, lines[1]))
        if tag == "equal":
            numbers += [line - old_start + start + 1 for line in ours]
        elif ours:
            numbers += range(start + 1, end + 1)
    return (min(numbers), max(numbers)) if numbers else None


@dataclass
class Bench:
    settings: EvaluatorConfig
    cache: Cache
    tokens: int = 0
    calls: int = 0
    cached_calls: int = 0

    def judge(self, case: Case, checkout: Checkout) -> tuple[str, str]:
        assert checkout.git
        stale, fixed = (of_commit(checkout.git, commit) for commit in (case.stale, case.fixed))
        moved = lines_after_fix(
            stale.text(case.path) or "", fixed.text(case.path) or "", case.lines
        )
        return (
            _outcome(self._report(checkout, stale, case.path, case.lines)),
            _outcome(self._report(checkout, fixed, case.path, moved)) if moved else "deleted",
        )

    def _report(
        self, checkout: Checkout, head: Snapshot, path: str, lines: tuple[int, int]
    ) -> TruthfulnessReport:
        config = create_internal_config(checkout.root, self.settings)
        reader = leaves([config.extractor], "extract")[-1]
        config = replace(config, extractor=OnLines(reader, lines))
        target = ResolvedScope(head, path, None, paths=frozenset({path}))
        report = WorkflowRun(Session(checkout, target, self.settings, self.cache), config).report()
        assert report.usage
        self.tokens += report.usage.tokens
        self.calls += report.usage.calls
        self.cached_calls += report.usage.cached_calls
        for notice in report.notices:
            print(f"  {notice.message}", file=sys.stderr)
        return report


def _outcome(report: TruthfulnessReport) -> str:
    if not report.complete:
        return "unanswered"
    if any(result.refuted for result in report.results):
        return "refuted"
    return "supported" if report.tally.supported else "undecided"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--model", action="append", required=True, dest="models")
    arguments.add_argument("--base-url")
    options = arguments.parse_args()
    flags = {"models": options.models, "base_url": options.base_url, "extend_include": ["*"]}
    settings = load_settings(lambda path: None, flags)
    outcomes = []
    with Cache(settings.cache_location if settings.cache else None) as cache:
        bench = Bench(settings, cache)
        for case, checkout in checkouts(options):
            outcomes.append(bench.judge(case, checkout))
            print(f"{case.id:16} before: {outcomes[-1][0]:10} after: {outcomes[-1][1]}", flush=True)
    caught, false_alarms = (column.count("refuted") for column in zip(*outcomes, strict=True))
    alarms = caught + false_alarms
    print(f"recall     {caught / len(outcomes):.2f} ({caught} of {len(outcomes)})")
    print(
        f"precision  {f'{caught / alarms:.2f}' if alarms else 'none'} ({caught} of {alarms}), "
        f"95% Wilson lower bound {wilson_lower_bound(caught, alarms):.2f}"
    )
    print(
        f"tokens     {bench.tokens:,} in {bench.calls} calls; {bench.cached_calls} more were cached"
    )
    if unanswered := sum("unanswered" in outcome for outcome in outcomes):
        raise DoccheckError(f"the figures are incomplete: no answer on {unanswered} of the cases")


if __name__ == "__main__":
    try:
        main()
    except DoccheckError as error:
        sys.exit(str(error))
