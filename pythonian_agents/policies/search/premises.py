"""What the search may suppose of a state: that things are somewhere, and that actions have been done."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.needs import Needs
from pythonian_agents.policies.search.ram_facts import BYTE, PARENT, RamFact
from pythonian_agents.policies.search.states import State, Thing, Transition


class Placement(NamedTuple):
    thing: Thing
    holder: int
    """The player, a room, or a thing with a name."""


Premise = Placement | Transition


def any_premises(model: GameModel, rng: Random, boldness: float = 1) -> list[Premise]:
    """Some of all the actions known, and some of all the things that can be carried."""
    actions = [action for some in model.useful_actions.values() for action in some]
    things = model.named(model.portable)
    actions = rng.sample(actions, int(len(actions) * boldness * rng.random() * tuning.SUPPOSE_ACTIONS))
    things = rng.sample(things, int(len(things) * boldness * rng.random() * tuning.SUPPOSE_THINGS))
    return [*_supposable(actions), *(Placement(each, model.simulator.player) for each in things)]


def needed_premises(model: GameModel, rng: Random, room: int, needs: Needs) -> list[Premise]:
    """Most of what a handler may need. A thing is in hand, or in a place that the handler mentions."""
    named = (thing.number for thing in model.named(needs.holders + needs.places))
    holders = [room, *named, *filter(model.positions.__contains__, needs.holders)]
    premises = _supposable(needs.actions)
    for thing in needs.things:
        is_put_down = rng.random() < tuning.SUPPOSE_A_PLACEMENT
        premises.append(Placement(thing, rng.choice(holders) if is_put_down else model.simulator.player))
    return [each for each in premises if rng.random() < tuning.SUPPOSE_A_NEED]


def supposing(model: GameModel, state: State, premises: Iterable[Premise]) -> State:
    def is_safe(fact: RamFact) -> bool:
        """Half of a timer's entry, or of an address, could derail the story."""
        return fact.bits != BYTE or (fact.where in model.handlers.variables and not state.ram[fact.where - 1])

    facts: list[RamFact] = []
    for premise in premises:
        if isinstance(premise, Placement):
            facts.append(RamFact(premise.thing.number, PARENT, premise.holder))
        else:
            facts += filter(is_safe, filter(model.simulator.noise.matters, premise.facts))
    return model.simulator.suppose(state, facts)


def _supposable(actions: Iterable[Transition]) -> list[Premise]:
    """A placement stands for a `take`, and the variables that hold the player's room pass for noise."""
    return [each for each in actions if each.command.verb != "take" and each.origin == each.arrival]
