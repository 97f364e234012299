"""The networks behind the embedder: the default on ONNX Runtime, and the others on torch."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypeVar

import numpy as np

from memory.extras import require

if TYPE_CHECKING:
    from memory.embedder import Vectors

Role: TypeAlias = Literal["query", "document"]

_Model = TypeVar("_Model")

_MINILM_TOKENS, _MPNET_TOKENS = 256, 384
_MOST_THREADS = 8
_E5 = re.compile(r"\be5-(small|base|large)(?!.*instruct)", re.IGNORECASE)
_E5_PROMPTS = {"query": "query: ", "passage": "passage: "}
"""Its model cards ask for these, and its files don't name them."""
_PROMPT_NAMES = {"query": ("query",), "document": ("document", "passage", "corpus")}


class Encoder(Protocol):
    def encode(self, texts: list[str], role: Role) -> Vectors:
        """One row of unit length a text."""


class MiniLMEncoder:
    """all-MiniLM-L6-v2's own vectors, without the seconds that torch and transformers take to import."""

    def __init__(self, name: str) -> None:
        # Its official builds report to Microsoft unless told not to, before they are imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        runtime = require("onnxruntime", "models")
        runtime.disable_telemetry_events()
        self._tokenizer = require("tokenizers", "models").Tokenizer.from_file(_file(name, "tokenizer.json"))
        self._tokenizer.enable_padding()
        self._tokenizer.enable_truncation(_MINILM_TOKENS)
        options = runtime.SessionOptions()
        options.log_severity_level = 3
        # Left to itself it pins a thread to each of the host's cores, whatever this process may use.
        options.intra_op_num_threads = _threads()
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = runtime.InferenceSession(
            _file(name, "onnx/model.onnx"), options, providers=["CPUExecutionProvider"]
        )

    def encode(self, texts: list[str], role: Role) -> Vectors:
        encodings = self._tokenizer.encode_batch(texts)
        ids = np.array([encoding.ids for encoding in encodings], np.int64)
        mask = np.array([encoding.attention_mask for encoding in encodings], np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        sums = np.einsum("btw,bt->bw", self._session.run(None, inputs)[0], mask.astype(np.float32))
        vectors: Vectors = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return vectors


class MeanEncoder:
    """For a model known to take the mean of its tokens. sentence-transformers is slower to import."""

    def __init__(self, name: str) -> None:
        self._torch = require("torch", "models")
        self._tokenizer, self._network = pretrained(name, "AutoModel", self._torch.float32)

    def encode(self, texts: list[str], role: Role) -> Vectors:
        tokens = self._tokenizer(
            texts, padding=True, truncation=True, max_length=_MPNET_TOKENS, return_tensors="pt"
        )
        tokens = tokens.to(self._network.device)
        with self._torch.inference_mode():
            states = self._network(**tokens).last_hidden_state * tokens["attention_mask"].unsqueeze(-1)
            vectors: Vectors = self._torch.nn.functional.normalize(states.sum(dim=1)).cpu().numpy()
        return vectors


class SentenceEncoder:
    """A model with the pooling, dense layers and prompts that its files name, on a GPU where there is one."""

    def __init__(self, name: str) -> None:
        self._model = _from_cache_or_hub(name, "modules.json", _sentence_transformer)
        stated = {key: prompt for key, prompt in self._model.prompts.items() if prompt}
        self._prompts = stated or (_E5_PROMPTS if _E5.search(Path(name).name) else {})

    def encode(self, texts: list[str], role: Role) -> Vectors:
        prompt = next((self._prompts[name] for name in _PROMPT_NAMES[role] if name in self._prompts), None)
        vectors: Vectors = self._model.encode(
            texts,
            prompt=prompt,
            task=role,
            batch_size=len(texts),
            normalize_embeddings=True,
            show_progress_bar=False,
        )
        return vectors


def pretrained(name: str, auto_class: str, dtype: Any) -> tuple[Any, Any]:
    """A model's tokenizer and network, on a GPU where there is one."""
    transformers, torch = require("transformers", "models"), require("torch", "models")

    def load(source: str) -> tuple[Any, Any]:
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        _require_vocabulary(tokenizer)
        network = getattr(transformers, auto_class).from_pretrained(
            source, dtype=dtype, trust_remote_code=False
        )
        return tokenizer, network.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")

    if not (Path(name).is_dir() or _cached_folder(name, "config.json")):
        logging.getLogger(__name__).warning("fetching %s, once; this can take some minutes", name)
    return _from_cache_or_hub(name, "config.json", load)


def _from_cache_or_hub(name: str, needed: str, load: Callable[[str], _Model]) -> _Model:
    transformers = require("transformers", "models")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    if folder := _cached_folder(name, needed):
        # A download that was cut short is taken up again below.
        with suppress(OSError, ValueError, TypeError):
            return load(folder)
    return load(name)


def _require_vocabulary(tokenizer: Any) -> None:
    """With its files missing, a tokenizer still loads, and takes every word for the same unknown one."""
    if hasattr(tokenizer, "all_special_tokens") and len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise ValueError("its vocabulary is missing")


def _sentence_transformer(source: str) -> Any:
    library = require("sentence_transformers", "models")
    logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
    model = library.SentenceTransformer(source, trust_remote_code=False, model_kwargs={"dtype": "float32"})
    _require_vocabulary(model.tokenizer)
    # Without a list of modules, the library would take the mean whatever this file says.
    if Path(source, "1_Pooling/config.json").is_file() and not Path(source, "modules.json").exists():
        model[1] = type(model[1]).load(source, subfolder="1_Pooling")
    return model


def _threads() -> int:
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(wanted) if wanted.isdecimal() else min(usable, _MOST_THREADS)


def _file(name: str, file: str) -> str:
    """Given a model's name, the hub's client calls home even for a file that it has."""
    hub = require("huggingface_hub", "models")
    cached = hub.try_to_load_from_cache(name, file)
    return cached if isinstance(cached, str) else str(hub.hf_hub_download(name, file))


def _cached_folder(name: str, needed: str) -> str | None:
    """The folder of a model whose `needed` file was fetched, or is known not to exist."""
    if Path(name).is_dir():
        return None
    cached = require("huggingface_hub", "models").try_to_load_from_cache
    config = cached(name, "config.json")
    return str(Path(config).parent) if isinstance(config, str) and cached(name, needed) else None
