"""The few commands, of all that were typed, that a new life must repeat to get as far."""

from __future__ import annotations

from collections import Counter

from pythonian_agents.policies.ideas.experience.effect import Effect, RoomCommand

_MOST_REPAIRS, _SUSPECTS = 3, 2
"""Each repair adds this many earlier actions."""


class ReplayPlan:
    """It holds what gained something. What made a gain possible is added when the gain fails to recur."""

    def __init__(self) -> None:
        self.actions: dict[RoomCommand, int] = {}
        """With the step of each one's discovery. An empty command stands for entering the room."""
        self.due: dict[RoomCommand, int] = {}
        """Those that this life has yet to repeat."""
        self._successes: dict[RoomCommand, Effect] = {}
        self._changes: list[Effect] = []
        self._repairs: Counter[RoomCommand] = Counter()
        self._dropped: set[str] = set()
        self._passed: set[RoomCommand] = set()

    def learn(self, move: Effect, *, unblocked: bool) -> None:
        action = move.room_command
        self.due.pop(action, None)
        self.due.pop(RoomCommand(move.arrived or "", ""), None)
        if self._falls_short(move):
            self._repair(action)
        elif move.points > 0 or move.gained or move.arrived:
            self._keep(move, unblocked)
        if _may_enable_something(move):
            self._changes.append(move)
        if move.action.verb == "drop":
            self._dropped.update(move.lost)

    def begin_life(self) -> None:
        """What was only taken to be put down again is not worth fetching."""
        for action, move in self._successes.items():
            if move.gained and move.points <= 0 and self._dropped.issuperset(move.gained):
                self.actions.pop(action, None)
        self.due, self._passed = dict(self.actions), set()

    def shorten(self, fatal: Effect | None) -> None:
        """Where lives are short, leave out what killed, and the later half of what never scored."""
        scoring = {action for action, move in self._successes.items() if move.points > 0}
        idle = [action for action in self.actions if action.command and action not in scoring]
        for action in idle[len(idle) // 2 :] + ([fatal.room_command] if fatal else []):
            self.actions.pop(action, None)

    def _keep(self, move: Effect, unblocked: bool) -> None:
        action, is_new = move.room_command, move.room_command not in self._successes
        if is_new or move.points > 0:
            self._successes[action] = move
        self._passed.add(action)
        if move.points > 0 and move.arrived and move.way:
            self.actions.setdefault(RoomCommand(move.arrived, ""), move.step)
        elif move.is_worth_repeating:
            self.actions.setdefault(action, move.step)
        for cause in self._before(move)[-3:] if is_new and (unblocked or action in self.actions) else ():
            if _plainly_enabled(cause, move):
                self.actions.setdefault(cause.room_command, cause.step)

    def _falls_short(self, move: Effect) -> bool:
        """Whether it did less than in an earlier life."""
        best = self._successes.get(move.room_command)
        if best is None or best.life_began == move.life_began or move.room_command in self._passed:
            return False
        if best.arrived:
            return not move.arrived
        is_had = move.points > 0 or move.gained or "already" in move.reply
        return move.room_command in self.actions and not is_had and move.reply != best.reply

    def _repair(self, action: RoomCommand) -> None:
        """Suspect what was done in the room, and then, for points or a passage, a deed elsewhere."""
        success = self._successes[action]
        earlier = [each for each in self._before(success) if each.room_command not in self.actions]
        suspects = [each for each in earlier if each.place == action.room]
        suspects = suspects or earlier[-1:] * bool(success.points > 0 or success.arrived)
        if suspects and self._repairs[action] < _MOST_REPAIRS:
            for cause in suspects[-_SUSPECTS:]:
                self.actions[cause.room_command] = self.due[cause.room_command] = cause.step
            self._repairs[action] += 1
            self.due[action] = success.step

    def _before(self, move: Effect) -> list[Effect]:
        earlier = (each for each in self._changes if move.life_began < each.step < move.step)
        return list(filter(_may_enable_something, earlier))


def _plainly_enabled(cause: Effect, move: Effect) -> bool:
    return cause.place == move.place and (cause.opened or (cause.revealed and not move.arrived))


def _may_enable_something(move: Effect) -> bool:
    """This may cease to hold, when its reply proves to be stock."""
    if move.arrived or move.action.verb == "drop":
        return False
    return move.had_effect or move.boarded or (move.own_reply and move.revealed)
