"""From what a user calls a game to an Environment."""

from __future__ import annotations

from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from envs.interface import Environment, GameError
from envs.sidecars import beside, goal_beside
from envs.user_code import is_import_path

__all__ = [
    "BUILT_INS",
    "GAME_SUFFIXES",
    "MAX_SEED",
    "SIZES",
    "games_named",
    "goal_beside",
    "is_file",
    "is_generated",
    "is_user_world",
    "open_game",
]


class Sizes(NamedTuple):
    least: int
    default: int
    most: int
    unit: str


SIZES = {
    "cooking": Sizes(1, 6, 12, "rooms"),
    "hunt": Sizes(2, 6, 75, "rooms"),
    "clean": Sizes(2, 4, 9, "rooms"),
    "grid": Sizes(2, 25, 100_000, "cells"),
}
BUILT_INS = tuple(SIZES)
STORY_SUFFIXES = (*(f".z{version}" for version in "1234578"), ".dat", ".zblorb", ".zlb", ".blorb", ".blb")
ENGINES = {
    "express:": "envs.express:open_express",
    "science:": "envs.science:open_science",
    ".tw-pddl": "envs.alfworld:open_alfworld",
}
"""By the prefix of a GAME, or by the suffix of a file: the function that opens it, from that and a seed."""
GAME_SUFFIXES = (*STORY_SUFFIXES, ".json", ".ulx", *(key for key in ENGINES if key.startswith(".")))
MAX_SEED = 2**31 - 1

_EDITIONS = {"cooking": 1, "hunt": 1, "clean": 1}
"""Raise one when its generator changes, so that caches and stored runs tell the games apart."""


def open_game(game: str, seed: int = 1, size: int | None = None) -> Environment:
    """Open any GAME, at its start. Raises GameError. Only a built-in has a size.

    An import path runs the code that it names, so never pass on what a peer or a file calls a game unchecked.
    """
    if not 0 <= seed <= MAX_SEED:
        raise GameError(f"the seed must be between 0 and {MAX_SEED}, not {seed}")
    if game in BUILT_INS:
        return _open_built_in(game, seed, size)
    if is_user_world(game):
        from envs.user_world import open_user_world

        return open_user_world(game, seed)
    if opener := ENGINES.get(_prefix(game)) or ENGINES.get(Path(game).suffix.lower()):
        opened: Environment = resolve_name(opener)(game, seed)
        return opened
    return _open_file(game, seed)


def games_named(name: str) -> list[str]:
    """The games of a split, such as science:dev. Any other name stands for one game."""
    if _prefix(name) != "science:":
        return [name]
    from envs.science import games_of

    return games_of(name)


def is_generated(game: str) -> bool:
    """Whether the name alone makes the game, with no file and no code of a user's."""
    return game in BUILT_INS or _prefix(game) in ENGINES


def is_user_world(game: str) -> bool:
    return is_import_path(game) and not is_generated(game)


def is_file(game: str) -> bool:
    return not (is_generated(game) or is_import_path(game))


def _prefix(game: str) -> str:
    return "".join(game.partition(":")[:2]) if ":" in game else ""


def _open_built_in(game: str, seed: int, size: int | None) -> Environment:
    least, default, most, unit = SIZES[game]
    size = default if size is None else size
    if not least <= size <= most:
        raise GameError(f"{game} has {least} to {most:,} {unit}, not {size:,}")
    if game == "grid":
        from envs.grid import Grid

        return Grid(seed, size)
    from envs.textworld_story import open_compiled

    return open_compiled(f"{game}-{_EDITIONS[game]}-{seed}-{size}", seed, game, "from_seed", game, seed, size)


def _open_file(game: str, seed: int) -> Environment:
    from envs.story import Story
    from envs.textworld_story import TextWorldStory, open_spec

    path = Path(game)
    suffix = path.suffix.lower()
    if ".py" in (suffix, Path(game.rpartition(":")[0]).suffix) and suffix not in GAME_SUFFIXES:
        raise GameError(f"{game}: name the world's class or function, as FILE.py:NAME")
    if suffix not in GAME_SUFFIXES:
        built_ins, suffixes = ", ".join(BUILT_INS), ", ".join(GAME_SUFFIXES)
        raise GameError(f"{game}: neither a built-in ({built_ins}) nor a game file ({suffixes})")
    if suffix == ".json":
        return open_spec(path, seed, game)
    spec = beside(path, ".json")
    if suffix == ".ulx":
        if spec is None:
            raise GameError(f"{game}: a .ulx game needs its TextWorld spec, {path.stem}.json, beside it")
        return open_spec(spec, seed, game)
    return TextWorldStory(path, spec, seed, game) if spec and suffix == ".z8" else Story(path, seed, game)
