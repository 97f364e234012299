"""Texts as vectors, for comparing by meaning."""

from __future__ import annotations

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeAlias

from memory.extras import require

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from memory.encoders import Encoder, Role

Vectors: TypeAlias = "NDArray[np.float32]"

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
"""sentence-transformers/all-MiniLM-L6-v2, in ONNX."""
COMMON_SENSE_MODEL = "sentence-transformers/all-mpnet-base-v2"
"""Five times the size of the default, and far better at telling where things belong."""
_BATCH = 64
_MOST_CHARACTERS = 4096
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
    if name is None:
        installed = find_spec("torch") and find_spec("transformers")
        return ModelEmbedder(optional=True) if installed else None
    for module in "torch", "sentence_transformers":
        if find_spec(module) is None:
            require(module, "models")
    return ModelEmbedder(name)


def embed_query(embedder: Embedder, text: str) -> Vectors:
    """A query's vector, to be compared with those of `embed`. Some models word the two differently."""
    vectors = (
        embedder.embed([text], "query") if isinstance(embedder, ModelEmbedder) else embedder.embed([text])
    )
    vector: Vectors = vectors[0]
    return vector


class ModelEmbedder:
    """A model from Hugging Face or a folder, loaded on first use. Any thread may call it."""

    def __init__(self, name: str = DEFAULT_MODEL, *, optional: bool = False, stand_in: str = "") -> None:
        self.name = name if "/" in name or Path(name).is_dir() else f"sentence-transformers/{name}"
        self._optional, self._stand_in = optional, stand_in
        self._encoder: Encoder | None = None
        self._width, self._unavailable = 0, False
        self._recent: OrderedDict[tuple[Role, str], Vectors] = OrderedDict()
        self._lock = threading.Lock()

    def embed(self, texts: Sequence[str], role: Role = "document") -> Vectors:
        import numpy as np

        if isinstance(texts, str):
            raise TypeError("embed takes a list of texts")
        with self._lock:
            encoder = self._loaded()
            if encoder is None or not texts:
                return np.zeros((len(texts), self._width), np.float32)
            recent = self._recent
            self._encode(encoder, [text for text in dict.fromkeys(texts) if (role, text) not in recent], role)
            for text in texts:
                recent.move_to_end((role, text))
            vectors = np.stack([recent[role, text] for text in texts])
            while len(recent) > _CACHED_TEXTS:
                recent.popitem(last=False)
            return vectors

    def _encode(self, encoder: Encoder, texts: list[str], role: Role) -> None:
        # Texts of like length need the least padding.
        texts = sorted(texts, key=len)
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            for text, vector in zip(batch, encoder.encode(list(map(readable, batch)), role), strict=True):
                self._recent[role, text] = vector.copy()

    def _loaded(self) -> Encoder | None:
        while self._encoder is None and not self._unavailable:
            try:
                self._encoder, self._width = _load(self.name)
            except EmbedderError as error:
                if not self._optional:
                    raise
                _log.warning("%s; going by %s", error, self._stand_in or "words alone")
                self._unavailable = not self._stand_in
                self.name, self._stand_in = self._stand_in or self.name, ""
        return self._encoder


def _load(name: str) -> tuple[Encoder, int]:
    """The model's encoder, and the width of its vectors."""
    from memory.encoders import MeanEncoder, MiniLMEncoder, SentenceEncoder

    with loading("embedding model", name):
        own: dict[str, Callable[[str], Encoder]] = {
            DEFAULT_MODEL: MiniLMEncoder,
            COMMON_SENSE_MODEL: MeanEncoder,
        }
        encoder = own.get(name, SentenceEncoder)(name)
        return encoder, encoder.encode(["a"], "document").shape[1]


@contextmanager
def loading(kind: str, name: str) -> Iterator[None]:
    """Keeps the hub's client quiet, and makes any failure an EmbedderError."""
    try:
        require("huggingface_hub.utils", "models").disable_progress_bars()
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        yield
    # The two runtimes, the hub, its HTTP client and safetensors share no narrower base.
    except Exception as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise EmbedderError(f"can't load the {kind} {name!r}: {cause}") from error


def readable(text: str) -> str:
    """A tokenizer refuses lone surrogates, and would read all of a long text to keep its start."""
    return text[:_MOST_CHARACTERS].encode(errors="replace").decode()
