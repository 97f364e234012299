"""What a run's episodes teach: what was tried, what worked, what killed, and what the parser knows."""

from pythonian_agents.policies.ideas.experience.digest import ANYWHERE, Experience, Trial, experience_of
from pythonian_agents.policies.ideas.experience.line import Deed
from pythonian_agents.policies.ideas.experience.move import PASSIVE, is_fatal
from pythonian_agents.policies.ideas.experience.odds import exit_family

__all__ = ["ANYWHERE", "PASSIVE", "Deed", "Experience", "Trial", "exit_family", "experience_of", "is_fatal"]
