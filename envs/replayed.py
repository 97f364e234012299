"""A world that needs no snapshot: any earlier state is reached by playing the same commands again."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from operator import methodcaller
from typing import Any, Protocol
from zlib import crc32

from envs import guard
from envs.interface import RESTART, GameError, Observation, Truth


class ReplayDiffers(GameError):
    """The same commands gave another reply than before."""


class Engine(Protocol):
    """One running copy of a world. It gets no command that the guard refuses, and none after the end."""

    def reset(self) -> Observation: ...

    def step(self, command: str) -> Observation: ...

    def truth(self) -> Truth: ...

    def close(self) -> None: ...


@dataclass
class Life:
    """How to bring an engine to the present state."""

    begin: Callable[[Engine], Observation]
    opening: Observation
    moves: list[tuple[str, Observation]] = field(default_factory=list)

    @property
    def last(self) -> Observation:
        return self.moves[-1][1] if self.moves else self.opening

    @property
    def checksum(self) -> int:
        return crc32(json.dumps([self.opening.text, *(seen.text for _, seen in self.moves)]).encode())


class ReplayedWorld(ABC):
    """An Environment over engines that it starts as it needs them."""

    max_score: int | None = None
    restores_by_replay = True
    _life: Life

    def __init__(self, name: str, fingerprint: str, seed: int) -> None:
        self.name, self.fingerprint, self.seed = name, fingerprint, seed
        self._engine: Engine | None = None
        self._engine_is_in_step = False
        try:
            self.reset()
        except BaseException:
            self.close()
            raise

    def __getstate__(self) -> dict[str, object]:
        """A copy starts an engine of its own."""
        return vars(self) | {"_engine": None, "_engine_is_in_step": False}

    @abstractmethod
    def _start_engine(self) -> Engine: ...

    def _guard(self, command: str) -> str:
        return guard.check(command)

    def reset(self) -> Observation:
        return self._begin(methodcaller("reset"))

    def step(self, command: str) -> Observation:
        command = self._guard(command)
        if command.lower() == RESTART:
            return self.reset()
        if self._life.last.state != "playing":
            return replace(self._life.last, text="The game is over.")
        self._catch_up()
        with self._using_engine() as engine:
            self._life.moves.append((command, engine.step(command)))
        return self._life.last

    def snapshot(self) -> bytes:
        commands = [command for command, _ in self._life.moves]
        return json.dumps([self.fingerprint, self.seed, [commands, self._life.checksum]]).encode()

    def restore(self, snapshot: bytes) -> None:
        (commands, checksum), former = self._unpacked(snapshot), self._life
        try:
            self.reset()
            for command in commands:
                self.step(command)
            if self._life.checksum != checksum:
                raise ReplayDiffers(f"{self.name} gave other text in the replay of a snapshot")
        except BaseException:
            self._life, self._engine_is_in_step = former, False
            raise

    def truth(self) -> Truth:
        self._catch_up()
        with self._using_engine() as engine:
            return engine.truth()

    def close(self) -> None:
        engine, self._engine, self._engine_is_in_step = self._engine, None, False
        if engine is not None:
            engine.close()

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Play the block, from a reset, on a new engine. If it raises, the former one goes on."""
        former, life, was_in_step = self._engine, self._life, self._engine_is_in_step
        # With no play to lose, the engine that is running will do.
        if life.moves:
            self._engine = None
        try:
            yield
        except BaseException:
            discarded, self._engine, self._life = self._engine, former, life
            self._engine_is_in_step = was_in_step and discarded != former
            raise
        else:
            discarded = former
        finally:
            # A user's function may give the same world each time.
            if discarded is not None and discarded != self._engine:
                discarded.close()

    def _begin(self, begin: Callable[[Engine], Observation]) -> Observation:
        with self._using_engine() as engine:
            self._life = Life(begin, begin(engine))
        return self._life.opening

    def _unpacked(self, snapshot: bytes) -> Any:
        try:
            fingerprint, seed, state = json.loads(snapshot)
        except (ValueError, TypeError):
            raise GameError("the snapshot is damaged") from None
        if (fingerprint, seed) != (self.fingerprint, self.seed):
            raise GameError("the snapshot is of another game")
        return state

    @contextmanager
    def _using_engine(self) -> Iterator[Engine]:
        """After a call that fails, the engine's state is unknown."""
        self._engine_is_in_step = False
        if self._engine is None:
            self._engine = self._start_engine()
        yield self._engine
        self._engine_is_in_step = True

    def _catch_up(self) -> None:
        if self._engine_is_in_step:
            return
        with self._using_engine() as engine:
            require_same(self.name, "", self._life.opening, self._life.begin(engine))
            for command, seen in self._life.moves:
                require_same(self.name, command, seen, engine.step(command))


def require_same(game: str, command: str, before: Observation, now: Observation) -> None:
    if now.text != before.text:
        first_change = next(at for at in count() if now.text[at : at + 1] != before.text[at : at + 1])
        start = max(first_change - 20, 0)
        change = f"{now.text[start : start + 60]!r} in place of {before.text[start : start + 60]!r}"
    elif (now.score, now.state) != (before.score, before.state):
        change = f"{now.state} with {now.score} in place of {before.state} with {before.score}"
    else:
        return
    reply = f"the reply to {command!r}" if command else "the opening text"
    raise ReplayDiffers(f"{game} gave other text in a replay, so nothing was changed: {reply} was {change}")
