"""Every command that the beliefs make possible where the player is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from memory.core import Memory
from memory.index import Triplet
from memory.relations import CARRIES, CLOSED, HAS_EXIT, IS, OPEN, PLAYER
from pythonian_agents.planning.domain import Domain
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.operators import Action, Bindings, Operator, is_variable, satisfy, variables_in
from pythonian_agents.planning.relations import LEFT_BY
from pythonian_agents.planning.situation import Situation
from pythonian_agents.world import names
from pythonian_agents.world.marks import FIXED, MARKED


def possible_actions(situation: Situation, in_view: list[str]) -> Iterator[Action]:
    """Those whose needs hold, and which the game hasn't refused as things stand."""
    chart, here = situation.chart, situation.here
    ways = *chart.unexplored.get(here, ()), *chart.ways.get(here, ())
    walks = (action for way in ways for action in situation.actions_for(Triplet(here, LEFT_BY, way)))
    others = (action for each in situation.model.operators for action in _instances(situation, each, in_view))
    for action in (*walks, *others):
        is_ready = all(map(situation.holds, action.needs)) and not situation.was_refused(action, here)
        is_here = action.at is None or action.at in (here, *in_view)
        if is_ready and is_here and situation.approach(action) is action:
            yield action


def plain_commands(memory: Memory, domain: Domain) -> Iterator[str]:
    """Where the text may not tell what a thing is good for: each known exit, and the usual verbs."""
    beliefs = memory.beliefs
    yield from (domain.walk(memory, way) for way in beliefs.objects(memory.location or "", HAS_EXIT))
    for thing in names.in_view(memory):
        words, is_held = memory.words(thing), beliefs.holds(PLAYER, CARRIES, thing)
        if is_held or (memory.kind(thing) != "door" and not memory.notes.holds(thing, MARKED, FIXED)):
            yield domain.say(memory, "drop ?thing" if is_held else "take ?thing", thing=thing)
        for state, verb in (CLOSED, "open"), (OPEN, "close"):
            if beliefs.holds(thing, IS, state):
                yield f"{verb} {words}"
        yield f"examine {words}"


def _instances(situation: Situation, operator: Operator, in_view: list[str]) -> Iterator[Action]:
    model = situation.model
    for chosen in _choices(situation, operator, in_view) if operator.command else ():
        for bound in satisfy(operator.given, chosen, model.lookup):
            action = operator.action(bound, model.typed)
            is_bound = operator.is_bound_by(bound) and not variables_in(action.gives[:1])
            if is_bound and not operator.ruled_out(bound, model.lookup) and not model.is_done(action):
                yield action


def _choices(situation: Situation, operator: Operator, in_view: list[str]) -> Iterator[Bindings]:
    """Distinct things for the variables that the command names and its effects are about."""
    named = list(filter(is_variable, operator.command.split()))
    variables = [variable for variable in variables_in(operator.gives) if variable in named]
    is_done_in_any_room = is_variable(operator.at) and operator.at not in named + variables_in(operator.given)
    place = {operator.at or "": situation.here} if is_done_in_any_room else {}
    for things in product(*(_suitable(situation.model, operator, each, in_view) for each in variables)):
        if len(set(things)) == len(things):
            yield dict(zip(variables, things, strict=True)) | place


def _suitable(model: WorldModel, operator: Operator, variable: str, in_view: list[str]) -> list[str]:
    must_be_held = (PLAYER, CARRIES, variable) in operator.needs
    things = filter(model.carries, in_view) if must_be_held else in_view
    return [thing for thing in things if model.suits(operator, variable, thing)]
