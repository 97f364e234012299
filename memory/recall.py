"""Facts and episodes, ranked by their words and their meaning."""

from __future__ import annotations

import threading
from array import array
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

import numpy as np

from memory.core import Memory
from memory.corpus import Corpus, Question
from memory.embedder import Embedder, Vectors
from memory.episodes import Episode
from memory.graph import Facts
from memory.index import Triplet
from memory.relations import HAS_EXIT, IS
from memory.relevance import is_worded_in, means_one_of, names_one_of
from memory.text import sentences

_INHERITED = 0.4
"""How far a fact's score is drawn towards that of the better fact from which it was reached."""
_FACTS_SHARE = 0.4
"""The part of an episode's score that comes from the best recalled fact that it gave."""
_BEST_FACTS = 10


class Recall:
    """Ranks what a memory holds against a text. Any thread may call it.

    It catches up with the memory when asked, so writing never waits for it. It holds `memory.lock` only
    to pick among scores, never while embedding, and never together with a lock of its own.
    """

    def __init__(self, memory: Memory, embedder: Embedder | None = None) -> None:
        self._memory, self._embedder = memory, embedder
        self._facts = _FactIndex(memory.beliefs.edits.known, embedder)
        self._episodes = _EpisodeIndex(embedder)

    def facts(
        self,
        text: str,
        top_k: int = 10,
        threshold: float | None = None,
        depth: int = 1,
        width: int = 3,
        step: int | None = None,
    ) -> list[tuple[Triplet, float]]:
        """The `top_k` best beliefs that score above `threshold`, best first, now or after `step`.

        With no threshold: nothing, unless some of the best are about what the text asks.
        For `depth` rounds, each thing in the best facts lends part of their score to its `width` best others.
        """
        _require_natural(top_k=top_k, depth=depth, width=width, step=step)
        query, floor = Question.of(text, self._embedder), threshold or 0
        scores = self._facts.scores(query)
        with self._memory.lock:
            held = self._beliefs(step)
            best = self._facts.best(scores, held, _BEST_FACTS)
            found = self._facts.best(scores, held, top_k, floor)
            widened: set[str] = set()
            for _ in range(depth):
                if not self._widen(found, widened, scores, held, width):
                    break
                found = dict(sorted(found.items(), key=lambda pair: -pair[1])[:top_k])
        if threshold is None and not self._answer(query, best):
            return []
        return [(fact, score) for fact, score in found.items() if score > floor]

    def episodes(
        self, text: str, top_k: int = 5, step: int | None = None, threshold: float | None = None
    ) -> list[tuple[Episode, float]]:
        """The best episodes up to `step`, by their text and the recalled facts that they gave.

        Of episodes with the same command and reply, only one is given. `threshold` is as for facts.
        """
        _require_natural(top_k=top_k, step=step)
        query = Question.of(text, self._embedder)
        fact_scores = self._facts.scores(query)
        with self._memory.lock:
            line, held = self._memory.episodes.since(0), self._beliefs(step)
            recalled = self._facts.best(fact_scores, held, _BEST_FACTS)
            support = [(score, held.sources(fact)) for fact, score in recalled.items()]
        given = np.zeros(len(line), np.float32)
        for score, sources in support:
            steps = [at for at, origin, _ in sources if origin != "told" and at < len(line)]
            # Repeating a fact is worth less than being the first to give it.
            np.maximum.at(given, steps, score / 2)
            np.maximum.at(given, steps[:1], score)
        scores = (1 - _FACTS_SHARE) * self._episodes.scores(query, line) + _FACTS_SHARE * given
        distinct: dict[tuple[str, str], tuple[Episode, float]] = {}
        for at in _descending(scores[: None if step is None else step + 1], threshold or 0):
            if len(distinct) == top_k:
                break
            distinct.setdefault((line[at].command, line[at].text), (line[at], float(scores[at])))
        found = list(distinct.values())
        if threshold is None and found and not (self._answer(query, recalled) or self._tell_of(query, found)):
            return []
        return found

    def _answer(self, query: Question, facts: Collection[Triplet]) -> bool:
        things = list(dict.fromkeys(thing for fact in facts for thing in _things(fact)))
        return (
            names_one_of(query, things)
            or is_worded_in(query, list(map(_as_text, facts)))
            or means_one_of(query, things, self._embedder)
        )

    def _tell_of(self, query: Question, found: list[tuple[Episode, float]]) -> bool:
        return is_worded_in(query, [episode.with_command for episode, _ in found]) or means_one_of(
            query, _passages(found[0][0]), self._embedder
        )

    def _beliefs(self, step: int | None) -> Facts:
        return self._memory.beliefs if step is None else self._memory.beliefs.as_of(step)

    def _widen(
        self, found: dict[Triplet, float], widened: set[str], scores: Vectors, held: Facts, width: int
    ) -> bool:
        """Go one edge further from the things in `found`. Tells whether there were any left to go from."""
        before = len(widened)
        for fact, score in list(found.items()):
            for thing in _things(fact):
                if thing not in widened:
                    widened.add(thing)
                    others = (pair for pair in self._facts.around(thing, scores, held) if pair[0] != fact)
                    for other, own in islice(others, width):
                        found[other] = max(found.get(other, own), own + _INHERITED * (score - own))
        return len(widened) > before


