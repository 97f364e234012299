"""Reads a hand-written world by giving the reader of stories its replies in a story's words."""

from __future__ import annotations

from dataclasses import replace

from envs.interface import RESTART, Observation
from memory.core import Memory
from memory.relations import AT, CARRIES, CLOSED, HAS_EXIT, IS, LOCKED, OPEN, PLAYER
from pythonian_agents.domains.fiction.handwritten import replies
from pythonian_agents.domains.fiction.handwritten.dialect import Dialect, dialect_of, in_usual_words, is_story
from pythonian_agents.domains.fiction.handwritten.layout import Layout, layout_of, listing, with_articles
from pythonian_agents.domains.fiction.handwritten.place_names import place_by_its_noun
from pythonian_agents.domains.fiction.handwritten.prose import tells_of_ways
from pythonian_agents.domains.fiction.listings import in_list
from pythonian_agents.domains.fiction.reader import ProseReader
from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge, refusal_in
from pythonian_agents.domains.fiction.scenes import scene_in, title_key, untitled_scene
from pythonian_agents.domains.fiction.survey import Survey
from pythonian_agents.domains.fiction.things import LISTED, Things
from pythonian_agents.english.commands import Command, parse
from pythonian_agents.planning.domain import GO, GO_TO, place_of, way_to
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import SEARCHED, WARNS_OF
from pythonian_agents.world.outcomes import Refusal
from pythonian_agents.world.reader import Glance

_WENT, _LEFT = "went", "left"
"""Notes (PLAYER, _WENT, way) and (PLAYER, _LEFT, room) after a walk whose reply showed no room."""


