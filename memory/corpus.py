"""Documents made of short texts, scored against a query by words and by meaning."""

from __future__ import annotations

import math
import re
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from memory.embedder import Embedder, Vectors

_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|(?<!s)s|e)$")
_DOUBLED = re.compile(r"(\w)\1$")
_FILLERS = frozenset(
    _WORD.findall(
        "a an and any anything are at be by can could do does for from has have how i in is it me my of on one"
        " or s some something somewhere that the there thing this to was what where which who with you your"
    )
)
_CHUNK = 512


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word)) if word.isalpha() else word


def keywords(text: str) -> list[str]:
    """A text's distinct stems, less those of words that say nothing of its topic."""
    words = _WORD.findall(text.casefold())
    return list(dict.fromkeys(_stem(word) for word in words if word not in _FILLERS))


class Corpus:
    """Only grows. Documents share their parts, so a part is embedded and compared once, however often it occurs.

    Not for two threads at once.
    """

    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder = embedder
        self._numbers: dict[str, int] = {}
        self._texts: list[str] = []
        self._parts_with: dict[str, array[int]] = {}
        self._vectors = np.zeros((0, 0), np.float32)
        self._embedded = 0
        self._parts = array("q")
        self._starts = array("q")

    def __len__(self) -> int:
        return len(self._starts)

    def add(self, parts: Iterable[str]) -> None:
        """Add a document of one part or more."""
        numbers = [self._number(text) for text in parts]
        self._starts.append(len(self._parts))
        self._parts.extend(numbers)

    def by_words(self, query: str) -> Vectors:
        """Each document's share of the query's words, rare ones counting for more."""
        scores, total = np.zeros(len(self), np.float32), 0.0
        for word in keywords(query):
            if word in self._parts_with:
                present = np.zeros(len(self._texts), np.float32)
                present[self._parts_with[word]] = 1
                holders = self._best_part(present)
                weight = math.log(1 + len(self) / holders.sum())
                scores += weight * holders
            else:
                weight = math.log(1 + len(self))
            total += weight
        return scores / np.float32(total or 1)

    def by_meaning(self, query: str) -> Vectors | None:
        if self._embedder is None:
            return None
        vector = self._embedder.embed([query])[0]
        if not vector.size:
            return None
        self._embed_new_parts(self._embedder, vector.size)
        return self._best_part(self._vectors[: self._embedded] @ vector)

    def _best_part(self, scores: Vectors) -> Vectors:
        return np.maximum.reduceat(scores[self._parts], self._starts)

    def _number(self, text: str) -> int:
        number = self._numbers.get(text)
        if number is None:
            number = self._numbers[text] = len(self._texts)
            self._texts.append(text)
            for word in keywords(text):
                self._parts_with.setdefault(word, array("q")).append(number)
        return number

    def _embed_new_parts(self, embedder: Embedder, width: int) -> None:
        if len(self._vectors) < len(self._texts):
            grown = np.empty((2 * len(self._texts), width), np.float32)
            grown[: self._embedded] = self._vectors[: self._embedded].reshape(-1, width)
            self._vectors = grown
        while self._embedded < len(self._texts):
            texts: Sequence[str] = self._texts[self._embedded : self._embedded + _CHUNK]
            self._vectors[self._embedded : self._embedded + len(texts)] = embedder.embed(texts)
            self._embedded += len(texts)
