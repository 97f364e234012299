"""What the planner takes to be true and possible. A domain extends it with what its genre implies."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING

from memory import atlas
from memory.core import ISA
from memory.graph import Facts
from memory.index import Triplet
from memory.relations import AT, CARRIES, CLOSED, HAS_DOOR, IN, IS, LOCKED, ON, OPEN, PLAYER, UNLOCKS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.planning.goals import Brief
from pythonian_agents.planning.operators import Action, Bindings, Operator, is_variable
from pythonian_agents.planning.relations import (
    DROPPED,
    INVENTORY,
    LISTED_AFTER,
    NEAR,
    SEEN_AFTER,
    is_negated,
    negated,
)
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.marks import GONE, MARKED, SEARCHED
from pythonian_agents.world.names import shorter

if TYPE_CHECKING:
    from pythonian_agents.planning.situation import Situation
    from pythonian_agents.planning.solver import Step

_EVERY_GAMES = (
    Operator("", ((PLAYER, AT, "?room"),), at="?room", what="go to ?room"),
    Operator("", ((PLAYER, NEAR, "?thing"),), at="?thing", what="go to ?thing"),
    Operator("inventory", (INVENTORY, (PLAYER, LISTED_AFTER, "?step")), what="check the inventory"),
    Operator("look", (("?room", SEEN_AFTER, "?step"),), at="?room", what="look around the ?room"),
)
_WHEREABOUTS = AT, IN, ON
_IS_NOT = negated(("", IS, "")).relation


class WorldModel:
    def __init__(self, brief: Brief) -> None:
        self.brief, self.domain = brief, brief.domain
        self.memory, self.beliefs = brief.memory, brief.memory.beliefs
        self.attempts = Attempts.of(self.memory)
        self.operators: tuple[Operator, ...] = ()
        self._holding: dict[Triplet, bool] = {}
        self._unworded: object = None
        self._by_effect: dict[tuple[str, str], list[Operator]] = {}

    def update(self, extra: tuple[Operator, ...] = ()) -> None:
        """Call it before each use. `extra` are a task's own operators."""
        self.attempts, self._holding = Attempts.of(self.memory), {}
        operators = *extra, *self.learnt_operators(), *self.domain.operators, *_EVERY_GAMES
        unworded = operators, self.domain.wording_in(self.memory)
        if unworded != self._unworded:
            self._unworded, self._by_effect = unworded, {}
            self.operators = tuple(self.domain.worded(self.memory, operator) for operator in operators)

    def holds(self, fact: Triplet, step: int | None = None) -> bool:
        """Whether a fact holds now, or held after an earlier step. A caller's word for it is not enough."""
        if step is not None and step != self.memory.step:
            return self._held(fact, self.beliefs.as_of(step), step)
        if fact not in self._holding:
            self._holding[fact] = self._held(fact, self.beliefs, self.memory.step)
        return self._holding[fact]

    def _held(self, fact: Triplet, facts: Facts, step: int) -> bool:
        if is_negated(fact):
            return self._is_known_false(negated(fact), facts, step)
        if self.is_shown(fact, facts):
            return self.is_perceived(fact) or not self._was_ended(fact, facts.sources(fact)[-1].step, step)
        follows = self.follows(fact, facts, step)
        if follows is not None or self.is_perceived(fact):
            return bool(follows)
        # No reader perceives this, so it holds from a command that gives it until one that ends it.
        given_at = self._last_brought_about(fact, step)
        return given_at is not None and not self._was_ended(fact, given_at, step)

    def is_shown(self, fact: Triplet, facts: Facts | None = None) -> bool:
        """Whether it is believed on more than a caller's word."""
        facts = self.beliefs if facts is None else facts
        if not facts.holds(*fact):
            return False
        return not self.attempts.told or any(source.origin != "told" for source in facts.sources(fact))

    def is_only_told(self, fact: Triplet) -> bool:
        return self.beliefs.holds(*fact) and not self.is_shown(fact)

    def actions(self, fact: Triplet, words: Callable[[str], str] | None = None) -> Iterator[Action]:
        """The actions that give a fact, but for those that their operators rule out."""
        return (
            operator.action(bound, words or self.memory.words) for operator, bound in self.instances(fact)
        )

    def instances(self, fact: Triplet) -> Iterator[tuple[Operator, Bindings]]:
        """The operators behind `actions`, with their variables bound."""
        if fact.relation == CARRIES and self.marked(fact.object, GONE):
            return
        for wanted in (fact, *self.replacements(negated(fact))) if is_negated(fact) else (fact,):
            for operator in self.operators_for(wanted):
                for bound in operator.bindings(wanted, self.lookup):
                    if operator.is_bound_by(bound) and not operator.ruled_out(bound, self._lookup_shown):
                        yield operator, bound

    def operators_for(self, fact: tuple[str, str, str]) -> list[Operator]:
        """Those with an effect of this fact's form."""
        _, relation, state = fact
        form = relation, state if relation in (IS, _IS_NOT) else ""
        if form not in self._by_effect:
            self._by_effect[form] = [operator for operator in self.operators if _has_effect(operator, *form)]
        return self._by_effect[form]

    def lookup(self, subject: str | None, relation: str, object_: str | None) -> Sequence[Triplet]:
        """The facts that fit a pattern, told and derived ones too."""
        if (derived := self.derive(subject, relation, object_)) is not None:
            return derived
        if subject is not None and object_ is not None:
            fact = Triplet(subject, relation, object_)
            return [fact] if self.holds(fact) or self.is_only_told(fact) else []
        return self.beliefs.match(subject, relation, object_)

    def marked(self, name: str, mark: str) -> bool:
        return self.memory.notes.holds(name, MARKED, mark)

    def carries(self, thing: str) -> bool:
        return self.beliefs.holds(PLAYER, CARRIES, thing)

    def is_placed(self, thing: str) -> bool:
        return atlas.holder(self.beliefs, thing) is not None

    def shortened(self, name: str) -> str:
        """Its noun alone, unless a caller's "red button" is yet to be seen: the button here may be blue."""
        words = self.memory.words(name)
        return words if self.brief.loose and not self.was_seen(name) else head(words)

    def was_seen(self, name: str) -> bool:
        """A recipe, or a refused command, makes a name known without showing the thing."""
        ever = self.beliefs.ever
        is_a_room = self.memory.kind(name) == "room"
        return (
            is_a_room
            or any(ever(name, way) for way in _WHEREABOUTS)
            or any(ever(None, way, name) for way in (CARRIES, HAS_DOOR))
        )

    def is_closed(self, thing: str) -> bool:
        return self.beliefs.holds(thing, IS, CLOSED)

    def times_shown(self, fact: Triplet) -> list[int]:
        """Each step at which the game showed a fact."""
        spans = self.beliefs.spans(fact)
        return [source.step for span in spans for source in span.sources if source.origin != "told"]

    def was_searched(self, holder: str) -> bool:
        return self.marked(holder, SEARCHED) or bool(self.times_shown(Triplet(holder, IS, OPEN)))

    def things(self) -> list[str]:
        """All that is known but the rooms."""
        return [name for name, _, kind in self.memory.notes.match(None, ISA) if kind != "room"]

    # A domain overrides what follows.

    def learnt_operators(self) -> Sequence[Operator]:
        """The operators that play has taught, preferred to the domain's."""
        return ()

    def is_perceived(self, fact: Triplet) -> bool:
        """Whether the reader would believe this if it held."""
        is_a_lid = fact.relation == IS and fact.object in (OPEN, CLOSED, LOCKED)
        return is_a_lid or fact.relation in (*_WHEREABOUTS, CARRIES, UNLOCKS)

    def follows(self, fact: Triplet, facts: Facts, step: int) -> bool | None:
        """Whether a fact follows from those that held after a step. None: it isn't of a sort that does."""
        thing, relation, object_ = fact
        if relation == NEAR:
            rooms = object_, atlas.room_of(facts, object_), *facts.subjects(HAS_DOOR, object_)
            return atlas.location(facts) in rooms
        if (relation, object_) == (IS, DROPPED):
            return facts.value(thing, AT) is not None
        if relation == SEEN_AFTER:
            return max(self.times_shown(Triplet(PLAYER, AT, thing)), default=-1) > int(object_)
        if relation == LISTED_AFTER:
            return (self._last_brought_about(fact, step) or -1) > int(object_)
        if relation == ISA:
            return self.is_a(thing, object_)
        return True if fact == INVENTORY and self.marked(PLAYER, SEARCHED) else None

    def derive(self, subject: str | None, relation: str, object_: str | None) -> Sequence[Triplet] | None:
        """The facts of a relation that is worked out and not believed. None for any other relation."""
        if relation == ISA and subject is None and object_ is not None:
            names = (name for name, _, _ in self.memory.notes.match(None, ISA))
            return [Triplet(name, ISA, object_) for name in names if self.is_a(name, object_)]
        return None

    def is_a(self, thing: str, kind: str) -> bool:
        """By what the game has shown it to be, or by its noun: a rusty lever is a lever."""
        return kind == self.memory.kind(thing) or shorter(kind, thing)

    def suits(self, operator: Operator, variable: str, thing: str) -> bool:
        """Whether an operator is meant for such a thing. Only the list of possible commands asks."""
        return True

    def typed(self, thing: str) -> str:
        """What to type for a thing in the list of possible commands."""
        return self.memory.words(thing)

    def other_commands(self, in_view: list[str]) -> Iterator[str]:
        """What the game may allow here, though no plan would do it. Only the list of commands asks."""
        return iter(())

    def is_done(self, action: Action) -> bool:
        """Whether there is nothing left for an action to change."""
        return bool(action.gives) and self.holds(action.gives[0])

    def trial_of(self, fact: Triplet) -> Triplet | None:
        """A goal that would show whether a fact holds, if looking doesn't and nothing has yet."""
        return None

    def replacements(self, fact: Triplet) -> Sequence[Triplet]:
        """Facts that would each put an end to this one."""
        thing, relation, object_ = fact
        if relation in _WHEREABOUTS:
            return [Triplet(PLAYER, CARRIES, thing)]
        return [Triplet(thing, IS, OPEN)] if (relation, object_) == (IS, CLOSED) else []

    def reach(self, action: Action) -> Triplet | None:
        """Where being in its room isn't enough for an action: what must be brought about just before it."""
        return None

    def takes_preparation(self, door: str) -> bool:
        """Whether opening it must be planned before setting out, and not just done on the way."""
        return False

    def cost_of_opening(self, situation: Situation, thing: str, room: str) -> float:
        """In moves, for a closed door or container."""
        return 1 if any(situation.actions_for(Triplet(thing, IS, OPEN))) else inf

    def clues(self) -> Mapping[Triplet, str]:
        """What the task and the texts that were read claim, each with the text that does."""
        return {}

    def expected_place(self, thing: str) -> tuple[str, str] | None:
        """Where a thing that hasn't been seen is said to be, and what says so."""
        return None

    def source_of(self, fact: Triplet) -> str | None:
        """Who vouches for a fact, as a plan words it: "step 3 showed"."""
        for step, origin, teller in self.beliefs.sources(fact)[:1]:
            return f"{teller or 'a caller'} says" if origin == "told" else f"step {step} showed"
        return None

    def purpose(self, step: Step) -> str | None:
        """Why a step that meets no goal itself is in the plan."""
        return f"needed to {step.serves.action.what}" if step.serves else None

    def grounds(self, step: Step) -> Iterator[str]:
        """Why a step is expected to work."""
        return iter(())

    def obstacle(self, thing: str, fact: Triplet) -> str | None:
        """What it is about a thing that rules a fact out."""
        return "it has been used up" if self.marked(thing, GONE) else None

    def _lookup_shown(self, subject: str | None, relation: str, object_: str | None) -> Sequence[Triplet]:
        found = self.lookup(subject, relation, object_)
        return [fact for fact in found if not self.is_only_told(fact)] if self.attempts.told else found

    def _is_known_false(self, fact: Triplet, facts: Facts, step: int) -> bool:
        """Of a thing that hasn't been seen, nothing is known either way."""
        if self.holds(fact, step) or self._was_untold(fact):
            return False
        thing, relation, holder = fact
        if relation == CARRIES:
            return self.memory.kind(holder) is not None or self.holds(INVENTORY, step)
        return thing == PLAYER or self.memory.kind(thing) is not None or not self.is_perceived(fact)

    def _was_untold(self, fact: Triplet) -> bool:
        """Whether the game's last word is that it holds, and only a caller's that it doesn't."""
        edits = self.beliefs.edits
        history = (edits[at] for at in reversed(edits.positions(fact) if self.attempts.told else ()))
        last_shown = next((edit for edit in history if edit.source.origin != "told"), None)
        if last_shown is None or last_shown.kind == "retract":
            return False
        # A later sight of the thing would have restored it.
        untold_at = edits.last_source(fact).step
        about = fact.object if fact.subject == PLAYER else fact.subject
        others = (*self.beliefs.match(about), *self.beliefs.match(PLAYER, None, about))
        return not any(step > untold_at for other in others for step in self.times_shown(other))

    def _last_brought_about(self, fact: Triplet, step: int) -> int | None:
        commands = (
            operator.action(bound, self.memory.words).command
            for operator in self.operators_for(fact)
            if not operator.says and self.attempts.has_accepted(operator.command.partition(" ")[0])
            for bound in operator.bindings(fact, self.lookup)
        )
        return max(filter(None, (self.attempts.last_accepted(each, step) for each in commands)), default=None)

    def _was_ended(self, fact: Triplet, since: int, step: int) -> bool:
        return (self._last_brought_about(negated(fact), step) or -1) > since


def _has_effect(operator: Operator, relation: str, state: str) -> bool:
    effects = *operator.gives, *map(negated, operator.ends)
    return any(r == relation and (state in ("", o) or is_variable(o)) for _, r, o in effects)
