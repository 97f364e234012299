"""Whether what recall found is about what was asked, or only the nearest thing to it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from memory.corpus import Question, keywords_of
from memory.embedder import Embedder

_UNRELATED = ("justice", "tuesday", "galaxy", "invoice", "verb", "river", "football", "engine")
"""Models differ in how near they put any two words, so nearness is counted from that of these."""
_NEAR_ENOUGH = {"name": 0.38, "keyword": 0.30, "description": 0.14}
"""Only a synonym answers for a name. Set on the tuning questions of benchmarks/memory_quality.py."""


def names_one_of(query: Question, names: Collection[str]) -> bool:
    """By its noun: "the red helicopter" doesn't name the red apple."""
    nouns = ([word for word in keywords_of(name) if not word.isdecimal()][-1:] for name in names)
    return any(noun[0] in query.keywords for noun in nouns if noun)


def is_worded_in(query: Question, texts: Collection[str]) -> bool:
    """Whether one of the texts has most of the words that were asked about, if there are any."""
    asked = set(query.topic_keywords)
    return not asked or any(2 * len(asked.intersection(keywords_of(text))) > len(asked) for text in texts)


def means_one_of(query: Question, texts: Sequence[str], embedder: Embedder | None) -> bool:
    if embedder is None or query.vector is None or not texts:
        return False
    cosines = embedder.embed([*_UNRELATED, *texts]) @ query.vector
    usual, best = cosines[: len(_UNRELATED)].mean(), cosines[len(_UNRELATED) :].max()
    return bool(best - usual > _NEAR_ENOUGH[query.manner] * (1 - usual))
