"""Ideas for leaving a room."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from memory import atlas
from memory.core import Memory
from memory.relations import CLOSED, IS, OPPOSITE, way_of
from pythonian_agents.domains.fiction.reader import HINTS_AT
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.domains.fiction.rooms import LOOKS, TWIN_OF, Rooms
from pythonian_agents.english.commands import CARDINALS, DIAGONALS, WAYS
from pythonian_agents.policies.ideas.experience import Experience, Trial, exit_family
from pythonian_agents.policies.ideas.experience.life import Life
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.weights import TABLES, WEIGHTS

_UNNAMED = TABLES["unnamed exit"]
_PERIL = re.compile(r"long way down|sheer|abyss|bottomless|precipi|lava|razor|deadly|dizzying")
_SIGNS = {
    "up": re.compile(r"stair|steps|ladder|climb|above|slop|ramp|chimney|branch"),
    "down": re.compile(r"stair|steps|ladder|below|hole|pit\b|slop|ramp|shaft|trap ?door"),
    "in": re.compile(r"entrance|inside|building|hut\b|opening|door"),
    "out": re.compile(r"outside|\bout\b|exit|leave"),
}


def ways_out(memory: Memory, experience: Experience, room: str) -> Iterator[Idea]:
    scale, named = _maze_discount(memory, room), tuple(memory.notes.objects(room, HINTS_AT))
    walked, backs = _known_ways(memory, room)
    for way, chance, why in _priors(" ".join(memory.notes.objects(room, LOOKS)), named, backs):
        trial = experience.trial(room, way)
        if trial and trial.verdict.failed:
            is_no_exit = trial.verdict is Verdict.NO_WAY and not trial.survived
            yield from (_retry_no_exit if is_no_exit else _retry_obstacle)(
                memory, experience.life, room, way, trial
            )
        elif way not in walked:
            odds = experience.odds.weight(exit_family(way, named))
            value = chance * (min(odds, WEIGHTS["exit.best odds"]) * scale)
            if way in backs:
                yield Idea(way, min(value, WEIGHTS["exit.way back"]), "it may not lead back the way I came")
            else:
                yield Idea(way, value, why)


def _known_ways(memory: Memory, room: str) -> tuple[set[str | None], frozenset[str]]:
    """The directions whose far side is known, and those opposite to a known way in."""
    ways_in = {way_of(fact.relation) for fact in memory.beliefs.match(room)}
    walked = {way_of(fact.relation) for fact in memory.beliefs.match(None, None, room)}
    return walked, frozenset(way for way in WAYS if OPPOSITE[way] in ways_in)


def _maze_discount(memory: Memory, room: str) -> float:
    first = memory.notes.value(room, TWIN_OF)
    share = (
        min(1.0, WEIGHTS["exit.like rooms worth exploring"] / len(memory.notes.subjects(TWIN_OF, first)))
        if first
        else 1.0
    )
    return share * WEIGHTS["exit.maze"] if Rooms(memory).is_maze(room) else share


@lru_cache(maxsize=1024)
def _priors(looks: str, named: tuple[str, ...], backs: frozenset[str]) -> list[tuple[str, float, str]]:
    company = " beside named ones" if named else ""
    onward_is_named = not {*backs, "up", "down"}.issuperset(named)

    def prior(way: str) -> tuple[float, str]:
        if way in named:
            return WEIGHTS["exit.named"], "the text names this way"
        if way in CARDINALS and onward_is_named:
            return WEIGHTS["exit.cardinal beside a named way onward"], "there may be an exit"
        return _UNNAMED[_kind(way, looks.lower(), company)], "there may be an exit"

    return [(way, *prior(way)) for way in WAYS]


def _kind(way: str, looks: str, company: str) -> str:
    if way in CARDINALS or way in DIAGONALS:
        return ("cardinal" if way in CARDINALS else "diagonal") + company
    axis = "vertical" if way in ("up", "down") else "in or out"
    if axis == "vertical" and _PERIL.search(looks):
        return "perilous"
    return axis + (" with signs" if _SIGNS[way].search(looks) else company)


def _retry_no_exit(memory: Memory, life: Life, room: str, way: str, trial: Trial) -> Iterator[Idea]:
    hints, changed = memory.notes.match(room, HINTS_AT, way), life.changed.get(room, life.began)
    if hints:
        yield Idea(
            way, WEIGHTS["exit.named"], "the text now names this way", memory.notes.sources(hints[0])[0].step
        )
    if changed > life.began:
        unnamed = WEIGHTS["no exit.down"] if way == "down" else WEIGHTS["no exit.other"]
        yield Idea(
            way,
            (WEIGHTS["no exit.named"] if hints else unnamed) / trial.tries,
            "the room has changed",
            changed,
        )


def _retry_obstacle(memory: Memory, life: Life, room: str, way: str, trial: Trial) -> Iterator[Idea]:
    changed, door = life.changed.get(room, life.began), atlas.door(memory.beliefs, room, way)
    is_an_exit = memory.notes.holds(room, HINTS_AT, way) or door or trial.survived
    likely = 1.0 if is_an_exit else WEIGHTS["obstacle.is an exit"]
    if door and not memory.beliefs.holds(door, IS, CLOSED):
        yield Idea(way, WEIGHTS["obstacle.door opened"], "the door is no longer closed", changed)
    gone = WEIGHTS["obstacle.door, after a change"] if door else WEIGHTS["obstacle.after a change"]
    yield Idea(way, gone * likely / trial.tries, "the obstacle may be gone", changed)
    yield Idea(way, WEIGHTS["obstacle.after scoring"] * likely, "what scored may have opened it", life.scored)
    yield Idea(
        way, WEIGHTS["obstacle.after a control"] * likely, "a control may have opened it", life.operated
    )
    yield Idea(
        way,
        WEIGHTS["obstacle.after progress"] * likely / trial.tries,
        "things have moved on since",
        life.progressed,
    )
