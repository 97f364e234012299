"""A user's own world, with Clew's interface or Gymnasium's, as an Environment."""

from __future__ import annotations

import inspect
import json
import math
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import methodcaller
from pathlib import Path
from typing import Any, cast, get_args

from envs import guard
from envs.interface import Observation, State, Truth
from envs.replayed import Engine, ReplayedWorld
from envs.user_code import UserCodeError, blaming, load_factory, require_methods

_RESET = "an Observation or (text, info)"
_STEP = "an Observation or (text, reward, terminated, truncated, info)"


def open_user_world(path: str, seed: int) -> UserWorld:
    return world_from(load_factory(path, "reset", "step"), path, seed)


def world_from(make: Callable[[], object], name: str, seed: int) -> UserWorld:
    first = _UserEngine.make(make, name, seed)
    has_snapshots = hasattr(first.world, "snapshot") and hasattr(first.world, "restore")
    return (UserWorldWithSnapshots if has_snapshots else UserWorld)(make, first)


class UserWorld(ReplayedWorld):
    def __init__(self, make: Callable[[], object], first: _UserEngine) -> None:
        self._make, self._unused = make, [first]
        # Not a digest of the code: a run may go on after an edit, if its replay still gives the same text.
        super().__init__(first.path, f"world-{Path(first.path).name}", first.seed)

    def step(self, command: str) -> Observation:
        seen = super().step(command)
        self._note_max_score()
        return seen

    def reset(self) -> Observation:
        seen = super().reset()
        self._note_max_score()
        return seen

    def _note_max_score(self) -> None:
        if isinstance(self._engine, _UserEngine) and self._engine.max_score is not None:
            self.max_score = self._engine.max_score

    def _start_engine(self) -> Engine:
        return self._unused.pop() if self._unused else _UserEngine.make(self._make, self.name, self.seed)

    def _guard(self, command: str) -> str:
        # There is no emulator to shield, and "save" or "undo" may be the world's own verb.
        return guard.check_characters(command)


class UserWorldWithSnapshots(UserWorld):
    restores_by_replay = False

    def snapshot(self) -> bytes:
        self._catch_up()
        with self._using_engine() as engine:
            theirs = b64encode(cast(_UserEngine, engine).snapshot()).decode()
        last = self._life.last
        return json.dumps([self.fingerprint, self.seed, [theirs, last.score, last.state]]).encode()

    def restore(self, snapshot: bytes) -> None:
        theirs, score, state = self._unpacked(snapshot)
        self._begin(methodcaller("restore", b64decode(theirs), Observation("", score, state)))


@dataclass(eq=False)
class _UserEngine:
    world: Any
    path: str
    seed: int
    max_score: int | None = None
    score: float = 0

    @classmethod
    def make(cls, make: Callable[[], object], path: str, seed: int) -> _UserEngine:
        with blaming(path, "when called with no arguments"):
            world = make()
        require_methods(path, world, "reset", "step")
        return cls(world, path, seed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _UserEngine) and other.world is self.world

    def reset(self) -> Observation:
        with blaming(self.path, "in reset()"):
            if _takes_seed(self.world.reset):
                result = self.world.reset(seed=self.seed)
            else:
                with suppress(AttributeError):
                    self.world.seed = self.seed
                result = self.world.reset()
        self.score = 0
        match result:
            case Observation():
                return self._checked(result, {})
            case (str(text), Mapping() as info):
                return self._checked(Observation(text), info)
        raise UserCodeError(f"{self.path}: reset() must return {_RESET}, not {result!r:.80}")

    def step(self, command: str) -> Observation:
        with blaming(self.path, f"in step({command!r})"):
            result = self.world.step(command)
        match result:
            case Observation():
                return self._checked(result, {})
            case (str(text), reward, terminated, truncated, Mapping() as info):
                reward = self._number("reward", reward)
                self.score += reward
                won = info.get("won", terminated and reward > 0)
                state: State = "won" if won else "lost" if terminated or truncated else "playing"
                return self._checked(Observation(text, cast(int, self.score), state), info)
        raise UserCodeError(f"{self.path}: step() must return {_STEP}, not {result!r:.80}")

    def snapshot(self) -> bytes:
        with blaming(self.path, "in snapshot()"):
            snapshot = self.world.snapshot()
        if not isinstance(snapshot, bytes):
            raise UserCodeError(f"{self.path}: snapshot() must return bytes, not {snapshot!r:.80}")
        return snapshot

    def restore(self, snapshot: bytes, seen: Observation) -> Observation:
        self.reset()
        with blaming(self.path, "in restore()"):
            self.world.restore(snapshot)
        self.score = seen.score
        return seen

    def truth(self) -> Truth:
        if not hasattr(self.world, "truth"):
            from envs.truth import truth_of

            return truth_of(())
        with blaming(self.path, "in truth()"):
            return cast(Truth, self.world.truth())

    def close(self) -> None:
        if hasattr(self.world, "close"):
            with blaming(self.path, "in close()"):
                self.world.close()

    def _checked(self, seen: Observation, info: Mapping[str, Any]) -> Observation:
        if not isinstance(seen.text, str) or seen.state not in get_args(State):
            raise UserCodeError(f"{self.path}: {seen!r:.80} needs a text, and playing, won or lost")
        if (most := info.get("max_score", getattr(self.world, "max_score", None))) is not None:
            self.max_score = self._number("max_score", most)
        return replace(seen, text=str(seen.text), score=self._number("score", seen.score))

    def _number(self, what: str, value: Any) -> int:
        try:
            return as_score(value)
        except ValueError:
            raise UserCodeError(
                f"{self.path}: the {what} must be a finite number, not {value!r:.80}"
            ) from None


def as_score(value: Any) -> int:
    """A plain int, unless the world deals in fractions of a point."""
    if not (hasattr(value, "__float__") and math.isfinite(value)):
        raise ValueError(f"a score must be a finite number, not {value!r:.80}")
    # Ten rewards of 0.1 make one point.
    number = round(float(value), 12)
    return int(number) if number.is_integer() else cast(int, number)


def _takes_seed(reset: Callable[..., object]) -> bool:
    try:
        inspect.signature(reset).bind(seed=0)
    except TypeError:
        return False
    return True
