"""The child that turns a TextWorld game into game.z8 and game.json in its working folder."""

from __future__ import annotations

import gc
import importlib
import json
import re
import tempfile
from pathlib import Path
from typing import Any

from envs.interface import GameError
from envs.parse_cache import cache_parses_in


class Compiler:
    def __init__(self, cache: Path) -> None:
        tempfile.tempdir = str(Path.cwd())
        gc.disable()  # The process makes one game.
        cache_parses_in(cache / "grammars")

    def from_spec(self, spec: dict[str, Any]) -> None:
        from textworld import Game
        from textworld.generator.inform7 import generate_inform7_source

        try:
            source = generate_inform7_source(Game.deserialize(spec))
        except Exception as error:
            # TextWorld validates nothing, so a faulty spec can raise anything.
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            raise GameError(f"not a TextWorld game ({cause:.150})") from None
        _compile(source, spec)

    def from_seed(self, generator: str, seed: int, size: int) -> None:
        from textworld.generator.inform7 import generate_inform7_source

        game = importlib.import_module(f"envs.generators.{generator}").generate(seed, size)
        _compile(generate_inform7_source(game), game.serialize())


def _compile(source: str, spec: dict[str, Any]) -> None:
    from textworld.generator.inform7 import CouldNotCompileGameError, compile_inform7_game

    try:
        compile_inform7_game(source, str(Path.cwd() / "game.z8"))
    except CouldNotCompileGameError as error:
        problem = re.search(r"(?:>-->|[Ee]rror:)(.{1,200})", " ".join(str(error).split()))
        raise GameError(
            f"Inform can't compile it:{problem[1] if problem else ' it may be too large'}"
        ) from None
    except OSError as error:
        raise GameError(f"TextWorld's Inform compiler won't run: {error}") from None
    Path("game.json").write_text(json.dumps(spec), encoding="utf-8")
