import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command
from workflow_parts import Reader, reading_workflow

import doccheck
from doccheck import (
    DoccheckError,
    TruthfulnessReport,
    WorkflowState,
    create_internal_verification_graph,
    create_truthfulness_graph,
    extract_claims,
    generate_report,
    open_checkpoints,
    verify_claim,
)
from doccheck.workflows.graphs import GraphChecker

GRAPHS = [create_truthfulness_graph, create_internal_verification_graph]
START_STATE = {"document": "Water is wet.\nFire is not hot.\n", "source_path": "README.md"}
THREAD = {"configurable": {"thread_id": "one"}}


def report_of(state):
    return TruthfulnessReport.model_validate(state["report"])


@pytest.mark.slow
@pytest.mark.parametrize("create", GRAPHS)
def test_a_graph_and_the_plain_pipeline_agree_on_1000_claims_of_rules(repo, create):
    links = [f"See [page {n}](docs/{n % 7}.md)." for n in range(1000)]
    repo.commit(
        {
            "README.md": "\n\n".join(links),
            "docs/0.md": "<!-- doccheck: ignore[broken-link] -->\n[Gone](gone.md)\n",
            "docs/1.md": "# One\n\nCall `shop.pay()` or `shop.pai()`.\n",
            "shop/__init__.py": 'def pay(sum):\n    """:param sun: It."""\n',
            "broken.py": 'def f(:\n    """`shop.pay`"""\n',
        }
    )
    plain = repo.check()
    assert len(plain.results) > 1000
    assert plain.findings
    assert repo.check(graph=create()) == plain


@pytest.mark.slow
@pytest.mark.parametrize("create", GRAPHS)
def test_a_graph_and_the_plain_pipeline_agree_on_1000_claims_in_prose(repo, create):
    kinds = ["holds", "does not hold", "maybe holds", "makes a crash"]
    repo.commit({"README.md": "\n".join(f"Claim {n} {kinds[n % 4]}." for n in range(1000))})
    plain = doccheck.check(root=repo.root, workflow=reading_workflow())
    assert (len(plain.results), len(plain.findings), plain.complete) == (1000, 250, False)
    assert doccheck.check(root=repo.root, graph=create(reading_workflow())) == plain


def test_a_graph_checks_a_document_against_the_current_folder(repo, monkeypatch):
    repo.commit({"guide.md": "# Guide"})
    monkeypatch.chdir(repo.root)
    start = {"document": "[a](guide.md) and [b](gone.md)", "source_path": "README.md"}
    state = asyncio.run(create_internal_verification_graph().ainvoke(start))
    assert [finding.claim.text for finding in report_of(state).findings] == ["gone.md"]
    assert json.loads(json.dumps(state)) == state


def test_streaming_names_each_node_and_each_finished_claim():
    async def names():
        graph = create_truthfulness_graph(reading_workflow())
        return [name async for update in graph.astream(START_STATE) for name in update]

    assert asyncio.run(names()) == [
        "extract_claims",
        *["claim_finished"] * 2,
        "search_evidence",
        *["claim_finished"] * 2,
        "verify_claim",
        "generate_report",
    ]


def test_a_run_branches_from_a_past_state_in_a_file(tmp_path):
    async def first_run():
        async with open_checkpoints(tmp_path / "runs.sqlite") as saver:
            graph = create_truthfulness_graph(reading_workflow(), checkpointer=saver)
            return await graph.ainvoke(START_STATE, THREAD)

    async def branch():
        async with open_checkpoints(tmp_path / "runs.sqlite") as saver:
            graph = create_truthfulness_graph(reading_workflow(), checkpointer=saver)
            history = [state async for state in graph.aget_state_history(THREAD)]
            past = next(state for state in history if state.next == ("search_evidence",))
            fork = await graph.aupdate_state(past.config, {"claims": past.values["claims"][:1]})
            return await graph.ainvoke(None, fork)

    assert not report_of(asyncio.run(first_run())).passed
    branched = report_of(asyncio.run(branch()))
    assert branched.passed
    assert [result.claim.text for result in branched.results] == ["Water is wet."]


def test_a_custom_graph_uses_the_nodes_and_extensions():
    def only_fire(state):
        kept = [claim for claim in state["claims"] if "Fire" in claim["text"]]
        return {"claims": kept, "extensions": {"dropped": len(state["claims"]) - len(kept)}}

    builder = StateGraph(WorkflowState)
    builder.add_sequence([extract_claims, only_fire, verify_claim, generate_report])
    graph = builder.add_edge(START, "extract_claims").compile()
    settings = {"configurable": {"workflow": reading_workflow()}}
    state = asyncio.run(graph.ainvoke({**START_STATE, "extensions": {"team": "docs"}}, settings))
    assert state["extensions"] == {"team": "docs", "dropped": 1}
    assert len(report_of(state).results) == 1


def test_a_graph_pauses_on_each_doubtful_verdict():
    workflow = reading_workflow(enable_human_review=True)
    graph = create_truthfulness_graph(workflow, checkpointer=InMemorySaver())

    async def review():
        asked = []
        state = await graph.ainvoke({"document": "A maybe.\nB holds.\nC maybe.\n"}, THREAD)
        for answer in ("nonsense", "overrule", "skip"):
            asked.append(state["__interrupt__"][0].value["result"]["claim"]["text"])
            state = await graph.ainvoke(Command(resume=answer), THREAD)
        return asked, report_of(state)

    asked, report = asyncio.run(review())
    assert asked == ["A maybe.", "A maybe.", "C maybe."]
    assert [result.truth for result in report.results] == [0, 0.9, None]
    assert len(workflow.verifier.seen) == 3


def test_a_run_cut_off_inside_a_node_repeats_only_what_had_not_finished(tmp_path):
    class Stalling(Reader):
        async def verify(self, claim, evidence):
            if "Fire" in claim.text:
                await asyncio.Event().wait()
            return await super().verify(claim, evidence)

    async def cut_off(saver):
        graph = create_truthfulness_graph(checkpointer=saver)
        checking = asyncio.create_task(check(graph, Stalling()))
        saved = "SELECT 1 FROM writes WHERE instr(value, CAST('so it reads' AS BLOB))"
        await saver.setup()
        while not await saver.conn.execute_fetchall(saved):
            await asyncio.sleep(0.01)
        checking.cancel()
        await asyncio.wait([checking])

    def check(graph, verifier):
        workflow = reading_workflow(verifier=verifier)
        return GraphChecker(graph, "key")(workflow, START_STATE["document"], "README.md", {})

    async def both(reader):
        async with asyncio.timeout(60), open_checkpoints(tmp_path / "runs.sqlite") as saver:
            await cut_off(saver)
            return await check(create_truthfulness_graph(checkpointer=saver), reader)

    reader = Reader()
    assert [result.truth for result in asyncio.run(both(reader))] == [0.9, 0.1]
    assert reader.seen == ["Fire is not hot."]


def test_checkpoints_of_another_format_are_refused_and_kept(tmp_path):
    async def use(file):
        async with open_checkpoints(file) as saver:
            await saver.setup()

    newer, damaged = tmp_path / "newer.sqlite", tmp_path / "damaged.sqlite"
    asyncio.run(use(newer))
    with closing(sqlite3.connect(newer)) as database:
        database.execute("PRAGMA user_version = 2")
    damaged.write_text("no database" * 100)
    with pytest.raises(DoccheckError, match="format version 2"):
        asyncio.run(use(newer))
    with pytest.raises(DoccheckError, match="not a database"):
        asyncio.run(use(damaged))
    assert newer.exists()
