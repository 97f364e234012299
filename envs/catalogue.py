"""From what a user calls a game to an Environment."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from envs.interface import Environment, GameError
from envs.sidecars import beside, goal_beside

__all__ = ["BUILT_INS", "GAME_SUFFIXES", "MAX_SEED", "SIZES", "goal_beside", "open_game"]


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
GAME_SUFFIXES = (*STORY_SUFFIXES, ".json", ".ulx")
MAX_SEED = 2**31 - 1

_EDITIONS = {"cooking": 1, "hunt": 1, "clean": 1}
"""Raise one when its generator changes, so that caches and stored runs tell the games apart."""


def open_game(game: str, seed: int = 1, size: int | None = None) -> Environment:
    """Open a built-in or a file, at its start. Raises GameError. Only a built-in has a size."""
    if not 0 <= seed <= MAX_SEED:
        raise GameError(f"the seed must be between 0 and {MAX_SEED}, not {seed}")
    return _open_built_in(game, seed, size) if game in BUILT_INS else _open_file(game, seed)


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
