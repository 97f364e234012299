"""The few commands, of all that were typed, that a new life must repeat to get as far."""

from __future__ import annotations

from collections import deque

from pythonian_agents.policies.ideas.experience.effect import Effect, RoomCommand


class ReplayPlan:
    def __init__(self) -> None:
        self.actions: dict[RoomCommand, int] = {}
        """With the step of each one's discovery. An empty command stands for entering the room."""
        self._taken_by: dict[RoomCommand, list[str]] = {}
        self._dropped: set[str] = set()
        self._causes: deque[tuple[RoomCommand, int]] = deque(maxlen=40)

    def learn(self, move: Effect, *, unblocked: bool) -> None:
        """Keep what gained something, and the last few actions that may have made it possible."""
        action = RoomCommand(move.place, move.command)
        self._keep_if_it_gained(action, move)
        if move.points > 0 or move.discovered or unblocked:
            self._keep_causes(move.place, unblocked)
        if _may_enable_something(move):
            self._causes.append((action, move.step))
        if move.action.verb == "drop":
            self._dropped.update(move.lost)

    def _keep_if_it_gained(self, action: RoomCommand, move: Effect) -> None:
        scored, verb = move.points > 0, move.action.verb
        took = move.discovered and move.gained and verb != "inventory"
        if scored and move.arrived and move.way:
            self.actions.setdefault(RoomCommand(move.arrived, ""), move.step)
        elif took or (scored and verb not in ("inventory", "look", "verbose")):
            self.actions.setdefault(action, move.step)
            self._taken_by[action] = [] if scored else move.gained

    def _keep_causes(self, room: str, unblocked: bool) -> None:
        nearby = [cause for cause in self._causes if cause[0].room == room]
        for cause, step in nearby[-3:] or (list(self._causes)[-2:] if unblocked else []):
            self.actions.setdefault(cause, step)

    def end_life(self) -> None:
        """What was only taken to be put down again is not worth fetching."""
        self._causes.clear()
        for action, taken in self._taken_by.items():
            if taken and self._dropped.issuperset(taken):
                self.actions.pop(action, None)


def _may_enable_something(move: Effect) -> bool:
    only_moves_things = move.lost or move.gained or move.arrived
    return not only_moves_things and (move.had_effect or move.boarded or (move.own_reply and move.revealed))
