"""Turns each reply of a human-written game into changes of belief."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from envs.interface import RESTART, Observation
from memory.core import Memory
from memory.relations import AT, IS, PLAYER
from pythonian_agents.domains.fiction.carrying import Hands
from pythonian_agents.domains.fiction.effects import Effects
from pythonian_agents.domains.fiction.glances import INVENTORY, LOOK, Glances, View
from pythonian_agents.domains.fiction.guesses import Guesses
from pythonian_agents.domains.fiction.inventory import inventory_in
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
from pythonian_agents.domains.fiction.scene_finder import READING, UNTITLED, SceneFinder, travels
from pythonian_agents.domains.fiction.scenes import Scene, title_key
from pythonian_agents.domains.fiction.story_events import StoryEvents
from pythonian_agents.domains.fiction.survey import Survey
from pythonian_agents.domains.fiction.things import PORTABLE, REACHED_FOR, Things
from pythonian_agents.domains.fiction.usage import Usage
from pythonian_agents.english.commands import Command, direction_of, parse
from pythonian_agents.english.kinds import is_text
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.english.states import LIT
from pythonian_agents.english.text import unwrapped
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import FULL, SEARCHED
from pythonian_agents.world.names import within
from pythonian_agents.world.outcomes import Refusal
from pythonian_agents.world.reader import Glance

KEY_PRESS = "a key press"
"""Notes (step, IS, KEY_PRESS) where the game took one key and no command."""
IN_THE_DARK = (PLAYER, IS, DARK)
"""A note that holds while the player can't see."""

_VERBOSE = ("game", IS, "verbose")
_LOOKING = ("look", "verbose", "inventory")
_PRONOUNS, _PRONOUNS_REACH = ("it", "them"), 6
_END_OF_COMMAND = re.compile(r"(?<!\b[dm]r)(?<!\bmrs)\.(?= )|\bthen\b", re.IGNORECASE)
_LAST_PREPOSITION = re.compile(r"\b(in|into|on|to|with|at|from|under)\?")
_PASSAGE = re.compile(r"\b(?:passage|opening|stair|tunnel|lead(?:s|ing)|exit|doorway)")
_CLAMBERING = re.compile(r"You (?:get|step|climb) (?:out of|off|into|onto) ")


