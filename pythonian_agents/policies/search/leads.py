"""Follows up a find in a supposed state: makes its premises true by real moves, and types the command."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from random import Random

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.expansion import Expander
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.handled_commands import PLACING
from pythonian_agents.policies.search.needs import room_for
from pythonian_agents.policies.search.premises import Placement, Premise
from pythonian_agents.policies.search.ram_facts import PARENT, RamFact
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.splicing import Splicer
from pythonian_agents.policies.search.states import Candidate, State, Transition, applied

_TRIES_IN_ORDER = 3


@dataclass(slots=True)
class Lead:
    """A command that would find something new in this state, if its premises held."""

    state: State
    premises: list[Premise]
    candidate: Candidate
    news: Hashable
    tries: int = 0


class Leads:
    def __init__(
        self, model: GameModel, expander: Expander, replayer: Replayer, splicer: Splicer, rng: Random
    ) -> None:
        self._model, self._simulator, self._rng = model, model.simulator, rng
        self._expander, self._replayer, self._splicer = expander, replayer, splicer
        self.open: dict[Hashable, Lead] = {}
        """By what each would find."""

    def follow_one(self) -> bool:
        """Returns whether one was due. A lead is due ever less often as it fails."""
        self.open = {news: lead for news, lead in self.open.items() if self._model.is_news(news)}
        lead = min(self.open.values(), key=lambda each: each.tries, default=None)
        if lead is None or self._rng.random() * (1 + lead.tries) >= 1:
            return False
        lead.tries += 1
        if lead.tries >= (
            tuning.TRIES_FOR_A_FACT if isinstance(lead.news, RamFact) else tuning.TRIES_FOR_MORE
        ):
            del self.open[lead.news]
        state = self._bring_about(
            lead.state if lead.tries == 1 else self._another_start(lead), self._plan(lead)
        )
        there = self._replayer.walk(state, lead.state.position)
        if there and not there.over:
            self._expander.try_one(there, lead.candidate)
        return True

    def _plan(self, lead: Lead) -> list[Premise]:
        """Things are put in place, then actions are done, and what must be in hand is fetched last."""
        premises = self._on_the_spot(lead) if lead.tries % _TRIES_IN_ORDER == 2 else lead.premises
        if lead.tries > _TRIES_IN_ORDER:
            return self._rng.sample(premises, len(premises))
        player = self._simulator.player
        return sorted(
            premises, key=lambda each: 2 * (each.holder == player) if isinstance(each, Placement) else 1
        )

    def _on_the_spot(self, lead: Lead) -> list[Premise]:
        """With what an action is done to laid down in the lead's room first: it may not be portable after."""
        actions = [each for each in lead.premises if isinstance(each, Transition)]
        lying = {thing.number for each in actions for thing in each.command.things if thing not in each.held}
        return [
            each._replace(holder=lead.state.position.room)
            if isinstance(each, Placement) and each.thing.number in lying
            else each
            for each in lead.premises
        ]

    def _another_start(self, lead: Lead) -> State:
        """Where one of the premises had just come true, or a state with many points."""
        archive, player = self._model.archive, self._simulator.player
        facts: list[RamFact] = []
        for each in lead.premises:
            facts += (
                [RamFact(each.thing.number, PARENT, player)] if isinstance(each, Placement) else each.facts
            )
        cells = [archive.cells[fact] for fact in facts if fact in archive.cells]
        starts = [state for cell in cells for state in (cell.shortest, cell.fittest)]
        return self._rng.choice([*starts, archive.pick_by_score()])

    def _bring_about(self, state: State, premises: list[Premise]) -> State:
        """As many as it can."""
        for each in premises:
            after = (
                self._place(state, each) if isinstance(each, Placement) else self._splicer.splice(state, each)
            )
            state = after if after and not after.over else state
        placements = (each for each in premises if isinstance(each, Placement))
        held = [thing for thing, holder in placements if holder == self._simulator.player]
        return self._replayer.fetch_all(state, held) or state

    def _place(self, state: State, placement: Placement) -> State | None:
        model, simulator, (thing, holder) = self._model, self._simulator, placement
        if simulator.story.parent(state.ram, thing.number) == holder:
            return state
        holding = self._splicer.obtain(state, thing)
        if not holding or holder == simulator.player:
            return holding
        there = self._replayer.walk(holding, model.positions[room_for(model, holding, holder)])
        if not there or holder in model.positions:
            return there and model.go(there, applied("drop", thing))
        container = model.names[holder]
        for start in there, model.go(there, applied("open", container)):
            for template in PLACING:
                after = model.go(start, Candidate(template, (thing, container)).command)
                if simulator.story.parent(after.ram, thing.number) == holder:
                    return after
        return None
