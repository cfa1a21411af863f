"""Resumes every thread in the given checkpoint files, and prints the verdicts as JSON."""

import asyncio
import json
import sys
from pathlib import Path

from doccheck import TruthfulnessReport, create_truthfulness_graph, open_checkpoints


def verdicts(state):
    """Without the messages, which may be reworded."""
    report = TruthfulnessReport.model_validate(state["report"])
    assert report.complete, report.notices
    return [
        f"{result.claim.span.line} {result.rule} {result.claim.text}: "
        f"{result.verdict.value} {result.confidence:g}"
        for result in report.results
    ]


async def resume(file):
    async with open_checkpoints(file) as checkpointer:
        graph = create_truthfulness_graph(checkpointer=checkpointer)
        saved = [checkpoint.config async for checkpoint in checkpointer.alist(None)]
        threads = {}
        for name in sorted({config["configurable"]["thread_id"] for config in saved}):
            thread = {"configurable": {"thread_id": name}}
            assert (await graph.aget_state(thread)).next, f"{name} has nothing left to do"
            threads[name] = verdicts(await graph.ainvoke(None, thread))
        return threads


if __name__ == "__main__":
    print(json.dumps({Path(file).stem: asyncio.run(resume(file)) for file in sys.argv[1:]}))