class ProseReader:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._notes, self._writer = memory, memory.notes, BeliefWriter(memory)
        self._rooms, self._things = Rooms(memory), Things(self._writer)
        self._finder = SceneFinder(memory, self._rooms)
        parts = self._writer, self._things
        self._effects, self._guesses, self._hands = Effects(*parts), Guesses(*parts), Hands(*parts)
        self._survey, self._glances, self._events = Survey(*parts), Glances(*parts), StoryEvents(*parts)
        self._usage = Usage(*parts)
        self._view = View()
        """What the glances after the move being read have shown."""

    def glances(self, seen: Observation, glance: Glance) -> dict[str, str]:
        return self._glances.take(seen, glance)

    def read(self, command: str, seen: Observation) -> Refusal | None:
        seen = replace(seen, text=unwrapped(seen.text))
        self._things.view_cache.cache_clear()
        self._view = View.of(self._memory, seen.glances, seen.heading)
        refusal = self._read_move(command, seen)
        if seen.glances:
            self._read_glances(self._view, seen)
        return refusal

    def _read_glances(self, view: View, seen: Observation) -> None:
        transaction = self._memory.transaction
        if view.scene:
            with transaction("glance", LOOK):
                self._find_the_player(view.scene)
        if view.inventory is not None and not self._glances.repeats(INVENTORY, seen):
            with transaction("glance", INVENTORY):
                self._survey.read_inventory(view.inventory)
        if view.scene and not self._glances.repeats(LOOK, seen):
            with transaction("glance", LOOK):
                held = [] if view.inventory is None else self._writer.carried
                self._survey.read_scene(view.scene, trusts_prose=False, held=held)
        if self._writer.here:
            self._glances.read_examinations(view, seen)

    def _find_the_player(self, scene: Scene) -> None:
        """A move may change the room, or light it, without a word."""
        here = self._writer.here
        self._notes.retract(*IN_THE_DARK)
        if here and self._rooms.is_unseen(here):
            self._rooms.light_up(scene)
        elif not self._rooms.shows(here, scene) or self._rooms.has_become_another(here, scene):
            self._rooms.arrive(None, scene, [])
        else:
            self._rooms.describe(here, scene)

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
        refused = [self._read_reply(*each) for each in self._one_by_one(command, seen)]
        return (refusal_in(seen.text) or "impossible") if all(refused) else None

    def _one_by_one(self, line: str, seen: Observation) -> Iterator[tuple[str, Observation]]:
        """Each command in "open box. take key" gets a paragraph, up to one that may show a room."""
        while len(commands := _END_OF_COMMAND.split(line, maxsplit=1)) > 1 and "\n\n" in seen.text:
            if travels(action := parse(commands[0])) or action.verb == "look":
                break
            line, (reply, rest) = commands[1].strip(), seen.text.split("\n\n", 1)
            yield commands[0], replace(seen, text=reply, heading=self._memory.episodes[-1].heading)
            seen = replace(seen, text=rest.lstrip("\n"))
        yield line, seen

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
        room, action = self._writer.here, parse(command)
        if self._view.inventory is None:
            self._usage.read(action, text)
        scene = self._finder.after(action, seen)
        refused = self._read_scene(command, scene) if scene else self._read_action(command, seen)
        if self._view.inventory is None and not _is_perusal(action) and judge(text).understood:
            has_scored = seen.score > self._memory.episodes[-1].score
            told = scene.before if scene else text
            has_left = room != self._writer.here and (scene is None or scene.is_shown)
            self._events.read(action, told, scored=has_scored, stayed=not has_left)
        return refused

    def _read_action(self, command: str, seen: Observation) -> bool:
        action, text = parse(command), seen.text
        glanced = self._view.scene
        if glanced and travels(action) and not self._rooms.shows(self._writer.here, glanced):
            return self._read_scene(command, Scene(glanced.title, "", "", before=text, is_shown=False))
        if is_dark(text) and action.verb not in READING:
            return self._read_darkness(action, text)
        if action.way:
            self._survey.read_obstacle(action.way, judge(text), text)
            return True
        return self._read_result(action, judge(text), text)

    def _apply(self, action: Command, text: str) -> bool:
        return self._effects.apply(action, text, guesses=self._view.inventory is None)

    def _begin(self, seen: Observation) -> None:
        self._writer.restart()
        self._notes.retract(*_VERBOSE)
        self._notes.retract(None, IS, REACHED_FOR)
        self._wake(seen)

    def _revive(self, seen: Observation) -> None:
        """A game that undoes a death may scatter what was carried."""
        for thing in self._writer.carried:
            self._writer.see_missing(thing)
        if is_dark(seen.text) or self._finder.first(seen, asked=False):
            self._wake(seen)
        self._hands.doubt()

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
            self._rooms.arrive(None, scene, [])
            self._survey.read_scene(scene, trusts_prose=self._view.is_blank)

    def _completed(self, command: str) -> str:
        """The whole command, for "again", "take it" or an answer to the parser's "which do you mean"."""
        action, recent = parse(command), self._memory.episodes.since(-_PRONOUNS_REACH)[::-1]
        earlier = [episode.command for episode in recent if parse(episode.command).verb != "again"]
        if action.verb == "again" and earlier:
            return earlier[0]
        if action.direct in _PRONOUNS:
            nouns = (
                each.direct for each in map(parse, earlier) if not each.way and each.direct not in _PRONOUNS
            )
            return str(action._replace(direct=next(filter(None, nouns), action.direct)))
        question = recent[0].text
        if (
            judge(question) is Verdict.INCOMPLETE
            and not action.way
            and self._things.meant_by(command.lower())
        ):
            return _filled_in(parse(recent[0].command), first_line(question), command)
        answers = judge(question) is Verdict.WHICH and all(word in question.lower() for word in core(command))
        asked = parse(recent[0].command)
        part = "indirect" if asked.indirect and head(asked.indirect) in question else "direct"
        return str(asked._replace(**{part: command})) if answers and not action.way else command

    def _read_darkness(self, action: Command, text: str) -> bool:
        already, verdict = self._notes.holds(*IN_THE_DARK), judge(text)
        self._darken()
        if action.way and verdict.failed:
            return True
        if action.way or (travels(action) and not already):
            self._rooms.arrive_in_darkness(action.way or str(action))
            return False
        return verdict.failed if already else self._apply(action, text)

    def _darken(self) -> None:
        self._notes.add(*IN_THE_DARK)
        for thing in self._writer.carried:
            self._writer.beliefs.retract(thing, IS, LIT)

    def _read_scene(self, command: str, scene: Scene) -> bool:
        here, action, verdict = self._writer.here, parse(command), judge(scene.before)
        scene = self._rooms.without_false_description(scene, verbose=self._notes.holds(*_VERBOSE))
        self._notes.retract(*IN_THE_DARK)
        if not action.way and scene.before:
            self._apply(action, scene.before)
        room = self._room_in(scene, command, verdict)
        if room != here and not travels(action):
            self._hands.doubt()
        self._survey.read_scene(scene, trusts_prose=self._view.is_blank)
        if is_dark(scene.rest):
            self._darken()
        return room == here and verdict.failed

    def _in_full(self, scene: Scene) -> Scene:
        """A glance gives the description that a game leaves out on a later visit."""
        full = self._view.scene
        if full and (self._notes.holds(*UNTITLED) or title_key(full.title) == title_key(scene.title)):
            return full._replace(before=scene.before)
        return scene

    def _room_in(self, scene: Scene, command: str, verdict: Verdict) -> str:
        here, action = self._writer.here, parse(command)
        is_revisit = scene.is_shown and not scene.description
        scene = self._in_full(scene)
        if self._rooms.is_unseen(here) and not action.way:
            return self._rooms.light_up(scene)
        has_stayed = verdict.failed or not travels(action) or _CLAMBERING.match(scene.before)
        if not (has_stayed and self._rooms.shows(here, scene)):
            return self._rooms.arrive(_passage(command), scene, self._marked(scene), is_revisit=is_revisit)
        self._rooms.describe(here, scene)
        if action.way and verdict.failed:
            self._survey.read_obstacle(action.way, verdict, "")
        return here

    def _marked(self, scene: Scene) -> list[str]:
        """The rooms where the things that a scene shows were left."""
        text = scene.rest.lower()
        portable = self._notes.subjects(IS, PORTABLE)
        things = [thing for thing in portable if any(name in text for name in self._things.names(thing))]
        return [room for thing in things for room in self._writer.beliefs.objects(thing, AT)]

    def _read_result(self, action: Command, verdict: Verdict, text: str) -> bool:
        if action.verb == "inventory" and not is_error(text):
            if (found := inventory_in(text)) is not None:
                self._survey.read_inventory(found)
            return False
        if not verdict.understood:
            self._read_misunderstanding(action, verdict, text)
            return True
        if action.verb == "verbose":
            self._notes.add(*_VERBOSE)
        self._guesses.confirm(self._writer.here, action, text)
        failed = self._apply(action, text)
        # What else happens in the turn comes after a stock reply.
        told = text if verdict is Verdict.ANSWERED else text.partition(first_line(text))[2]
        self._survey.read_reply(text, prose=told if action.verb != "read" and self._view.is_blank else "")
        self._effects.read_states(text, action.direct)
        self._read_leads(action, verdict, text)
        return failed and not (action.verb == "examine" and verdict is Verdict.REFUSED)

    def _read_leads(self, action: Command, verdict: Verdict, text: str) -> None:
        """Note the things and exits that a reply speaks of."""
        if action.verb not in ("take", "drop", "attack", *_LOOKING) and verdict is not Verdict.DULL:
            self._guesses.from_reply(self._writer.here, text)
        tells_of_a_way = verdict is Verdict.ANSWERED and action.verb != "read" and _PASSAGE.search(text)
        if tells_of_a_way and self._things.meant_by(action.direct) not in within(self._memory, PLAYER):
            self._survey.read_ways(first_line(text))

    def _read_misunderstanding(self, action: Command, verdict: Verdict, text: str) -> None:
        self._effects.read_choices(text)
        unknown = unknown_word(text)
        phrases = [phrase for phrase in (action.direct, action.indirect) if unknown in phrase.split()]
        for phrase in [action.direct] if blames_the_noun(action, verdict) else phrases:
            if not self._notes.holds(*IN_THE_DARK) and (thing := self._things.meant_by(phrase)):
                self._things.misunderstood(thing, phrase, verdict)


def _filled_in(asked: Command, question: str, answer: str) -> str:
    """ "put coin", "What do you want to put the coin in?" and "box" make "put coin in box"."""
    preposition = _LAST_PREPOSITION.search(question) if asked.direct else None
    return " ".join(filter(None, [str(asked), preposition and preposition[1], answer]))


def _is_perusal(action: Command) -> bool:
    """What a letter tells is nothing that happens."""
    return action.verb in ("read", *_LOOKING) or (action.verb == "examine" and is_text(action.direct))


def _passage(command: str) -> str | None:
    """The way by which a command took the player to another room; None if it can't be repeated."""
    action = parse(command)
    return None if action.verb in (*_LOOKING, "wait") else action.way or " ".join(command.lower().split())
