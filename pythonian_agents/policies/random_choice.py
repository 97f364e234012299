"""The baseline: any one of the answers to `gameCommand`."""

from __future__ import annotations

from random import Random

from memory.plan import Plan
from pythonian_agents.policies.ideas import possible_commands
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context, Decision


class RandomChoice:
    def __init__(self, context: Context) -> None:
        self._context, self._planner = context, Planner(context)

    def decide(self) -> Decision | None:
        memory = self._context.memory
        commands = sorted(possible_commands(self._context, self._planner.decide()))
        # A generator for each step, so that a resumed run makes the same choices.
        chance = Random(f"{self._context.seed} {memory.step}")
        return Decision(chance.choice(commands), Plan("Try commands at random")) if commands else None
