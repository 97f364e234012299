"""What a run's episodes teach: what worked, what killed, and what the parser knows."""

from pythonian_agents.policies.ideas.experience.digest import Experience, Trial
from pythonian_agents.policies.ideas.experience.effect import PASSIVE, Effect, RoomCommand, is_fatal

__all__ = ["PASSIVE", "Effect", "Experience", "RoomCommand", "Trial", "is_fatal"]
