"""What can be done in ALFWorld, and what must be within reach for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Final

from memory import atlas
from memory.graph import Facts
from memory.index import Triplet
from memory.relations import CARRIES, CLOSED, FACES, IN, IS, ON, OPEN, PLAYER
from pythonian_agents.domains.alfworld.names import (
    LIT,
    ROOM,
    SAYS_PUT,
    SLICED,
    STATE_AFTER,
    receptacles,
    sort_of,
)
from pythonian_agents.domains.household.model import HouseholdModel
from pythonian_agents.domains.household.operators import HELD_BY, LACKS_VERB, MAKES
from pythonian_agents.planning.operators import Action, Operator, Pattern
from pythonian_agents.planning.relations import DROPPED, NEAR, negated
from pythonian_agents.world.marks import FIXED, SEARCHED

_MAY_WALK_TO = "may walk to"
_MAY_BE = "may be"
_SPACE_FOR = "has space for"
_TOOLS = {
    "clean": ("sinkbasin",),
    "hot": ("microwave",),
    "cool": ("fridge",),
    SLICED: ("knife", "butterknife"),
}

_HELD: Pattern = PLAYER, CARRIES, "?thing"
_LIES: Pattern = "?thing", HELD_BY, "?holder"
_NOT_CLOSED = negated(("?holder", IS, CLOSED))
_WALK_FAILED = negated((PLAYER, _MAY_WALK_TO, "?place"))
_FACING: tuple[Pattern, ...] = (PLAYER, FACES, "?place"), (PLAYER, NEAR, "?place")


def _putting(effect: Pattern, what: str, *given: Pattern) -> Iterator[Operator]:
    """In the current wording and in the old."""
    needs, is_old = (_HELD, _NOT_CLOSED), (PLAYER, LACKS_VERB, "move")
    yield Operator("move ?thing to ?holder", (effect,), needs, (_HELD,), given, (is_old,), "?holder", what)
    yield Operator(
        "put ?thing in/on ?holder", (effect,), needs, (_HELD,), (is_old, *given), (), "?holder", what
    )


def _swinging(verb: str, before: str, after: str) -> Operator:
    return Operator(f"{verb} ?lock", (("?lock", IS, after),), ends=(("?lock", IS, before),), at="?lock")


OPERATORS: Final = (
    Operator("take ?thing from ?holder", (_HELD,), (_NOT_CLOSED,), given=(_LIES,), at="?holder"),
    Operator("take ?thing", (_HELD,), unless=(_LIES,), at="?thing"),
    *_putting(("?thing", IN, "?holder"), "put ?thing in ?holder"),
    *_putting(("?thing", ON, "?holder"), "put ?thing on ?holder"),
    *_putting(("?thing", IS, DROPPED), "drop ?thing at ?holder", ("?holder", _SPACE_FOR, "?thing")),
    *(
        Operator(
            f"{verb} ?thing with ?tool",
            gives=(("?thing", IS, state),),
            needs=(_HELD,),
            given=(("?tool", MAKES, state),),
            at="?tool",
        )
        for verb, state in STATE_AFTER.items()
    ),
    Operator(
        "slice ?food with ?tool",
        gives=(("?food", IS, SLICED),),
        needs=((PLAYER, CARRIES, "?tool"),),
        given=(("?tool", MAKES, SLICED),),
        at="?food",
    ),
    Operator("use ?lamp", (("?lamp", IS, LIT),), at="?lamp", what="turn on ?lamp"),
    _swinging("open", CLOSED, OPEN),
    _swinging("close", OPEN, CLOSED),
    Operator("examine ?place", (("?place", IS, SEARCHED),), at="?place", what="search ?place"),
    Operator("go to ?place", _FACING, needs=((PLAYER, _MAY_WALK_TO, "?place"),)),
    # Nothing happens on a walk to a receptacle that stands where the player does. These show whether it does.
    Operator("open ?place", _FACING, needs=(_WALK_FAILED, ("?place", _MAY_BE, CLOSED))),
    Operator("examine ?place", _FACING, needs=(_WALK_FAILED,)),
)


class AlfworldModel(HouseholdModel):
    def reach(self, action: Action) -> Triplet | None:
        place = action.at and self._receptacle_at(action.at)
        return Triplet(PLAYER, FACES, place) if place else None

    def is_perceived(self, fact: Triplet) -> bool:
        return fact.relation in (FACES, IS) or super().is_perceived(fact)

    def follows(self, fact: Triplet, facts: Facts, step: int) -> bool | None:
        subject, relation, object_ = fact
        if relation in (IN, ON):
            # A task says "in desk" of what the game then shows on it.
            return self.is_shown(Triplet(subject, ON if relation == IN else IN, object_), facts)
        if relation == _MAY_WALK_TO:
            return not self._is_walk_unexplained(object_, step)
        if relation == _MAY_BE:
            alike = (place for place in receptacles(self.memory) if sort_of(place) == sort_of(subject))
            has_doors = "container" in map(self.memory.kind, alike)
            return facts.holds(subject, IS, CLOSED) or (has_doors and self.memory.kind(subject) == "item")
        if relation == NEAR and (place := self._receptacle_at(object_)):
            return self.is_shown(Triplet(PLAYER, FACES, place), facts)
        if relation == LACKS_VERB:
            return self.marked(PLAYER, SAYS_PUT)
        if (relation, object_) == (IS, SEARCHED):
            return self.was_searched(subject)
        if (relation, object_) == (IS, DROPPED):
            return atlas.holder(facts, subject) not in (None, PLAYER)
        return super().follows(fact, facts, step)

    def derive(self, subject: str | None, relation: str, object_: str | None) -> Sequence[Triplet] | None:
        if relation == MAKES and object_:
            sorts = _TOOLS.get(object_, ())
            names = [name for name in self.things() if sort_of(name) in sorts] or list(sorts[:1])
            names.sort(key=lambda name: not (self.carries(name) or self.faces(name)))
        elif relation == _SPACE_FOR and object_:
            # Not every receptacle takes every thing, but the one that it came from does.
            former = {fact.object for where in (IN, ON) for fact in self.beliefs.ever(object_, where)}
            names = sorted(
                receptacles(self.memory), key=lambda name: (name not in former, not self.faces(name))
            )
        else:
            return super().derive(subject, relation, object_)
        return [Triplet(name, relation, object_) for name in names if subject in (None, name)]

    def suits(self, operator: Operator, variable: str, thing: str) -> bool:
        if variable == "?lamp":
            return "lamp" in thing
        if _HELD in operator.gives and self.beliefs.objects(PLAYER, CARRIES):
            return False
        if variable == "?lock":
            return self.memory.kind(thing) == "container"
        return self.marked(thing, FIXED) == (variable in ("?holder", "?place"))

    def other_commands(self, in_view: list[str]) -> Iterator[str]:
        return (f"examine {thing}" for thing in in_view if self.carries(thing) or self.faces(thing))

    def is_a(self, thing: str, kind: str) -> bool:
        return kind in (sort_of(thing), self.memory.kind(thing))

    def faces(self, place: str) -> bool:
        return self.beliefs.holds(PLAYER, FACES, place)

    def _is_walk_unexplained(self, place: str, step: int) -> bool:
        """Whether a walk there has just failed, and no look has shown since that the place is elsewhere."""
        episodes = (self.memory.episodes[at] for at in range(step, 0, -1))
        failures = (episode.command for episode in takewhile(lambda episode: episode.failed, episodes))
        walk = f"go to {place}"
        return next((each for each in failures if each in (walk, f"examine {place}")), None) == walk

    def _receptacle_at(self, name: str) -> str | None:
        holder = atlas.holder(self.beliefs, name)
        return name if holder == ROOM else None if holder == PLAYER else holder
