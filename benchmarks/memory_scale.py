"""How memory's costs grow with the number of facts, through Python and through KQML."""

import random
import sys
import tracemalloc
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import count, cycle, islice
from statistics import median
from time import perf_counter
from types import SimpleNamespace

import numpy as np

from benchmarks.wire import Wire
from memory import Recall, atlas
from memory.relations import OPPOSITE
from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.kqml.terms import read
from pythonian_agents.service.game_agent import GameAgent
from pythonian_agents.service.session import Session

SMALL, LARGE = 1_000, 100_000
ADJECTIVES = ["red", "old", "tiny", "heavy", "silver", "wooden", "broken"]
NOUNS = ["apple", "key", "lamp", "book", "rope", "coin", "spoon", "hat", "bottle", "map", "knife"]
SUBSCRIPTIONS = [
    "(gameLocation ?room)",
    "(gameStatus ?step ?score ?most ?state)",
    "(gameLastEpisode ?step ?command ?text)",
    "(gamePlan ?goal ?steps)",
    "(gameAt ?thing ?room)",
    "(gameTriplet Game-Player ?relation ?object)",
    "(gameCarries Game-Player ?thing)",
    "(gameUnexploredExit ?room ?direction)",
    "(gameCommand ?command)",
    "(and (gameLocation ?room) (gameHasExit ?room ?direction))",
]


def facts():
    """A corridor of halls, each with a chest, a thing in it and a thing beside it."""
    names = (f"{pair[0]} {pair[1]} {n}" for n, *pair in zip(count(), cycle(ADJECTIVES), cycle(NOUNS)))
    for n in count():
        hall, chest = f"hall {n}", f"chest {n}"
        yield f"hall {n + 1}", "north of", hall
        yield hall, "south of", f"hall {n + 1}"
        yield hall, "has exit", "north"
        yield chest, "at", hall
        yield chest, "is", "open"
        yield next(names), "in", chest
        yield next(names), "at", hall


@dataclass
class World:
    """An agent on the grid that is also told `size` facts, behind KQML."""

    session: Session
    wire: Wire

    def __post_init__(self):
        self.agent, self.memory = self.session.agent, self.session.agent.memory
        way = atlas.unexplored_exits(self.memory.beliefs)[0][1]
        self.commands = cycle([f"go {way}", f"go {OPPOSITE[way]}"])

    def grow(self, size):
        told = islice(facts(), size - len(self.memory.beliefs))
        while batch := list(islice(told, 100)):
            with self.memory.transaction("told", "benchmark"):
                for fact in batch:
                    self.memory.beliefs.add(*fact)

    def move(self):
        self.agent.send(next(self.commands))

    def move_by_kqml(self):
        self.wire.call("achieve", f'(gameStep "{next(self.commands)}")')


@contextmanager
def world(size, file=None, embedder=None):
    sys.setswitchinterval(0.0002)
    with Assembly("grid", Settings(memory=file, embedder="none")) as runs, closing(Wire()) as wire:
        object.__setattr__(runs.agent.context, "embedder", embedder)
        with Session(runs) as session, GameAgent(session, port=wire.port, listener_port=0):
            wire.await_registration()
            made = World(session, wire)
            if size:
                made.grow(size)
            yield made


def medians(calls, rounds):
    """The median seconds of each call. They take turns, so that a busy spell slows them alike."""
    times = [[] for _ in calls]
    for _ in range(rounds):
        for call, taken in zip(calls, times, strict=True):
            started = perf_counter()
            call()
            taken.append(perf_counter() - started)
    return [median(taken) for taken in times]


def growth(folder):
    def compare(what, worlds, call):
        small, large = medians([lambda each=each: call(each) for each in worlds], 400)
        print(f"{what}: {small * 1e6:.1f} us at {SMALL:,} facts, {large * 1e6:.1f} at {LARGE:,}", end=" ")
        print(f"({large / small:.2f}x)")

    with ExitStack() as stack:
        worlds = [stack.enter_context(world(size)) for size in (SMALL, LARGE)]
        assert b"(gameIn Game-" in worlds[0].wire.call("ask-all", "(gameIn ?x Game-Chest98)")
        chest = random.Random(1).randrange
        compare(
            "Bound ask, Python", worlds, lambda w: w.memory.beliefs.match(None, "in", f"chest {chest(99)}")
        )
        compare(
            "Bound ask, KQML", worlds, lambda w: w.wire.call("ask-all", f"(gameIn ?x Game-Chest{chest(99)})")
        )
        feed = SimpleNamespace(push=lambda *_: None, fail=sys.exit)
        endings = [w.session.queries.watch(read(query), feed) for w in worlds for query in SUBSCRIPTIONS]
        compare("Move with ten subscriptions, Python", worlds, World.move)
        for end in endings:
            end()
        for each in worlds:
            for query in SUBSCRIPTIONS:
                each.wire.call("subscribe", f"(ask-all :content {query})")
            each.move_by_kqml()
        compare("Move with ten subscriptions, KQML", worlds, World.move_by_kqml)
    with world(SMALL, folder / "small") as small, world(LARGE, folder / "large") as large:
        compare("Stored move, Python", [small, large], World.move)
        compare("Stored move, KQML", [small, large], World.move_by_kqml)


def room(folder):
    size = LARGE // 5
    with world(0, folder / "room") as made:
        made.memory.beliefs.match("player")
        tracemalloc.start()
        made.grow(size)
        recall = Recall(made.memory)
        recall.facts("key")
        used = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    print(f"Memory a fact, with every index, its symbols and recall's words: {used / size:,.0f} bytes")
    print(f"Disk a fact: {(folder / 'room').stat().st_size / size:,.0f} bytes")


class _Padding:
    """Gives the facts random vectors, which cost as much to search and save minutes of embedding."""

    def __init__(self, embedder):
        self._embedder, self._chance = embedder, np.random.default_rng(1)

    def embed(self, texts):
        if len(texts) == 1:
            return self._embedder.embed(texts)
        vectors = self._chance.standard_normal((len(texts), 384), np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def recall_speed(embedder, embed_all):
    started = perf_counter()
    embedder.embed([])
    print(f"Loading the model: {perf_counter() - started:.1f} s")
    # Each is new, so that none is answered from the embedder's cache.
    queries = (f"something {ADJECTIVES[n % 7]} to cut with in hall {n}" for n in count())
    for size, source in (2_000, embedder), (LARGE, embedder if embed_all else _Padding(embedder)):
        with world(size, embedder=source) as made:
            recall = made.session.queries.symbolic.recall
            (first,) = medians([lambda recall=recall: recall.facts(next(queries))], 1)
            embedding, python, kqml = medians(
                [
                    lambda: embedder.embed([next(queries)]),
                    lambda recall=recall: recall.facts(next(queries)),
                    lambda made=made: made.wire.call(
                        "ask-all", f'(gameRecall "{next(queries)}" ?fact ?score)'
                    ),
                ],
                50,
            )
        vectors = "embedding them" if source is embedder else "with random vectors"
        print(f"Recall over {size:,} facts: first {first:.1f} s, {vectors}; query {embedding * 1e3:.1f} ms")
        for name, seconds in ("Python", python), ("KQML", kqml):
            print(f"  {name}: {seconds * 1e3:.1f} ms ({seconds / embedding:.2f}x)")
