"""Clew: an agent that plays text games for Companions."""
