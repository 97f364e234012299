"""What a stored run restores, what a command may change in it, and where its game is now."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from envs.catalogue import SIZES, goal_beside, is_file, is_generated, open_game
from envs.interface import Environment
from memory.store import RunInfo, Store, StoreError
from pythonian_agents.cli.settings import DEFAULT_SEED, Settings


def new_run(
    game: Environment, size: int | None, goal: str | None, domain: str | None, *, glance: bool
) -> RunInfo:
    goal_file = goal_beside(game.name)
    return RunInfo(
        game.name, game.fingerprint, game.seed, size, goal or goal_file, glance, goal_file or "", domain
    )


def seed_and_size(game: str, settings: Settings) -> tuple[int, int | None]:
    """Those of the command's game: as its memory file was begun, or else as given."""
    path = settings.memory
    if path and _is_filled(Path(path)):
        first = Store.read(path).runs().get(1)
        # A file or a user's world may have moved; the store tells by its fingerprint.
        if first and (first.game == game or not is_generated(game)):
            return first.seed, first.size
    return DEFAULT_SEED if settings.seed is None else settings.seed, settings.size


def require_same_game(runs: list[RunInfo], settings: Settings) -> None:
    """A seed or size must be the latest run's, or that of the command which began the file."""
    first, last = runs[0], runs[-1]
    if settings.seed not in (None, first.seed, last.seed):
        raise _refusal(settings, "seed", last.seed, settings.seed)
    sizes = [run.size or SIZES[run.game].default for run in (first, last) if run.game in SIZES]
    if first.game in SIZES and settings.size not in (None, *sizes):
        raise _refusal(settings, "size", sizes[-1], settings.size)


def require_domain(run: RunInfo, domain: str | None, path: Path | None) -> None:
    """Another domain would read another task and other beliefs into the run, and a file loads no code."""
    if run.domain and not domain:
        raise StoreError(f"{path} holds a run that was played with --domain {run.domain}; give that again")


def reopen(run: RunInfo, command_game: str, games: Path | None) -> Environment:
    """The game of a run that gameStart began. A file is sought in today's folders, and then where it was."""
    # Only the command names code to load.
    places = [run.game if is_generated(run.game) else command_game]
    if is_file(run.game):
        folders = [*([games] if games else []), Path(command_game).parent]
        places = [
            place
            for place in (command_game, *_moved(Path(run.game), folders), run.game)
            if is_file(place) and Path(place).is_file()
        ]
    for place in dict.fromkeys(places):
        game = open_game(place, run.seed, run.size)
        if game.fingerprint == run.fingerprint:
            return game
        game.close()
    trouble = "has changed" if run.game in places else "is gone, and --games names no folder that holds it"
    raise StoreError(f"the stored run can't be resumed: {run.game} {trouble}")


def resumed(runs: list[RunInfo], game: Environment, goal: str | None, fingerprint: str) -> RunInfo:
    """The latest run, with its game's present place, and a goal that was given or edited since.

    `goal` and `fingerprint` are the command's, whose game need not be the run's.
    """
    run, goal_file = runs[-1], goal_beside(game.name)
    earlier_goals = [each.goal for each in runs if each.fingerprint == fingerprint]
    was_said_of_another_game = run.fingerprint != fingerprint and goal in earlier_goals
    # Format 1 doesn't tell a goal that was given from one that was read.
    is_edited = not run.goal if run.goal_file is None else goal_file != run.goal_file
    new_goal = (None if was_said_of_another_game else goal) or (goal_file if is_edited else None)
    return replace(run, game=game.name, goal=new_goal or run.goal, goal_file=goal_file or "")


def _is_filled(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError:
        return False


def _moved(path: Path, folders: list[Path]) -> Iterator[str]:
    """Each ending of the path, under each folder."""
    for folder in folders:
        for start in range(1, len(path.parts)):
            yield str(folder.joinpath(*path.parts[start:]).absolute())


def _refusal(settings: Settings, option: str, stored: int, given: int | None) -> StoreError:
    return StoreError(
        f"{settings.memory} holds a run with --{option} {stored}, not {given}; "
        f"leave --{option} out to resume it, or name another file"
    )
