"""Relaxed planning: tries commands as if many known actions had been done, and finds which of them matter.

Writing an action's effects into a scratch copy of the story's memory costs no moves, so one expansion tests
dozens of combinations of things and places.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from random import Random

from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handled_commands import HandledCommands
from pythonian_agents.policies.search.leads import Lead, Leads
from pythonian_agents.policies.search.needs import needs_of, room_for, some_handlers
from pythonian_agents.policies.search.premises import Premise, any_premises, needed_premises, supposing
from pythonian_agents.policies.search.scope import Scope
from pythonian_agents.policies.search.states import WAIT, Candidate, Conditions, State


class WhatIf:
    def __init__(self, model: GameModel, scope: Scope, leads: Leads, rng: Random) -> None:
        self._model, self._simulator, self._scope, self._rng = model, model.simulator, scope, rng
        self._leads = leads
        self._handled = HandledCommands(model, scope, rng)
        self._visits: Counter[Hashable] = Counter()
        """By room, and by a handler's needs."""
        self._times_found: Counter[Hashable] = Counter()

    def advance(self) -> None:
        if self._leads.follow_one():
            return
        if self._rng.random() < tuning.SUPPOSE_FOR_BARRED_WAYS:
            self._imagine_at_barred_ways()
        elif self._rng.random() < tuning.SUPPOSE_FOR_A_HANDLER:
            self._imagine_for_a_handler()
        else:
            self._imagine_in_a_room()

    def _imagine_at_barred_ways(self) -> None:
        model, rng = self._model, self._rng
        positions = [each for each in model.barred_ways.positions() if each.room in model.positions]
        for position in rng.sample(positions, min(len(positions), tuning.DRAWS_A_HANDLER)):
            self._imagine(position.room, any_premises(model, rng), self._barred_ways)

    def _barred_ways(self, state: State, _conditions: Conditions) -> list[Candidate]:
        return [Candidate(way) for way in self._model.barred_ways.at(state.position)]

    def _imagine_for_a_handler(self) -> None:
        """Its own commands, under several draws of what it may need."""
        model, rng = self._model, self._rng
        options = {each: needs for each in some_handlers(model, rng) if (needs := needs_of(model, each))}
        if not options:
            return
        handler = rng.choices(list(options), [(1 + self._visits[each]) ** -2 for each in options.values()])[0]
        needs = options[handler]
        self._visits[needs] += 1
        for _ in range(min(2 * (len(needs.things) + len(needs.actions)), tuning.DRAWS_A_HANDLER)):
            room = room_for(model, model.simulator.root, rng.choice(needs.places or [self._pick_room()]))
            premises = any_premises(model, rng, rng.random() ** 3) + needed_premises(model, rng, room, needs)
            self._imagine(room, premises, partial(self._handled.of_handler, handler))

    def _imagine_in_a_room(self) -> None:
        """The exits, and the commands of the handlers there."""
        model, rng, room = self._model, self._rng, self._pick_room()
        premises = any_premises(model, rng)
        for handler in model.handlers.anchored_at[room]:
            if needs := needs_of(model, handler):
                premises += needed_premises(model, rng, room, needs)
        self._imagine(room, premises, lambda *scene: [*map(Candidate, WAYS), *self._handled.draw(*scene)])

    def _pick_room(self) -> int:
        rooms, actions = list(self._model.positions), self._model.useful_actions
        weights = [(1 + len(actions[room])) ** 0.5 / (1 + self._visits[room]) ** 2 for room in rooms]
        room = self._rng.choices(rooms, weights)[0]
        self._visits[room] += 1
        return room

    def _imagine(
        self, room: int, premises: list[Premise], commands: Callable[[State, Conditions], list[Candidate]]
    ) -> None:
        model, simulator, premises = self._model, self._simulator, list(dict.fromkeys(premises))
        cell = model.archive.cells.get(("place", model.positions[room], False))
        real = cell and self._rng.choice((cell.shortest, cell.fittest))
        if not premises or not real or simulator.is_asked(real):
            return
        state = supposing(model, real, premises)
        idle = simulator.step(state, WAIT)
        if idle.over:
            return
        signatures = [simulator.noise.signature(each.ram) for each in (state, idle)]
        for candidate in dict.fromkeys(commands(state, self._scope.conditions(state, afresh=False))):
            changes_something = simulator.peek(state, candidate.command.text, signatures) is None
            if changes_something and (
                news := model.news(state, idle, simulator.step(state, candidate.command))
            ):
                self._open(Lead(real, premises, candidate, news[0]))

    def _open(self, lead: Lead) -> None:
        """What has been found before, and is still news, is seldom worth another lead."""
        self._times_found[lead.news] += 1
        if lead.news not in self._leads.open and self._rng.random() * self._times_found[lead.news] ** 2 < 1:
            lead.premises = self._needed(lead, [], lead.premises)
            if len(lead.premises) <= tuning.MOST_PREMISES:
                self._leads.open[lead.news] = lead

    def _needed(self, lead: Lead, kept: list[Premise], doubtful: list[Premise]) -> list[Premise]:
        """The fewest of the doubtful premises that suffice with those kept, by halving."""
        if self._suffice(lead, kept):
            return []
        if len(doubtful) <= 1:
            return doubtful
        first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
        of_second = self._needed(lead, kept + first, second)
        return self._needed(lead, kept + of_second, first) + of_second

    def _suffice(self, lead: Lead, premises: list[Premise]) -> bool:
        state, step = supposing(self._model, lead.state, premises), self._simulator.step
        return lead.news in self._model.news(state, step(state, WAIT), step(state, lead.candidate.command))
