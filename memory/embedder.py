"""Texts as vectors, for comparing by meaning."""

from __future__ import annotations

import json
import logging
import threading
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from memory.extras import require

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
COMMON_SENSE_MODEL = "sentence-transformers/all-mpnet-base-v2"
"""Five times the size of the default, and far better at telling where things belong."""
_BATCH = 64
_MAX_TOKENS = 256
_CACHED_TEXTS = 20_000

_log = logging.getLogger(__name__)


class EmbedderError(Exception):
    """An embedding model can't be loaded. The message is one line that names it and the cause."""


class Embedder(Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length a text.

        An optional model that can't be had gives rows of no columns, so every similarity is 0.
        """


def default_embedder(name: str | None = None) -> Embedder | None:
    """The embedder that `--embedder` names. With no name: the default, if the `models` extra is installed."""
    if name is not None and name.lower() == "none":
        return None
    missing = [module for module in ("torch", "transformers") if find_spec(module) is None]
    if name is None:
        return None if missing else ModelEmbedder(DEFAULT_MODEL, optional=True)
    for module in missing:
        require(module, "models")
    return ModelEmbedder(name)


def common_sense_embedder(name: str | None = None) -> Embedder | None:
    """The larger model, for tidying, unless `--embedder` has named one or the extra is missing."""
    if name is None and default_embedder():
        return ModelEmbedder(COMMON_SENSE_MODEL, optional=True, stand_in=DEFAULT_MODEL)
    return None


class ModelEmbedder:
    """A model from Hugging Face or a folder, loaded on first use. Any thread may call it."""

    def __init__(self, name: str = DEFAULT_MODEL, *, optional: bool = False, stand_in: str = "") -> None:
        self.name = name if "/" in name or Path(name).is_dir() else f"sentence-transformers/{name}"
        self._optional, self._stand_in = optional, stand_in
        self._model: _Model | None = None
        self._unavailable = False
        self._recent: OrderedDict[str, Vectors] = OrderedDict()
        self._lock = threading.Lock()

    def embed(self, texts: Sequence[str]) -> Vectors:
        import numpy as np

        if isinstance(texts, str):
            raise TypeError("embed takes a list of texts")
        with self._lock:
            model = self._loaded()
            if model is None or not texts:
                return np.zeros((len(texts), model.width if model else 0), np.float32)
            recent = self._recent
            # Texts of like length need the least padding.
            new = sorted((text for text in dict.fromkeys(texts) if text not in recent), key=len)
            for start in range(0, len(new), _BATCH):
                batch = new[start : start + _BATCH]
                recent.update(zip(batch, map(np.copy, model.run(batch)), strict=True))
            for text in texts:
                recent.move_to_end(text)
            vectors = np.stack([recent[text] for text in texts])
            while len(recent) > _CACHED_TEXTS:
                recent.popitem(last=False)
            return vectors

    def _loaded(self) -> _Model | None:
        while self._model is None and not self._unavailable:
            try:
                self._model = _load(self.name)
            except EmbedderError as error:
                if not self._optional:
                    raise
                _log.warning("%s; going by %s", error, self._stand_in or "words alone")
                self._unavailable = not self._stand_in
                self.name, self._stand_in = self._stand_in or self.name, ""
        return self._model


def _load(name: str) -> _Model:
    transformers = require("transformers", "models")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        if folder := _cached_folder(name):
            # A download that was cut short is taken up again below.
            with suppress(OSError, ValueError):
                return _Model(folder)
        return _Model(name)
    # transformers, the hub, its HTTP client and safetensors share no narrower base.
    except Exception as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise EmbedderError(f"can't load the embedding model {name!r}: {cause}") from error


def _cached_folder(name: str) -> str | None:
    """Given a model's name, the hub's client calls home even when told to use local files only."""
    if Path(name).is_dir():
        return None
    config = require("huggingface_hub", "models").try_to_load_from_cache(name, "config.json")
    return str(Path(config).parent) if isinstance(config, str) else None


class _Model:
    def __init__(self, name: str) -> None:
        self._torch = require("torch", "models")
        transformers = require("transformers", "models")
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        # With its files missing, a tokenizer still loads, and takes every word for the same unknown one.
        if len(self._tokenizer) <= len(self._tokenizer.all_special_tokens):
            raise ValueError("its vocabulary is missing")
        self._first_token = _pools_first_token(transformers, name)
        device = self._torch.accelerator.current_accelerator(check_available=True) or "cpu"
        network = transformers.AutoModel.from_pretrained(
            name, dtype=self._torch.float32, trust_remote_code=False
        )
        self._network = network.to(device).eval()
        self.width: int = self.run(["a"]).shape[1]

    def run(self, texts: list[str]) -> Vectors:
        # The tokenizer refuses lone surrogates, and would read all of a long text to keep its start.
        texts = [text[: 16 * _MAX_TOKENS].encode(errors="replace").decode() for text in texts]
        limit = min(_MAX_TOKENS, self._tokenizer.model_max_length)
        tokens = self._tokenizer(texts, padding=True, truncation=True, max_length=limit, return_tensors="pt")
        tokens = tokens.to(self._network.device)
        with self._torch.inference_mode():
            states = self._network(**tokens).last_hidden_state
            mask = tokens["attention_mask"].unsqueeze(-1)
            pooled = states[:, 0] if self._first_token else (states * mask).sum(dim=1)
            vectors: Vectors = self._torch.nn.functional.normalize(pooled).cpu().numpy()
        return vectors


def _pools_first_token(transformers: Any, name: str) -> bool:
    """Whether the model was trained to sum a text up in its first token, as BGE is, and not in the mean."""
    try:
        path = transformers.utils.cached_file(name, "1_Pooling/config.json")
    except OSError:
        return False
    return bool(json.loads(Path(path).read_bytes()).get("pooling_mode_cls_token"))
