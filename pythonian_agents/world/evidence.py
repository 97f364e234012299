"""Whether the game itself showed a fact, or only a Companion or a model gave it."""

from memory import atlas
from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, PLAYER
from pythonian_agents.english.states import rivals

FIRST_HAND = ("game", "glance")


def was_shown(memory: Memory, fact: Triplet) -> bool:
    """Whether a fact is believed on the game's own word."""
    beliefs = memory.beliefs
    if not beliefs.holds(*fact):
        return False
    # The latest source usually settles it, and a fact may have thousands.
    return beliefs.edits.last_source(fact).origin in FIRST_HAND or any(
        source.origin in FIRST_HAND for source in beliefs.sources(fact)
    )


def shown(memory: Memory, subject: str | None, relation: str, object_: str | None = None) -> list[Triplet]:
    """The beliefs that match a pattern and that the game showed."""
    return [fact for fact in memory.beliefs.match(subject, relation, object_) if was_shown(memory, fact)]


def last_shown_step(memory: Memory, fact: Triplet) -> int | None:
    """When the game last showed a fact, whether or not it is still believed."""
    sources = (source for span in memory.beliefs.spans(fact) for source in span.sources)
    return max((source.step for source in sources if source.origin in FIRST_HAND), default=None)


def whereabouts(thing: str, relation: str, holder: str) -> Triplet:
    """The fact that a thing is at, in, on or carried by a holder."""
    return Triplet(holder, CARRIES, thing) if relation == CARRIES else Triplet(thing, relation, holder)


def shown_holder(memory: Memory, thing: str) -> str | None:
    """What directly holds a thing, unless that is only hearsay."""
    holder = atlas.holder(memory.beliefs, thing)
    if holder is None:
        return None
    relations = (CARRIES,) if holder == PLAYER else (AT, IN, ON)
    return holder if any(was_shown(memory, whereabouts(thing, r, holder)) for r in relations) else None


def take_on_trust(memory: Memory, fact: Triplet) -> None:
    """Believe what is told, in place of the whereabouts or the states that it rules out."""
    if fact.relation in (AT, IN, ON):
        memory.move(fact.subject, fact)
    elif fact[:2] == (PLAYER, CARRIES):
        memory.move(fact.object, fact)
    else:
        for state in rivals(fact.object) if fact.relation == IS else ():
            memory.beliefs.retract(fact.subject, IS, state)
        memory.beliefs.add(*fact)
