"""The baseline: any one of the commands worth trying."""

from __future__ import annotations

from random import Random

from memory.plan import Plan
from pythonian_agents.policies.ideas import commands_worth_trying
from pythonian_agents.policies.policy import Context, Decision


class RandomChoice:
    def __init__(self, context: Context) -> None:
        self._context = context

    def decide(self) -> Decision | None:
        memory = self._context.memory
        commands = sorted(commands_worth_trying(memory, domain=self._context.domain))
        # A generator for each step, so that a resumed run makes the same choices.
        chance = Random(f"{self._context.seed} {memory.step}")
        return Decision(chance.choice(commands), Plan("Try commands at random")) if commands else None
