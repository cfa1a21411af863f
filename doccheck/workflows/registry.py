"""Workflows by name: the presets, those that a caller registers, and those of plugins."""

import inspect
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from doccheck.config import EvaluatorConfig, load_settings
from doccheck.errors import DoccheckError, SettingsError, describe
from doccheck.protocols import WorkflowConfig
from doccheck.workflows.presets import PRESETS

ENTRY_POINT_GROUP = "doccheck.workflows"

Workflow = WorkflowConfig | Callable[[Path, EvaluatorConfig], WorkflowConfig]
"""A workflow, or a function that makes one from the repository's root and the settings."""


class WorkflowRegistry:
    """The workflows of this process. A plugin is imported only when it is asked for or listed."""

    _workflows: ClassVar[dict[str, Workflow]] = dict(PRESETS)
    _tried_plugins: ClassVar[set[str]] = set()

    @classmethod
    def register(cls, name: str, workflow: Workflow, *, replace: bool = False) -> None:
        """Add a workflow, or a function that makes one from the root and the settings."""
        if not isinstance(workflow, WorkflowConfig) and not callable(workflow):
            raise SettingsError(
                f"workflow {name!r}: {type(workflow).__name__} is neither a WorkflowConfig nor "
                "a function that makes one"
            )
        if name in cls._workflows and not replace:
            raise SettingsError(f"the workflow name `{name}` is taken")
        cls._workflows[name] = workflow

    @classmethod
    def get(
        cls, name: str, root_path: str | Path = ".", settings: EvaluatorConfig | None = None
    ) -> WorkflowConfig:
        """The workflow of that name, made with `settings` or else the `DOCCHECK_*` variables."""
        workflow = cls._find(name)
        if isinstance(workflow, WorkflowConfig):
            return workflow
        settings = settings or load_settings(lambda path: None, {})
        try:
            made = workflow(Path(root_path), settings)
        except DoccheckError:
            raise
        except Exception as error:
            raise SettingsError(f"workflow {name!r} crashed: {describe(error)}") from error
        if not isinstance(made, WorkflowConfig):
            raise SettingsError(f"workflow {name!r} gave {type(made).__name__}, no WorkflowConfig")
        return made

    @classmethod
    def list_workflows(cls) -> list[str]:
        """Every name, in order."""
        cls._load_plugins()
        return sorted(cls._workflows)

    @classmethod
    def reset(cls) -> None:
        """Forget every workflow, the presets too. Plugins are found again on the next use."""
        cls._workflows.clear()
        cls._tried_plugins.clear()

    @classmethod
    def _find(cls, name: str) -> Workflow:
        if name not in cls._workflows:
            cls._load_plugins(name)
        if name not in cls._workflows:
            known = ", ".join(cls.list_workflows()) or "none"
            raise SettingsError(f"unknown workflow `{name}`; there are: {known}")
        return cls._workflows[name]

    @classmethod
    def _load_plugins(cls, only: str | None = None) -> None:
        from importlib.metadata import entry_points

        for entry in entry_points(group=ENTRY_POINT_GROUP):
            plugin = f"{entry.name}={entry.value}"
            if only not in (None, entry.name) or plugin in cls._tried_plugins:
                continue
            cls._tried_plugins.add(plugin)
            try:
                cls.register(entry.name, entry.load())
            except Exception as error:
                message = f"workflow plugin `{entry.name}` not loaded: {describe(error)}"
                warnings.warn(message, RuntimeWarning, stacklevel=1)


def register_builtin_presets() -> None:
    """Restore the presets after `WorkflowRegistry.reset`."""
    for name, preset in PRESETS.items():
        WorkflowRegistry.register(name, preset, replace=True)


def description_of(name: str) -> str:
    """Without making the workflow, which may need a model or an extra."""
    workflow = WorkflowRegistry._find(name)
    if isinstance(workflow, WorkflowConfig):
        return workflow.description
    return (inspect.getdoc(workflow) or "").partition("\n")[0]


def choose_workflow(root: Path, settings: EvaluatorConfig) -> WorkflowConfig:
    """The workflow that the settings name, with their review threshold if they give one."""
    workflow = WorkflowRegistry.get(settings.workflow, root, settings)
    if settings.review_threshold is None:
        return workflow
    return replace(workflow, human_review_threshold=settings.review_threshold)
