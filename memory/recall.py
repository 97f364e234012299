"""Facts and episodes, ranked by their words and their meaning."""

from __future__ import annotations

import re
import threading

import numpy as np

from memory.core import Memory
from memory.corpus import Corpus
from memory.embedder import Embedder
from memory.episodes import Episode
from memory.index import Triplet


class Recall:
    def __init__(self, memory: Memory, embedder: Embedder | None = None) -> None:
        self._memory, self._embedder = memory, embedder
        self._facts = Corpus(embedder)
        self._lock = threading.Lock()

    def facts(
        self,
        text: str,
        top_k: int = 10,
        threshold: float = 0.0,
        depth: int = 1,
        width: int = 3,
        step: int | None = None,
    ) -> list[tuple[Triplet, float]]:
        beliefs = self._memory.beliefs
        with self._lock:
            for fact in beliefs.edits.known[len(self._facts) :]:
                self._facts.add(fact)
            if not self._facts:
                return []
            scores, meaning = self._facts.by_words(text), self._facts.by_meaning(text)
        scores = scores if meaning is None else (scores + meaning) / 2
        with self._memory.lock:
            held = beliefs if step is None else beliefs.as_of(step)
            ranked = ((beliefs.edits.known[at], float(scores[at])) for at in np.argsort(-scores))
            return [(fact, score) for fact, score in ranked if score > threshold and held.holds(*fact)][
                :top_k
            ]

    def episodes(self, text: str, top_k: int = 5, step: int | None = None) -> list[tuple[Episode, float]]:
        with self._memory.lock:
            line = self._memory.episodes.since(0)[: None if step is None else step + 1]
        corpus = Corpus(None)
        for episode in line:
            corpus.add([episode.command, *re.split(r"\n", episode.text)])
        scores = corpus.by_words(text)
        return [(line[at], float(scores[at])) for at in np.argsort(-scores)[:top_k] if scores[at] > 0]
