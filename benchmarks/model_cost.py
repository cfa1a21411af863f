"""Counts the calls and tokens of three jobs on httpx, against the tests' scripted server.

The script takes every sentence and list item for a claim, and finds each true but for those that
state the old value of the changed constant. Tokens are counted at four characters each, over the
schema, the request and the reply.
"""

import argparse
import asyncio
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from passage_runs import judge, passages_on, project_of

import doccheck
from doccheck.llm.ledger import Ledger
from doccheck.repo.checkout import open_checkout

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from model_server import Call, ModelServer, cite, claims, found

COMMIT = "ae1b9f66"
DOCSTRING = "httpx/_config.py", (73, 84)
"""That of `Timeout`."""
CONSTANT = "httpx/_config.py", "max_connections=100,", "max_connections=200,"
STALE = "(Default 100)"
_PARAGRAPH = re.compile(r"^Paragraph (\d+) \(.*\n(`{3,})\n((?s:.*?))\n\2$", re.MULTILINE)


def read(call: Call) -> Any:
    return claims(
        *(
            found(sentence, paragraph=int(number))
            for number, _, text in _PARAGRAPH.findall(call.prompt)
            for sentence in re.split(r"(?<=\.)\s+(?=[A-Z])", text)
        )
    )


def pick(call: Call) -> Any:
    stale = [int(number) for number, _, text in _PARAGRAPH.findall(call.prompt) if STALE in text]
    return {"reasoning": "", "paragraphs": stale}


def screen(call: Call) -> Any:
    first_line = {"excerpt": 1, "first_line": 1, "last_line": 1, "shows_link": True}
    path, _, new = CONSTANT
    return {
        "answers": [
            {
                "claim": number,
                "citations": [cite(path, new) if is_stale else first_line],
                "explanation": "",
                "verdict": "SUSPECT" if is_stale else "SUPPORTS",
            }
            for number, claim in enumerate(call.claims, 1)
            for is_stale in [STALE in claim and new in call.prompt]
        ],
        "questions": [],
    }


def row(job: str, results: Any, usage: Any) -> None:
    own = [result for result in results if not result.claim.rule]
    decided = sum(result.truth is not None for result in own)
    print(
        f"{job:22} {usage.calls:3} calls {usage.tokens:7,} tokens; "
        f"{decided} of {len(own)} claims decided, {sum(r.refuted for r in own)} refuted"
    )


def measure(root: Path, server: ModelServer) -> None:
    settings = server.settings(cache=False)
    with open_checkout(root) as checkout:
        project, ledger = project_of(checkout.work_tree), Ledger()
        results, _ = asyncio.run(judge(project, passages_on(project, *DOCSTRING), settings, ledger))
    row("one docstring", results, ledger.usage)
    report = doccheck.check("README.md", root=root, settings=settings)
    row("the README", report.results, report.usage)
    path, old, new = CONSTANT
    (root / path).write_text((root / path).read_text("utf-8").replace(old, new), "utf-8")
    # A rule may catch this change too, and the models would then be spared it.
    alone = settings.model_copy(update={"select": ("contradicted-statement",)})
    report = doccheck.check(root=root, changed_since="HEAD", settings=alone)
    row("one constant changed", report.results, report.usage)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", help="a clone of encode/httpx, which is not written to")
    origin = parser.parse_args().clone
    with tempfile.TemporaryDirectory() as folder, ModelServer(counts_characters=True) as server:
        subprocess.run(["git", "clone", "-q", "--shared", "-n", origin, folder], check=True)
        subprocess.run(["git", "-C", folder, "checkout", "-q", "--detach", COMMIT], check=True)
        server.agree("REFUTES", cite(CONSTANT[0], CONSTANT[2]))
        server.on("Claims", read).on("Triage", pick).on("Screening", screen)
        measure(Path(folder), server)


if __name__ == "__main__":
    main()
