"""Triplets with their history, episodes, the map, recall and the store."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from memory.core import Change as Change
    from memory.core import Memory as Memory
    from memory.embedder import Embedder as Embedder
    from memory.embedder import EmbedderError as EmbedderError
    from memory.embedder import default_embedder as default_embedder
    from memory.episodes import Episode as Episode
    from memory.history import Source as Source
    from memory.index import Triplet as Triplet
    from memory.knowledge import Knowledge as Knowledge
    from memory.recall import Recall as Recall
    from memory.store import RunInfo as RunInfo
    from memory.store import Store as Store
    from memory.store import StoreError as StoreError

# Imported on first use, so that a program pays only for the parts that it needs.
_HOMES = {
    "Change": "core",
    "Memory": "core",
    "Embedder": "embedder",
    "EmbedderError": "embedder",
    "default_embedder": "embedder",
    "Episode": "episodes",
    "Source": "history",
    "Triplet": "index",
    "Knowledge": "knowledge",
    "Recall": "recall",
    "RunInfo": "store",
    "Store": "store",
    "StoreError": "store",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
