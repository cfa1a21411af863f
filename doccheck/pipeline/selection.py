"""Which files are read as documents, and an account of the others."""

from collections import Counter
from dataclasses import dataclass, field

from doccheck.config import EvaluatorConfig
from doccheck.documents import is_markdown, is_python
from doccheck.models import Notice, Skipped
from doccheck.pipeline.layout import Layout
from doccheck.pipeline.scope import Target
from doccheck.repo.ignoring import matcher

UNSUPPORTED_SUFFIXES = (".rst", ".adoc", ".ipynb", ".qmd")


@dataclass
class Selection:
    documents: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def select(target: Target, settings: EvaluatorConfig) -> Selection:
    included, excluded = matcher(settings.include), matcher(settings.exclude)
    brought_back = matcher(settings.extend_include)
    layout = Layout(target.head.files)
    selection = Selection()
    skipped: Counter[tuple[str, str]] = Counter()
    for path in filter(target.covers, target.head.files):
        suffix = path[path.rfind(".") :].lower()
        if not (is_markdown(path) or is_python(path) or suffix in UNSUPPORTED_SUFFIXES):
            continue
        if excluded(path) or (settings.include and not included(path) and not brought_back(path)):
            skipped["excluded", "the settings"] += 1
        elif suffix in UNSUPPORTED_SUFFIXES:
            skipped["unsupported", suffix] += 1
        elif (reason := layout.reason_to_skip(path)) and not brought_back(path):
            skipped[reason] += 1
        else:
            selection.documents.append(path)
    if not target.bases:
        selection.skipped = [
            Skipped(reason=why, where=at, files=n) for (why, at), n in sorted(skipped.items())
        ]
    selection.notices = [*_about_given_paths(target), *_about_misnamed(target)]
    return selection


def _about_given_paths(target: Target) -> list[Notice]:
    notices = []
    for path in sorted(target.paths - target.head.folders):
        if path not in target.head.entries:
            reason = "it is ignored, or not in this snapshot"
        elif not target.head.is_file(path):
            reason = "it is a submodule, or a link that leads out of the repository"
        elif not (is_markdown(path) or is_python(path)):
            reason = "it is neither Markdown nor Python"
        else:
            continue
        notices.append(Notice(path=path, message=f"not checked: {reason}"))
    return notices


def _about_misnamed(target: Target) -> list[Notice]:
    return [
        Notice(
            path=path.encode("utf-8", "replace").decode(),
            message="not checked: its name is not valid UTF-8",
        )
        for path in target.head.misnamed
        if target.covers(path) and (is_markdown(path) or is_python(path))
    ]