class FictionReader:
    """A story's replies go to its reader as they are."""

    def __init__(self, memory: Memory) -> None:
        self._memory, self._prose, self._writer = memory, ProseReader(memory), BeliefWriter(memory)
        self._things = Things(self._writer)

    def glances(self, seen: Observation, glance: Glance) -> dict[str, str]:
        return self._prose.glances(seen, glance)

    def read(self, command: str, seen: Observation) -> Refusal | None:
        dialect = None if is_story(seen.heading, seen.text) or seen.glances else dialect_of(self._memory)
        if dialect is None or seen.state == "lost":
            return self._prose.read(command, seen)
        self._writer.recover_position()
        places = list(filter(None, map(place_of, self._memory.beliefs.objects(self._writer.here, HAS_EXIT))))
        typed, choices = command, dialect.choices.get(self._writer.here, {})
        command = in_usual_words(choices.get(command, command), places)
        way = parse(command).way or (command if place_of(command) in places else None)
        is_lost = command == RESTART or not self._writer.here
        layout = layout_of(seen.text, may_be_a_room=bool(is_lost or way or command == "look"))
        if is_lost:
            refusal = self._find_the_player(command, seen, layout, dialect)
        elif self._shows_another_room(layout):
            refusal = self._show(way or typed, seen, layout)
        elif way:
            refusal = self._walk(way, seen, layout, dialect)
        else:
            refusal = self._act(command, seen, layout, dialect)
        if self._writer.here:
            self._read_fields(layout)
            self._read_warnings(seen.text)
        return refusal

    def _shows_another_room(self, layout: Layout) -> bool:
        return title_key(layout.title) not in ("", title_key(self._memory.words(self._writer.here)))

    def _show(self, command: str, seen: Observation, layout: Layout) -> Refusal | None:
        text = layout.as_story() if layout.title else f"{layout.reply}\n{listing(layout.things or [])}"
        return self._prose.read(command, replace(seen, text=text.strip("\n"), heading=layout.title))

    def _find_the_player(
        self, command: str, seen: Observation, layout: Layout, dialect: Dialect
    ) -> Refusal | None:
        notes, writer = self._memory.notes, self._writer
        self._show(command, seen, layout)
        way, origin = notes.value(PLAYER, _WENT), notes.value(PLAYER, _LEFT)
        if way and origin and command == "look" and writer.here not in ("", origin):
            writer.join(origin, way, writer.here)
        if writer.here or command != "look":
            notes.retract(PLAYER, _WENT)
        if writer.here or command in ("", RESTART):
            return None
        action = parse(command)
        return replies.refusal_to(action, layout.reply, dialect.stock_replies(action.verb))

    def _walk(self, way: str, seen: Observation, layout: Layout, dialect: Dialect) -> Refusal | None:
        origin, reply = self._writer.here, layout.reply
        refusal, shows_a_room = replies.refusal_of(reply), scene_in(reply) or untitled_scene(reply, "")
        if layout.title:
            if not refusal and self._has_walked(way, reply):
                return self._show(way, seen, layout)
        elif replies.tells_of_entering_darkness(reply):
            return self._prose.read(way, replace(seen, text="It is pitch dark."))
        may_have_walked = not (refusal or layout.title) and self._may_have_walked(way, reply, dialect)
        if shows_a_room or (not may_have_walked and _is_about_the_exit(refusal, way, dialect)):
            self._prose.read(way, replace(seen, text=reply))
        if may_have_walked and self._writer.here == origin:
            self._lose_the_player(way)
        return None if self._writer.here != origin else refusal or "impossible"

    def _may_have_walked(self, way: str, reply: str, dialect: Dialect) -> bool:
        """It is better not to know the room than to put the next one's things in this."""
        is_an_exit = self._memory.beliefs.holds(self._writer.here, HAS_EXIT, way)
        is_new = first_line(reply) not in dialect.stock_replies(way)
        is_a_room = is_new and ((is_an_exit and tells_of_ways(reply)) or self._names_another_place(reply))
        return is_a_room or replies.tells_of_a_walk(reply)

    def _names_another_place(self, reply: str) -> bool:
        return title_key(place_by_its_noun(reply)) not in (
            "",
            title_key(self._memory.words(self._writer.here)),
        )

    def _has_walked(self, way: str, reply: str) -> bool:
        """Whether a room with the name of the last is another, and not the same shown again."""
        is_an_exit = self._memory.beliefs.holds(self._writer.here, HAS_EXIT, way)
        return replies.tells_of_a_walk(reply) or (
            is_an_exit and (not reply or replies.agrees(Command(), reply))
        )

    def _lose_the_player(self, way: str) -> None:
        self._memory.notes.put(PLAYER, _WENT, way)
        self._memory.notes.put(PLAYER, _LEFT, self._writer.here)
        self._memory.beliefs.retract(PLAYER, AT)

    def _act(self, command: str, seen: Observation, layout: Layout, dialect: Dialect) -> Refusal | None:
        action, reply = parse(command), layout.reply
        if action.verb == "open" and layout.things and not layout.title:
            reply = f"{reply} Inside: {', '.join(layout.things)}"
        has_scored = seen.score > self._memory.episodes[-1].score or seen.state == "won"
        has_other_load = layout.carried is not None and len(layout.carried) != len(self._writer.carried)
        stock = dialect.stock_replies(action.verb)
        refusal = None if has_scored or has_other_load else replies.refusal_to(action, reply, stock)
        if action.verb == "look" and not (layout.title or refusal):
            return self._show(command, seen, layout)
        told = reply if refusal else replies.as_in_a_story(action, reply)
        if self._is_worth_reading(action, told, refusal):
            self._prose.read(str(replies.as_done(action, reply)), replace(seen, text=told))
        elif action.verb in ("take", "drop", "put") and not replies.refusal_of(reply):
            self._doubt_the_hands(action, refusal)
        self._read_lids(action, reply, refusal)
        if layout.title:
            self._show("look", seen, layout)
        return refusal

    def _doubt_the_hands(self, action: Command, refusal: Refusal | None) -> None:
        if refusal == "hands full":
            self._writer.see_hands_full()
            return
        self._writer.unmark(PLAYER, SEARCHED)
        if refusal is None and (thing := self._things.meant_by(action.direct, self._writer.carried)):
            self._writer.see_missing(thing)

    def _is_worth_reading(self, action: Command, reply: str, refusal: Refusal | None) -> bool:
        """Unlike a story's parser, a small program gives its stock replies of things that aren't there."""
        if not reply or (refusal and not refusal_in(reply)):
            return False
        is_stock = refusal not in (None, "locked", "closed") or judge(reply) is Verdict.DULL
        return not (is_stock and action.direct and not self._things.meant_by(action.direct))

    def _read_lids(self, action: Command, reply: str, refusal: Refusal | None) -> None:
        if refusal == "locked" and action.verb == "open" and (lock := self._things.meant_by(action.direct)):
            self._writer.see_state(lock, LOCKED)
        for thing in filter(None, map(self._things.meant_by, () if refusal else replies.said_to_open(reply))):
            self._writer.change(thing, OPEN)
        if refusal is None:
            self._doubt_the_lids(action, reply)

    def _doubt_the_lids(self, action: Command, reply: str) -> None:
        """A lid that was worked on without a refusal, in words that say nothing more, may be either way."""
        unlocked = [*replies.said_to_unlock(reply), *[action.direct] * (action.verb in ("unlock", "open"))]
        for thing in filter(None, map(self._things.meant_by, unlocked)):
            self._writer.end_state(thing, LOCKED)
        if action.verb == "open" and (lid := self._things.meant_by(action.direct)):
            self._writer.end_state(lid, CLOSED)

    def _read_warnings(self, text: str) -> None:
        for way in replies.deadly_ways(text):
            self._memory.notes.add(self._writer.here, WARNS_OF, way)

    def _read_fields(self, layout: Layout) -> None:
        writer, memory = self._writer, self._memory
        if layout.carried is not None:
            Survey(writer, self._things).read_inventory(list(in_list(with_articles(layout.carried), CARRIES)))
        for place in map(str.lower, layout.places):
            memory.beliefs.add(writer.here, HAS_EXIT, way_to(place))
            if memory.kind(place) == "room":
                writer.join(writer.here, way_to(place), place)
        for thing in (
            memory.beliefs.subjects(AT, writer.here) if layout.title and layout.things is not None else ()
        ):
            if memory.notes.holds(thing, IS, LISTED) and not self._things.is_mentioned(
                thing, layout.as_story()
            ):
                writer.see_missing(thing)


def _is_about_the_exit(refusal: Refusal | None, way: str, dialect: Dialect) -> bool:
    """Until a walk has worked, a reply that gives no reason may be to its wording."""
    has_a_reason = refusal not in (None, "impossible", "not understood")
    return refusal != "too dark" and (has_a_reason or dialect.is_settled(GO_TO if place_of(way) else GO))
