"""Looks ahead in copies of the emulator, then plays the best command sequence that it found."""

from pythonian_agents.policies.search.policy import Search

__all__ = ["Search"]
