"""Turns each reply of a human-written game into changes of belief."""

from __future__ import annotations

import re

from envs.interface import RESTART, Observation
from memory import atlas
from memory.core import Memory
from memory.relations import AT, CARRIES, HAS_EXIT, IS, PLAYER, leads
from pythonian_agents.domains.fiction.effects import Effects
from pythonian_agents.domains.fiction.guesses import Guesses
from pythonian_agents.domains.fiction.listings import is_inventory, sightings
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    asks_yes_or_no,
    blames_the_noun,
    first_line,
    is_dark,
    judge,
    refusal_in,
    sounds_negative,
    tells_of_death,
    unknown_word,
)
from pythonian_agents.domains.fiction.rooms import DARK, Rooms
from pythonian_agents.domains.fiction.scenes import (
    Scene,
    scene_in,
    title_key,
    untitled_scene,
    ways_mentioned,
)
from pythonian_agents.domains.fiction.things import LIT, PORTABLE, Things, within
from pythonian_agents.english.commands import Command, direction_of, parse
from pythonian_agents.english.noun_phrases import Item, core
from pythonian_agents.world.outcomes import Refusal

HINTS_AT = "hints at"
"""Notes (room, HINTS_AT, direction), for each direction that the text has named there."""
KEY_PRESS = "a key press"
"""Notes (step, IS, KEY_PRESS) where the game took one key and no command."""
IN_THE_DARK = (PLAYER, IS, DARK)
"""A note that holds while the player can't see."""

_VERBOSE = ("game", IS, "verbose")
_UNTITLED = ("game", IS, "without headings")
_LOOKING = ("look", "verbose", "inventory")
_READING = ("examine", "read")
_PASSAGE = re.compile(r"\b(?:passage|opening|stair|tunnel|lead(?:s|ing)|exit|doorway)")
_CLAMBERING = re.compile(r"You (?:get|step|climb) (?:out of|off|into|onto) ")
_TRAVELLING = re.compile(r"(?:enter|exit|leave|go|climb|cross|jump|swim|board|follow)\b")


