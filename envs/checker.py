"""Tests a world against what Clew relies on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial

from envs.catalogue import open_game
from envs.interface import RESTART, CommandRefused, Environment, GameError, Observation
from envs.user_world import world_from

_COMMON_COMMANDS = ("look", "inventory", "north", "go east", "wait", "take all", "south", "look")
_NONSENSE = ("frobnicate the glorp", "")


class ContractBroken(GameError, AssertionError):
    """A world did something that Clew can't work with."""


def check_world(world: object, commands: Sequence[str] | None = None, *, seed: int = 1) -> None:
    """Raise a GameError that says what is wrong, if anything is.

    `world` is a GAME, a class or function that makes a world, or a world; two copies of it are compared
    unless it is the last. `commands` are played: by default its walkthrough, or else some common ones.
    """
    with ExitStack() as stack:
        make = _maker(world, seed)
        game = make() if _is_instance(world) else stack.enter_context(closing(make()))
        commands = list(commands or game.truth().walkthrough or _COMMON_COMMANDS)
        first = _check_replay(game, commands)
        _check_replay(game, [*_NONSENSE, *commands])
        other = game if _is_instance(world) else stack.enter_context(closing(make()))
        _require_same("another copy of the world", commands, first, _life(other, commands))
        _check_snapshot(game, other, commands, first)


def _is_instance(world: object) -> bool:
    return not isinstance(world, str | type) and (hasattr(world, "step") or not callable(world))


def _maker(world: object, seed: int) -> Callable[[], Environment]:
    if isinstance(world, str):
        return partial(open_game, world, seed)
    if callable(world) and not _is_instance(world):
        return partial(world_from, world, getattr(world, "__name__", repr(world)), seed)
    # An Environment has its seed already.
    own_seed = getattr(world, "seed", None)
    seed = own_seed if isinstance(own_seed, int) else seed
    return partial(world_from, lambda: world, type(world).__name__, seed)


def _check_replay(game: Environment, commands: list[str]) -> list[Observation]:
    first = _life(game, commands)
    if not first[0].text.strip() or first[0].state != "playing":
        raise ContractBroken(f"{game.name}: a reset must give an opening text, and a game that is not over")
    again = [game.step(RESTART), *(_reply(game, command) for command in commands)]
    _require_same(f"{game.name} after a reset", commands, first, again)
    return first


def _check_snapshot(
    game: Environment, other: Environment, commands: list[str], first: list[Observation]
) -> None:
    half = len(commands) // 2
    _life(game, commands[:half])
    snapshot = game.snapshot()
    for copy in game, other:
        _life(copy, commands)
        copy.restore(snapshot)
        rest = [_reply(copy, command) for command in commands[half:]]
        _require_same(f"{game.name} after restore()", commands, first, [*first[: half + 1], *rest])


def _life(game: Environment, commands: list[str]) -> list[Observation]:
    return [game.reset(), *(_reply(game, command) for command in commands)]


def _reply(game: Environment, command: str) -> Observation:
    try:
        return game.step(command)
    except CommandRefused as refusal:
        return Observation(str(refusal))


def _require_same(what: str, commands: list[str], first: list[Observation], again: list[Observation]) -> None:
    moves = ["the opening", *(f"the reply to {command!r}" for command in commands)]
    for move, before, now in zip(moves, first, again, strict=True):
        if now != before:
            raise ContractBroken(
                f"the same seed and commands must give the same replies, but in {what}, {move} was "
                f"{_brief(now)} in place of {_brief(before)}"
            )


def _brief(seen: Observation) -> str:
    return f"{seen.text!r} ({seen.state}, score {seen.score})"
