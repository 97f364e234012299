"""What an observation proves, given the experiment that stands. The reader adds it to the beliefs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memory.core import Memory
from memory.episodes import Episode
from memory.index import Triplet
from memory.relations import (
    CONNECTED_TO,
    GREW_FROM,
    GREW_ON,
    HAS_TRAIT,
    IS,
    MELTS_ABOVE,
    MELTS_BELOW,
    ON,
    SLIDING_SPEED_OF,
    TEMPERATURE_OF,
)
from pythonian_agents.domains.science.relations import (
    CONDUCTIVE,
    DOMINANT,
    LIQUID,
    NONCONDUCTIVE,
    READ_WHILE,
    RECESSIVE,
    RUNNING,
    SOLID,
)
from pythonian_agents.domains.science.things import Things, owner_of

TRAIT = re.compile(
    r"whether (?P<trait>\S+ \S+ \S+) is a dominant or recessive trait in the (?P<species>.+?) plant"
)
_WAITING = re.compile(r"You decide to wait for (\d+)")
_TIMELESS = ("look around", "inventory", "task")
_OTHER_POLE = {"anode": "cathode", "cathode": "anode", "terminal 1": "terminal 2", "terminal 2": "terminal 1"}


def ticks_since(memory: Memory, step: int, until: int | None = None) -> int:
    """The simulator's time from the start of one step to that of a later one, or to now."""
    episodes = memory.episodes.since(step)
    return sum(map(_ticks, episodes if until is None else episodes[: until - step]))


def _ticks(episode: Episode) -> int:
    if episode.failed or episode.command in _TIMELESS:
        return 0
    waiting = _WAITING.match(episode.text)
    return 1 + (int(waiting[1]) if waiting else 0)


def held_since(memory: Memory, fact: tuple[str, str, str]) -> int:
    spans = memory.beliefs.spans(Triplet(*fact))
    return spans[-1].since if spans else 0


def note_phase(things: Things, substance: str, phase: str) -> None:
    """A reading between two sights of one phase was taken in that phase, and bounds the melting point."""
    beliefs, notes = things.memory.beliefs, things.memory.notes
    degrees = beliefs.value(substance, TEMPERATURE_OF)
    if notes.holds(substance, READ_WHILE, phase) and degrees is not None and phase in (SOLID, LIQUID):
        relation, tightest = (MELTS_ABOVE, max) if phase == SOLID else (MELTS_BELOW, min)
        bounds = [bound for bound in beliefs.objects(substance, relation) if not isinstance(bound, str)]
        beliefs.put(substance, relation, tightest([degrees, *bounds]))
    notes.retract(substance, READ_WHILE)


def note_sliding(things: Things, block: str, percent: int) -> None:
    """A block slides at a steady speed, so its last sighting short of the bottom gives that best."""
    memory, plane = things.memory, things.holder(block)
    ticks = ticks_since(memory, held_since(memory, (block, ON, plane)))
    is_first = memory.beliefs.value(plane, SLIDING_SPEED_OF) is None
    if ticks and (percent < 100 or (is_first and ticks == 1)):
        memory.beliefs.put(plane, SLIDING_SPEED_OF, round(percent / ticks, 3))


def note_bulb(things: Things, bulb: str) -> None:
    """In a loop of a battery, a bulb and a sample, with any wires, the bulb shows if the sample conducts."""
    memory, loop = things.memory, list(_loop_from(things, bulb))
    sample = _sample_in(things, bulb, loop)
    if sample is None:
        return
    closed_at = max(
        held_since(memory, (end, CONNECTED_TO, memory.beliefs.value(end, CONNECTED_TO) or "")) for end in loop
    )
    if things.has_state(bulb, RUNNING):
        _conclude(memory, sample, CONDUCTIVE, NONCONDUCTIVE)
    # Current takes a tick to pass each part.
    elif ticks_since(memory, closed_at) >= len(loop):
        _conclude(memory, sample, NONCONDUCTIVE, CONDUCTIVE)


def _sample_in(things: Things, bulb: str, loop: list[str]) -> str | None:
    """The one part under test, if the loop is closed and its battery is the right way round."""
    poles = [terminal.split()[-1] for terminal in loop if things.is_a(owner_of(terminal), "battery")]
    if loop[-1:] != [f"{bulb} cathode"] or poles != ["cathode"]:
        return None
    parts = [part for part in map(owner_of, loop[:-1]) if not things.is_a(part, "battery")]
    samples = [part for part in parts if not things.is_a(part, "wire")] or parts
    return samples[0] if len(samples) == 1 else None


def _loop_from(things: Things, bulb: str) -> Iterator[str]:
    """The terminal by which each part is entered, going on from the bulb's anode."""
    terminal, passed = f"{bulb} anode", set()
    while (entry := things.memory.beliefs.value(terminal, CONNECTED_TO)) and entry not in passed:
        passed.add(entry)
        yield entry
        part = owner_of(entry)
        terminal = f"{part} {_OTHER_POLE.get(entry.removeprefix(part).strip())}"


def note_offspring(things: Things, trait: str) -> None:
    """The task's parents breed true and differ in its trait, so their offspring show the dominant form."""
    value, organ, quality = trait.lower().split()
    for seed, _, _ in things.memory.beliefs.match(None, GREW_ON):
        if shown := next(_appearances(things, seed, organ, quality), None):
            verdicts = (DOMINANT, RECESSIVE) if value in shown.split() else (RECESSIVE, DOMINANT)
            if not any(things.has_state(trait.lower(), verdict) for verdict in verdicts):
                _conclude(things.memory, things.memory.name(trait), *verdicts)


def _appearances(things: Things, seed: str, organ: str, quality: str) -> Iterator[str]:
    beliefs = things.memory.beliefs
    if organ == "seed":
        yield things.called(seed)
    for plant in beliefs.subjects(GREW_FROM, seed):
        yield from (things.called(part) for part in things.contents(plant) if things.is_a(part, organ))
        # "leaf" is found in "leaves" by its first letters.
        yield from (
            each for each in beliefs.objects(plant, HAS_TRAIT) if quality in each or f" {organ[:3]}" in each
        )


def _conclude(memory: Memory, thing: str, state: str, opposite: str) -> None:
    memory.beliefs.retract(thing, IS, opposite)
    memory.beliefs.add(thing, IS, state)
