"""How a game is to be played."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

POLICIES = ("planner", "explorer", "search", "llm", "assist", "random")
DEFAULT_SEED = 1


class UsageError(Exception):
    """A wrong call. The message is one line that names the cause."""


@dataclass(frozen=True)
class Settings:
    """The command line's options for playing, under the same names."""

    goal: str | None = None
    policy: str = "planner"
    seed: int | None = None
    """If not given, a resumed run's, or else DEFAULT_SEED."""
    size: int | None = None
    moves: int = 1000
    seconds: float = 60
    memory: Path | None = None
    model: str | None = None
    base_url: str | None = None
    max_calls: int | None = None
    price: tuple[float, float] | None = None
    prompts: Path | None = None
    embedder: str | None = None
    max_tokens: int | None = None
    glance: bool = True
    domain: str | None = None
    knowledge: Path | None = None

    def __post_init__(self) -> None:
        if self.policy not in POLICIES and ":" not in self.policy:
            choices = f"{', '.join(POLICIES)}, FILE.py:NAME and MODULE:NAME"
            raise UsageError(f"there is no policy {self.policy}; choose from {choices}")
        if self.policy in ("llm", "assist") and not self.model:
            raise UsageError(f"--policy {self.policy} needs --model NAME")
