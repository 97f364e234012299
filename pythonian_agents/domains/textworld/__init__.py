"""Reading TextWorld, and any game that is worded like it."""

from pythonian_agents.domains.textworld.reader import TextWorldReader

__all__ = ["TextWorldReader"]
