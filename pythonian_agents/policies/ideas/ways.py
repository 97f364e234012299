"""Ideas for leaving a room."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memory import atlas
from memory.core import Memory
from memory.relations import CLOSED, IS, OPPOSITE, leads
from pythonian_agents.domains.fiction.reader import HINTS_AT
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.domains.fiction.rooms import LOOKS, TWIN_OF, Rooms
from pythonian_agents.english.commands import CARDINALS, DIAGONALS, WAYS
from pythonian_agents.policies.ideas.experience import Experience, Trial, exit_family
from pythonian_agents.policies.ideas.idea import Idea

_NAMED = 0.6
_PERIL = re.compile(r"long way down|sheer|abyss|bottomless|precipi|lava|razor|deadly|dizzying")
_SIGNS = {
    "up": re.compile(r"stair|steps|ladder|climb|above|slop|ramp|chimney|branch"),
    "down": re.compile(r"stair|steps|ladder|below|hole|pit\b|slop|ramp|shaft|trap ?door"),
    "in": re.compile(r"entrance|inside|building|hut\b|opening|door"),
    "out": re.compile(r"outside|\bout\b|exit|leave"),
}


def ways_out(memory: Memory, experience: Experience, room: str) -> Iterator[Idea]:
    beliefs, notes = memory.beliefs, memory.notes
    named = notes.objects(room, HINTS_AT)
    looks = " ".join(notes.objects(room, LOOKS)).lower()
    first = notes.value(room, TWIN_OF)
    maze = min(1.0, 3 / len(notes.subjects(TWIN_OF, first))) if first else 1.0
    if Rooms(memory).is_maze(room):
        maze *= 0.3
    backs = [way for way in WAYS if beliefs.match(room, leads(OPPOSITE[way]))]
    onward = [way for way in named if way not in backs and way not in ("up", "down")]
    for way in WAYS:
        trial = experience.trials.get((room, way))
        if trial and trial.verdict.failed:
            yield from _retry(memory, experience, room, way, trial)
        elif not beliefs.match(None, leads(way), room):
            value = _NAMED if way in named else _unnamed(way, looks, bool(named), bool(onward))
            value *= min(experience.odds.weight(exit_family(memory, room, way, memory.step + 1)), 1.5) * maze
            if way in backs:
                yield Idea(way, min(value, 0.02), "it may not lead back the way I came")
            else:
                yield Idea(way, value, "the text names this way" if way in named else "there may be an exit")


def _unnamed(way: str, looks: str, some_named: bool, onward_named: bool) -> float:
    if way in CARDINALS:
        return 0.1 if onward_named else 0.2 if some_named else 0.4
    if way in DIAGONALS:
        return 0.03 if some_named else 0.12
    if way in ("up", "down") and _PERIL.search(looks):
        return 0.004
    if _SIGNS[way].search(looks):
        return 0.35 if way in ("up", "down") else 0.08
    return (0.025 if some_named else 0.08) / (1 if way in ("up", "down") else 2)


def _retry(memory: Memory, experience: Experience, room: str, way: str, trial: Trial) -> Iterator[Idea]:
    life, hints = experience.life, memory.notes.match(room, HINTS_AT, way)
    changed = life.changed.get(room, life.began)
    barrier = atlas.door(memory.beliefs, room, way)
    if trial.verdict is Verdict.NO_WAY and not trial.survived:
        if hints:
            yield Idea(way, _NAMED, "the text now names this way", memory.notes.sources(hints[0])[0].step)
        if changed > life.began:
            chance = 0.06 if hints else 0.02 if way == "down" else 0.003
            yield Idea(way, chance / trial.count, "the room has changed", changed)
        return
    likely = 1.0 if hints or barrier or trial.survived else 0.15
    if barrier and not memory.beliefs.holds(barrier, IS, CLOSED):
        yield Idea(way, 0.9, "the door is no longer closed", changed)
    yield Idea(way, (0.08 if barrier else 0.3) * likely / trial.count, "the obstacle may be gone", changed)
    yield Idea(way, 0.3 * likely, "what scored may have opened it", life.scored)
    yield Idea(way, 0.1 * likely, "a control may have opened it", life.operated)
    yield Idea(way, 0.02 * likely / trial.count, "things have moved on since", life.progressed)
