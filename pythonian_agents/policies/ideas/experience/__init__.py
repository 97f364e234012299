"""What a run's episodes teach: what worked, what killed, and what the parser knows."""

from pythonian_agents.policies.ideas.experience.digest import Experience, Trial
from pythonian_agents.policies.ideas.experience.effect import (
    PASSIVE,
    RoomCommand,
    is_fatal,
    namesakes,
    worth_of_a_room,
)
from pythonian_agents.policies.ideas.experience.life import RISING
from pythonian_agents.policies.ideas.experience.odds import exit_family, way_group

__all__ = [
    "PASSIVE",
    "RISING",
    "Experience",
    "RoomCommand",
    "Trial",
    "exit_family",
    "is_fatal",
    "namesakes",
    "way_group",
    "worth_of_a_room",
]
