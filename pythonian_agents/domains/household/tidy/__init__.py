"""The goal reader for "tidy up", where the game doesn't say what goes where."""

from pythonian_agents.domains.household.tidy.task import read_tidying

__all__ = ["read_tidying"]
