"""Ideas for one thing, whether it is carried or not."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from memory.core import Memory
from memory.index import Triplet
from memory.relations import CLOSED, IS, LOCKED, OPEN, PLAYER, UNLOCKS
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.english.states import LIT, WORN
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.fitted import Features, crossed, factor
from pythonian_agents.policies.ideas.idea import NEVER, Idea, idea
from pythonian_agents.policies.ideas.priors import ALIVE, ANYWHERE_ONCE, HELD, USUAL, verbs_for
from pythonian_agents.policies.ideas.subjects import Subject, known
from pythonian_agents.world.attempts import ANYWHERE
from pythonian_agents.world.names import within

_POINTLESS: dict[str, tuple[str, ...]] = dict.fromkeys((OPEN, CLOSED, LOCKED), ("open",)) | {WORN: ("wear",)}
_POINTLESS |= {LIT: ("turn on", "light", "turn off"), HELD: ("enter", "climb", "look under", "look behind")}
_AN_APT_SPELL, _ANY_SPELL, _ON_A_CREATURE = 0.15, 0.015, 4
"""Spells are in too few stories to be fitted."""
_REASONS = {"examine": "a closer look may tell something", "take": "it may be of use"}


def inventory_ideas(memory: Memory, experience: Experience, tools: list[Subject]) -> Iterator[Idea]:
    """What can be done anywhere."""
    for tool in tools:
        yield from ideas_for(memory, experience, ANYWHERE, tool, tools)
    held = [tool.name for tool in tools]
    packed = [thing for thing in within(memory, PLAYER) if thing not in held]
    for thing in known(memory, experience, ANYWHERE, packed):
        yield idea(f"take {thing.typed}", "it is of more use in hand", "state", "inside what is carried")
    for command in ANYWHERE_ONCE:
        yield idea(command, "some games answer to it", "no thing", f"bare {command}")


def ideas_for(
    memory: Memory, experience: Experience, room: str, subject: Subject, tools: list[Subject]
) -> Iterator[Idea]:
    record = experience.clues.record_of(room, subject.typed)
    if subject.doubts:
        return iter(_usual(subject, (), record))
    states = tuple(memory.beliefs.objects(subject.name, IS))
    return chain(
        _usual(subject, states, record),
        _opening(memory, subject, states, tools, experience.life.changed.get(room, NEVER)),
        _casting(memory, experience, subject, states),
    )


@lru_cache(maxsize=2048)
def _usual(subject: Subject, states: tuple[str, ...], record: Features) -> list[Idea]:
    """A noun that may be no thing is only examined, taken or put to its usual use."""
    pointless = {verb for state in (*states, subject.standing) for verb in _POINTLESS.get(state, ())}
    scale = factor(subject.doubts)
    return [
        Idea(f"{verb} {subject.typed}", value * scale, why, NEVER, features + subject.doubts)
        for verb, value, why, features in _verbs(subject.kinds, subject.standing, record)
        if verb not in pointless and (not subject.doubts or verb in _REASONS or USUAL in features)
    ]


@lru_cache(maxsize=2048)
def _verbs(kinds: tuple[str, ...], standing: str, record: Features) -> list[tuple[str, float, str, Features]]:
    found = []
    for verb, features in verbs_for(kinds, standing).items():
        past = crossed(verb if verb in _REASONS else "handle", *record)[1:]
        why = _REASONS.get(verb, "such things often allow it")
        found.append((verb, factor(features) * factor(past), why, features + past))
    return found


def _opening(
    memory: Memory, subject: Subject, states: tuple[str, ...], tools: list[Subject], changed: int
) -> Iterator[Idea]:
    beliefs, name, words = memory.beliefs, subject.name, subject.typed
    if LOCKED in states:
        for tool in tools:
            if (is_its_key := beliefs.holds(tool.name, UNLOCKS, name)) or "key" in tool.kinds:
                yield Idea(f"unlock {words} with {tool.typed}", 0.95 if is_its_key else 0.6, "it is locked")
            else:
                yield idea(
                    f"unlock {words} with {tool.typed}",
                    "a key may go by any name",
                    "two things",
                    "an odd key",
                )
        yield idea(f"open {words}", "it may no longer be locked", "retry", "was locked", renewed=changed)
    elif CLOSED in states:
        spans = [span for state in (LOCKED, OPEN) for span in beliefs.spans(Triplet(name, IS, state))]
        closed = max((span.until or NEVER for span in spans), default=NEVER)
        yield idea(f"open {words}", "it is closed", "state", "is closed", renewed=closed)


def _casting(
    memory: Memory, experience: Experience, subject: Subject, states: tuple[str, ...]
) -> Iterator[Idea]:
    """Where a game has spells, each is a verb, and its gloss says what it is for."""
    for spell, gloss in experience.clues.spells.items():
        if head(subject.name) != "spell" and "death" not in gloss:
            purposes = {*core(subject.name)[-1:], *subject.kinds, *states} - {"book"}
            if subject.standing == HELD and not memory.beliefs.subjects(IS, LIT):
                purposes.add("light")
            value = _ANY_SPELL * _ON_A_CREATURE ** (not ALIVE.isdisjoint(subject.kinds))
            value = value if purposes.isdisjoint(gloss.split()) else _AN_APT_SPELL
            # A spell on a scroll must be copied before it can be cast.
            value *= 2 if "writing" in subject.kinds else 1
            yield Idea(f"{spell} {subject.typed}", value, "the spell may work on it")
