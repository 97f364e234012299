"""An engine from another package, in a child process and under a time limit.

To add one, write a class with `reset`, `step` and `truth` as in `Engine`, and a function that returns
a `HostedWorld` of it. Give that function a row in the catalogue.
"""

from __future__ import annotations

import shlex
import sys
from importlib.util import find_spec
from typing import Any

from envs.child import Child, ChildFailed
from envs.interface import EmulatorFailed, GameError, Observation, Truth
from envs.replayed import Engine, ReplayedWorld

STEP_SECONDS = 20.0
START_SECONDS = 120.0


class HostedWorld(ReplayedWorld):
    def __init__(
        self, name: str, fingerprint: str, seed: int, max_score: int, engine: type, *arguments: object
    ) -> None:
        """The child calls `engine` with the arguments."""
        self.max_score = max_score
        self._recipe = f"{engine.__module__}:{engine.__name__}", arguments
        super().__init__(name, fingerprint, seed)

    def _start_engine(self) -> Engine:
        return _ChildEngine(self.name, *self._recipe)


class _ChildEngine:
    def __init__(self, game: str, target: str, arguments: tuple[object, ...]) -> None:
        self._game, self._target, self._arguments = game, target, arguments
        self._child = Child(target, *arguments)

    def reset(self) -> Observation:
        if not self._child.close.alive:
            self._child = Child(self._target, *self._arguments)
        seen: Observation = self._call(GameError, START_SECONDS, "reset")
        return seen

    def step(self, command: str) -> Observation:
        seen: Observation = self._call(EmulatorFailed, STEP_SECONDS, "step", command)
        return seen

    def truth(self) -> Truth:
        truth: Truth = self._call(GameError, START_SECONDS, "truth")
        return truth

    def close(self) -> None:
        self._child.close()

    def _call(self, failure: type[GameError], seconds: float, method: str, *arguments: object) -> Any:
        try:
            return self._child.call(method, *arguments, seconds=seconds)
        except ChildFailed as error:
            cause = f"the engine {error}"
        except GameError as error:
            cause = str(error)
        except Exception as error:
            cause = f"the engine raised {type(error).__name__}: {' '.join(str(error).split())[:200]}"
        self.close()
        raise failure(f"{self._game}: {cause}")


def require_extra(game: str, package: str, extra: str, needs: str = "") -> None:
    """`needs` is what must be on the machine for pip to build the extra."""
    if find_spec(package) is None:
        line = f'{shlex.quote(sys.executable)} -m pip install "clew[{extra}]"'
        remedy = f"with {needs}, run" if needs else "run"
        raise GameError(f"{game}: {package} is not installed; {remedy}: {line}")
