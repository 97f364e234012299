"""What a story's walkthrough, or a search's solution, says that a command is worth."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import jericho

from envs.catalogue import open_game
from envs.interface import GameError
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.english.commands import Command, CommandParser
from pythonian_agents.english.text import words_of
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.experience.effect import title
from pythonian_agents.policies.ideas.fitted import STEM
from pythonian_agents.policies.policy import Context

SEARCH_SEED = 1
NEEDED, LOOKED_AT, SCORED = 1.5, 0.07, 5.0
"""The gain of a command that the walkthrough plays in that room."""
PASSIVE_VERBS = ("examine", "read", "close", "turn off")
SYNONYMS = {
    "push": "press, click",
    "attack": "hit, strike, punch",
    "break": "smash",
    "enter": "get in, get into, go in, board, climb in, get on, go through, go",
    "climb": "climb up, climb on",
    "search": "look inside, look in, l in, look into",
    "talk to": "greet, speak to",
    "ride": "mount",
    "turn": "rotate, spin",
    "turn on": "start, activate",
    "wait": "z",
    "touch": "feel",
    "dig": "dig in",
    "give": "offer",
}
parse = lru_cache(maxsize=None)(CommandParser(SYNONYMS).parse)


class Needed(NamedTuple):
    """A command of a walkthrough."""

    room: str
    action: Command
    gain: float


def stems(words: str) -> set[str]:
    return {word[:STEM].removesuffix("s") for word in words.split()}


def gain_by_walkthrough(needed: dict[str, list[Needed]], room: str | None, command: str) -> float:
    """`room` is None for a command that can be given anywhere."""
    action = parse(command)

    def is_same(other: Command) -> bool:
        nouns = zip((action.direct, action.indirect), (other.direct, other.indirect), strict=True)
        return all(one == two or stems(one) & stems(two) for one, two in nouns)

    alike = (each for each in needed.get(action.verb, ()) if room is None or each.room == title(room))
    return max((each.gain for each in alike if is_same(each.action)), default=0.0)


def needed_in(memory: Memory) -> Iterator[Needed]:
    """ "take all" counts as taking each thing that it took."""
    last_noun = ""
    for move in Experience.of(memory).effects.values():
        action = parse(re.sub(r"\b(?:it|him|her|them)\b", last_noun, move.episode.command.lower()))
        last_noun, room = action.direct or last_noun, title(move.place)
        gain = SCORED if move.points > 0 else LOOKED_AT if action.verb in PASSIVE_VERBS else NEEDED
        is_idle = action.verb == "wait" and move.points <= 0
        if not (move.way or is_idle or action.direct == "all"):
            yield Needed(room, action, gain)
        if action.verb == "take":
            yield from (Needed(room, Command("take", thing), gain) for thing in move.gained)


def solutions(story: Path, found: Path | None) -> Iterator[tuple[int, list[str]]]:
    """The walkthrough, and the best that a search has found, each with the game's seed."""
    yield 0, jericho.FrotzEnv(str(story)).get_walkthrough()
    if found and (file := found / f"{story.stem}.txt").exists():
        yield SEARCH_SEED, file.read_text().splitlines()


def walk_through(story: Path, seed: int, commands: list[str]) -> Iterator[Memory]:
    """The memory before each move, and after the last. Glances stand in for the explorer's own examining."""
    with closing(open_game(str(story), seed)) as game:
        agent = Agent(game, Context(Memory()), Explorer, glance=True)
        for command in commands:
            yield agent.memory
            try:
                agent.send(command)
            except GameError:
                break
        yield agent.memory


def dictionary(story: Path) -> list[jericho.DictionaryWord]:
    return list(jericho.FrotzEnv(str(story)).get_dictionary())


def first_mentions(memory: Memory, needed: dict[str, list[Needed]]) -> set[int]:
    """The steps whose replies first named something that the walkthrough handles in that room, or types."""
    wanted = {
        (each.room if each.action.direct else "", stem)
        for each in chain.from_iterable(needed.values())
        for stem in stems(
            f"{each.action.direct} {each.action.indirect}" if each.action.direct else each.action.verb
        )
        if each.gain >= NEEDED
    }
    steps, seen = set(), set[str]()
    for episode in memory.episodes:
        seen |= stems(episode.command)
        new = stems(" ".join(words_of(episode.text))) - seen
        if any((room, stem) in wanted for stem in new for room in ("", title(episode.place or ""))):
            steps.add(episode.step)
        seen |= new
    return steps
