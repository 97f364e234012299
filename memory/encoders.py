"""The networks behind the embedder: the default on ONNX Runtime, and any other on sentence-transformers."""

from __future__ import annotations

import logging
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

import numpy as np

from memory.extras import require

if TYPE_CHECKING:
    from memory.embedder import Vectors

Role: TypeAlias = Literal["query", "document"]

_MINILM_TOKENS = 256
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


class SentenceEncoder:
    """A model with the pooling, dense layers and prompts that its files name, on a GPU where there is one."""

    def __init__(self, name: str) -> None:
        transformers = require("transformers", "models")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        model = None
        if folder := _cached_folder(name):
            # A download that was cut short is taken up again below.
            with suppress(OSError, ValueError, TypeError):
                model = _sentence_transformer(folder)
        self._model = model or _sentence_transformer(name)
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


def _sentence_transformer(source: str) -> Any:
    library = require("sentence_transformers", "models")
    logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
    model = library.SentenceTransformer(source, trust_remote_code=False, model_kwargs={"dtype": "float32"})
    # With its files missing, a tokenizer still loads, and takes every word for the same unknown one.
    tokenizer = model.tokenizer
    if hasattr(tokenizer, "all_special_tokens") and len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise ValueError("its vocabulary is missing")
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


def _cached_folder(name: str) -> str | None:
    """The folder of a model whose list of modules was fetched, or is known not to exist."""
    if Path(name).is_dir():
        return None
    cached = require("huggingface_hub", "models").try_to_load_from_cache
    config = cached(name, "config.json")
    return str(Path(config).parent) if isinstance(config, str) and cached(name, "modules.json") else None
