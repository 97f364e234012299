"""What a run's episodes teach: what worked, what killed, and what the parser knows."""

from pythonian_agents.policies.ideas.experience.digest import Experience, Trial
from pythonian_agents.policies.ideas.experience.effect import PASSIVE, RoomCommand, is_fatal, namesakes
from pythonian_agents.policies.ideas.experience.odds import exit_family, way_group

__all__ = [
    "PASSIVE",
    "Experience",
    "RoomCommand",
    "Trial",
    "exit_family",
    "is_fatal",
    "namesakes",
    "way_group",
]