class ProseReader:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._beliefs, self._notes = memory, memory.beliefs, memory.notes
        self._rooms, self._things = Rooms(memory), Things(memory)
        self._effects, self._guesses = Effects(memory, self._things), Guesses(memory, self._things)

    def read(self, command: str, seen: Observation) -> Refusal | None:
        if not self._read(command, seen):
            return None
        return refusal_in(seen.text) or "impossible"

    def _read(self, command: str, seen: Observation) -> bool:
        if command == RESTART or not self._memory.episodes:
            self._begin(seen)
            return False
        if seen.died or seen.state == "lost" or tells_of_death(seen.text):
            return False
        if seen.typed is not None:
            self._notes.add(str(len(self._memory.episodes)), IS, KEY_PRESS)
            command = "wait"
        if self._memory.location is None:
            self._place(seen, insist=parse(command).verb == "look" or bool(direction_of(command)))
            return judge(seen.text).failed
        command = self._completed(command)
        action, way = parse(command), direction_of(command)
        scene = self._scene(action, way, seen)
        if scene is None and is_dark(seen.text) and action.verb not in _READING:
            return self._read_darkness(action, way, seen.text)
        if scene is not None:
            return self._read_scene(command, way, scene)
        verdict = judge(seen.text)
        if way:
            self._read_obstacle(way, verdict, seen.text)
            return True
        return self._read_result(action, verdict, seen.text)

    def _begin(self, seen: Observation) -> None:
        self._things.start_afresh()
        self._notes.retract(*_VERBOSE)
        self._notes.retract(*IN_THE_DARK)
        self._beliefs.retract(PLAYER, AT)
        self._place(seen, insist=False)

    def _place(self, seen: Observation, *, insist: bool) -> None:
        """Find the first room of a life, which may come only after a question or a key press."""
        scene = scene_in(seen.text, seen.heading)
        if is_dark(seen.text):
            self._notes.add(*IN_THE_DARK)
            self._rooms.arrive_in_darkness(None)
            return
        if scene is None and insist and not asks_yes_or_no(seen.text):
            scene = untitled_scene(seen.text, seen.heading)
            self._notes.add(*_UNTITLED)
        if scene:
            self._survey(self._rooms.arrive(None, scene, []), scene)

    def _completed(self, command: str) -> str:
        """The whole command, where this one only answers the parser's "which do you mean"."""
        last = self._memory.episodes[-1]
        answers = judge(last.text) is Verdict.WHICH and all(
            word in last.text.lower() for word in core(command)
        )
        return f"{parse(last.command).verb} {command}" if answers and not direction_of(command) else command

    def _scene(self, action: Command, way: str | None, seen: Observation) -> Scene | None:
        scene, text = scene_in(seen.text, seen.heading), seen.text
        before = self._memory.episodes[-1].heading
        moved = bool(before and seen.heading) and title_key(before) != title_key(seen.heading)
        if scene is None and not is_dark(text):
            walked = way and judge(text) is Verdict.ANSWERED and not sounds_negative(text)
            shown = walked or moved or action.verb == "look"
            if (way and moved) or (shown and self._notes.holds(*_UNTITLED)):
                scene = untitled_scene(text, seen.heading)
        elif scene and not (way or moved or action.verb == "look"):
            # A line of a sign or a book can look like a heading.
            by_status = title_key(seen.heading).startswith(title_key(scene.title)[:12])
            by_text = bool(scene.description) and action.verb not in (*_READING, "inventory")
            scene = scene if (by_status if seen.heading else by_text) else None
        return None if scene is None or is_dark(f"{scene.title}\n{scene.description}") else scene

    def _read_darkness(self, action: Command, way: str | None, text: str) -> bool:
        already, verdict = self._notes.holds(*IN_THE_DARK), judge(text)
        self._darken()
        if way and verdict.failed:
            return True
        if way or (_TRAVELLING.match(action.verb) and not already):
            self._rooms.arrive_in_darkness(way or " ".join(filter(None, action)))
            return False
        return verdict.failed if already else self._effects.apply(action, text)

    def _darken(self) -> None:
        self._notes.add(*IN_THE_DARK)
        for thing in self._beliefs.objects(PLAYER, CARRIES):
            self._beliefs.retract(thing, IS, LIT)

    def _read_scene(self, command: str, way: str | None, scene: Scene) -> bool:
        here, action = self._memory.location or "", parse(command)
        verdict = judge(scene.before)
        scene = self._rooms.without_false_description(scene, verbose=self._notes.holds(*_VERBOSE))
        self._notes.retract(*IN_THE_DARK)
        if not way and scene.before:
            self._effects.apply(action, scene.before)
        if self._rooms.is_unseen(here) and not way:
            room = self._rooms.light_up(scene)
        elif self._rooms.shows(here, scene) and (
            verdict.failed or not (way or _TRAVELLING.match(action.verb)) or _CLAMBERING.match(scene.before)
        ):
            room = here
            self._rooms.describe(room, scene)
            if way and verdict.failed:
                self._read_obstacle(way, verdict, "")
        else:
            passage = None if action.verb in (*_LOOKING, "wait") else way or " ".join(command.lower().split())
            room = self._rooms.arrive(passage, scene, self._marked(scene))
        self._survey(room, scene)
        if is_dark(scene.rest):
            self._darken()
        return room == here and verdict.failed

    def _marked(self, scene: Scene) -> list[str]:
        """The rooms where the things that a scene shows were left."""
        text = scene.rest.lower()
        things = [
            thing for thing in self._notes.subjects(IS, PORTABLE) if self._memory.words(thing).lower() in text
        ]
        return [room for thing in things for room in self._beliefs.objects(thing, AT)]

    def _survey(self, room: str, scene: Scene) -> None:
        text = f"{scene.description}\n{scene.rest}"
        self._read_listings(text)
        self._hint(room, ways_mentioned(text))
        self._guesses.from_scene(room, scene)
        self._effects.read_states(text)
        words = text.lower()
        for thing in self._beliefs.subjects(AT, room):
            if self._notes.holds(thing, IS, PORTABLE) and not any(word in words for word in core(thing)):
                self._memory.move(thing, None)

    def _read_obstacle(self, way: str, verdict: Verdict, text: str) -> None:
        room = self._memory.location or ""
        barred = self._effects.read_barrier(way, text)
        if not barred and (verdict is Verdict.NO_WAY or not self._beliefs.match(None, leads(way), room)):
            self._beliefs.retract(room, HAS_EXIT, way)
            self._beliefs.retract(None, leads(way), room)
        self._hint(room, [other for other in ways_mentioned(text) if other != way and "only" in text])
        if verdict is not Verdict.NO_WAY:
            self._guesses.from_reply(room, text)

    def _read_result(self, action: Command, verdict: Verdict, text: str) -> bool:
        room = self._memory.location or ""
        if action.verb == "inventory":
            self._read_inventory(text)
            return False
        if not verdict.understood:
            self._read_misunderstanding(action, verdict, text)
            return True
        if action.verb == "verbose":
            self._notes.add(*_VERBOSE)
        self._guesses.confirm(room, action, text)
        failed = self._effects.apply(action, text)
        self._read_listings(text)
        self._effects.read_states(text, action.direct)
        if action.verb not in ("take", "drop", "attack", *_LOOKING) and verdict is not Verdict.DULL:
            self._guesses.from_reply(room, text)
        about_room = action.verb != "read" and not self._is_carried(action.direct)
        if verdict is Verdict.ANSWERED and about_room and _PASSAGE.search(text):
            self._hint(room, ways_mentioned(first_line(text)))
        return failed and not (action.verb == "examine" and verdict is Verdict.REFUSED)

    def _is_carried(self, phrase: str) -> bool:
        return self._things.meant_by(phrase) in within(self._memory, PLAYER)

    def _read_misunderstanding(self, action: Command, verdict: Verdict, text: str) -> None:
        if verdict is Verdict.WHICH:
            self._effects.read_choices(text)
        unknown = unknown_word(text)
        phrases = [phrase for phrase in (action.direct, action.indirect) if unknown in phrase.split()]
        for phrase in [action.direct] if blames_the_noun(action, verdict) else phrases:
            if not self._notes.holds(*IN_THE_DARK) and (thing := self._things.meant_by(phrase)):
                self._things.misunderstood(thing, phrase, ambiguous=verdict is Verdict.WHICH)

    def _read_inventory(self, text: str) -> None:
        if is_inventory(text):
            had = within(self._memory, PLAYER)
            has = self._read_listings(text)
            for thing in had:
                if thing not in has and atlas.holder(self._beliefs, thing) == PLAYER:
                    self._memory.move(thing, None)

    def _read_listings(self, text: str) -> list[str]:
        room, seen = self._memory.location or "", []
        for item, relation, holder in sightings(text):
            if holder:
                outer = self._things.meant_by(holder) or self._things.see(Item(holder), AT, room)
                seen.append(self._things.see(item, relation, outer))
            else:
                seen.append(self._things.see(item, relation, PLAYER if relation == CARRIES else room))
        return seen

    def _hint(self, room: str, ways: list[str]) -> None:
        for way in ways:
            if not self._notes.holds(room, HINTS_AT, way):
                self._notes.add(room, HINTS_AT, way)
                if way not in self._memory.episodes.tried(room):
                    self._beliefs.add(room, HAS_EXIT, way)
