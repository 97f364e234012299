"""The files that lie beside a game: its spec, its goal and its answers."""

from __future__ import annotations

import json
import os
from pathlib import Path

from envs.interface import GameError

GOAL_ENDING, ANSWERS_ENDING = ".goal.txt", ".answers.tsv"
MAX_TEXT_BYTES = 1024 * 1024


def beside(game: Path, ending: str) -> Path | None:
    """The file with the game's stem and this ending, in lower or upper case."""
    spellings = (game.with_name(game.stem + spelling) for spelling in (ending, ending.upper()))
    return next((path for path in spellings if os.path.isfile(path)), None)  # noqa: PTH113 (it never raises)


def goal_beside(game: str) -> str | None:
    """The text of NAME.goal.txt, for a game file that has one."""
    path = beside(Path(game), GOAL_ENDING) if Path(game).suffix else None
    return (path and " ".join(read_text(path).split())) or None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise GameError(f"{path}: {error.strerror}") from None
    if len(content) > MAX_TEXT_BYTES:
        raise GameError(f"{path}: over {MAX_TEXT_BYTES // 1024:,} KB")
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise GameError(f"{path}: neither UTF-8 nor UTF-16 text; save it as UTF-8") from None
