"""Installs doccheck apart from the job's own packages, and tells the later steps how to start it.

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
    name = _digest(f"{requirement} {sys.version}")
    folder = Path(os.environ["RUNNER_TEMP"], f"doccheck-venv-{name}")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    finished = folder / "installed"
    if not finished.exists():
        venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)
        options = ["--quiet", "--no-compile", "--disable-pip-version-check"]
        # Not in the checkout: pip starts programs by name, and Windows looks in the current folder.
        pip = [str(python), "-I", "-m", "pip", "install", *options, requirement]
        if subprocess.run(pip, cwd=folder).returncode:
            _fail("pip could not install doccheck; its reason is in the log")
        finished.touch()
    outputs = {
        "python": python.as_posix(),
        "library-path": os.environ.get("LD_LIBRARY_PATH", ""),
        # A key may hold no comma, and one category must not be a prefix of another.
        "cache-prefix": f"doccheck-{sys.platform}-{_digest(os.environ.get('INPUT_CATEGORY', ''))}-",
    }
    with Path(os.environ["GITHUB_OUTPUT"]).open("a", encoding="utf-8") as stream:
        stream.writelines(f"{name}={value}\n" for name, value in outputs.items())


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]


def _fail(reason: str) -> None:
    print(f"::error title=doccheck::{reason}")
    sys.exit(2)


if __name__ == "__main__":
    main()
