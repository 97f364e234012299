"""What a run's episodes teach: what worked, what killed, and what the parser knows."""

from pythonian_agents.policies.ideas.experience.digest import Experience, Trial
from pythonian_agents.policies.ideas.experience.effect import PASSIVE, RoomCommand, is_fatal
from pythonian_agents.policies.ideas.experience.odds import exit_family

__all__ = ["PASSIVE", "Experience", "RoomCommand", "Trial", "exit_family", "is_fatal"]
