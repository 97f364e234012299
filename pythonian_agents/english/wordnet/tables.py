"""Reads a table: a heading, and then paragraphs such as "fruit: quince raisin"."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def table(name: str) -> dict[str, frozenset[str]]:
    _, *paragraphs = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").split("\n\n")
    rows = (paragraph.split(":") for paragraph in paragraphs)
    return {label: frozenset(words.split()) for label, words in rows}
