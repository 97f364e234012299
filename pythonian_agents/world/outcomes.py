"""How each move turned out: why the game refused it, and who chose it."""

from typing import Final, Literal, cast

from memory.core import Memory

Refusal = Literal[
    "not understood",
    "question",
    "not here",
    "too dark",
    "no exit",
    "closed",
    "open",
    "locked",
    "wrong key",
    "hands full",
    "not held",
    "fixed",
    "already so",
    "no tool",
    "not ready",
    "wrong room",
    "impossible",
]
"""Stored runs hold these strings."""

LAST_COMMAND: Final = "last command"
REFUSED_AS: Final = "refused as"
"""(LAST_COMMAND, REFUSED_AS, a Refusal) is noted while the latest move is one that the game refused."""
GIVEN_BY: Final = "given by"
CALLER: Final = "caller"
"""(LAST_COMMAND, GIVEN_BY, CALLER) is noted while the latest move is a caller's and not a policy's."""


def record(memory: Memory, refusal: Refusal | None, *, by_caller: bool) -> None:
    """Note how the move of the open transaction turned out."""
    for relation, value in (REFUSED_AS, refusal), (GIVEN_BY, CALLER if by_caller else None):
        if value:
            memory.notes.put(LAST_COMMAND, relation, value)
        else:
            memory.notes.retract(LAST_COMMAND, relation)


def refusal_at(memory: Memory, step: int) -> Refusal | None:
    """Why a step's command was refused. None if it worked, or if a stored run doesn't say why."""
    return cast("Refusal | None", memory.notes.as_of(step).value(LAST_COMMAND, REFUSED_AS))


def was_callers(memory: Memory, step: int) -> bool:
    return memory.notes.as_of(step).holds(LAST_COMMAND, GIVEN_BY, CALLER)
