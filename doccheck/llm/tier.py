"""Makes the parts of the model tier from the settings."""

from collections.abc import Iterable
from dataclasses import dataclass

from doccheck.config import EvaluatorConfig
from doccheck.errors import SettingsError
from doccheck.llm.access import open_model
from doccheck.llm.explorer import ModelExplorer
from doccheck.llm.extractors import SimpleExtractor, TripletExtractor
from doccheck.llm.lenses import Lens, Lenses
from doccheck.llm.screening import ScreeningVerifier
from doccheck.llm.verifiers import ConsensusVerifier, SingleModelVerifier


@dataclass(frozen=True)
class ModelTier:
    extractor: SimpleExtractor
    explorer: ModelExplorer
    """For a `FilesystemGatherer`."""
    verifier: SingleModelVerifier | ConsensusVerifier
    screener: ScreeningVerifier
    """The same verifier, behind a screening by the first model."""


def create_model_tier(
    settings: EvaluatorConfig,
    *,
    consensus: bool | None = None,
    lenses: Iterable[Lens] | None = None,
) -> ModelTier:
    """Raises `SettingsError` if no model is named, or one lacks its key. Nothing is sent yet.

    Args:
        settings: The models, their server and their budgets.
        consensus: Whether all the models vote, or the first judges alone. By default they vote
            if there are several.
        lenses: Take the place of the default lenses.
    """
    if not settings.models:
        raise SettingsError("this needs a model: name one with --model or DOCCHECK_MODELS")
    first = settings.models[0]
    lenses = None if lenses is None else list(lenses)
    extractor = TripletExtractor if settings.extraction == "triplet" else SimpleExtractor
    is_a_vote = len(settings.models) > 1 if consensus is None else consensus
    verifier = (
        ConsensusVerifier(settings.models, settings=settings, lenses=lenses)
        if is_a_vote
        else SingleModelVerifier(first, settings=settings, lenses=lenses)
    )
    model = open_model(first, settings)
    return ModelTier(
        extractor(settings.extraction_model or first, settings=settings, lenses=lenses),
        ModelExplorer(model, Lenses(lenses)),
        verifier,
        ScreeningVerifier(model, Lenses(lenses), verifier),
    )
