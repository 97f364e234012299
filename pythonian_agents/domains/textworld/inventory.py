"""The reply to `inventory`: one sentence, or an indented list in stories from older TextWorlds."""

from __future__ import annotations

import re

from memory.relations import CARRIES, CLOSED, IN, LOCKED, ON, OPEN, PLAYER
from pythonian_agents.domains.textworld.phrases import listed
from pythonian_agents.domains.textworld.writer import TextWorldWriter
from pythonian_agents.english.text import without_article

CARRYING = re.compile(r"You are (?:carrying(?::| nothing\.)|empty-handed\.) ?(?P<list>.*)")
_NESTING = re.compile(r", (inside|on top of) which (is|are) ")
_REMARK = re.compile(r" \(((?:open|closed|empty|being worn|providing light)[\w ,]{0,40})\)")

Entry = tuple[int, str, str]
"""How deep a thing lies, its relation to what holds it, and its words."""


def read_inventory(writer: TextWorldWriter, sentence: str, indented: list[str]) -> None:
    entries = _from_sentence(writer, sentence.removesuffix(".")) if sentence else _from_lines(indented)
    contents: dict[tuple[str, str], list[str]] = {(PLAYER, CARRIES): []}
    holders = [PLAYER]
    for depth, relation, phrase in entries:
        words, _, remark = phrase.partition("\0")
        if not words.strip():
            continue
        del holders[depth + 1 :]
        thing = writer.see_item(words)
        contents.setdefault((holders[-1], relation if len(holders) > 1 else CARRIES), []).append(thing)
        holders.append(thing)
        for state in OPEN, CLOSED, LOCKED:
            if state in remark:
                writer.memory.set_kind(thing, "container")
                writer.see_state(thing, state)
        if "empty" in remark:
            contents[thing, IN] = []
    for (holder, relation), things in contents.items():
        writer.see_contents(holder, relation, things)


def _set_remarks_apart(text: str) -> str:
    """Keep the "and" in "(closed and locked)" from splitting the list."""
    return _REMARK.sub(lambda remark: "\0" + re.sub(r"\W", "_", remark[1]), text)


def _from_sentence(writer: TextWorldWriter, text: str) -> list[Entry]:
    first, *rest = _NESTING.split(_set_remarks_apart(text))
    entries = [(0, CARRIES, phrase) for phrase in listed(first, writer.names.is_known)]
    for where, verb, part in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        depth = entries[-1][0] + 1 if entries else 0
        phrases = listed(part, writer.names.is_known)
        # The inner list has one thing after "is", and otherwise ends with the one after its "and".
        inner = 1 if verb == "is" else len(listed(part.partition(" and ")[0], writer.names.is_known)) + 1
        entries += [(depth, IN if where == "inside" else ON, phrase) for phrase in phrases[:inner]]
        entries += [(0, CARRIES, phrase) for phrase in phrases[inner:]]
    return entries


def _from_lines(lines: list[str]) -> list[Entry]:
    # The interpreter strips the first line's indentation.
    return [
        (
            max((len(line) - len(line.lstrip())) // 2 - 1, 0),
            IN,
            without_article(_set_remarks_apart(line.strip())),
        )
        for line in lines
    ]
