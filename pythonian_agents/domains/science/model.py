"""What follows from the beliefs in a laboratory, and what each action needs as things lie."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from memory import atlas
from memory.graph import Facts, Span
from memory.index import Triplet
from memory.relations import AT, CARRIES, IN, IS, ON, OPEN, PLAYER
from pythonian_agents.domains.science import questions
from pythonian_agents.domains.science.relations import DEEDS, EXAMINED, FOCUSED_AS, LIDLESS, LIQUID, LISTED
from pythonian_agents.domains.science.things import Things, owner_of
from pythonian_agents.planning.goals import Brief
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.operators import Action, Bindings, Operator
from pythonian_agents.world.marks import FIXED, SEARCHED

_LIDDED = ("jar", "drawer")
"""Their descriptions don't say whether they are shut."""
_VERBS_FOR_CONTAINERS = ("open", "close", "look in", "mix")
_VERBS_THAT_MOVE = ("pick up", "move", "pour")
_VERBS_FOR_DEVICES = ("activate", "deactivate")


class Lab(WorldModel):
    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self.seen = Things(self.memory)

    def update(self, extra: tuple[Operator, ...] = ()) -> None:
        super().update(extra)
        self._routes = atlas.walk(self.beliefs, self.memory.location or "")

    def distance(self, place: str) -> float:
        """In rooms, to a room or a thing."""
        return self._routes.distance(self.seen.room(place) or place)

    def spans(self, fact: Triplet) -> list[Span]:
        """The times at which a fact has held in this life."""
        return [span for span in self.beliefs.spans(fact) if span.since >= self.attempts.life_began]

    def ever(self, subject: str | None, relation: str | None, object_: str | None = None) -> list[Triplet]:
        """What has been believed in this life."""
        return [fact for fact in self.beliefs.ever(subject, relation, object_) if self.spans(fact)]

    def may_be_shut(self, thing: str) -> bool:
        is_lidded = self.seen.is_a(thing, *_LIDDED) and not self.marked(thing, LIDLESS)
        return self.is_closed(thing) or (is_lidded and not self.seen.has_state(thing, OPEN))

    def actions(self, fact: Triplet, words: Callable[[str], str] | None = None) -> Iterator[Action]:
        if fact[1:] == (IS, LISTED) and self.memory.kind(fact.subject) in ("room", None):
            yield self._survey(fact)
            return
        # A printed name isn't always one that the parser takes.
        for short in False, True:
            for operator, bound in self.instances(fact):
                if action := self._fitted(operator, bound, fact, short):
                    yield action

    def typed(self, thing: str) -> str:
        return self.seen.referent(thing)

    def is_perceived(self, fact: Triplet) -> bool:
        return True

    def follows(self, fact: Triplet, facts: Facts, step: int) -> bool | None:
        thing, relation, object_ = fact
        if relation in DEEDS:
            return self.seen.last(thing, relation) > int(object_)
        if relation == FOCUSED_AS:
            return self.memory.notes.holds(*fact)
        if (relation, object_) == (IS, LISTED):
            return self.marked(thing, SEARCHED)
        return super().follows(fact, facts, step)

    def suits(self, operator: Operator, variable: str, thing: str) -> bool:
        kind, command = self.memory.kind(thing), operator.command
        if command.startswith(_VERBS_FOR_DEVICES):
            return any(self.seen.has_state(thing, state) for state in ("on", "off"))
        if command.startswith(("open", "close")):
            return self.may_be_shut(thing) or self.seen.has_state(thing, OPEN)
        if variable == "?holder" or command.startswith(_VERBS_FOR_CONTAINERS):
            return kind == ("supporter" if operator.gives[0][1] == ON else "container")
        if command.startswith("pick up") and (self.marked(thing, FIXED) or self.seen.holder(thing) == PLAYER):
            return False
        # A wrong focus loses the game, and the rest would be a list of every pair.
        return kind != "door" and not command.startswith(
            ("focus", "connect", "disconnect", "use shovel", "read")
        )

    def obstacle(self, thing: str, fact: Triplet) -> str | None:
        if self.marked(thing, FIXED) and fact.relation != IS:
            return "it can't be moved"
        states = (state for state in ("broken", LIQUID) if self.seen.has_state(thing, state))
        return next((f"it is {state}" for state in states), None) or super().obstacle(thing, fact)

    def _survey(self, fact: Triplet) -> Action:
        """A room can be looked into from the next one."""
        room = fact.subject
        sides = [passage.end for passage in atlas.passages(self.beliefs, room)]
        if room == self.memory.location or not sides:
            return Action("look around", f"look around the {room}", room, (fact,))
        return Action(f"look at {room}", f"look into the {room}", min(sides, key=self.distance), (fact,))

    def _fitted(self, operator: Operator, bound: Bindings, fact: Triplet, short: bool) -> Action | None:
        """The action in the parser's words, with what it takes to get at its things."""
        plain = operator.action(bound, self.memory.words)
        named = [bound[term] for term in operator.command.split() if term in bound]
        if operator.command.startswith(_VERBS_THAT_MOVE) and self.marked(named[0], FIXED):
            return None
        at = plain.at and owner_of(plain.at)
        if fact.relation == EXAMINED and not self.memory.kind(fact.subject):
            at = None  # The parser knows an animal by its species, which its description may not give.
        needs = [need for each in plain.needs for need in self._need(each, at, fact)]
        needs += (Triplet(lid, IS, OPEN) for lid in self._lids(named, fact))
        command = operator.action(bound, partial(self.seen.referent, short=short)).command
        return plain._replace(
            command=self._or_answer(command, named), at=at, needs=tuple(dict.fromkeys(needs))
        )

    def _lids(self, named: list[str], aim: Triplet) -> Iterator[str]:
        """What may be shut around the things that a command names, or is to be put or looked in."""
        around = [holder for thing in named for holder in self.seen.holders(owner_of(thing))]
        entered = [aim.object] if aim.relation == IN else [aim.subject] if aim.object == LISTED else []
        return filter(self.may_be_shut, (*around, *entered))

    def _or_answer(self, command: str, named: list[str]) -> str:
        """A command that has just drawn a question is carried on by the answer."""
        is_in_question = questions.options(self.memory) and command == self.memory.episodes[-1].command
        return questions.answer(self.seen, list(map(owner_of, named))) if is_in_question else command

    def _need(self, need: Triplet, at: str | None, aim: Triplet) -> list[Triplet]:
        """A thing needn't be picked up to be used in the room where it lies."""
        if need.relation != CARRIES or aim.relation == AT or aim.relation in DEEDS:
            return [need]
        thing = owner_of(need.object)
        room = self.seen.room(thing)
        if PLAYER in self.seen.holders(thing) or (room and room == self.seen.room(at or "")):
            return []
        return [
            need._replace(object=self.seen.holder(thing) if self.seen.has_state(thing, LIQUID) else thing)
        ]
