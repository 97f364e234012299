"""Puts goals and steps in words, each with the reason that memory gives for it."""

from __future__ import annotations

from collections.abc import Iterator

from memory import atlas
from memory.core import Memory
from memory.index import Triplet
from memory.plan import Subgoal
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER, UNLOCKS
from pythonian_agents.english import kinds as genre
from pythonian_agents.planning import standard
from pythonian_agents.planning.clues import LOCKS
from pythonian_agents.planning.knowledge import Knowledge
from pythonian_agents.planning.search import Step
from pythonian_agents.world.marks import GONE, KEYLESS

_VERBS = {state: verb for verb, state in standard.STATE_AFTER.items()}


def in_words(memory: Memory, fact: Triplet) -> str:
    """A goal as an order: "put apple in fridge"."""
    subject, relation, object_ = memory.words(fact.subject), fact.relation, memory.words(fact.object)
    if relation == standard.LEFT_BY:
        return f"go {object_}"
    if fact.subject == PLAYER and relation in (AT, standard.NEAR, CARRIES):
        return f"{'get' if relation == CARRIES else 'go to'} {object_}"
    if relation in (AT, IN, ON):
        return f"put {subject} {ON if relation == ON else IN} {object_}"
    if relation == IS and fact.object in _VERBS:
        return f"{_VERBS[fact.object]} {subject}"
    return f"make sure that {subject} {relation} {object_}"


def subgoals(knowledge: Knowledge, steps: list[Step]) -> list[Subgoal]:
    found: dict[str, Subgoal] = {}
    for step in steps:
        if step.sought:
            search = _search(knowledge, step.sought, step)
            found.setdefault(search.what, search)
        found.setdefault(step.action.what, Subgoal(step.action.what, "; ".join(_reasons(knowledge, step))))
    return list(found.values())


def why_not(knowledge: Knowledge, fact: Triplet) -> str:
    """Why no action gives a fact."""
    memory = knowledge.memory
    wanted = f"can't {in_words(memory, fact)}"
    actions = list(knowledge.actions(fact))
    for action in actions:
        if refusals := knowledge.experience.refusals_of(action.command):
            return f'{wanted}: the game said "{" ".join(refusals[-1].text.split())[:200]}"'
    if actions:
        return f"{wanted}: trying has had no lasting effect"
    thing = fact.object if fact.subject == PLAYER else fact.subject
    if knowledge.marked(thing, KEYLESS):
        return f"{wanted}: it is locked and no key fits"
    if knowledge.marked(thing, GONE):
        return f"{wanted}: it has been used up"
    states = [
        state for state in memory.beliefs.objects(thing, IS) if state in genre.TOOLS or state == "burned"
    ]
    if fact.relation == IS and states:
        return f"{wanted}: it is {' and '.join(states)} already"
    return f"{wanted}: no known action brings that about"


def _search(knowledge: Knowledge, thing: str, step: Step) -> Subgoal:
    words = knowledge.memory.words
    why = f"it hasn't been seen, and is needed to {step.action.what}"
    if step.fact in ((PLAYER, CARRIES, thing), (PLAYER, AT, thing), (PLAYER, standard.NEAR, thing)):
        why = "it hasn't been seen"
    if knowledge.is_placed(thing) or knowledge.memory.kind(thing) == "room":
        why = "no way to it is known"
    if place := knowledge.said_to_hold(thing):
        why += f"; {knowledge.hearsay.sources[Triplet(thing, IN, place)]} puts it in the {words(place)}"
    return Subgoal(f"find {words(thing)}", why)


def _reasons(knowledge: Knowledge, step: Step) -> Iterator[str]:
    if step.why:
        yield step.why
    elif step.fact in knowledge.hearsay.sources:
        yield f"the recipe in {knowledge.hearsay.sources[step.fact]} says so"
    elif step.serves:
        yield f"needed to {step.serves.action.what}"
    words = knowledge.memory.words
    for subject, relation, object_ in step.action.given:
        if relation == standard.MAY_FIT:
            source = _source(knowledge, subject, (UNLOCKS, LOCKS), object_)
            yield f"{source} that the {words(subject)} fits" if source else "no key is known to fit"
    if step.fact.relation == CARRIES:
        thing = step.fact.object
        place = atlas.holder(knowledge.beliefs, thing) or knowledge.holder(thing)
        if place and (source := _source(knowledge, thing, (IN, ON, AT), place)):
            preposition = ON if knowledge.beliefs.holds(thing, ON, place) else IN
            yield f"{source} that it is {preposition} the {words(place)}"


def _source(knowledge: Knowledge, subject: str, relations: tuple[str, ...], object_: str) -> str | None:
    facts = [Triplet(subject, relation, object_) for relation in relations]
    for fact in facts:
        for step, origin, teller in knowledge.beliefs.sources(fact)[:1]:
            return f"{teller or 'a caller'} says" if origin == "told" else f"step {step} showed"
    sources = knowledge.hearsay.sources
    return next((f"{sources[fact]} says" for fact in facts if fact in sources), None)
