"""Ideas for leaving a room."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from memory import atlas
from memory.core import Memory
from memory.relations import CLOSED, HAS_EXIT, IS, OPPOSITE, way_of
from pythonian_agents.domains.fiction.replies import Verdict, judge
from pythonian_agents.domains.fiction.rooms import LOOKS, Rooms
from pythonian_agents.domains.fiction.survey import HINTS_AT
from pythonian_agents.english.commands import WAYS, parse
from pythonian_agents.policies.ideas.experience import Experience, Trial
from pythonian_agents.policies.ideas.experience.effect import namesakes
from pythonian_agents.policies.ideas.experience.odds import sort_of_way
from pythonian_agents.policies.ideas.fitted import Features, band, crossed
from pythonian_agents.policies.ideas.idea import Idea, idea
from pythonian_agents.policies.ideas.signs_of_ways import WAYS_WITH_SIGNS

_WAY_OUT = 0.15
"""The value of trying a barred way again, in a room that seems to have no other."""
_PAUSE = 4
"""Scales the moves between such tries, which lie ever further apart."""
_UNDOING = {"climb": "down", "climb down": "up", "enter": "out"}
_MANY_WAYS = re.compile(
    r"(?:all|every|many|several|various) (?:\w+ )?(?:direction|side|passage|exit|path|tunnel)"
)
_SIDE = r"[- ](?:end|side|edge|part|corner|wall|half|bank)\b"


def ways_out(memory: Memory, experience: Experience, room: str) -> Iterator[Idea]:
    named, looks = tuple(memory.notes.objects(room, HINTS_AT)), " ".join(memory.notes.objects(room, LOOKS))
    walked = {way: end for _, way, end in atlas.passages(memory.beliefs, room)}
    ways_in = {way: fact.object for fact in memory.beliefs.match(room) if (way := way_of(fact.relation))}
    backs = _ways_back(ways_in, walked)
    backs |= {_UNDOING[way] for each in ways_in if (way := parse(each).verb) in _UNDOING}
    likely = *sorted(backs), *named, *walked
    is_cut_off = not any(_may_lead_out(experience, room, way) for way in likely)
    place = ("in a maze",) * Rooms(memory).is_maze(room) + (f"namesake {band(min(namesakes(room), 4))}",)
    signs = experience.clues.signs_of_ways[room]
    for way, features in _features(looks.lower(), named, backs, signs):
        trial = experience.trial(room, way)
        if trial and trial.verdict.failed:
            yield from _retries(memory, experience, room, way, trial)
        elif way not in walked:
            is_given = memory.beliefs.holds(room, HAS_EXIT, way) and way not in backs
            why = "the text names this way" if way in named else "there may be an exit"
            features += place + ("believed to be an exit",) * is_given
            if is_cut_off:
                why, features = "I know no way out of here", features + crossed("cut off", sort_of_way(way))
            elif way not in likely:
                features += experience.odds.grade("an unnamed way", sort_of_way(way))
            yield idea(way, why, *features)
    yield from _escapes(experience, room, likely) if is_cut_off else ()


def _escapes(experience: Experience, room: str, likely: tuple[str, ...]) -> Iterator[Idea]:
    """When every likely way out has been refused."""
    for way in WAYS:
        trial = experience.trial(room, way)
        if trial and trial.verdict.failed and judge(trial.reply) is not Verdict.NO_WAY:
            value = _WAY_OUT if way in likely else _WAY_OUT / 3
            if experience.touched[room] > trial.step + _PAUSE * (trial.tries - 1) ** 2:
                yield Idea(way, value, "it may have been bad luck", renewed=trial.step + 1)


def _ways_back(ways_in: dict[str, str], walked: dict[str, str]) -> frozenset[str]:
    """The opposite of each way in, unless another way is known to lead back."""
    opposites = {OPPOSITE[way]: start for way, start in ways_in.items() if way in OPPOSITE}
    return frozenset(way for way, start in opposites.items() if way in walked or start not in walked.values())


def _may_lead_out(experience: Experience, room: str, way: str) -> bool:
    trial = experience.trial(room, way)
    return trial is None or trial.moved or (trial.survived and trial.step < experience.life.began)


@lru_cache(maxsize=1024)
def _features(
    looks: str, named: tuple[str, ...], backs: frozenset[str], suggested: frozenset[str]
) -> list[tuple[str, Features]]:
    def of(way: str) -> Features:
        if way in backs:
            return "exit", "the way back"
        if way in named or (way in suggested and way not in WAYS_WITH_SIGNS):
            signs = ["as a side"] * bool(re.search(rf"\b{way}(?:ern)?{_SIDE}", looks))
            return "exit", *crossed("named exit", sort_of_way(way), *signs)
        signs = ["with signs"] * (way in suggested)
        signs += ["straight on"] * (OPPOSITE[way] in backs)
        company = f"unnamed exit, {min(len(set(named) - backs), 2)} named onward"
        junction = ["at a junction"] * bool(way not in WAYS_WITH_SIGNS and _MANY_WAYS.search(looks))
        return "exit", company, *junction, *crossed(f"unnamed {sort_of_way(way)}", *signs)

    return [(way, of(way)) for way in WAYS]


def _retries(memory: Memory, experience: Experience, room: str, way: str, trial: Trial) -> Iterator[Idea]:
    life, hints = experience.life, memory.notes.match(room, HINTS_AT, way)
    if hints and (hinted := memory.notes.sources(hints[0])[0].step) > trial.step:
        yield idea(way, "the text now names this way", "state", "newly named", renewed=hinted)
    changed, door = life.changed.get(room, life.began), atlas.door(memory.beliefs, room, way)
    if door and not memory.beliefs.holds(door, IS, CLOSED):
        yield idea(way, "the door is no longer closed", "state", "door opened", renewed=changed)
    causes = {"the room has changed": changed}
    if trial.verdict is Verdict.NO_WAY and not trial.survived:
        barrier = "no exit"
    else:
        barrier = "a door" if door else "an obstacle"
        causes |= {
            "something has happened here": life.stirred.get(room, 0),
            "what scored may have opened it": life.scored,
            "a control may have opened it": life.operated,
            "things have moved on since": life.progressed,
            "I have got on something": life.boarded.get(room, 0),
            "I am better equipped": life.equipped,
            "it may have been bad luck": trial.step + 1 if trial.survived else 0,
        }
    features = ["retry", f"retry after {band(trial.tries)} tries"]
    features += crossed(barrier, sort_of_way(way), "named" if hints else "unnamed")
    features += ["was passed before"] * trial.survived
    for why, step in causes.items():
        if step > max(trial.step, life.began) or (step == life.began > trial.step and barrier != "no exit"):
            yield idea(way, why, *features, *crossed(why, barrier), renewed=step)
