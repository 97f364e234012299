"""TextWorld's own cooking challenge: read the recipe, find the ingredients, cut and cook them, eat."""

from __future__ import annotations

from textworld import Game, GameOptions
from textworld.challenges import cooking

from envs.interface import GameError


def generate(seed: int, size: int) -> Game:
    if size not in (1, 6, 9, 12):
        raise GameError(f"TextWorld's houses have 1, 6, 9 or 12 rooms, not {size}")
    options = GameOptions()
    options.seeds = seed
    settings = {"recipe": 2, "take": 2, "go": size, "open": True, "cook": True, "cut": True}
    return cooking.make({**settings, "drop": False, "recipe_seed": 0, "split": None}, options)
