"""What a user decides about a run's use of a model."""

from dataclasses import dataclass
from pathlib import Path

DEFAULT_MAX_CALLS = 400


@dataclass(frozen=True, slots=True)
class ModelOptions:
    max_calls: int = DEFAULT_MAX_CALLS
    """For the whole run, across resumes and rewinds."""
    price: tuple[float, float] | None = None
    """Of a million prompt tokens, and of a million completion tokens."""
    prompts: Path | None = None
    """A folder whose files replace the shipped prompts of the same names."""
