"""Reads the prose of Infocom's and Inform's games."""

from pythonian_agents.domains.fiction.reader import ProseReader

__all__ = ["ProseReader"]