class _FactIndex:
    """Every fact ever stated, under the history's numbers. Whether one holds is checked on picking it."""

    def __init__(self, known: list[Triplet], embedder: Embedder | None) -> None:
        self._known, self._corpus = known, Corpus(embedder)
        self._about: dict[str, array[int]] = {}
        self._lock = threading.Lock()

    def scores(self, query: Question) -> Vectors:
        with self._lock:
            for fact in self._known[len(self._corpus) :]:
                number = self._corpus.add(_as_text(fact))
                for thing in _things(fact):
                    self._about.setdefault(thing, array("I")).append(number)
            return self._corpus.scores(query)

    def best(self, scores: Vectors, held: Facts, count: int, floor: float = 0) -> dict[Triplet, float]:
        return dict(islice(self._holding(_descending(scores, floor), scores, held), count))

    def around(self, thing: str, scores: Vectors, held: Facts) -> Iterator[tuple[Triplet, float]]:
        # A copy, since another thread may be adding facts that these scores don't cover.
        numbers = np.asarray(self._about[thing][:])
        numbers = numbers[numbers < len(scores)]
        return self._holding((numbers[at] for at in _descending(scores[numbers], -1)), scores, held)

    def _holding(
        self, numbers: Iterable[int], scores: Vectors, held: Facts
    ) -> Iterator[tuple[Triplet, float]]:
        known = self._known
        return ((known[at], float(scores[at])) for at in numbers if held.holds(*known[at]))


class _EpisodeIndex:
    """Episodes as their commands and sentences, which games repeat so much that few need embedding."""

    def __init__(self, embedder: Embedder | None) -> None:
        self._corpus = Corpus(embedder)
        self._numbers: dict[str, int] = {}
        self._line: list[Episode] = []
        self._sentences, self._starts = array("q"), array("q")
        self._lock = threading.Lock()

    def scores(self, query: Question, line: list[Episode]) -> Vectors:
        with self._lock:
            self._follow(line)
            numbers, starts = np.array(self._sentences), np.array(self._starts)
            return self._corpus.scores(query, lambda values: np.maximum.reduceat(values[numbers], starts))

    def _follow(self, line: list[Episode]) -> None:
        shared = min(len(line), len(self._line))
        while shared and line[shared - 1] is not self._line[shared - 1]:
            shared -= 1
        if shared < len(self._line):
            del self._sentences[self._starts[shared] :], self._starts[shared:], self._line[shared:]
        for episode in line[shared:]:
            self._starts.append(len(self._sentences))
            self._sentences.extend(map(self._number, _passages(episode)))
            self._line.append(episode)

    def _number(self, sentence: str) -> int:
        if sentence not in self._numbers:
            self._numbers[sentence] = self._corpus.add(sentence)
        return self._numbers[sentence]


def _as_text(fact: Triplet) -> str:
    return ", ".join(map(str, fact))


def _passages(episode: Episode) -> list[str]:
    """The command and the reply's sentences. A lone "Dropped." says nothing apart from its command."""
    said = [each for line in episode.text.split("\n") if line.strip() for each in sentences(line.strip())]
    if episode.command and len(said) == 1:
        return [f"{episode.command}: {said[0]}"]
    return [episode.command, *said]


def _things(fact: Triplet) -> tuple[str, ...]:
    """The ends from which to widen: all closed things, or all rooms with a north exit, aren't related."""
    if fact.relation in (IS, HAS_EXIT) or fact.subject == fact.object:
        return (fact.subject,)
    return fact.names


def _descending(scores: Vectors, floor: float) -> Iterator[int]:
    """The places of the scores above `floor`, best and then latest first, sorted only as far as is read."""
    left, batch = np.flatnonzero(scores > floor), 64
    while left.size:
        values, cut = scores[left], max(left.size - batch, 0)
        top = values >= np.partition(values, cut)[cut]
        yield from left[top][np.argsort(values[top], kind="stable")[::-1]].tolist()
        left, batch = left[~top], batch * 16


def _require_natural(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < 0:
            raise ValueError(f"{name} must be 0 or more, not {number}")
