"""Measures how a run grows with the size of one file, and the memory that the largest pages take.

Each figure is from one run with no cache and a JSON report. It needs Linux. The exit code is 1 if
time grows much faster than the file, or if a run takes 1 GiB.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from speed import DOCCHECK, git

MIB = 2**20
MEMORY_TARGET = 1024
GROWTH = 8
TOLERANCE = 2
"""Times linear."""
Files = dict[str, str]
PACKAGE = {
    "pyproject.toml": '[project]\nname = "kiln"\nversion = "1"\n',
    "kiln/__init__.py": "def fire(pot, heat=900):\n    return pot\n",
}


def page(pattern: str) -> Callable[[int], Files]:
    return lambda size: {"docs/a.md": "# T\n\n" + "".join(map(pattern.format, range(size)))}


def module(opening: str, pattern: str, closing: str = "") -> Callable[[int], Files]:
    """With a page whose misspelt name has all of the module read."""
    return lambda size: {
        "kiln/table.py": opening + "".join(map(pattern.format, range(size))) + closing,
        "docs/a.md": "Call `kiln.table.missing_name()` with `glaze_colour_0` or `--glaze-0`.\n",
    }


def pictures(size: int) -> Files:
    output = {"output_type": "display_data", "data": {"image/png": "iVBO" * (MIB // 4)}}
    source = "import kiln\nkiln.fire(1, speed=2)"
    cell = {"cell_type": "code", "source": source, "outputs": [output]}
    return {"docs/a.ipynb": json.dumps({"cells": [cell] * size})}


DENSE = page("- `kiln.fire` [a](#t) *b*\n")
BROKEN = page("[a](#gone-{}) `kiln.melt`\n\n")
GROWING = {
    "broken anchors": (page("## Heading {0}\n\nSee [h](#section-{0}x).\n\n"), 500),
    "broken links": (page("[a](gone-{}.md)\n\n"), 500),
    "suppressed findings": (page("<!-- doccheck: ignore[broken-link] -->\n[a]({}.md)\n\n"), 500),
    "names and links": (DENSE, 500),
    "pictures of 1 MiB in a notebook": (pictures, 10),
    "strings in a tuple": (module("TABLE = (\n", '    "glaze_{}",\n', ")\n"), 4000),
    "strings in a nested list": (module("TABLE = dict(a=[\n", '    "glaze_{}",\n', "])\n"), 4000),
    "flags in a call": (module("run(\n", '    "--glaze-{}",\n', ")\n"), 2000),
    "allowed values": (module("Glaze = Literal[\n", '    "glaze_{}",\n', "]\n"), 2000),
    "keys in a dict": (module("TABLE = {'a': {\n", '    "glaze_{0}": {0},\n', "}}\n"), 2000),
    "keywords in a call": (module("TABLE = Table(\n", "    glaze_{0}=colour_{0},\n", ")\n"), 2000),
    "members of an enum": (module("class Glaze(Enum):\n", "    GLAZE_{0} = {0}\n"), 1000),
    "documented methods": (
        module("class Glaze:\n", '    def coat_{0}(self, a):\n        """:param a: `b_{0}`."""\n'),
        500,
    ),
}
"""How to make each file, and its smaller size."""
LARGEST = {
    "4 MiB of names and links": (DENSE, 160_000),
    "as many findings as the limits allow": (BROKEN, 24_900),
    "as many examples as the limits allow": (
        page("```python\n" + f"pot = {'clay.weight + ' * 6}1\n" * 9 + "```\n"),
        590,
    ),
    "as many blocks as the limits allow": (page("- item {}\n"), 199_000),
}


def measure(files: Files) -> tuple[float, int]:
    """Seconds of CPU, and the peak memory in MiB."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        git(folder, "init", "-q")
        for name, text in (PACKAGE | files).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        command = [*DOCCHECK, "--no-cache", "--format", "json"]
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if (code := os.waitstatus_to_exitcode(status)) not in (0, 1):
        sys.exit(f"doccheck ended with exit code {code}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def measure_growth() -> bool:
    is_linear = True
    for name, (make, size) in GROWING.items():
        empty, small, large = (measure(make(n))[0] for n in (1, size, size * GROWTH))
        print(
            f"| {name} | {size:,}: {small:.1f} s | {size * GROWTH:,}: {large:.1f} s |", flush=True
        )
        is_linear &= large - empty <= TOLERANCE * GROWTH * max(0.2, small - empty)
    return is_linear


def measure_memory() -> bool:
    fits = True
    for name, (make, size) in LARGEST.items():
        seconds, memory = measure(make(size))
        print(f"| {name} | {seconds:.1f} s | {memory} MiB |", flush=True)
        fits &= memory < MEMORY_TARGET
    return fits


def main() -> int:
    parts = {"growth": measure_growth, "memory": measure_memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts))
    only = parser.parse_args().only
    outcomes = [part() for name, part in parts.items() if only in (None, name)]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
