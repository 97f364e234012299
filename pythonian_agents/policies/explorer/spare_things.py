"""Which of the carried things could be put down."""

from __future__ import annotations

from memory.core import Memory
from memory.relations import IS, UNLOCKS
from pythonian_agents.english.states import LIT, WORN
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.subjects import Subject


def least_missed(memory: Memory, experience: Experience, tools: list[Subject]) -> Subject | None:
    """Never a light, an unused key, a thing that scored or the first weapon. Texts go first."""
    beliefs, taken = memory.beliefs, experience.life.taken
    weapon = next((tool for tool in tools if "weapon" in tool.kinds), None)

    def is_spare(tool: Subject) -> bool:
        refusal = experience.this_life(memory.location or "", f"drop {tool.typed}")
        return not (
            tool == weapon
            or "light" in tool.kinds
            or ("key" in tool.kinds and not beliefs.match(tool.name, UNLOCKS))
            or tool.name in experience.clues.scoring
            or {LIT, WORN}.intersection(beliefs.objects(tool.name, IS))
            or (refusal and refusal.step > taken.get(tool.name, 0))
        )

    spare = filter(is_spare, tools)
    return min(spare, key=lambda tool: ("writing" not in tool.kinds, taken.get(tool.name, 0)), default=None)
