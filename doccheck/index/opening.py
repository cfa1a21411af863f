"""A project for an adapter that is used outside the pipeline."""

from pathlib import Path

from doccheck.cache import Cache
from doccheck.config import EvaluatorConfig
from doccheck.index.project import Project
from doccheck.index.surface.proved_history import ProvedHistory
from doccheck.repo.checkout import open_checkout


def open_project(root: Path) -> Project:
    """The work tree at `root`, with nothing cached between runs."""
    checkout, cache = open_checkout(root), Cache()
    tip = checkout.git.head if checkout.git else None
    history = ProvedHistory(checkout.work_tree, cache, tip, EvaluatorConfig().history_depth)
    return Project(checkout.work_tree, cache, history)
