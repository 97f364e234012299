"""The games that Clew plays, behind one interface."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from envs.checker import check_world

__all__ = ["check_world"]


def __getattr__(name: str) -> object:
    # On demand, since each emulator's process imports this package.
    if name == "check_world":
        from envs.checker import check_world

        return check_world
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
