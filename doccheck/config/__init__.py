"""Settings: what they are, and where they come from."""

from doccheck.config.loading import load_settings
from doccheck.config.settings import EvaluatorConfig

__all__ = ["EvaluatorConfig", "load_settings"]
