"""One process's search: it shares its steps among rollouts, relaxed planning, splicing and local search."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from random import Random

from pythonian_agents.policies.search import tuning
from pythonian_agents.policies.search.expansion import Expander
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.leads import Leads
from pythonian_agents.policies.search.local_search import LocalSearch
from pythonian_agents.policies.search.replay import Replayer
from pythonian_agents.policies.search.rollouts import Rollouts
from pythonian_agents.policies.search.scope import Scope
from pythonian_agents.policies.search.simulator import OutOfSteps, Simulator
from pythonian_agents.policies.search.splicing import Splicer
from pythonian_agents.policies.search.states import GroundCommand, State
from pythonian_agents.policies.search.templates import TOPIC, templates_of
from pythonian_agents.policies.search.what_if import WhatIf


class Searcher:
    def __init__(self, simulator: Simulator, seed: int, capacity: int, heard: str = "") -> None:
        """`heard` is what the game has said to the agent lately."""
        self.simulator = simulator
        rng = self._rng = Random(seed)
        self._learn_the_parsers_noise()
        self.model = GameModel(simulator, capacity, rng)
        self.archive = self.model.archive
        replayer = Replayer(self.model, rng)
        self._splicer = Splicer(self.model, replayer, rng)
        self._local_search = LocalSearch(self.model, replayer, self._splicer, rng)
        scope = Scope(self.model, rng)
        scope.read(simulator.root.position.room, heard)
        self._expander = Expander(self.model, scope, replayer, rng)
        leads = Leads(self.model, self._expander, replayer, self._splicer, rng)
        self._tasks: dict[str, Callable[[], object]] = {
            "roll out": Rollouts(self.model, self._expander, replayer, self._splicer, rng).roll_out,
            "what if": WhatIf(self.model, scope, leads, rng).advance,
            "gather": self._gather,
            "insert": lambda: self._local_search.insert_achievement(self._good_state()),
            "shorten": lambda: self._local_search.shorten(self._good_state()),
        }
        self._spent = dict.fromkeys(self._tasks, 0.0)
        self._progress, self._stale_steps = (self.archive.best.quality, 0), 0

    def advance(self) -> None:
        """Do one short task."""
        name = min(self._spent, key=lambda task: self._spent[task] / tuning.TASK_SHARES[task])
        cost = max(self._within_its_steps(self._tasks[name]), 50)
        progress = self.archive.best.quality, len(self.model.achievements)
        self._stale_steps = self._stale_steps + cost if progress == self._progress else 0
        self._progress = progress
        # When splicing has stopped paying, only a discovery can help.
        has_them_all = self.archive.best.achievements.issuperset(self.model.achievements)
        staleness = min(1 + self._stale_steps / tuning.STEPS_TO_GO_STALE, 10 if has_them_all else 3)
        self._spent[name] += cost * (1 if name in ("roll out", "what if") else staleness)

    def shorten_best(self) -> None:
        self._within_its_steps(lambda: self._local_search.shorten(self.archive.best))

    def follow(self, sequence: Iterable[GroundCommand]) -> None:
        """Learn from a sequence that was found elsewhere."""
        state, unshared = self.simulator.root, len(self.archive.unshared)
        with contextlib.suppress(OutOfSteps):
            for command in sequence:
                state = self.model.go(state, command)
        del self.archive.unshared[unshared:]

    def _within_its_steps(self, task: Callable[[], object]) -> int:
        simulator, before = self.simulator, self.simulator.steps
        simulator.last_step = before + tuning.STEPS_A_TASK
        with contextlib.suppress(OutOfSteps):
            task()
        simulator.last_step = float("inf")
        return simulator.steps - before

    def _good_state(self) -> State:
        if self._rng.random() < tuning.EDIT_THE_BEST:
            return self.archive.best
        return self._rival() or self.archive.pick_by_score()

    def _rival(self) -> State | None:
        return self.archive.pick_rival() if self._rng.random() < tuning.A_RIVAL else None

    def _gather(self) -> None:
        """Mostly from a high score; at times from anywhere, which is the way out of a dead end."""
        if self._rng.random() < tuning.GATHER_BY_SCORE:
            self._splicer.gather(self._rival() or self.archive.pick_by_score(), misses=2)
        else:
            self._splicer.gather(self.archive.pick_cell(self.simulator.noise.matters).shortest, misses=12)

    def _learn_the_parsers_noise(self) -> None:
        """Say many things to no purpose, so that the parser's variables don't pass for discoveries."""
        simulator = self.simulator
        state = ready = simulator.ready
        near = (word for n in simulator.present(ready) for word in simulator.story.objects[n].words[:1])
        nouns = ["me", "floor", *filter(str.isalpha, near)]
        texts = [
            each.text for each in templates_of(simulator.story, simulator.grammar) if TOPIC not in each.text
        ]
        for template in self._rng.choices(texts or ["wait"], k=80):
            text = template.format(*self._rng.choices(nouns, k=2))
            after = simulator.step(state, GroundCommand(text))
            assert after.move
            if after.over or after.move.reward or after.position != ready.position:
                state = ready
            else:
                simulator.noise.note(after.move.facts, after.move.command.verb, text, ready.position.room)
                state = after
