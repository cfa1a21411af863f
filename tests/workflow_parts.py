"""Small parts for workflows, as a user would write them."""

import asyncio
import subprocess
import sys

from doccheck import Claim, Evidence, Span, Verdict, VerificationResult, WorkflowConfig


class Lines:
    """Each line that ends in a full stop is a claim."""

    async def extract(self, document, source_path, *, max_claims=None):
        return [
            Claim(text=line, source_path=source_path, span=Span(number, 1, number, len(line) + 1))
            for number, line in enumerate(document.split("\n"), 1)
            if line.endswith(".")
        ]


class Echo:
    async def gather(self, claim, context):
        return [Evidence(source="echo.txt", content=claim.text)]


class Reader:
    """Goes by the words of a claim: `not` refutes, `maybe` doubts, and `crash` crashes."""

    def __init__(self):
        self.seen = []

    async def verify(self, claim, evidence):
        await asyncio.sleep(0)
        self.seen.append(claim.text)
        if "crash" in claim.text:
            raise RuntimeError("out of order")
        return VerificationResult(
            claim=claim,
            verdict=Verdict.REFUTES if " not " in claim.text else Verdict.SUPPORTS,
            confidence=0.5 if "maybe" in claim.text else 0.9,
            explanation="so it reads",
            evidence=tuple(evidence),
        )


def reading_workflow(**parts):
    standard = {"extractor": Lines(), "gatherers": [Echo()], "verifier": Reader()}
    return WorkflowConfig(name="reading", **standard | parts)


def command_without(modules):
    """The command line of an install that lacks some modules."""
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules!r}))"
    return [sys.executable, "-Pc", f"{hide}; from doccheck.cli.main import main; main()"]


def run_without(modules, repo, *arguments):
    command = [*command_without(modules), *arguments]
    return subprocess.run(command, cwd=repo.root, capture_output=True, text=True)


def about(claim):
    """What only the prompts about this claim hold. Its neighbours' prompts quote it too."""
    return f"```\n{claim}\n```"
