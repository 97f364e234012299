"""Turns each reply of a human-written game into changes of belief."""

from __future__ import annotations

import re

from envs.interface import RESTART, Observation
from memory.core import Memory
from memory.relations import AT, CARRIES, HAS_EXIT, IS, PLAYER
from pythonian_agents.domains.fiction.effects import Effects
from pythonian_agents.domains.fiction.guesses import Guesses
from pythonian_agents.domains.fiction.inventory import inventory_in
from pythonian_agents.domains.fiction.listings import Sighting, sightings
from pythonian_agents.domains.fiction.old_notes import upgrade_notes
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    blames_the_noun,
    first_line,
    is_dark,
    is_error,
    judge,
    refusal_in,
    tells_of_death,
    unknown_word,
)
from pythonian_agents.domains.fiction.rooms import DARK, Rooms
from pythonian_agents.domains.fiction.scene_finder import READING, SceneFinder, travels
from pythonian_agents.domains.fiction.scenes import (
    Scene,
    exits_listed,
    scene_in,
    ways_mentioned,
)
from pythonian_agents.domains.fiction.things import PORTABLE, Things
from pythonian_agents.english.commands import Command, direction_of, parse
from pythonian_agents.english.noun_phrases import Item, core
from pythonian_agents.english.states import LIT
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import FULL, SEARCHED
from pythonian_agents.world.names import within
from pythonian_agents.world.outcomes import Refusal
from pythonian_agents.world.reader import Glance

HINTS_AT = "hints at"
"""Notes (room, HINTS_AT, direction), for each direction that the text has named there."""
KEY_PRESS = "a key press"
"""Notes (step, IS, KEY_PRESS) where the game took one key and no command."""
IN_THE_DARK = (PLAYER, IS, DARK)
"""A note that holds while the player can't see."""

_VERBOSE = ("game", IS, "verbose")
_LISTS_EXIT = "lists the exit"
_LOOKING = ("look", "verbose", "inventory")
_PASSAGE = re.compile(r"\b(?:passage|opening|stair|tunnel|lead(?:s|ing)|exit|doorway)")
_CLAMBERING = re.compile(r"You (?:get|step|climb) (?:out of|off|into|onto) ")


