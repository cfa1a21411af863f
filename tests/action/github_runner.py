"""Plays GitHub's runner for `action.yml`: `run` steps are run, and `uses` steps are recorded."""

import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import yaml

REPOSITORY = "acme/courier"
_COMMAND = re.compile(r"^::(error|warning|notice) (.*?)::(.*)$", re.MULTILINE)


@dataclass
class Outcome:
    exit_code: int = 0
    log: str = ""
    summary: str = ""
    outputs: dict = field(default_factory=dict)
    used: dict = field(default_factory=dict)
    """The inputs of each other action that was called, by its name."""

    def annotated(self, level):
        """The place of each annotation that has one."""
        places = []
        for found_level, properties, _ in _COMMAND.findall(self.log):
            values = dict(pair.split("=", 1) for pair in properties.split(","))
            if found_level == level and "line" in values:
                places.append(f"{values['file']}:{values['line']}")
        return places

    def said(self, level):
        return "\n".join(text for found, _, text in _COMMAND.findall(self.log) if found == level)

    @property
    def sarif_paths(self):
        [run] = json.loads(Path(self.outputs["sarif-file"]).read_bytes())["runs"]
        places = (result["locations"][0]["physicalLocation"] for result in run["results"])
        return sorted(place["artifactLocation"]["uri"] for place in places)


@dataclass
class Runner:
    action_path: Path
    temp: Path
    python: str = sys.executable
    """What setup-python gives."""

    def run(self, workspace, event, payload, *, ref, inputs=None, env=None):
        action = yaml.safe_load((self.action_path / "action.yml").read_bytes())
        folder = Path(tempfile.mkdtemp(dir=self.temp))
        repository = {"default_branch": "main", "full_name": REPOSITORY}
        (folder / "event.json").write_text(json.dumps({"repository": repository, **payload}))
        variables = {
            **os.environ,
            "GITHUB_ACTION_PATH": str(self.action_path),
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(folder / "event.json"),
            "GITHUB_REF": ref,
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_SERVER_URL": "https://github.example",
            "GITHUB_WORKSPACE": str(workspace),
            "RUNNER_OS": "Linux",
            "RUNNER_TEMP": str(self.temp),
            **(env or {}),
        }
        context = {
            "github.token": "job-token",
            "github.run_id": "7",
            "github.run_attempt": "1",
            "runner.temp": str(self.temp),
        }
        assert set(inputs or {}) <= set(action["inputs"])
        for name, declared in action["inputs"].items():
            context[f"inputs.{name}"] = (inputs or {}).get(name) or _expand(
                declared["default"], context
            )
        outcome = Outcome()
        for step in action["runs"]["steps"]:
            if not _holds(step.get("if", "true"), context, has_failed=outcome.exit_code != 0):
                continue
            if "uses" in step:
                outputs = _use(step, context, outcome, self.python)
            else:
                outputs = _run(
                    step, context, outcome, variables, Path(tempfile.mkdtemp(dir=folder))
                )
            context |= {f"steps.{step.get('id')}.outputs.{k}": v for k, v in outputs.items()}
        outcome.outputs = {k: _expand(v["value"], context) for k, v in action["outputs"].items()}
        return outcome


def _use(step, context, outcome, python):
    name = step["uses"].partition("@")[0]
    given = outcome.used[name] = {k: _expand(v, context) for k, v in step["with"].items()}
    return {
        "actions/setup-python": {"python-path": python},
        "actions/cache/restore": {"cache-primary-key": given.get("key")},
    }.get(name, {})


def _run(step, context, outcome, variables, folder):
    assert step["shell"] == "bash"
    assert "${{" not in step["run"], "an expression in a script lets an input run commands"
    files = {name: folder / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    for file in files.values():
        file.touch()
    own = {name: _expand(value, context) for name, value in step["env"].items()}
    done = subprocess.run(
        ["bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", step["run"]],
        cwd=Path(
            variables["GITHUB_WORKSPACE"], _expand(step.get("working-directory", ""), context)
        ),
        env=variables | own | {name: str(file) for name, file in files.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    outcome.exit_code = outcome.exit_code or done.returncode
    outcome.log += done.stdout
    outcome.summary += files["GITHUB_STEP_SUMMARY"].read_text("utf-8")
    return _outputs(files["GITHUB_OUTPUT"].read_text("utf-8"))


def _outputs(text):
    outputs, lines = {}, iter(text.splitlines())
    for line in lines:
        name, operator, rest = re.split("(=|<<)", line, maxsplit=1)
        outputs[name] = rest if operator == "=" else "\n".join(iter(lines.__next__, rest))
    return outputs


def _expand(value, context):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: _look_up(found[1], context), str(value))


def _look_up(name, context):
    return context.get(name, "") if name.startswith("steps.") else context[name]


def _holds(condition, context, *, has_failed):
    """As much of the expression language as `action.yml` uses."""
    terms = {term.strip() for term in condition.removeprefix("${{").removesuffix("}}").split("&&")}
    despite_failure = {"always()", "!cancelled()"}
    if has_failed and not terms & despite_failure:
        return False
    for term in terms - despite_failure - {"true"}:
        name, operator, value = re.fullmatch(r"(\S+) (==|!=) '(.*)'", term).groups()
        if (_look_up(name, context).lower() == value) != (operator == "=="):
            return False
    return True
