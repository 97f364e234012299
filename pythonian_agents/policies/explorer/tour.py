"""Exploring TextWorld's houses and the grid: always the nearest thing left to do."""

from __future__ import annotations

from memory import atlas
from memory.atlas import Passage
from memory.graph import Facts
from memory.plan import Plan, Subgoal
from memory.relations import IS, LOCKED
from pythonian_agents.policies.ideas.household import household_ideas
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.policy import Context, Decision

GOAL = "Explore the world"

_URGENT = 0.5
"""Things wait until the map is whole, since to take the wrong one can lose a game."""


class Tour:
    def __init__(self, context: Context) -> None:
        self._context, self._memory = context, context.memory

    def decide(self) -> Decision | None:
        memory, here = self._memory, self._memory.location
        if memory.episodes[-1].state != "playing" or here is None:
            return None
        # With no doors there is no puzzle to spoil, and no reason to walk past a thing twice.
        for least in (_URGENT, 0.0) if memory.of_kind("door") or memory.of_kind("container") else (0.0,):
            walk = atlas.Walk(memory.beliefs, here, self._usable)
            for room, _ in walk:
                if ideas := [idea for idea in household_ideas(memory, room) if idea.value >= least]:
                    return self._decision(self._pick(ideas), room, walk.route_to(room))
        if memory.beliefs.subjects(IS, LOCKED) and not self._has_asked_inventory():
            return self._decision(Idea("inventory", 1, "I may have had a key all along"), here, [])
        return None

    def _has_asked_inventory(self) -> bool:
        episodes = self._memory.episodes
        return any("inventory" in episodes.tried(place) for place in episodes.places())

    def _pick(self, ideas: list[Idea]) -> Idea:
        staying = [idea for idea in ideas if not idea.command.startswith("go ")]
        return staying[0] if staying else ideas[self._context.seed % len(ideas)]

    def _usable(self, facts: Facts, passage: Passage) -> bool:
        """Passable, and the game has not just refused the move that it takes."""
        if not atlas.passable(facts, passage):
            return False
        command = atlas.commands(facts, [passage], self._memory.words)[0]
        tries = self._memory.episodes.tried(passage.start).get(command, [])
        return len(tries) < 2 or not (tries[-1].failed and tries[-2].failed)

    def _decision(self, idea: Idea, room: str, route: list[Passage]) -> Decision:
        memory, goal = self._memory, self._context.goal or GOAL
        aim = Subgoal(idea.command, idea.why)
        if not route:
            return Decision(idea.command, Plan(goal, (aim,)))
        walk = Subgoal(f"go to the {memory.words(room)}", "it is the nearest place with something to try")
        return Decision(
            atlas.commands(memory.beliefs, route[:1], memory.words)[0], Plan(goal, (walk, aim), room)
        )
