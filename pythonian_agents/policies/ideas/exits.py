"""Ideas for leaving a room."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from memory import atlas
from memory.core import Memory
from memory.relations import CLOSED, HAS_EXIT, IS, OPPOSITE, way_of
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.domains.fiction.rooms import LOOKS, Rooms
from pythonian_agents.domains.fiction.survey import HINTS_AT
from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.ideas.experience import Experience, Trial, exit_family, namesakes, way_group
from pythonian_agents.policies.ideas.fitted import Features, band, crossed
from pythonian_agents.policies.ideas.idea import Idea, idea

_WAY_OUT = 0.15
"""The value of any direction in a room that seems to have no exit."""
_PERIL = re.compile(r"long way down|sheer|abyss|bottomless|precipi|lava|deadly|dizzying|chasm")
_SIGNS = {
    "up": re.compile(r"stair|steps|ladder|climb|above|slop|ramp|chimney|branch"),
    "down": re.compile(r"stair|steps|ladder|below|hole|pit\b|slop|ramp|shaft|trap ?door"),
    "in": re.compile(r"entrance|inside|building|hut\b|opening|door"),
    "out": re.compile(r"outside|\bout\b|exit|leave"),
}
_MANY_WAYS = re.compile(
    r"\b(?:all|every|many|several|other|various) (?:direction|passage|exit|path|way|side)"
)
_PASSAGE = r"(?:lead|exit|door|passage|path|continu|go |run|open|entr|corridor|stair|road|tunnel|trail|way)"
_SIDE = r"[- ](?:end|side|edge|part|corner|wall|half|bank)\b"


def ways_out(memory: Memory, experience: Experience, room: str) -> Iterator[Idea]:
    named, looks = tuple(memory.notes.objects(room, HINTS_AT)), " ".join(memory.notes.objects(room, LOOKS))
    walked, backs = _passages(memory, room)
    is_stuck = is_cut_off(memory, experience, room)
    place = _place(memory, experience, room)
    for way, features in _features(looks, named, backs):
        trial = experience.trial(room, way)
        if trial and trial.verdict.failed:
            yield from _retries(memory, experience, room, way, trial)
            if is_stuck and trial.verdict is not Verdict.NO_WAY:
                yield Idea(way, _WAY_OUT, "it may have been bad luck", renewed=trial.step + 1)
        elif way not in walked and is_stuck:
            yield Idea(way, _WAY_OUT * (2 if way == "out" else 1), "I know no way out of here")
        elif way in backs and way not in walked:
            yield idea(way, "it may not lead straight back", *features, *place)
        elif way not in walked:
            record = experience.odds.record(exit_family(way, named))
            record += ("believed to be an exit",) * memory.beliefs.holds(room, HAS_EXIT, way)
            record += ("a refusal has listed the exits",) * (
                room in experience.clues.exits_recited and way not in named
            )
            why = "the text names this way" if way in named else "there may be an exit"
            yield idea(way, why, *features, *place, *record)


def is_cut_off(memory: Memory, experience: Experience, room: str) -> bool:
    """Whether the player has walked in, and every likely way out has been refused."""
    walked, backs = _passages(memory, room)
    ways = *backs, *walked, *memory.notes.objects(room, HINTS_AT)
    was_entered = any(way_of(fact.relation) for fact in memory.beliefs.match(room))
    return was_entered and not any(_may_lead_out(experience, room, way) for way in ways)


def _passages(memory: Memory, room: str) -> tuple[dict[str, str], frozenset[str]]:
    """Where each known way leads, and the ways that are likely to lead back."""
    walked = {way: end for _, way, end in atlas.passages(memory.beliefs, room)}
    ways_in = {way: fact.object for fact in memory.beliefs.match(room) if (way := way_of(fact.relation))}
    return walked, frozenset(OPPOSITE[way] for way, start in ways_in.items() if _is_back(way, start, walked))


def _is_back(way: str, start: str, walked: dict[str, str]) -> bool:
    """Whether the opposite of a way in is likely to lead back. It isn't if the passage is known to bend."""
    return way in OPPOSITE and (start not in walked.values() or walked.get(OPPOSITE[way]) == start)


def _may_lead_out(experience: Experience, room: str, way: str) -> bool:
    trial = experience.trial(room, way)
    return trial is None or trial.moved or (trial.survived and trial.step < experience.life.began)


def _place(memory: Memory, experience: Experience, room: str) -> Features:
    others = namesakes(room)
    is_aboard = experience.life.is_aboard and room == memory.location
    signs = {
        "in a maze": Rooms(memory).is_maze(room),
        f"namesake {band(min(others, 4))}": others,
        "aboard": is_aboard,
    }
    return tuple(sign for sign, holds in signs.items() if holds)


@lru_cache(maxsize=1024)
def _features(looks: str, named: tuple[str, ...], backs: frozenset[str]) -> list[tuple[str, Features]]:
    looks, onward = looks.lower(), len(set(named) - backs)

    def of(way: str) -> Features:
        if way in backs:
            return "exit", "the way back"
        signs = ["perilous"] * bool(way in ("up", "down") and _PERIL.search(looks))
        if way in named:
            signs += ["by a passage"] * bool(
                re.search(rf"{_PASSAGE}[^.]*\b{way}\b|\b{way}\b[^.]*{_PASSAGE}", looks)
            )
            signs += ["as a side"] * bool(re.search(rf"\b{way}(?:ern)?{_SIDE}", looks))
            return "exit", *crossed("named exit", way_group(way), *signs)
        signs += ["with signs"] * bool(way in _SIGNS and _SIGNS[way].search(looks))
        signs += ["among many"] * bool(_MANY_WAYS.search(looks))
        signs += ["straight on"] * (OPPOSITE[way] in backs) + ["back named"] * (not backs.isdisjoint(named))
        company = f"{min(onward, 2)} named onward"
        return "exit", f"unnamed exit, {company}", *crossed(f"unnamed {way_group(way)}", way, company, *signs)

    return [(way, of(way)) for way in WAYS]


def _retries(memory: Memory, experience: Experience, room: str, way: str, trial: Trial) -> Iterator[Idea]:
    life, hints = experience.life, memory.notes.match(room, HINTS_AT, way)
    if hints and (hinted := memory.notes.sources(hints[0])[0].step) > trial.step:
        yield idea(way, "the text now names this way", "state", "newly named", renewed=hinted)
    changed, door = life.changed.get(room, life.began), atlas.door(memory.beliefs, room, way)
    if door and not memory.beliefs.holds(door, IS, CLOSED):
        yield idea(way, "the door is no longer closed", "state", "door opened", renewed=changed)
    causes = {"something was opened here": life.opened.get(room, 0), "the room has changed": changed}
    if trial.verdict is Verdict.NO_WAY and not trial.survived:
        barrier = "no exit"
    else:
        barrier = "a door" if door else "an obstacle"
        causes |= {
            "something has happened here": life.stirred.get(room, 0),
            "what scored may have opened it": life.scored,
            "a control may have opened it": life.operated,
            "things have moved on since": life.progressed,
            "it may have been bad luck": trial.step + 1 if trial.survived else 0,
        }
    features = ["retry", f"retry after {band(trial.tries)} tries"]
    features += crossed(barrier, way_group(way), "named" if hints else "unnamed")
    features += ["was passed before"] * trial.survived
    for why, step in causes.items():
        if step > max(trial.step, life.began) or (step == life.began > trial.step and barrier != "no exit"):
            yield idea(way, why, *features, *crossed(why, barrier), renewed=step)
