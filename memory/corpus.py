"""Short texts, scored against a query by words and by meaning."""

from __future__ import annotations

import math
import re
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple, Self

import numpy as np

from memory.embedder import Embedder, Vectors, embed_query
from memory.relations import CARRIES, DIRECTIONS
from memory.text import words_of

Manner = Literal["name", "keyword", "description"]
"""How a thing is asked for: "where is the knife?", "cutlery", "something to cut with"."""

_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|(?<!s)s|e)$")
_DOUBLED = re.compile(r"(\w)\1$")
_FILLERS = frozenset(
    words_of(
        "a am an and any anything are at be by can could did do does for from has have how i in is it me my"
        " of on or s some something somewhere that the there this to was what where which who with you your"
    )
)
_ASKING = frozenset(
    words_of(
        "about across again already anywhere been come currently ever exactly find found get go going got had"
        " happen happened here inside kept know last leave left lie lies located location look now please put"
        " recall remember right saw see seen show spot tell we were when whereabouts why yet"
    )
).union(DIRECTIONS)
"""Words that frame a question. Any may be a game's word too, so they count wherever a text has them."""
_DESCRIPTION = re.compile(r"(?:(?:what|where) )?an? |.*\b(?:something|somewhere|anything) (?:to|that|for) ")
_CARRYING = re.compile(r"\b(?:(?<=\bi )holding|(?<=\bmy )inventory)\b", re.IGNORECASE)
_ARTICLES = ("a", "an", "the", "my", "any", "some")
_LONGEST_NAME = 2
_QUERY_CHARACTERS = 4096
_WORDS_SHARE = 0.3
_CHUNK = 512


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    if not word.isalpha():
        return word
    stem = _DOUBLED.sub(r"\1", _ENDING.sub("", word))
    return stem[:-1] + "i" if stem.endswith("y") else stem


def keywords_of(text: str) -> list[str]:
    """A text's distinct stems, less those of words that say nothing of its topic."""
    words = words_of(text.casefold())
    return list(dict.fromkeys(_stem(word) for word in words if word not in _FILLERS))


class Question(NamedTuple):
    keywords: list[str]
    vector: Vectors | None
    topic_keywords: list[str]
    """Those left without the frame: "red" and "car" in "have you seen a red car anywhere?"."""
    manner: Manner

    @classmethod
    def of(cls, text: str, embedder: Embedder | None) -> Self:
        text = _CARRYING.sub(CARRIES, text.strip()[:_QUERY_CHARACTERS])
        vector = embed_query(embedder, text) if embedder and text else None
        words = words_of(text.casefold())
        topic = [word for word in words if word not in _FILLERS]
        topic = [word for word in topic if word not in _ASKING] or topic
        return cls(
            keywords_of(text),
            vector if vector is not None and vector.size else None,
            keywords_of(" ".join(topic)),
            _manner(words, topic),
        )


def _manner(words: list[str], topic: list[str]) -> Manner:
    if len(words) == 1:
        return "keyword"
    said = " ".join(words)
    has_article = any(f"{article} {' '.join(topic)}" in said for article in _ARTICLES)
    is_a_name = len(topic) == 1 or (len(topic) <= _LONGEST_NAME and has_article)
    return "name" if is_a_name and not _DESCRIPTION.match(said) else "description"


class Corpus:
    """Only grows, and embeds what is new when it is next asked. Not for two threads at once."""

    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder = embedder
        self._count = 0
        self._texts_with: dict[str, array[int]] = {}
        self._waiting: list[str] = []
        self._vectors = np.zeros((0, 0), np.float32)

    def __len__(self) -> int:
        return self._count

    def add(self, text: str) -> int:
        for word in keywords_of(text):
            self._texts_with.setdefault(word, array("I")).append(self._count)
        if self._embedder:
            self._waiting.append(text)
        self._count += 1
        return self._count - 1

    def has_word(self, keyword: str) -> bool:
        return keyword in self._texts_with

    def scores(self, query: Question, gather: Callable[[Vectors], Vectors] = np.asarray) -> Vectors:
        """From 0 to 1 for each text, or for each document if `gather` picks the best of its texts' values."""
        counted = {*query.topic_keywords, *filter(self.has_word, query.keywords)}
        words = self._by_words([word for word in query.keywords if word in counted], gather)
        if query.vector is None or self._embedder is None or not self._count:
            return words
        self._embed_waiting(self._embedder, query.vector.size)
        # Not `@`: the threads of NumPy's BLAS spin on afterwards, and halve the speed of the next embedding.
        cosines = np.einsum("ij,j->i", self._vectors[: self._count], query.vector)
        meaning: Vectors = gather(cosines).clip(0, 1)
        # Squared, so that all the words decide a ranking while one in passing leaves it to the meaning.
        return (_WORDS_SHARE * words**2 + (1 - _WORDS_SHARE) * meaning).astype(np.float32, copy=False)

    def _by_words(self, keywords: list[str], gather: Callable[[Vectors], Vectors]) -> Vectors:
        """The share of the keywords that each holds, rare ones counting for more."""
        scores, total = gather(np.zeros(self._count, np.float32)), 0.0
        for word in keywords:
            weight = math.log(1 + len(scores))
            if word in self._texts_with:
                present = np.zeros(self._count, np.float32)
                present[self._texts_with[word]] = 1
                holders = gather(present)
                weight = math.log(1 + len(scores) / max(1, holders.sum()))
                scores += weight * holders
            total += weight
        return (scores / (total or 1)).clip(0, 1)

    def _embed_waiting(self, embedder: Embedder, width: int) -> None:
        done = self._count - len(self._waiting)
        if len(self._vectors) < self._count:
            grown = np.empty((2 * self._count, width), np.float32)
            grown[:done] = self._vectors[:done].reshape(done, width)
            self._vectors = grown
        while texts := self._waiting[:_CHUNK]:
            self._vectors[done : done + len(texts)] = embedder.embed(texts)
            del self._waiting[:_CHUNK]
            done += len(texts)
