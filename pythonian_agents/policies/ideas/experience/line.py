"""The few commands, of all that were typed, that a new life must repeat to get as far."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from pythonian_agents.policies.ideas.experience.move import Move


class Deed(NamedTuple):
    """With no command, being in the room is what counts."""

    room: str
    command: str


class Line:
    def __init__(self) -> None:
        self.deeds: dict[Deed, int] = {}
        """With the step of each one's discovery."""
        self._hauls: dict[Deed, list[str]] = {}
        self._dropped: set[str] = set()
        self._causes: deque[tuple[Deed, int]] = deque(maxlen=40)

    def learn(self, move: Move, *, unblocked: bool) -> None:
        """Keep what gained something, and the last few actions that may have made it possible."""
        deed, verb = Deed(move.place, move.command), move.action.verb
        took = move.discovered and bool(move.gained) and verb != "inventory"
        if move.points > 0 and move.arrived and move.way:
            self.deeds.setdefault(Deed(move.arrived, ""), move.step)
        elif took or (move.points > 0 and verb not in ("inventory", "look", "verbose")):
            self.deeds.setdefault(deed, move.step)
            self._hauls[deed] = [] if move.points > 0 else move.gained
        if move.points > 0 or move.discovered or unblocked:
            nearby = [cause for cause in self._causes if cause[0].room == deed.room]
            for cause, step in nearby[-3:] or (list(self._causes)[-2:] if unblocked else []):
                self.deeds.setdefault(cause, step)
        handled = move.parted or move.gained or move.arrived
        if not handled and (move.stirred or (move.own_reply and move.revealed)):
            self._causes.append((deed, move.step))
        if verb == "drop":
            self._dropped.update(move.parted)

    def end_life(self) -> None:
        """What was only taken to be put down again is not worth fetching."""
        self._causes.clear()
        for deed, haul in self._hauls.items():
            if haul and self._dropped.issuperset(haul):
                self.deeds.pop(deed, None)
