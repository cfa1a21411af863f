"""Installs doccheck apart from the job's own packages.

This runs as a script before anything is installed, so it uses only the standard library.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

EXTRAS = ("anthropic", "graph", "web")


def main() -> None:
    source = Path(os.environ["GITHUB_ACTION_PATH"]).resolve()
    extras = sorted(set(os.environ.get("INPUT_EXTRAS", "").replace(",", " ").split()))
    if not set(extras) <= set(EXTRAS):
        _fail(f"the input `extras` may name only {', '.join(EXTRAS)}")
    requirement = source.as_uri()
    requirement = f"doccheck{'[' + ','.join(extras) + ']' if extras else ''} @ {requirement}"
    # A job that uses the Action twice installs it once.
    name = hashlib.sha256(f"{requirement} {sys.version}".encode()).hexdigest()[:12]
    folder = Path(os.environ["RUNNER_TEMP"], f"doccheck-venv-{name}")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    finished = folder / "installed"
    if not finished.exists():
        venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)
        options = ["--quiet", "--no-compile", "--disable-pip-version-check"]
        if subprocess.run([python, "-I", "-m", "pip", "install", *options, requirement]).returncode:
            _fail("pip could not install doccheck; its reason is in the log")
        finished.touch()
    with Path(os.environ["GITHUB_OUTPUT"]).open("a", encoding="utf-8") as outputs:
        outputs.write(f"python={python.as_posix()}\n")


def _fail(reason: str) -> None:
    print(f"::error title=doccheck::{reason}")
    sys.exit(2)


if __name__ == "__main__":
    main()
