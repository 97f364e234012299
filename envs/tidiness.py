"""The score of a tidying game, which shows none. For scoring alone: it sees the answers and every room."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import takewhile
from pathlib import Path

from envs.answers import read_answers
from envs.interface import RESTART, Environment, GameError
from envs.sidecars import ANSWERS_ENDING, beside
from envs.story import Story
from envs.textworld_story import TextWorldStory, read_spec
from envs.zmachine import ZMachine

_TRIMMINGS = re.compile(r"^ +(?:(?:an?|some|the) )?| \(.*\)$|:$")
_MOVES_NOTHING = re.compile(r"(?:go|look|examine|open|close|inventory)\b(?!.*(?:[.,]|\bthen\b))")


class Tidiness:
    """Things of the answers that are in their place, less the other things that are out of theirs."""

    def __init__(self, game: Story, answers: Path | Mapping[str, str]) -> None:
        """`answers` gives each misplaced thing's place. A file is checked against the game."""
        self._machine = ZMachine(game.story, game.seed)
        self._at_first = self._places()
        if not self._at_first:
            raise GameError(f"{game.name}: it has answers beside it, but is no TextWorld game")
        self._answers = read_answers(answers, self._at_first) if isinstance(answers, Path) else answers
        self.max_score = len(self._answers)

    def scores(self, commands: Iterable[str | None]) -> list[int]:
        """The score at the start and after each command; None is a move that never reached the game."""
        self._machine.reset()
        scores = [self._score()]
        for command in commands:
            scores.append(self._score() if command is not None and self._play(command) else scores[-1])
        return scores

    def _play(self, command: str) -> bool:
        """Whether the score may have changed, and can be told: a game that has ended lists nothing."""
        seen = self._machine.reset() if command == RESTART else self._machine.step(command)
        return seen.state == "playing" and not _MOVES_NOTHING.match(command.lower())

    def _score(self) -> int:
        places = self._places()
        right = sum(places.get(thing) == place for thing, place in self._answers.items())
        others = (thing for thing in self._at_first if thing not in self._answers)
        return right - sum(places.get(thing) != self._at_first[thing] for thing in others)

    def _places(self) -> dict[str, str]:
        """What each thing lies in or on, from TextWorld's own list of the world."""
        before = self._machine.get_state()
        listing = self._machine.step("print_state").text.lower().partition("\nworld:")[2]
        self._machine.set_state(before)
        places: dict[str, str] = {}
        holders: list[str] = []
        for line in takewhile(str.strip, listing.splitlines()[1:]):
            name, depth = _TRIMMINGS.sub("", line), (len(line) - len(line.lstrip())) // 2
            if depth > len(holders):
                continue  # The list of the rooms.
            holders[depth:] = [name]
            if depth and name not in ("yourself", "nothing"):
                places[name] = holders[-2]
        return places


def tidiness_of(game: Environment) -> Tidiness | None:
    """For the built-in `clean` and a TextWorld game with NAME.answers.tsv beside it."""
    if not isinstance(game, Story):
        return None
    if game.name == "clean" and isinstance(game, TextWorldStory):
        return Tidiness(game, read_spec(game.spec)["metadata"]["answers"])
    path = beside(Path(game.name), ANSWERS_ENDING) if Path(game.name).suffix else None
    return Tidiness(game, path) if path else None
