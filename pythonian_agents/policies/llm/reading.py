"""A model's reading of the latest text, admitted where it contradicts no better source."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import partial

from memory.core import Memory
from memory.graph import TripletGraph
from memory.index import Triplet
from memory.relations import (
    AT,
    CARRIES,
    HAS_EXIT,
    IN,
    IS,
    ON,
    OPPOSITE,
    PLAYER,
    UNLOCKS,
    way_of,
)
from pythonian_agents.english.commands import direction_of
from pythonian_agents.english.states import rivals
from pythonian_agents.english.text import words_of
from pythonian_agents.language.consultant import Consultant, Unavailable
from pythonian_agents.language.model import NoAnswer
from pythonian_agents.language.replies import Reading, parse
from pythonian_agents.policies.llm.names import ModelNames, surroundings
from pythonian_agents.world.names import within

_READ = ("model", "has read")
_FOCUS = ("model", "focus")
_MOST_FACTS = 30
_MOST_IN_FOCUS = 5
_WHEREABOUTS = (AT, IN, ON, CARRIES)


def focus(memory: Memory) -> dict[str, float]:
    """The things that mattered at the last reading, with their scores, highest first."""
    return dict(json.loads(memory.notes.value(*_FOCUS) or "{}"))


def as_words(fact: Triplet) -> str:
    return ", ".join(map(str, fact))


def read_latest(memory: Memory, consultant: Consultant) -> str:
    """Have the model read the latest episode, unless it has. Gives a remark if its replies were no use.

    Raises Unavailable and Stopped.
    """
    with memory.lock:
        if memory.notes.holds(*_READ, str(memory.step)):
            return ""
        episode, place = memory.episodes[-1], memory.location
        shown = _beliefs_at_stake(memory, episode.text)
    fields = {
        "place": place or "",
        "command": episode.command,
        "text": episode.text,
        "beliefs": map(as_words, shown),
    }
    try:
        reading = consultant.ask("read", fields, partial(parse, shape=Reading))
    except Unavailable:
        raise
    except NoAnswer as fault:
        return f"the model's reading was left out: {fault}"
    with memory.transaction("model"):
        _believe(memory, reading)
        memory.notes.put(*_READ, str(memory.step))
    return ""


def _beliefs_at_stake(memory: Memory, text: str) -> list[Triplet]:
    """What is believed of the things in view. First come the model's own, which it alone keeps up."""
    beliefs, said = memory.beliefs, set(words_of(text))
    things = sorted(surroundings(memory), key=lambda thing: not said.issuperset(words_of(thing)))
    facts = [fact for thing in (*things, PLAYER) for fact in beliefs.match(thing)]
    return sorted(facts, key=partial(_is_firm, beliefs))


def _believe(memory: Memory, reading: Reading) -> None:
    beliefs, episode = memory.beliefs, memory.episodes[-1]
    names = ModelNames(memory, episode.text if episode.failed else f"{episode.command}\n{episode.text}")
    for fact in _merged(names, reading.outdated):
        if not _is_firm(beliefs, fact):
            beliefs.retract(*fact)
    for fact in _merged(names, reading.facts):
        if _is_grounded(memory, names, fact) and _is_open_to_the_model(memory, fact):
            for rival in _rivals(beliefs, fact):
                beliefs.retract(*rival)
            beliefs.add(*fact)
    scored = sorted(reading.focus.items(), key=lambda item: -item[1])[:_MOST_IN_FOCUS]
    memory.notes.put(*_FOCUS, json.dumps({names.merge(thing): score for thing, score in scored}))


def _merged(names: ModelNames, facts: list[Triplet]) -> Iterable[Triplet]:
    return filter(None, (names.fact(*fact) for fact in facts[:_MOST_FACTS]))


def _is_grounded(memory: Memory, names: ModelNames, fact: Triplet) -> bool:
    """Whether the text could have said it. Small models copy the prompt's example, and all invent."""

    def is_present(name: str) -> bool:
        return name in (PLAYER, memory.location) or names.is_mentioned(name)

    subject, relation, object_ = fact
    if relation in (IS, HAS_EXIT, CARRIES):
        return is_present(subject) and names.is_mentioned(object_)
    if relation == UNLOCKS:
        # A note beside a key need only name the lock.
        return names.is_mentioned(object_) and (names.is_mentioned(subject) or names.is_known(subject))
    if relation in _WHEREABOUTS:
        return is_present(subject) and is_present(object_)
    return names.is_mentioned(subject) or (is_present(subject) and any(map(names.is_said, words_of(object_))))


def _is_open_to_the_model(memory: Memory, fact: Triplet) -> bool:
    beliefs, (subject, relation, object_) = memory.beliefs, fact
    # The map is drawn from the moves that were made.
    if way_of(relation) or (relation.startswith("has ") and relation.endswith("door")):
        return False
    if relation == HAS_EXIT and not _is_untried_way(memory, subject, object_):
        return False
    if relation in _WHEREABOUTS and not _may_place(memory, fact):
        return False
    is_contradicted = any(_is_firm(beliefs, rival) for rival in _rivals(beliefs, fact))
    return not is_contradicted and not _was_withdrawn(beliefs, fact)


def _is_untried_way(memory: Memory, room: str, way: str) -> bool:
    tried = map(direction_of, memory.episodes.tried(room))
    return room == memory.location and way in OPPOSITE and way not in tried


def _may_place(memory: Memory, fact: Triplet) -> bool:
    subject, relation, object_ = fact
    thing, holder = (object_, subject) if relation == CARRIES else (subject, object_)
    if memory.kind(thing) in ("room", "door") or (relation == CARRIES and holder != PLAYER):
        return False
    # What the rules have placed stays theirs to follow, even once it is gone.
    is_followed = any(_was_firm(memory.beliefs, place) for place in _places(memory.beliefs, thing))
    return not is_followed and holder not in within(memory, thing)


def _rivals(beliefs: TripletGraph, fact: Triplet) -> list[Triplet]:
    """The beliefs that can't hold beside this one."""
    subject, relation, object_ = fact
    if relation in _WHEREABOUTS:
        others = _places(beliefs, object_ if relation == CARRIES else subject)
    elif relation == IS:
        others = [Triplet(subject, IS, state) for state in rivals(object_)]
    else:
        others = beliefs.match(None, UNLOCKS, object_) if relation == UNLOCKS else []
    return [other for other in others if other != fact and beliefs.holds(*other)]


def _places(beliefs: TripletGraph, thing: str) -> list[Triplet]:
    """Everywhere that a thing is or was."""
    patterns = (thing, AT), (thing, IN), (thing, ON), (PLAYER, CARRIES, thing)
    return [fact for pattern in patterns for fact in beliefs.ever(*pattern)]


def _is_firm(beliefs: TripletGraph, fact: Triplet) -> bool:
    """Whether a fact holds on the word of the game or a Companion."""
    return any(source.origin != "model" for source in beliefs.sources(fact))


def _was_firm(beliefs: TripletGraph, fact: Triplet) -> bool:
    return any(source.origin != "model" for span in beliefs.spans(fact) for source in span.sources)


def _was_withdrawn(beliefs: TripletGraph, fact: Triplet) -> bool:
    """Whether it was the game or a Companion that last ended this belief."""
    ended = bool(beliefs.edits.positions(fact)) and not beliefs.holds(*fact)
    return ended and beliefs.edits.last_source(fact).origin != "model"
