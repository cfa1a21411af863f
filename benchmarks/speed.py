"""Measures doccheck against its speed targets, each side by side with its yardstick.

    python benchmarks/speed.py --networkx DIR --pydantic DIR

The folders are git clones; they are cloned again and left as they are. `pydoclint` and
`docs-drift` must be on PATH. Memory is read from /proc, so that part needs Linux.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

DOCCHECK = [sys.executable, "-P", "-m", "doccheck"]
IMPORTS = "import click, git, diskcache, libcst; from pydantic import BaseModel"
EDITED = "networkx/classes/graph.py"
PARTS = ("networkx", "pydantic", "scale")


def git(folder: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.org"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def resident_bytes(pid: int) -> int:
    """Of a process and all its descendants."""
    total = 0
    with suppress(OSError):
        total = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(resident_bytes(int(child)) for child in children.read_text().split())
    return total


def timed(command: list[str], folder: Path, peaks: list[int] | None = None) -> float:
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while peaks is not None and process.poll() is None:
        peaks.append(resident_bytes(process.pid))
        time.sleep(0.05)
    if process.wait() not in (0, 1):
        sys.exit(f"{' '.join(command)} ended with exit code {process.returncode}")
    return time.perf_counter() - start


class Bench:
    def __init__(self, scratch: Path, runs: int) -> None:
        self.scratch, self.runs, self.cache = scratch, runs, scratch / "cache"

    def clone(self, source: Path) -> Path:
        git(self.scratch, "clone", "-q", "--shared", str(source.resolve()), source.name)
        return self.scratch / source.name

    def doccheck(self, folder: Path, *arguments: str, peaks: list[int] | None = None) -> float:
        return timed([*DOCCHECK, "--cache-dir", str(self.cache), *arguments], folder, peaks)

    def cold(self, folder: Path, peaks: list[int] | None = None) -> float:
        shutil.rmtree(self.cache, ignore_errors=True)
        return self.doccheck(folder, peaks=peaks)

    def medians(self, *measures: Callable[[], float]) -> list[float]:
        """The measures take turns, so that a busy moment falls on all of them."""
        rounds = [[measure() for measure in measures] for _ in range(self.runs)]
        return [statistics.median(times) for times in zip(*rounds, strict=True)]


def row(work: str, ours: float, yardstick: float, target: float | None) -> None:
    bound = "none" if target is None else f"{target:g}"
    print(
        f"| {work} | {ours:.2f} s | {yardstick:.2f} s | {ours / yardstick:.2f} | {bound} |",
        flush=True,
    )


def measure_networkx(bench: Bench, source: Path) -> None:
    folder = bench.clone(source)
    original = (folder / EDITED).read_text(encoding="utf-8")

    def staged(old: str, new: str) -> float:
        # Each edit is one that the cache has never seen, made on a cache that fits the commit.
        bench.doccheck(folder)
        edited = original.replace(old, new.format(time.time_ns()))
        assert edited != original, f"{EDITED} no longer has {old!r}"
        (folder / EDITED).write_text(edited, encoding="utf-8")
        git(folder, "add", EDITED)
        seconds = bench.doccheck(folder, "--staged")
        git(folder, "reset", "-q", "--hard")
        return seconds

    lint, cold, warm, imports, body, renamed = bench.medians(
        lambda: timed(["pydoclint", "-q", "--style", "numpy", "networkx"], folder),
        lambda: bench.cold(folder),
        lambda: bench.doccheck(folder),
        lambda: timed([sys.executable, "-P", "-c", IMPORTS], folder),
        lambda: staged(
            "        self._adj.clear()\n", "        self._adj.clear()\n        _ = {}\n"
        ),
        lambda: staged("def add_node(self, node_for_adding,", "def add_node(self, node_{},"),
    )
    row("networkx, cold / pydoclint", cold, lint, 1)
    row("networkx, warm / cold", warm, cold, 0.1)
    row("networkx, staged, a body edited / imports", body, imports, 2)
    row("networkx, staged, a parameter renamed / imports", renamed, imports, 3)


def measure_pydantic(bench: Bench, source: Path) -> None:
    folder = bench.clone(source)

    def docs_drift() -> float:
        seconds = timed(["docs-drift", "scan"], folder)
        git(folder, "clean", "-qfdx")
        return seconds

    theirs, cold = bench.medians(docs_drift, lambda: bench.cold(folder))
    row("pydantic, cold / docs-drift", cold, theirs, 0.2)


def generate(source: Path, folder: Path, copies: int) -> Path:
    """A repository with networkx's code and docs several times, each under a name of its own."""
    files = [file for suffix in ("py", "md", "rst", "toml") for file in source.rglob(f"*.{suffix}")]
    for copy in range(copies):
        name = f"graphs{copy}"
        for file in filter(Path.is_file, files):
            target = folder / name / str(file.relative_to(source)).replace("networkx", name)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(file.read_bytes().replace(b"networkx", name.encode()))
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Generate"]):
        git(folder, *arguments)
    return folder


def measure_scale(bench: Bench, source: Path) -> None:
    small, large = (generate(source, bench.scratch / f"times{n}", n) for n in (1, 10))
    peaks: list[int] = []
    one, ten = bench.medians(lambda: bench.cold(small, []), lambda: bench.cold(large, peaks))
    row("generated, ten copies / one", ten, one, 11)
    print(f"\nPeak memory with ten copies, all processes: {max(peaks) / 2**20:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--networkx", type=Path, required=True)
    parser.add_argument("--pydantic", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
    print("| Work / yardstick | doccheck | Yardstick | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), options.runs)
        if "networkx" in options.only:
            measure_networkx(bench, options.networkx)
        if "pydantic" in options.only:
            measure_pydantic(bench, options.pydantic)
        if "scale" in options.only:
            measure_scale(bench, options.networkx)


if __name__ == "__main__":
    main()
