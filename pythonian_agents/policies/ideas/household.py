"""Ideas for TextWorld's houses and the grid, where the text leaves nothing to guess."""

from __future__ import annotations

import re
from collections.abc import Iterator

from envs.interface import RESTART
from memory import atlas
from memory.core import Memory
from memory.relations import AT, CARRIES, CLOSED, HAS_DOOR, IN, IS, LOCKED, ON, OPEN, PLAYER, UNLOCKS, door_to
from pythonian_agents.domains.fiction.things import within
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.policies.ideas.idea import NEVER, Idea
from pythonian_agents.policies.ideas.lexicon import traits

_KEYS = ("key", "keycard", "latchkey", "passkey")
_COOKERS = ("stove", "oven", "bbq", "toaster")
_CUTS = ("slice", "dice", "chop")


def household_ideas(memory: Memory, room: str) -> list[Idea]:
    """What is left to try in a room, best first."""
    tried = memory.episodes.tried(room)
    ideas = [*_openings(memory, room), *_exits(memory, room), *_takings(memory, room)]
    fresh = [
        idea for idea in ideas if idea.command not in tried or tried[idea.command][-1].step < idea.renewed
    ]
    return sorted(fresh, key=lambda idea: -idea.value)


def _since(memory: Memory, subject: str, relation: str, object_: str) -> int:
    """The last step at which a fact began or ceased to hold."""
    spans = [
        span
        for fact in memory.beliefs.ever(subject, relation, object_)
        for span in memory.beliefs.spans(fact)
    ]
    return max((spans[-1].since, spans[-1].until or 0)) if spans else NEVER


def _exits(memory: Memory, room: str) -> Iterator[Idea]:
    for _, way in atlas.unexplored_exits(memory.beliefs, room):
        barrier = memory.beliefs.value(room, door_to(way))
        if barrier is None or not memory.beliefs.holds(barrier, IS, CLOSED):
            renewed = _since(memory, barrier, IS, OPEN) if barrier else NEVER
            yield Idea(f"go {way}", 0.5, "I don't know what lies that way", renewed)


def _openings(memory: Memory, room: str) -> Iterator[Idea]:
    beliefs = memory.beliefs
    for thing in dict.fromkeys(beliefs.objects(room, HAS_DOOR) + within(memory, room)):
        words = memory.words(thing)
        if beliefs.holds(thing, IS, LOCKED):
            fitting = atlas.key_in_hand(beliefs, thing)
            for key in [fitting] if fitting else beliefs.objects(PLAYER, CARRIES):
                if fitting or (_is_key(key) and not beliefs.match(key, UNLOCKS)):
                    renewed = _since(memory, thing, IS, LOCKED) if fitting else NEVER
                    yield Idea(f"unlock {words} with {memory.words(key)}", 0.8, "it is locked", renewed)
        elif beliefs.holds(thing, IS, CLOSED):
            renewed = max(_since(memory, thing, IS, LOCKED), _since(memory, thing, IS, CLOSED))
            yield Idea(f"open {words}", 0.7, "it is closed", renewed)


def _takings(memory: Memory, room: str) -> Iterator[Idea]:
    beliefs, preamble = memory.beliefs, memory.episodes[0].text.partition("-= ")[0].lower()
    for thing in within(memory, room):
        if memory.kind(thing) not in (None, "item"):
            continue
        words, outer = memory.words(thing), beliefs.value(thing, IN) or beliefs.value(thing, ON)
        if outer and beliefs.holds(outer, IS, CLOSED):
            continue
        if "writing" in traits(thing) or head(thing) == "cookbook":
            yield Idea(f"examine {words}", 0.9, "it may say what to do")
        parted = _since(memory, PLAYER, CARRIES, thing)
        if parted == NEVER or memory.episodes[parted].command == RESTART:
            source = f" from {memory.words(outer)}" if outer and not beliefs.holds(thing, AT, room) else ""
            asked_for = re.search(rf"\bthe {re.escape(thing)}\b", preamble)
            value = 0.75 if _is_key(thing) else 0.6 if asked_for else 0.3
            yield Idea(f"take {words}{source}", value, "it may be of use", parted)


def _is_key(thing: str) -> bool:
    return any(word in _KEYS for word in thing.split())


def household_actions(memory: Memory, room: str) -> list[Idea]:
    """What can be done here besides exploring: only a goal can tell whether it should be."""
    words, near = memory.words, within(memory, room)
    held = memory.beliefs.objects(PLAYER, CARRIES)
    tried = memory.episodes.tried(room)
    ideas = [
        Idea(f"take {words(thing)}", 0.14, "it is here")
        for thing in near
        if memory.kind(thing) == "item" and memory.beliefs.ever(PLAYER, CARRIES, thing)
    ]
    for thing in held:
        commands = {f"examine {words(thing)}": 0.06, f"drop {words(thing)}": 0.04}
        if thing == "meal":
            commands["eat meal"] = 0.9
        for other in near:
            if head(other) in _COOKERS:
                commands[f"cook {words(thing)} with {words(other)}"] = 0.045
            if memory.kind(other) == "supporter":
                commands[f"put {words(thing)} on {words(other)}"] = 0.03
            elif memory.kind(other) == "container" and not memory.beliefs.holds(other, IS, CLOSED):
                commands[f"insert {words(thing)} into {words(other)}"] = 0.03
        for blade in held:
            if blade != thing and "blade" in traits(blade):
                commands |= {f"{cut} {words(thing)} with {words(blade)}": 0.045 for cut in _CUTS}
        ideas += [Idea(command, value, "it is carried") for command, value in commands.items()]
    if held and any(head(thing) == "cookbook" for thing in near + held):
        ideas.append(Idea("prepare meal", 0.1, "there is a recipe"))
    return [idea for idea in ideas if idea.command not in tried or not tried[idea.command][-1].failed]
