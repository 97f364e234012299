"""What has happened since the last restart. Each number is the step at which it last happened."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field

from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.policies.ideas.experience.effect import PASSIVE, Effect
from pythonian_agents.policies.ideas.priors import go_together

_PARTLY = re.compile(r"\b(?:a (?:little|bit)|slightly|almost|nearly|loosens?|deeper|some more|further)\b")
_OPERATING = ("push", "pull", "turn", "turn on", "type", "set")


@dataclass(slots=True)
class Life:
    began: int = 0
    last_new_try: int = 0
    """A command was tried that this life had not tried in that room."""
    progressed: int = 0
    """Something scored, or was discovered."""
    scored: int = 0
    """More than the single point that some games give for each room."""
    operated: int = 0
    """A control was worked, whose effect may lie elsewhere."""
    equipped: int = 0
    """Something was first put on, lit or filled."""
    lightened: int = 0
    overloaded: int = 0
    idle_inventories: int = 0
    """No step, but how many inventories in a row have shown nothing new."""
    first_tries: int = 0
    """No step, but how many commands were tried in a room for the first time in any life."""
    changed: dict[str, int] = field(default_factory=dict)
    """By room, as are the next five."""
    altered: dict[str, int] = field(default_factory=dict)
    """A change that was plain to see, and not only a reply that may tell of one."""
    loaded: dict[str, int] = field(default_factory=dict)
    """A thing was put where such things belong, as a coin in a slot."""
    boarded: dict[str, int] = field(default_factory=dict)
    stirred: dict[str, int] = field(default_factory=dict)
    """Something happened that the player didn't do."""
    unfinished: dict[str, Effect] = field(default_factory=dict)
    """The last command, if it did something that may take several tries."""
    prepared: dict[str, int] = field(default_factory=dict)
    """By noun: it was first put on, lit or filled, or given a part, so it may now answer in a new way."""
    taken: dict[str, int] = field(default_factory=dict)
    first_room: str = ""
    rooms: set[str] = field(default_factory=set)
    heard: set[str] = field(default_factory=set)
    """Each line of text."""
    given_up: set[str] = field(default_factory=set)
    """Things that were put down on purpose."""
    surprises: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often a passage led somewhere other than the time before, or was only walked straight back."""
    last_walk: Effect | None = None
    """The last move, if it went along a passage that this life had used before."""

    @property
    def milestone(self) -> int:
        """The last step that bears on other rooms than its own."""
        return max(self.began, self.progressed, self.operated, self.equipped, self.lightened)

    def follow(self, move: Effect, *, repeated: bool) -> None:
        """`repeated` if the command got the same reply here before."""
        step = move.step
        if move.had_effect and (move.opened or not repeated):
            self._change(move)
        if move.verdict is Verdict.OVERLOADED:
            self.overloaded = step
        if (noun := _prepared_by(move)) and not repeated:
            self.prepared[noun] = self.equipped = step
        if move.command == "inventory":
            self.idle_inventories = 0 if move.gained or move.lost else self.idle_inventories + 1
        if move.boarded:
            self.boarded[move.place] = step
        self.heard.update(move.episode.text.splitlines(), [move.afterword])
        if move.news:
            self.stirred[move.place] = step
        if _may_go_on(move) and not repeated:
            self.unfinished[move.place] = move
        else:
            self.unfinished.pop(move.place, None)
        if move.points > 0 or move.discovered:
            self.progressed = step
        if move.points > 1:
            self.scored = step
        self.taken.update(dict.fromkeys(move.gained, step))
        self._note_losses(move)
        if move.rerouted:
            self.surprises[move.place, move.command] += 1

    def turned_back(self, move: Effect, *, is_known: bool) -> bool:
        before, self.last_walk = self.last_walk, move if is_known and move.arrived else None
        if before and self.last_walk and move.arrived == before.place:
            self.surprises[before.place, before.command] += 1
            return True
        return False

    def _note_losses(self, move: Effect) -> None:
        if move.lost:
            self.lightened = move.step
            if move.action.verb == "put" and go_together(move.action):
                self.loaded[move.place] = move.step
        if move.action.verb == "drop":
            self.given_up.update(move.lost if move.action.direct != "all" else ())
        elif move.points > 0 and move.action.indirect:
            self.given_up.update(thing for thing in self.taken if move.action.direct in thing)

    def _change(self, move: Effect) -> None:
        self.changed[move.place] = move.step
        if move.opened or move.switched or move.points > 0:
            self.altered[move.place] = move.step
        if move.action.verb in _OPERATING:
            self.operated = move.step


def _prepared_by(move: Effect) -> str:
    if move.action.verb == "put" and move.verdict is Verdict.ANSWERED and go_together(move.action):
        return move.action.indirect
    return move.action.direct if move.switched else ""


def _may_go_on(move: Effect) -> bool:
    """Whether it scored, began a talk, or has done its work only in part."""
    is_partly_done = (
        not move.verdict.failed and _PARTLY.search(move.reply) and move.action.verb not in PASSIVE
    )
    is_talk = move.action.verb == "talk to" and move.own_reply
    return is_talk or (not (move.arrived or move.rearranged) and bool(is_partly_done or move.points > 0))
