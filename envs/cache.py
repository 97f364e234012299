"""TextWorld's games, each compiled once into the user's cache."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from envs.child import Child, ChildFailed
from envs.interface import GameError

COMPILE_SECONDS = 600.0


def cache_folder() -> Path:
    if chosen := os.environ.get("CLEW_CACHE"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("clew")


def compiled(key: str, name: str, method: str, *arguments: object) -> Path:
    """The story cached under `key`, with its spec beside it; a method of Compiler makes it if need be."""
    # The prefix lets plain Jericho report the score.
    story = cache_folder() / "games" / f"tw-{key}.z8"
    if not story.exists():
        from filelock import FileLock

        try:
            story.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(story.with_suffix(".lock")):
                if not story.exists():
                    _compile(story, method, arguments)
        except OSError as error:
            cause = f"can't compile into {story.parent}: {error.strerror}"
            raise GameError(f"{name}: {cause}; set CLEW_CACHE to another folder") from None
        except ChildFailed as failure:
            raise GameError(f"{name}: the compiler {failure}") from None
        except GameError as error:
            raise GameError(f"{name}: {error}") from None
    return story


def _compile(story: Path, method: str, arguments: tuple[object, ...]) -> None:
    # A fixed name, so that what a killed Clew left goes with the next attempt.
    workshop = story.with_suffix(".work")
    shutil.rmtree(workshop, ignore_errors=True)
    workshop.mkdir()
    compiler = Child("envs.compiler:Compiler", cache_folder(), folder=workshop)
    try:
        compiler.call(method, *arguments, seconds=COMPILE_SECONDS)
        # The story comes last, whole or not at all: its presence says that both are there.
        for suffix in ".json", ".z8":
            made = workshop / f"game{suffix}"
            with made.open("rb") as file:
                os.fsync(file.fileno())
            made.replace(story.with_suffix(suffix))
    finally:
        compiler.close()
        shutil.rmtree(workshop, ignore_errors=True)