class ProseReader:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._notes, self._writer = memory, memory.notes, BeliefWriter(memory)
        self._rooms, self._things = Rooms(memory), Things(self._writer)
        self._effects, self._guesses = (
            Effects(self._writer, self._things),
            Guesses(self._writer, self._things),
        )
        self._finder = SceneFinder(memory, self._rooms)

    def glances(self, seen: Observation, glance: Glance) -> dict[str, str]:
        commands = ["inventory", "look"]
        return dict(zip(commands, glance(commands), strict=True))

    def read(self, command: str, seen: Observation) -> Refusal | None:
        refusal = self._read_move(command, seen)
        if seen.glances and self._writer.here:
            with self._memory.transaction("glance", "inventory"):
                self._read_inventory(seen.glances["inventory"])
            scene = scene_in(seen.glances["look"], seen.heading)
            if scene and self._rooms.shows(self._writer.here, scene):
                with self._memory.transaction("glance", "look"):
                    self._survey(self._writer.here, scene)
        return refusal

    def _read_move(self, command: str, seen: Observation) -> Refusal | None:
        self._writer.recover_position()
        upgrade_notes(self._memory)
        if command == RESTART or not self._memory.episodes:
            self._begin(seen)
            return None
        if seen.died and seen.state == "playing":
            self._revive(seen)
        if seen.died or seen.state == "lost" or tells_of_death(seen.text):
            return None
        return (refusal_in(seen.text) or "impossible") if self._read_reply(command, seen) else None

    def _read_reply(self, command: str, seen: Observation) -> bool:
        """This and the methods that it calls tell whether the command was refused."""
        text = seen.text
        if seen.typed is not None:
            self._notes.add(str(len(self._memory.episodes)), IS, KEY_PRESS)
            command = "wait"
        if not self._writer.here:
            self._place(seen, asked=parse(command).verb == "look" or bool(direction_of(command)))
            return judge(text).failed
        command = self._completed(command)
        action = parse(command)
        if scene := self._finder.after(action, seen):
            return self._read_scene(command, scene)
        if is_dark(text) and action.verb not in READING:
            return self._read_darkness(action, text)
        if action.way:
            self._read_obstacle(action.way, judge(text), text)
            return True
        return self._read_result(action, judge(text), text)

    def _begin(self, seen: Observation) -> None:
        self._writer.restart()
        self._notes.retract(*_VERBOSE)
        self._wake(seen)

    def _revive(self, seen: Observation) -> None:
        """A game that undoes a death may scatter what was carried."""
        for thing in self._writer.carried:
            self._writer.see_missing(thing)
        self._wake(seen)

    def _wake(self, seen: Observation) -> None:
        for mark in SEARCHED, FULL:
            self._writer.unmark(PLAYER, mark)
        self._notes.retract(*IN_THE_DARK)
        self._writer.beliefs.retract(PLAYER, AT)
        self._place(seen, asked=False)

    def _place(self, seen: Observation, *, asked: bool) -> None:
        """Find the first room of a life, which may come only after a question or a key press."""
        if is_dark(seen.text):
            self._notes.add(*IN_THE_DARK)
            self._rooms.arrive_in_darkness(None)
        elif scene := self._finder.first(seen, asked=asked):
            self._survey(self._rooms.arrive(None, scene, []), scene)

    def _completed(self, command: str) -> str:
        """The whole command, where this one only answers the parser's "which do you mean"."""
        last = self._memory.episodes[-1]
        answers = judge(last.text) is Verdict.WHICH and all(
            word in last.text.lower() for word in core(command)
        )
        return f"{parse(last.command).verb} {command}" if answers and not direction_of(command) else command

    def _read_darkness(self, action: Command, text: str) -> bool:
        already, verdict = self._notes.holds(*IN_THE_DARK), judge(text)
        self._darken()
        if action.way and verdict.failed:
            return True
        if action.way or (travels(action) and not already):
            self._rooms.arrive_in_darkness(action.way or str(action))
            return False
        return verdict.failed if already else self._effects.apply(action, text)

    def _darken(self) -> None:
        self._notes.add(*IN_THE_DARK)
        for thing in self._writer.carried:
            self._writer.beliefs.retract(thing, IS, LIT)

    def _read_scene(self, command: str, scene: Scene) -> bool:
        here, action, verdict = self._writer.here, parse(command), judge(scene.before)
        scene = self._rooms.without_false_description(scene, verbose=self._notes.holds(*_VERBOSE))
        self._notes.retract(*IN_THE_DARK)
        if not action.way and scene.before:
            self._effects.apply(action, scene.before)
        room = self._room_in(scene, command, verdict)
        self._survey(room, scene)
        if is_dark(scene.rest):
            self._darken()
        return room == here and verdict.failed

    def _room_in(self, scene: Scene, command: str, verdict: Verdict) -> str:
        here, action = self._writer.here, parse(command)
        if self._rooms.is_unseen(here) and not action.way:
            return self._rooms.light_up(scene)
        has_stayed = verdict.failed or not travels(action) or _CLAMBERING.match(scene.before)
        if not (has_stayed and self._rooms.shows(here, scene)):
            return self._rooms.arrive(_passage(command), scene, self._marked(scene))
        self._rooms.describe(here, scene)
        if action.way and verdict.failed:
            self._read_obstacle(action.way, verdict, "")
        return here

    def _marked(self, scene: Scene) -> list[str]:
        """The rooms where the things that a scene shows were left."""
        text = scene.rest.lower()
        things = [
            thing for thing in self._notes.subjects(IS, PORTABLE) if self._memory.words(thing).lower() in text
        ]
        return [room for thing in things for room in self._writer.beliefs.objects(thing, AT)]

    def _survey(self, room: str, scene: Scene) -> None:
        text = f"{scene.description}\n{scene.rest}"
        self._read_listings(text)
        self._hint(room, ways_mentioned(text))
        self._guesses.from_scene(room, scene)
        self._effects.read_states(text)
        if listed := exits_listed(text):
            self._writer.see_exits(listed)
            for way in listed:
                self._notes.add(room, _LISTS_EXIT, way)
        words = text.lower()
        for thing in self._writer.beliefs.subjects(AT, room):
            if self._notes.holds(thing, IS, PORTABLE) and not any(word in words for word in core(thing)):
                self._writer.see_missing(thing)

    def _read_obstacle(self, way: str, verdict: Verdict, text: str) -> None:
        if is_error(text):
            return
        room = self._writer.here
        # An exit guessed from prose goes when it can't be taken. One that was shown needs a plain no.
        was_shown = self._writer.beyond(room, way) or self._notes.holds(room, _LISTS_EXIT, way)
        if not self._effects.read_barrier(way, text) and (verdict is Verdict.NO_WAY or not was_shown):
            self._writer.see_no_exit(way)
        if "only" in text:
            self._hint(room, [other for other in ways_mentioned(text) if other != way])
        if verdict is not Verdict.NO_WAY:
            self._guesses.from_reply(room, text)

    def _read_result(self, action: Command, verdict: Verdict, text: str) -> bool:
        if action.verb == "inventory" and not is_error(text):
            self._read_inventory(text)
            return False
        if not verdict.understood:
            self._read_misunderstanding(action, verdict, text)
            return True
        if action.verb == "verbose":
            self._notes.add(*_VERBOSE)
        self._guesses.confirm(self._writer.here, action, text)
        failed = self._effects.apply(action, text)
        self._read_listings(text)
        self._effects.read_states(text, action.direct)
        self._read_leads(action, verdict, text)
        return failed and not (action.verb == "examine" and verdict is Verdict.REFUSED)

    def _read_leads(self, action: Command, verdict: Verdict, text: str) -> None:
        """Note the things and exits that a reply speaks of."""
        if action.verb not in ("take", "drop", "attack", *_LOOKING) and verdict is not Verdict.DULL:
            self._guesses.from_reply(self._writer.here, text)
        tells_of_a_way = verdict is Verdict.ANSWERED and action.verb != "read" and _PASSAGE.search(text)
        if tells_of_a_way and self._things.meant_by(action.direct) not in within(self._memory, PLAYER):
            self._hint(self._writer.here, ways_mentioned(first_line(text)))

    def _read_misunderstanding(self, action: Command, verdict: Verdict, text: str) -> None:
        if verdict is Verdict.WHICH:
            self._effects.read_choices(text)
        unknown = unknown_word(text)
        phrases = [phrase for phrase in (action.direct, action.indirect) if unknown in phrase.split()]
        for phrase in [action.direct] if blames_the_noun(action, verdict) else phrases:
            if not self._notes.holds(*IN_THE_DARK) and (thing := self._things.meant_by(phrase)):
                self._things.misunderstood(thing, phrase, verdict)

    def _read_inventory(self, text: str) -> None:
        if (found := inventory_in(text)) is not None:
            listed = self._believe(found)
            self._writer.see_contents(PLAYER, CARRIES, [t for t in self._writer.carried if t in listed])

    def _read_listings(self, text: str) -> None:
        self._believe(sightings(text))

    def _believe(self, found: list[Sighting]) -> list[str]:
        room, seen = self._writer.here, []
        for item, relation, holder in found:
            if holder:
                outer = self._things.meant_by(holder) or self._things.see(Item(holder), AT, room)
                seen.append(self._things.see(item, relation, outer))
                self._writer.mark(outer, SEARCHED)
            else:
                seen.append(self._things.see(item, relation, PLAYER if relation == CARRIES else room))
        return seen

    def _hint(self, room: str, ways: list[str]) -> None:
        for way in ways:
            if not self._notes.holds(room, HINTS_AT, way):
                self._notes.add(room, HINTS_AT, way)
                if way not in self._memory.episodes.tried(room):
                    self._writer.beliefs.add(room, HAS_EXIT, way)


def _passage(command: str) -> str | None:
    """The way by which a command took the player to another room; None if it can't be repeated."""
    action = parse(command)
    return None if action.verb in (*_LOOKING, "wait") else action.way or " ".join(command.lower().split())
