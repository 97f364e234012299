"""The few commands, of all that were typed, that a new life must repeat to get as far."""

from __future__ import annotations

from collections import Counter

from pythonian_agents.domains.fiction.replies import Verdict, sounds_negative
from pythonian_agents.english.commands import parse
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.text import words_of
from pythonian_agents.english.traits import traits
from pythonian_agents.policies.ideas.experience.effect import PASSIVE, Effect, RoomCommand

_MOST_REPAIRS, _SUSPECTS = 2, 4
"""Each repair adds this many earlier actions."""
_NEEDED = frozenset(("light", "key"))


class ReplayPlan:
    """It holds what gained something. What made a gain possible is added when the gain fails to recur."""

    def __init__(self) -> None:
        self.actions: dict[RoomCommand, int] = {}
        """With the step of each one's discovery. An empty command stands for entering the room."""
        self.due: dict[RoomCommand, int] = {}
        """Those that this life has yet to repeat."""
        self.fell_short = False
        """Whether this life has failed at something that worked in another."""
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
            self.fell_short = True
            self._repair(action)
        elif self._was_mistaken(move):
            del self.actions[action]
        elif move.points > 0 or move.gained or move.arrived:
            self._keep(move, unblocked)
        if _may_enable_something(move):
            self._changes.append(move)
        if move.action.verb in ("drop", "inventory"):
            self._dropped.update(move.lost)

    def begin_life(self) -> None:
        """What was only taken to be put down again is not worth fetching."""
        used = {word for action in self.actions for word in _tools_of(action.command)}
        spare = {thing for thing in self._dropped if used.isdisjoint(thing.split())}
        for action, move in self._successes.items():
            if move.gained and move.points <= 0 and spare.issuperset(move.gained):
                self.actions.pop(action, None)
        self.due, self._passed, self.fell_short = dict(self.actions), set(), False

    def shorten(self, fatal: Effect | None) -> None:
        """Where lives are short, leave out what killed, and half of what followed the last points."""
        scoring = {action for action, move in self._successes.items() if move.points > 0}
        last_points = max((self.actions[action] for action in scoring & self.actions.keys()), default=0)
        idle = [
            action for action, step in self.actions.items() if step > last_points and self._is_idle(action)
        ]
        for action in idle[len(idle) // 2 :] + ([fatal.room_command] if fatal else []):
            self.actions.pop(action, None)

    def _is_idle(self, action: RoomCommand) -> bool:
        gained = self._successes[action].gained if action in self._successes else []
        return bool(action.command) and all(_NEEDED.isdisjoint(traits(thing)) for thing in gained)

    def _keep(self, move: Effect, unblocked: bool) -> None:
        action, is_new = move.room_command, move.room_command not in self._successes
        if is_new or move.points > 0:
            self._successes[action] = move
        self._passed.add(action)
        if move.points > 0 and move.arrived and move.way:
            self.actions.setdefault(RoomCommand(move.arrived, ""), move.step)
        elif move.is_worth_repeating:
            self.actions.setdefault(action, move.step)
        if is_new and (unblocked or move.arrived or action in self.actions):
            self._keep_causes(move)

    def _keep_causes(self, move: Effect) -> None:
        for cause in self._before(move):
            if cause.room_command not in self.actions and _plainly_enabled(cause, move):
                self.actions[cause.room_command] = cause.step
                self._keep_causes(cause)

    def _was_mistaken(self, move: Effect) -> bool:
        """Whether the same reply now gains nothing, so that the gain lay only in what was believed."""
        best = self._successes.get(move.room_command)
        if not best or best.life_began == move.life_began or move.room_command not in self.actions:
            return False
        is_idle = not (best.points > 0 or move.gained or move.arrived or move.room_command in self._passed)
        return is_idle and move.reply == best.reply and (move.action.verb in PASSIVE or move.episode.failed)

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
    if cause.place != move.place:
        return False
    if move.way:
        return cause.action.verb in ("open", "unlock") and "door" in traits(cause.action.direct)
    nouns = {*move.action.direct.split(), *move.action.indirect.split()}
    nouns.update(map(head, move.gained))
    is_opening = cause.action.verb in ("open", "unlock") and not nouns.isdisjoint(cause.action.direct.split())
    shown = words_of(cause.reply) if cause.action.verb not in PASSIVE and cause.action.verb != "take" else []
    is_find = not (nouns - {*cause.command.split()}).isdisjoint([*shown, *" ".join(cause.revealed).split()])
    return is_opening or is_find


def _tools_of(command: str) -> list[str]:
    action = parse(command)
    return [] if action.verb == "take" else [*action.direct.split(), *action.indirect.split()]


def _may_enable_something(move: Effect) -> bool:
    """This may cease to hold, when its reply proves to be stock."""
    if move.arrived or move.action.verb in ("drop", "inventory", "look"):
        return False
    is_opening = move.action.verb in ("open", "unlock") and move.verdict is Verdict.ANSWERED
    is_opening &= "reveal" in move.reply or not sounds_negative(move.reply)
    return move.had_effect or move.boarded or is_opening or (move.own_reply and bool(move.revealed))
