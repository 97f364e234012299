"""One process's search: it shares its steps among roaming, gathering prizes, and reworking the best lines."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from random import Random

from pythonian_agents.policies.search.errands import Errands
from pythonian_agents.policies.search.knowledge import Knowledge
from pythonian_agents.policies.search.probing import Prober
from pythonian_agents.policies.search.pursuit import Pursuer
from pythonian_agents.policies.search.reworking import Reworker
from pythonian_agents.policies.search.roaming import Roamer
from pythonian_agents.policies.search.sight import Sight
from pythonian_agents.policies.search.states import Command, State
from pythonian_agents.policies.search.templates import TOPIC, templates_of
from pythonian_agents.policies.search.world import OutOfSteps, World

_STEPS_A_TASK = 4000
_SHARE_OF_STEPS = {"roam": 0.66, "gather": 0.12, "enrich": 0.12, "shorten": 0.1}


class Searcher:
    def __init__(
        self, world: World, seed: int, capacity: int, ideas: Iterable[str] = (), heard: str = ""
    ) -> None:
        """`ideas` and `heard` come from the agent's memory of the game so far."""
        self.world = world
        chance = self._chance = Random(seed)
        self._learn_the_parsers_noise()
        self.knowledge = Knowledge(world, capacity, chance)
        self.archive = self.knowledge.archive
        errands = Errands(self.knowledge, chance)
        self._pursuer = Pursuer(self.knowledge, errands, chance)
        self._reworker = Reworker(self.knowledge, errands, self._pursuer, chance)
        sight = Sight(self.knowledge, chance)
        sight.hear(world.root.spot.room, heard)
        sight.hints[world.root.spot.room] |= dict.fromkeys(ideas, False)
        self._prober = Prober(self.knowledge, sight, chance)
        self._tasks: dict[str, Callable[[], object]] = {
            "roam": Roamer(self.knowledge, self._prober, errands, self._pursuer, chance).roam,
            "gather": self._gather,
            "enrich": lambda: self._reworker.enrich(self._good_line()),
            "shorten": lambda: self._reworker.shorten(self._good_line()),
        }
        self._spent = dict.fromkeys(self._tasks, 0.0)
        self._progress, self._stale_steps = (self.archive.best.merit, 0), 0

    def advance(self) -> None:
        """Do one short task."""
        name = min(self._spent, key=lambda task: self._spent[task] / _SHARE_OF_STEPS[task])
        cost = max(self._within_its_steps(self._tasks[name]), 50)
        progress = self.archive.best.merit, len(self.knowledge.prizes)
        self._stale_steps = self._stale_steps + cost if progress == self._progress else 0
        self._progress = progress
        # When splicing has stopped paying, only a discovery can help.
        self._spent[name] += cost * (1 if name == "roam" else min(1 + self._stale_steps / 10_000, 3))

    def shorten_best(self) -> None:
        self._within_its_steps(lambda: self._reworker.shorten(self.archive.best))

    def follow(self, line: Iterable[Command]) -> None:
        """Learn from a line that was found elsewhere."""
        state, unshared = self.world.root, len(self.archive.unshared)
        with contextlib.suppress(OutOfSteps):
            for command in line:
                state = self.knowledge.go(state, command)
        del self.archive.unshared[unshared:]

    def _within_its_steps(self, task: Callable[[], object]) -> int:
        world, before = self.world, self.world.steps
        world.last_step = before + _STEPS_A_TASK
        with contextlib.suppress(OutOfSteps):
            task()
        world.last_step = float("inf")
        return world.steps - before

    def _good_line(self) -> State:
        return self.archive.best if self._chance.random() < 0.6 else self.archive.pick_rung()

    def _gather(self) -> None:
        """Mostly from a high score; at times from anywhere, which is the way out of a dead end."""
        if self._chance.random() < 0.85:
            self._pursuer.gather(self.archive.pick_rung(), misses=2)
        else:
            self._pursuer.gather(self.archive.pick_niche(self.world.watch.matters).shortest, misses=12)

    def _learn_the_parsers_noise(self) -> None:
        """Say many things to no purpose, so that the parser's variables don't pass for discoveries."""
        world, chance = self.world, self._chance
        ready, story = world.ready, world.story
        near = story.contents(ready.ram, ready.spot.room) if ready.spot.room in story.objects else []
        nouns = ["me", "floor", *(word for number in near for word in story.objects[number].words[:1])]
        nouns = [noun for noun in nouns if noun.isalpha()]
        templates = [
            template for template in templates_of(story, world.grammar) if TOPIC not in template.text
        ]
        state = ready
        for template in chance.choices(templates, k=80) if templates else ():
            text = template.text.format(*chance.choices(nouns, k=2))
            after = world.step(state, Command(text))
            assert after.move
            if after.over or after.move.reward or after.spot != ready.spot:
                state = ready
            else:
                world.watch.note(after.move.facts, after.move.command.verb, text, ready.spot.room)
                state = after
