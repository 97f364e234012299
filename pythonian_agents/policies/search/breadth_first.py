"""The search for the grid, which has no emulator to look inside: breadth first to each point."""

from __future__ import annotations

import os
from collections import deque

from envs.interface import Environment
from pythonian_agents.english.commands import CARDINALS
from pythonian_agents.english.descriptions import noun_phrases
from pythonian_agents.policies.ideas.suggestions import is_playable
from pythonian_agents.policies.search.messages import WorkerReport

_WAYS = ("up", "down", "left", "right", *CARDINALS)


class BreadthFirstWorker:
    """A worker that is given its own copy of the game."""

    def __init__(self, game: Environment, *_: object) -> None:
        os.nice(10)
        self._game, self._line, self._rooms = game, list[str](), set[str]()

    def work(self, *_: object) -> WorkerReport:
        game, start = self._game, self._game.snapshot()
        here = game.step("look")
        frontier, met, steps = deque([(start, here.text, tuple[str, ...]())]), {start}, 0
        while frontier:
            snapshot, text, way = frontier.popleft()
            takes = filter(is_playable, (f"take {thing}" for thing in noun_phrases(text)))
            for command in (*takes, *_WAYS):
                game.restore(snapshot)
                seen, steps = game.step(command), steps + 1
                self._rooms.add(seen.heading)
                if seen.state == "won" or (seen.state == "playing" and seen.score > here.score):
                    self._line += (*way, command)
                    return self._report(seen.score, steps, won=seen.state == "won")
                if seen.state == "playing" and (after := game.snapshot()) not in met:
                    met.add(after)
                    frontier.append((after, game.step("look").text, (*way, command)))
        game.restore(start)
        return self._report(here.score, steps, won=False)._replace(finished=True)

    def _report(self, score: int, steps: int, *, won: bool) -> WorkerReport:
        return WorkerReport((score, won, -len(self._line)), self._line, b"", steps, len(self._rooms), won)
