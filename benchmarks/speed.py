"""Measures doccheck against its speed targets, each side by side with its yardstick.

    python benchmarks/speed.py --networkx DIR --pydantic DIR --large DIR

The folders are git clones; they are cloned again and left as they are. `pydoclint` and
`docs-drift` must be on PATH. It needs Linux. On a busy machine, go by the CPU time, which includes
that of child processes.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

DOCCHECK = [sys.executable, "-P", "-m", "doccheck"]
IMPORTS = "import click, git, diskcache, libcst; from pydantic import BaseModel"
EDITED = "networkx/classes/graph.py"
PARTS = ("networkx", "pydantic", "scale", "large")


class Seconds(NamedTuple):
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} s ({self.cpu:.2f} s)"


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


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], folder: Path, peaks: list[int] | None = None) -> Seconds:
    start, cpu = time.perf_counter(), cpu_of_children()
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while peaks is not None and process.poll() is None:
        peaks.append(resident_bytes(process.pid))
        time.sleep(0.05)
    if process.wait() not in (0, 1):
        sys.exit(f"{' '.join(command)} ended with exit code {process.returncode}")
    return Seconds(time.perf_counter() - start, cpu_of_children() - cpu)


class Bench:
    def __init__(self, scratch: Path, runs: int) -> None:
        self.scratch, self.runs, self.cache = scratch, runs, scratch / "cache"

    def clone(self, source: Path, name: str) -> Path:
        git(self.scratch, "clone", "-q", "--shared", str(source.resolve()), name)
        return self.scratch / name

    def doccheck(self, folder: Path, *arguments: str, peaks: list[int] | None = None) -> Seconds:
        return timed([*DOCCHECK, "--cache-dir", str(self.cache), *arguments], folder, peaks)

    def cold(self, folder: Path, peaks: list[int] | None = None) -> Seconds:
        shutil.rmtree(self.cache, ignore_errors=True)
        return self.doccheck(folder, peaks=peaks)

    def medians(self, *measures: Callable[[], Seconds]) -> list[Seconds]:
        """The measures take turns, so that a busy moment falls on all of them."""
        rounds = [[measure() for measure in measures] for _ in range(self.runs)]
        return [
            Seconds(*map(statistics.median, zip(*times, strict=True)))
            for times in zip(*rounds, strict=True)
        ]


def row(work: str, ours: Seconds, yardstick: Seconds, target: float) -> None:
    ratios = f"{ours.wall / yardstick.wall:.2f} ({ours.cpu / yardstick.cpu:.2f})"
    print(f"| {work} | {ours} | {yardstick} | {ratios} | {target:g} |", flush=True)


def measure_networkx(bench: Bench, source: Path) -> None:
    folder = bench.clone(source, "networkx")
    original = (folder / EDITED).read_text(encoding="utf-8")

    def staged(path: str, text: str) -> Seconds:
        # Each edit is one that the cache has never seen, made on a cache that fits the commit.
        bench.doccheck(folder)
        (folder / path).write_text(text, encoding="utf-8")
        git(folder, "add", path)
        seconds = bench.doccheck(folder, "--staged")
        git(folder, "reset", "-q", "--hard")
        return seconds

    def edited(old: str, new: str) -> Seconds:
        assert old in original, f"{EDITED} no longer has {old!r}"
        return staged(EDITED, original.replace(old, new.format(time.time_ns())))

    lint, cold, warm, imports, body, renamed, added = bench.medians(
        lambda: timed(["pydoclint", "-q", "--style", "numpy", "networkx"], folder),
        lambda: bench.cold(folder),
        lambda: bench.doccheck(folder),
        lambda: timed([sys.executable, "-P", "-c", IMPORTS], folder),
        lambda: edited(
            "        self._adj.clear()\n", "        self._adj.clear()\n        _ = {}\n"
        ),
        lambda: edited("def add_node(self, node_for_adding,", "def add_node(self, node_{},"),
        lambda: staged(f"networkx/algorithms/empty_{time.time_ns()}.py", ""),
    )
    row("networkx, cold / pydoclint", cold, lint, 1)
    row("networkx, warm / cold", warm, cold, 0.1)
    row("networkx, staged, a body edited / imports", body, imports, 2)
    row("networkx, staged, a parameter renamed / imports", renamed, imports, 3)
    row("networkx, staged, an empty module added / imports", added, imports, 2)


def measure_pydantic(bench: Bench, source: Path) -> None:
    folder = bench.clone(source, "pydantic")

    def docs_drift() -> Seconds:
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
    print(f"| Peak memory with ten copies | {mebibytes(peaks)} | | | 1024 MiB |", flush=True)


def measure_large(bench: Bench, source: Path) -> None:
    folder = bench.clone(source, "large")
    cold_peaks, warm_peaks = list[int](), list[int]()
    cold, warm = bench.medians(
        lambda: bench.cold(folder, cold_peaks), lambda: bench.doccheck(folder, peaks=warm_peaks)
    )
    row("large, warm / cold", warm, cold, 0.1)
    print(f"| Peak memory, warm and cold | {mebibytes(warm_peaks)} | {mebibytes(cold_peaks)} | | |")


def mebibytes(peaks: list[int]) -> str:
    return f"{max(peaks) / 2**20:.0f} MiB"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--networkx", type=Path, help="For the parts `networkx` and `scale`.")
    parser.add_argument("--pydantic", type=Path)
    parser.add_argument("--large", type=Path, help="Any large repository.")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
    parts = {
        "networkx": (measure_networkx, options.networkx),
        "pydantic": (measure_pydantic, options.pydantic),
        "scale": (measure_scale, options.networkx),
        "large": (measure_large, options.large),
    }
    chosen = [part for name, part in parts.items() if name in options.only and part[1]]
    if not chosen:
        parser.error("give the folder of at least one of the parts")
    print("| Work / yardstick | doccheck (CPU) | Yardstick (CPU) | Ratio (CPU) | Target |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for measure, source in chosen:
            measure(Bench(Path(scratch), options.runs), source)


if __name__ == "__main__":
    main()
