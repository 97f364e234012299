"""What to put down when the player can carry no more."""

from __future__ import annotations

from memory.relations import CARRIES, PLAYER
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.solver import Step
from pythonian_agents.world.marks import CAPACITY, FULL


def takes(step: Step) -> bool:
    """Whether a step leaves the player with more to carry."""
    return step.fact.relation == CARRIES and not any(fact.relation == CARRIES for fact in step.action.ends)


class Hands:
    def __init__(self, model: WorldModel, steps: list[Step], kept: set[str]) -> None:
        """`kept` is what the goals themselves want carried."""
        self._steps, self._kept = steps, kept
        capacity = model.memory.notes.value(PLAYER, CAPACITY)
        self._carried = (
            model.beliefs.objects(PLAYER, CARRIES) if capacity or model.marked(PLAYER, FULL) else []
        )
        self.full = model.marked(PLAYER, FULL) or (
            capacity is not None and len(self._carried) >= int(capacity)
        )

    def to_put_down(self, take: Step, *, only_here: bool) -> str | None:
        return self._spare() or self._swap_for(take, only_here=only_here)

    def _spare(self) -> str | None:
        """Something carried that nothing needs."""
        needed = self._kept.union(*map(_holds, self._steps))
        return next((thing for thing in self._carried if thing not in needed), None)

    def _swap_for(self, take: Step, *, only_here: bool) -> str | None:
        """Something needed later, to put down so that the step after `take` can be done first.

        That step is progress for good, which is what keeps swapping from going round in circles.
        """
        for user in self._steps:
            is_next = take in user.after and all(takes(first) and first.room for first in user.after)
            if not is_next or user.sought or (only_here and user.action.at and user.room != take.room):
                continue
            free = [thing for thing in self._carried if thing not in _holds(user)]
            if len(free) >= len(user.after):
                return min(free, key=lambda thing: sum(thing in _holds(step) for step in self._steps))
        return None


def _holds(step: Step) -> set[str]:
    return {thing for _, relation, thing in step.action.needs if relation == CARRIES}
