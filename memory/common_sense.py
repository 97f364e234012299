"""The larger models that tell where things belong. Each is loaded only once it is asked."""

from __future__ import annotations

import logging
import threading
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from memory.embedder import (
    COMMON_SENSE_MODEL,
    DEFAULT_MODEL,
    EmbedderError,
    ModelEmbedder,
    default_embedder,
    loading,
    readable,
)

if TYPE_CHECKING:
    from memory.continuations import ContinuationScorer

LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"

_log = logging.getLogger(__name__)


class CommonSense(ModelEmbedder):
    """An embedder with a language model beside it. Any thread may call it."""

    def __init__(self, embedder: str = COMMON_SENSE_MODEL, language_model: str = LANGUAGE_MODEL) -> None:
        super().__init__(embedder, optional=True, stand_in=DEFAULT_MODEL)
        self._language_model = language_model
        self._scoring = threading.Lock()
        # Whole requests are kept, and not sentences: a score's last digits depend on the others in its pass.
        self._scores = lru_cache(8)(self._score)

    def log_likelihoods(self, sentences: tuple[tuple[str, str], ...]) -> list[float] | None:
        """Of each ending, given its beginning. None if the model can't be had."""
        with self._scoring:
            return self._scores(sentences)

    def _score(self, sentences: tuple[tuple[str, str], ...]) -> list[float] | None:
        cleaned = [(readable(beginning), readable(ending)) for beginning, ending in sentences]
        return self._scorer.log_likelihoods(cleaned) if self._scorer else None

    @cached_property
    def _scorer(self) -> ContinuationScorer | None:
        from memory.continuations import ContinuationScorer

        try:
            with loading("language model", self._language_model):
                return ContinuationScorer(self._language_model)
        except EmbedderError as error:
            _log.warning("%s; going by the embedding model alone", error)
            return None


def common_sense_embedder(name: str | None = None) -> CommonSense | None:
    """None if `--embedder` has named a model, or the extra is missing."""
    return CommonSense() if name is None and default_embedder() else None
