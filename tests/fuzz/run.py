"""Fuzzes the readers, outside CI: `PYTHONPATH=tests python tests/fuzz/run.py markdown`.

Prints the smallest input that it finds for each crash, and for each place where time goes.
It needs a POSIX system, for the limits on time and memory.
"""

import argparse
import faulthandler
import random
import resource
import signal
import time
import traceback
from pathlib import Path

import fuzzing

MEMORY_LIMIT = 2 * 2**30
SLOW_SECONDS = 1.5
RUN_LENGTHS = [9_000, 45_000]
"""Just under the limits on a paragraph and on an example."""
LONGEST_SAMPLE = 1500


class TooSlow(BaseException):
    pass


def fault_of(text, path):
    """What went wrong and where, or `None`."""
    signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
    try:
        fuzzing.read_everything(text, path)
    except (Exception, TooSlow) as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if "doccheck" in Path(frame.filename).parts]
        places = [f"{Path(f.filename).name}:{f.name}" for f in ours if "located" not in f.filename]
        detail = str(error)[:60] if isinstance(error, AssertionError) else ""
        return f"{type(error).__name__} {detail} {' > '.join(places[-2:])}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def shrunk(text, path, fault):
    deadline = time.monotonic() + 5
    size = len(text) // 2
    while size and time.monotonic() < deadline:
        at = 0
        while at < len(text) and time.monotonic() < deadline:
            shorter = text[:at] + text[at + size :]
            if fault_of(shorter, path) == fault:
                text = shorter
            else:
                at += size
        size //= 2
    return text


def samples_from(folder, kind):
    """Short stretches of real files. Those of Python start and end at the margin."""
    files = sorted(folder.rglob(fuzzing.PATTERNS[kind]))
    for file in filter(Path.is_file, files):
        text = file.read_text(encoding="utf-8", errors="replace")
        starts = ("def ", "class ", "@") if kind == "python" else ("#", ".. ")
        for start in starts:
            text = text.replace(f"\n\n{start}", f"\n\0{start}")
        yield from (part for part in text.split("\0") if 0 < len(part) < LONGEST_SAMPLE)


def give_up(*_):
    raise TooSlow


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=list(fuzzing.PATHS))
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--samples", type=Path, nargs="*", default=[], help="folders of real files")
    options = parser.parse_args()
    kind, chance = options.kind, random.Random(options.seed)
    own = fuzzing.built_in_samples(kind)
    real = [sample for folder in options.samples for sample in samples_from(folder, kind)]
    fuzzing.read_everything(own[0], fuzzing.PATHS[kind][0])
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
    signal.signal(signal.SIGVTALRM, give_up)
    faulthandler.enable()
    faults, inputs, time_in_runs, started = set(), 0, 0.0, time.monotonic()
    while (now := time.monotonic()) < started + options.seconds:
        inputs += 1
        path, samples = chance.choice(fuzzing.PATHS[kind]), chance.choice([own, real or own])
        is_run = time_in_runs < (now - started) / 2
        if is_run:
            before, unit, count, after = fuzzing.pumped(
                chance, kind, samples, chance.choice(RUN_LENGTHS)
            )
            text = before + unit * count + after
        else:
            text = fuzzing.mutated(chance, kind, samples)
        fault = fault_of(text, path)
        time_in_runs += is_run * (time.monotonic() - now)
        if fault and fault not in faults:
            faults.add(fault)
            if is_run:
                shown = f"...{before[-60:]!r} + {unit!r} * {count} + {after[:20]!r}..."
            else:
                shown = repr(shrunk(text, path, fault))
            print(f"{fault}\n    {path}: {shown}", flush=True)
    print(f"{inputs:,} inputs, {len(faults)} faults, {time.process_time():.0f} s of CPU")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
