"""A TextWorld game under construction: rooms on a maze, and the walkthrough so far."""

from __future__ import annotations

from random import Random
from typing import Any

from textworld import Game, GameMaker, GameOptions

from envs.maze import Cell, maze, route

_BACK = {"south": "north", "east": "west"}


class House:
    def __init__(self, names: list[str], seed: int, chance: Random) -> None:
        options = GameOptions()
        options.seeds = seed
        self.maker = GameMaker(options)
        self._exits = maze(len(names), ("north", "south", "west", "east"), chance)
        self.rooms = {cell: self.maker.new_room(name) for cell, name in zip(self._exits, names, strict=True)}
        for cell, exits in self._exits.items():
            for way, back in _BACK.items():
                if way in exits:
                    self.maker.connect(self.rooms[cell].exits[way], self.rooms[exits[way]].exits[back])
        self.start = self._here = chance.choice(list(self.rooms))
        self.maker.set_player(self.rooms[self.start])
        self._walkthrough: list[str] = []

    def add(self, holder: Any, kind: str, name: str, description: str | None = None) -> Any:
        """`kind` is TextWorld's: c for a container, s a supporter, k a key, o any other thing."""
        thing = self.maker.new(kind, name, description)
        holder.add(thing)
        return thing

    def walk(self, cell: Cell) -> None:
        """Take the walkthrough to a room."""
        self._here, ways = route(self._exits, self._here, [cell])
        self.then(*(f"go {way}" for way in ways))

    def then(self, *commands: str) -> None:
        self._walkthrough += commands

    def build(self, objective: str) -> Game:
        # Checking the constraints takes longer than compiling.
        game = self.maker.build(validate=False)
        game.objective = objective
        game.metadata["walkthrough"] = self._walkthrough
        return game
