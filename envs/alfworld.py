"""ALFWorld's game files, in TextWorld's PDDL engine."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from envs.hosted import HostedWorld, require_extra
from envs.interface import GameError, Observation, Truth
from envs.sidecars import read_text

MAX_SCORE = 1
_PARTS = "pddl_domain", "grammar", "pddl_problem"
_STATES = {"isclean": "clean", "ishot": "hot", "iscool": "cool", "issliced": "sliced", "istoggled": "on"}

Fact = tuple[str, str, str]


def open_alfworld(game: str, seed: int) -> HostedWorld:
    """`game` is a .tw-pddl file. Nothing in it depends on the seed."""
    parts = read_game(game)
    for package in "alfworld", "fast_downward":
        require_extra(game, package, "alfworld", needs="CMake and a C++ compiler")
    fingerprint = hashlib.sha256(json.dumps([parts[name] for name in _PARTS]).encode()).hexdigest()
    return HostedWorld(game, fingerprint, seed, MAX_SCORE, AlfworldEngine, parts)


def read_game(game: str) -> dict[str, Any]:
    if not os.path.lexists(game):
        raise GameError(f"{game}: no such file; ALFWorld's command alfworld-download fetches its games")
    try:
        parts = json.loads(read_text(Path(game)))
    except (ValueError, RecursionError) as error:
        raise GameError(f"{game}: not an ALFWorld game, which is JSON: {error}") from None
    for name in _PARTS:
        if not (isinstance(parts, dict) and isinstance(parts.get(name), str)):
            raise GameError(f"{game}: not an ALFWorld game: it has no {name}")
    return dict(parts)


class AlfworldEngine:
    def __init__(self, parts: dict[str, Any]) -> None:
        self._parts, self._game = parts, _load(parts)

    def reset(self) -> Observation:
        self._state = self._game.reset()
        return Observation(self._state.feedback.rstrip())

    def step(self, command: str) -> Observation:
        self._state, score, is_won = self._game.step(command)
        return Observation(self._state.feedback.rstrip(), score, "won" if is_won else "playing")

    def truth(self) -> Truth:
        from envs.truth import truth_of

        return truth_of(sorted(_facts(self._state)), self._state["admissible_commands"], self._walkthrough)

    def close(self) -> None:
        self._game.close()

    @cached_property
    def _walkthrough(self) -> list[str]:
        """The file's own, or else Fast Downward's plan, made on a copy that is still at the start."""
        commands = self._parts.get("walkthrough")
        return list(commands or _load(self._parts, extras=["walkthrough"]).reset()["extra.walkthrough"])


def _load(parts: dict[str, Any], **wanted: object) -> Any:
    # Importing the package makes this folder, by default in the user's home.
    os.environ.setdefault("ALFWORLD_DATA", tempfile.gettempdir())
    from alfworld.agents.environment.alfred_tw_env import AlfredDemangler
    from textworld import EnvInfos
    from textworld.envs.pddl import PddlEnv, textgen

    if not hasattr(textgen, "CSGExpressionError"):
        raise GameError("TextWorld before 1.8 would run the file's grammar as Python; upgrade it")
    _cache_parsing()
    game = AlfredDemangler(PddlEnv(EnvInfos(**wanted)))
    try:
        game.load(parts)
    # The translator may exit, and its own errors can't be unpickled: importing it parses sys.argv.
    except (Exception, SystemExit) as error:
        raise GameError(f"the engine can't load it: {' '.join(str(error).split())[:200]}") from None
    return game


@cache
def _cache_parsing() -> None:
    """The engine translates the whole game again at each reset, and parses the same rules at each move."""
    import fast_downward
    from textworld.logic import Rule

    # A game is translated in two ways.
    fast_downward.pddl2sas = lru_cache(maxsize=2)(fast_downward.pddl2sas)
    Rule.parse_conjunctive_query = lru_cache(maxsize=256)(Rule.parse_conjunctive_query)


def _facts(state: Any) -> Iterator[Fact]:
    names = state["_entity_infos"]
    facts = {(fact.name, *(names[each.name].name for each in fact.arguments)) for fact in state["_facts"]}
    yield "player", "at", "room"
    for fact in facts:
        match fact:
            case "receptacleatlocation", place, spot:
                yield place, "at", "room"
                if any(other[::2] == ("atlocation", spot) for other in facts):
                    yield "player", "faces", place
            case "openable", place:
                yield place, "is", "open" if ("opened", place) in facts else "closed"
            case "inreceptacle", thing, place:
                # The game says "on" of all that has no door, even of a sink.
                yield thing, "in" if ("openable", place) in facts else "on", place
            case "holds", _, thing:
                yield "player", "carries", thing
            case predicate, thing if predicate in _STATES:
                yield thing, "is", _STATES[predicate]
