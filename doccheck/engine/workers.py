"""Reads files on every core. Workers only fill the cache, so a run without them gives the same."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from doccheck.documents import is_python
from doccheck.documents.conventions import Conventions
from doccheck.engine.checker import Progress
from doccheck.engine.document_cache import DocumentCache, claim_entries
from doccheck.engine.marking import HAS_COMMENTS
from doccheck.engine.rule_steps import find_claims
from doccheck.errors import UnreadableFileError
from doccheck.index.code_files import code_files
from doccheck.index.project import FactReader, Project
from doccheck.index.python.docstring_digest import DOCSTRINGS
from doccheck.index.python.module_reader import MODULE, OFFER
from doccheck.index.scripts import reading_conventions
from doccheck.index.sites.sphinx_targets import declaring_file
from doccheck.index.surface.table import STRINGS
from doccheck.index.type_check.library import INTERFACE
from doccheck.index.type_check.reach import LEADS
from doccheck.index.words import WORDS, words_of
from doccheck.rules.catalogue import catalogue

WORTH_WORKERS = 600_000
"""Characters. Less than this is read sooner than a worker starts."""
BATCH_SIZE = 100_000
MAX_WORKERS = 8
_PYTHON_READERS: tuple[FactReader[Any], ...] = (
    WORDS,
    STRINGS,
    INTERFACE,
    LEADS,
    MODULE,
    OFFER,
    DOCSTRINGS,
)


class _Job(NamedTuple):
    path: str
    text: str
    content_id: str
    claims_key: str
    conventions: Conventions


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


def read_ahead(
    stored: DocumentCache, rule_ids: list[str], paths: list[str], workers: int, progress: Progress
) -> None:
    """Parses each file once for all that will be wanted of it, which checking alone would not."""
    project, batches = stored.project, list(_batches(stored, paths))
    total, done = sum(map(len, batches)), 0

    def keep(files: int, entries: dict[str, str]) -> None:
        nonlocal done
        project.cache.update(entries)
        done += files
        progress("Reading", done, total)

    if workers > 1 and sum(len(job.text) for batch in batches for job in batch) >= WORTH_WORKERS:
        _in_workers(project, batches, rule_ids, workers, keep)
    else:
        for batch in batches:
            keep(len(batch), _read(batch, rule_ids))


def _in_workers(
    project: Project,
    batches: list[list[_Job]],
    rule_ids: list[str],
    workers: int,
    keep: Callable[[int, dict[str, str]], None],
) -> None:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # If workers can't start or one dies, whatever is left is read here, one file at a time.
    with suppress(BrokenExecutor, OSError, NotImplementedError), _safe_module_path():
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
        others = set(multiprocessing.active_children())
        try:
            with _interrupts_held_back():
                running = deque((pool.submit(_read, b, rule_ids), len(b)) for b in batches)
            sent = {job.path for batch in batches for job in batch}
            batches.clear()
            _while_waiting(project, sent)
            while running:
                future, size = running.popleft()
                keep(size, future.result())
                project.cache.flush()
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _while_waiting(project: Project, sent: set[str]) -> None:
    """Work that judging will need, and that would then have only one core."""
    project.history.load()
    for path in code_files(project):
        if path not in sent:
            words_of(project, path)
    declaring_file(project, "")  # Reads the targets of every Sphinx site.


def _batches(stored: DocumentCache, paths: list[str]) -> Iterator[list[_Job]]:
    batch: list[_Job] = []
    size = 0
    for path in paths:
        key = stored.claims_key(path)
        with suppress(UnreadableFileError):
            text = stored.project.snapshot.text(path) or ""
            content_id = stored.project.snapshot.content_id(path)
            batch.append(
                _Job(path, text, content_id, key, reading_conventions(stored.project, path))
            )
            size += len(text)
        if size > BATCH_SIZE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@contextmanager
def _safe_module_path() -> Iterator[None]:
    """A new interpreter would import from the current folder, which is the checked repository."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = before


@contextmanager
def _interrupts_held_back() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C can't make it print a traceback while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    import multiprocessing

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    gc.set_threshold(1_000_000)  # Syntax trees are huge, and freed without the collector.


def _read(batch: list[_Job], rule_ids: list[str]) -> dict[str, str]:
    rules = [catalogue().rules[rule_id] for rule_id in rule_ids]
    entries: dict[str, str] = {}
    for job in batch:
        # A file that fails here fails again in the main process, which reports it.
        with suppress(Exception):
            for reader in (HAS_COMMENTS, *(_PYTHON_READERS if is_python(job.path) else ())):
                entries |= reader.entries(job.text, job.path, job.content_id)
            claims, crashes = find_claims(rules, job.text, job.path, job.conventions)
            if not crashes:
                entries |= claim_entries(job.claims_key, claims)
    return entries
