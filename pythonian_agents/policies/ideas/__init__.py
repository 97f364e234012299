"""Commands worth trying, from what the agent believes and has seen."""

from __future__ import annotations

from memory import atlas
from memory.core import Memory
from pythonian_agents.domains.choice import is_textworld
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.household import household_actions, household_ideas
from pythonian_agents.policies.ideas.ranking import Ranking
from pythonian_agents.policies.ideas.suggestions import is_playable

__all__ = ["commands_worth_trying"]

_KNOWN_WAY = 0.15
"""A known passage ranks below what is promising and above the long shots."""


def commands_worth_trying(memory: Memory, limit: int = 40) -> list[str]:
    """Commands for the present place in any game, best first. Changes nothing."""
    with memory.lock:
        room = memory.location
        if room is None or not memory.episodes:
            return ["look", "inventory"][:limit]
        if memory.episodes[-1].state != "playing":
            return []
        passages = atlas.passages(memory.beliefs, room)
        if is_textworld(memory.episodes[0].text):
            ideas = household_ideas(memory, room) + household_actions(memory, room)
            values = {atlas.commands(memory.beliefs, [way], memory.words)[0]: _KNOWN_WAY for way in passages}
        else:
            ranking = Ranking(memory, Experience.of(memory))
            ideas = ranking.in_room(room) + ranking.in_hand()
            values = {passage.way: _KNOWN_WAY for passage in passages}
    values |= {"look": 0.05, "inventory": 0.05}
    for idea in ideas:
        values[idea.command] = max(idea.value, values.get(idea.command, 0.0))
    return list(filter(is_playable, sorted(values, key=lambda command: -values[command])[:limit]))
