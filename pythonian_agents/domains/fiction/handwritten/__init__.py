"""Worlds that someone wrote as a small program: labelled fields, and a parser with one wording a command."""
