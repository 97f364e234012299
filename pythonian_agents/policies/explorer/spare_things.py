"""Which of the carried things could be put down."""

from __future__ import annotations

from memory.core import Memory
from memory.relations import IS, UNLOCKS
from pythonian_agents.english.states import LIT, WORN
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.subjects import Subject

_WORTH = {"writing": -2, "weapon": -1, "valuable": 3} | dict.fromkeys(
    ("rope", "fire", "spade", "heavy tool", "part", "wand"), 1
)
"""What is worth least goes first. A thing of two kinds counts as the more telling one."""


def least_missed(memory: Memory, experience: Experience, tools: list[Subject]) -> Subject | None:
    """Never a light, an unused key, a thing that scored or the first weapon."""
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

    def worth(tool: Subject) -> tuple[int, int]:
        return max((_WORTH.get(kind, 0) for kind in tool.kinds), key=abs, default=0), taken.get(tool.name, 0)

    return min(filter(is_spare, tools), key=worth, default=None)
