"""Which games a folder holds, and which files a worker needs to play one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from envs.catalogue import BUILT_INS, GAME_SUFFIXES, games_named, is_file
from envs.interface import GameError
from envs.sidecars import ANSWERS_ENDING, GOAL_ENDING, beside
from envs.story_file import read_file, read_story
from envs.textworld_story import MAX_SPEC_BYTES, NotASpec, read_spec

_ONE_GAME = (".z8", ".json", ".ulx")
"""TextWorld writes these side by side. The first needs no compiling."""
_BLORBS = (".zblorb", ".zlb", ".blorb", ".blb")
_OFTEN_NO_STORY = (".dat", ".blorb", ".blb")


def find_games(arguments: Iterable[str]) -> dict[str, str]:
    """Each game once, in order, with the argument that named or held it."""
    games: dict[object, tuple[str, str]] = {}
    for argument in arguments:
        if not is_file(argument):
            found = games_named(argument)
        elif Path(argument).is_dir():
            found = list(_games_under(argument))
            if not found:
                raise GameError(f"{argument}: no game in this folder ({', '.join(GAME_SUFFIXES)})")
        elif Path(argument).exists():
            found = [argument]
        else:
            raise GameError(f"{argument}: no such file, folder or built-in game ({', '.join(BUILT_INS)})")
        for game in found:
            games.setdefault(_identity(Path(game)) if is_file(game) else game, (game, argument))
    return dict(games.values())


def files_of(game: str) -> dict[str, bytes]:
    """By name: the game itself and what lies beside it. Nothing for a game that is no file."""
    if not is_file(game):
        return {}
    path = Path(game)
    endings = [GOAL_ENDING, ANSWERS_ENDING, *([".json"] if path.suffix.lower() == ".ulx" else [])]
    others = filter(None, (beside(path, ending) for ending in endings))
    # A Blorb's pictures and sounds can be large, and stay at home.
    is_blorb = path.suffix.lower() in _BLORBS
    content = read_story(path, game) if is_blorb else read_file(path, game, MAX_SPEC_BYTES)
    return {path.name: content} | {file.name: read_file(file, str(file), MAX_SPEC_BYTES) for file in others}


def _games_under(top: str) -> Iterator[str]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = [Path(folder, name) for name in names if not name.startswith(".")]
        for path in sorted(paths, key=_preference):
            if path.suffix.lower() in GAME_SUFFIXES and not _is_something_else(path):
                yield str(path)


def _preference(path: Path) -> tuple[str, int, str]:
    suffix = path.suffix.lower()
    return path.stem, _ONE_GAME.index(suffix) if suffix in _ONE_GAME else -1, suffix


def _identity(path: Path) -> Path:
    path = path.resolve()
    return path.with_suffix(".z8") if path.suffix.lower() in _ONE_GAME else path


def _is_something_else(path: Path) -> bool:
    """Records, portnum.dat and the like. A damaged spec is still a game, so that its failure shows."""
    suffix = path.suffix.lower()
    try:
        if suffix in _OFTEN_NO_STORY:
            read_story(path, str(path))
        elif suffix == ".json" and not beside(path, ".z8"):
            read_spec(path)
    except GameError as error:
        return suffix != ".json" or isinstance(error, NotASpec)
    return False
