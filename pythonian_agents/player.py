"""Clew as the agent inside another harness, which holds the game."""

from __future__ import annotations

import math
import re
from contextlib import ExitStack
from typing import Any, Self

from envs.interface import RESTART, Observation, State
from envs.screen import signs_of_ending
from envs.user_world import as_score
from memory.core import Memory
from memory.knowledge import Knowledge
from memory.store import RunInfo, Store
from pythonian_agents.agent import AgentCore
from pythonian_agents.cli.reasoning import Reasoning, require_readable
from pythonian_agents.cli.settings import DEFAULT_SEED, Settings, UsageError
from pythonian_agents.policies.policy import Decision

_GAME = "a game in another harness"
# TextWorld prints its status line after the prompt.
_PROMPT = re.compile(r"(?:^|\n)>[ \t]*(?:-= (?P<heading>.+?) =-[^\n]*)?\s*\Z")


class Player(AgentCore):
    """Gives commands for one game, and knows of it only what it is passed."""

    def __init__(self, goal: str | None = None, seed: int = DEFAULT_SEED, **settings: Any) -> None:
        """`settings` are the other fields of Settings. With `memory`, the run is added to that file."""
        chosen = Settings(goal=goal, seed=seed, **settings)
        if chosen.policy == "search":
            raise UsageError("the search policy needs the game, and a Player holds none")
        reasoning = Reasoning(chosen)
        self._planned_goal = goal if chosen.policy == "planner" else None
        self._budget = settings.get("moves", math.inf)
        with ExitStack() as files:
            knowledge = files.enter_context(Knowledge.open(chosen.knowledge)) if chosen.knowledge else None
            store = files.enter_context(Store.open(chosen.memory, _GAME, _GAME)) if chosen.memory else None
            info = RunInfo(_GAME, _GAME, seed, goal=goal, domain=chosen.domain)
            memory = store.begin(info) if store else Memory()
            self._files = files.pop_all()
        super().__init__(reasoning.context(memory, seed, goal, knowledge), reasoning.policy, _GAME)
        self._unanswered: Decision | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the memory and knowledge files, if there are any."""
        self._files.close()

    def act(
        self, text: str, score: float | None = None, *, state: State | None = None, command: str | None = None
    ) -> str | None:
        """The next command, or None if there is nothing left to try.

        `text` is the opening text, and after that the reply to the last command, or to `command` if the
        harness played another. `score` is the score so far. Without `state`, the text tells of an ending.
        """
        decision = self._unanswered
        if command is not None and (decision is None or decision.command != command):
            decision = None
        elif decision:
            command = decision.command
        seen = self._seen(text, score, state, is_opening=command == RESTART or not self.memory.episodes)
        if not self.memory.episodes:
            self._begin(seen)
            if self._planned_goal:
                require_readable(self.context, self._planned_goal)
        elif command is not None:
            self._observe(command, seen, decision)
        return self._next_command()

    def restarted(self, opening: str, score: float | None = None) -> str | None:
        """The first command of a new life of the same game.

        A command that got no reply, unless it is `restart`, is taken to have lost the game.
        """
        last = self._unanswered
        if last and last.command != RESTART:
            self._observe(last.command, self._seen("", None, "lost", is_opening=False), last)
            self._unanswered = None
        return self.act(opening, score, command=RESTART)

    def _next_command(self) -> str | None:
        self._unanswered = None
        if self.memory.step < self._budget:
            self._unanswered = self._think()
        return self._unanswered.command if self._unanswered else None

    def _seen(self, text: str, score: float | None, state: State | None, *, is_opening: bool) -> Observation:
        if not isinstance(text, str):
            raise TypeError(f"a Player takes the game's text, not {text!r:.80}")
        if state not in (None, "playing", "won", "lost"):
            raise ValueError(f"the state must be playing, won or lost, not {state!r}")
        prompt = _PROMPT.search(text)
        text = text[: prompt.start() if prompt else None].rstrip().lstrip("\n")
        signs = signs_of_ending(text)
        if state is None and signs.last_question and not is_opening:
            state = "won" if (signs.victory or signs.the_end) and not signs.defeat else "lost"
        if score is None:
            score = 0 if is_opening else self.last.score
        heading = (prompt and prompt["heading"]) or ""
        return Observation(text, as_score(score), state or "playing", heading, died=signs.death)
