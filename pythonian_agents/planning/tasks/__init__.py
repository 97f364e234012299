"""Carries out the logical form of a task, and checks it against the history of beliefs."""
