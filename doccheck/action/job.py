"""The Action's main step: find the change, check it, and report to the runner."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from doccheck.action import models, runner, summary, workspace
from doccheck.action.base import NoBaseError, base_of, reach
from doccheck.action.clone import Clone
from doccheck.action.event import Event
from doccheck.action.inputs import Inputs
from doccheck.engine.scope import Scope
from doccheck.engine.session import open_session
from doccheck.errors import DoccheckError
from doccheck.report.phrases import printable

COULD_NOT_RUN = 2


@dataclass
class Job:
    inputs: Inputs
    event: Event
    remarks: list[str] = field(default_factory=list)

    def run(self) -> int:
        """The exit code. The outputs and the summary are written whatever the gate says."""
        folder = Path(tempfile.mkdtemp(prefix="doccheck-", dir=os.environ.get("RUNNER_TEMP")))
        workspace.keep_off_the_search_path()
        workspace.trust_checkout(folder)
        with open_session(Scope(), None, {"cache": False}) as session:
            root, head = session.checkout.root, session.target.tip
            history_depth = session.settings.history_depth
        if not any(root.iterdir()):
            raise DoccheckError("the workspace is empty; run actions/checkout before doccheck")
        base = self._base(Clone(root, history_depth, self.inputs.token) if head else None)
        use_models = not models.lacks_its_secret(self.inputs, self.event)
        if not use_models:
            self._remark("notice", "Only the rules ran: this run gets no secrets, so no model key.")

        sarif, report_file = folder / "doccheck.sarif", folder / "doccheck.json"
        # An upload closes every alert that it lacks, so a branch or a tag needs them all.
        needs_full_scan = base is not None and not self.event.is_on_pull_request_ref
        files = [report_file] if needs_full_scan else [report_file, sarif]
        gate = self._check(base, files, use_models=use_models)
        runner.log(gate.stdout)
        report = json.loads(report_file.read_bytes())
        self._publish(report, gate.stdout.splitlines()[-1], base, head)

        is_complete = report["summary"]["complete"]
        exit_code = gate.returncode
        if needs_full_scan:
            is_complete = self._check(None, [sarif], use_models=False).returncode in (0, 1)
            if not is_complete:
                runner.annotate("error", "The full scan is incomplete; the SARIF file says why.")
                exit_code = COULD_NOT_RUN
        upload = self.inputs.upload_sarif and is_complete
        runner.set_outputs(
            {"sarif-file": str(sarif), "upload": str(upload).lower(), "checkout": str(root)}
        )
        return exit_code

    def _base(self, clone: Clone | None) -> str | None:
        """What the change is measured against, or `None` to check the whole repository."""
        if clone is None:
            if self.inputs.changed_since:
                raise DoccheckError("`changed-since` needs a git checkout, and this is none")
            self._remark("warning", "This is no git checkout, so everything is checked.")
            return None
        if not clone.fetch_history():
            self._remark(
                "warning",
                f"History could not be fetched ({clone.failure or 'the remote lacks it'}), "
                "so findings that rest on it are missed.",
            )
        if self.inputs.whole_repository:
            return None
        if self.inputs.changed_since:
            base: str | None = reach(self.inputs.changed_since, clone)
        else:
            try:
                base = base_of(self.event, clone)
            except NoBaseError as error:
                self._remark("warning", f"Everything is checked, older errors too: {error}.")
                return None
        if base:
            clone.fetch_contents(base)
        return base

    def _check(
        self, base: str | None, files: list[Path], *, use_models: bool
    ) -> subprocess.CompletedProcess[str]:
        """Run the command line, so that the Action can do nothing that a user can't repeat."""
        inputs = self.inputs
        options = [
            *([f"--changed-since={base}", "--show-related"] if base else []),
            *([f"--threshold={inputs.threshold}"] if inputs.threshold else []),
            *([] if inputs.cache else ["--no-cache"]),
            *(f"--output={file}" for file in files),
        ]
        command = [sys.executable, "-I", "-m", "doccheck", "check", "--format=github"]
        done = subprocess.run(
            [*command, *options, "--", *inputs.paths],
            env=models.environment(inputs, use_models=use_models),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if not all(file.exists() for file in files):
            complaint = done.stderr.strip().rpartition("\n")[2].removeprefix("doccheck: error: ")
            raise DoccheckError(complaint or f"the check ended with exit code {done.returncode}")
        for line in done.stderr.splitlines():
            runner.log(f"{printable(line)}\n")
        return done

    def _publish(
        self, report: dict[str, Any], closing_line: str, base: str | None, head: str | None
    ) -> None:
        scope = f"the changes since `{base[:12]}`" if base else report["summary"]["scope"]
        remarks = [closing_line, f"Checked {scope}.", *self.remarks]
        server, name = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
        files_url = f"{server}/{name}/blob/{head}" if server and name and head else ""
        runner.add_summary(summary.of_report(report, remarks, files_url))
        figures = {key: report["summary"][key] for key in ("confidence", "errors", "warnings")}
        runner.set_outputs({key: "" if n is None else str(n) for key, n in figures.items()})

    def _remark(self, level: str, text: str) -> None:
        runner.annotate(level, text)
        self.remarks.append(text)
