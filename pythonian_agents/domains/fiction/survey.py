"""What a room's description and an inventory say is there, and what is missing from them."""

from __future__ import annotations

from collections.abc import Sequence

from memory import atlas
from memory.index import Triplet
from memory.relations import AT, CARRIES, HAS_EXIT, IS, PLAYER
from pythonian_agents.domains.fiction.effects import Effects
from pythonian_agents.domains.fiction.exits import exits_in
from pythonian_agents.domains.fiction.guesses import Guesses
from pythonian_agents.domains.fiction.listings import Sighting, sightings
from pythonian_agents.domains.fiction.prose_things import SET_APART, ProseThings, mentions_in
from pythonian_agents.domains.fiction.replies import Verdict, is_error
from pythonian_agents.domains.fiction.scenes import Scene, exits_listed, ways_mentioned
from pythonian_agents.domains.fiction.things import LISTED, PORTABLE, REACHED_FOR, Things
from pythonian_agents.english.likeness import contrast
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.names import within

HINTS_AT = "hints at"
"""Notes (room, HINTS_AT, direction), for each direction that the text has named there."""

_LISTS_EXIT, _REFUSES = "lists the exit", "refuses the way"


class Survey:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._memory, self._notes = writer, things, writer.memory, writer.notes
        self._effects, self._guesses = Effects(writer, things), Guesses(writer, things)
        self._prose = ProseThings(writer, things)

    def read_scene(self, scene: Scene, *, trusts_prose: bool, held: Sequence[str] = ()) -> None:
        """Read the player's room. With glances, prose isn't trusted, for the parser can be asked.

        `held` are known to be in hand, so that what the room shows under their names is another thing.
        """
        room, text = self._writer.here, f"{scene.description}\n{scene.rest}"
        self._prose.drop_the_unconfirmed()
        if scene.seat:
            self._bring_along(scene.seat)
        if trusts_prose:
            self._prose.believe_the_credible(mentions_in(scene.description, "description"))
        self._things.see_all(sightings(text), besides=held)
        if trusts_prose:
            self._prose.believe_the_credible(mentions_in(scene.rest, "paragraph"))
        self.read_ways(text)
        self._guesses.from_scene(room, scene)
        self._effects.read_states(text)
        if listed := exits_listed(text):
            self._writer.see_exits(listed)
            for way in listed:
                self._notes.add(room, _LISTS_EXIT, way)
        for thing in self._writer.beliefs.subjects(AT, room):
            if self._things.is_mentioned(thing, f"{text} {scene.seat}"):
                self._notes.retract(thing, IS, REACHED_FOR)
            elif trusts_prose and self._was_taken_after_all(thing, scene):
                self._things.move(thing, CARRIES, PLAYER)
            elif self._would_show(thing, scene):
                self._writer.see_missing(thing)

    def read_reply(self, text: str, *, prose: str) -> None:
        """`prose` is the part whose wording is trusted."""
        self._things.see_all(sightings(text))
        self._prose.believe_the_credible(mentions_in(prose, "reply"))

    def read_inventory(self, found: list[Sighting]) -> None:
        writer, before = self._writer, within(self._memory, PLAYER)
        self._notes.retract(None, IS, REACHED_FOR)
        listed = self._things.see_all(found, is_inventory=True)
        unlisted = [thing for thing in writer.carried if thing not in listed]
        fresh = [thing for thing in listed if thing not in before]
        # What was taken under one name is listed under another.
        if len(unlisted) == len(fresh) == 1 and self._may_be_misnamed(unlisted[0], fresh[0]):
            listed.append(self._things.unite(fresh[0], unlisted[0]))
        for thing in filter(self._things.is_loosely_named, unlisted):
            if thing not in listed:  # Only a guess had put it in hand.
                self._notes.retract(thing, IS, PORTABLE)
        for thing in before:
            if thing not in listed and self._is_in_an_open_list(thing, found):
                writer.see_missing(thing)
        writer.see_contents(PLAYER, CARRIES, [thing for thing in writer.carried if thing in listed])

    def read_ways(self, text: str, *, besides: str = "") -> None:
        """Note each direction that a text names, and believe in those that it gives as ways out."""
        room, beliefs = self._writer.here, self._writer.beliefs
        for way in ways_mentioned(text):
            if way != besides:
                self._notes.add(room, HINTS_AT, way)
        for way in exits_in(text):
            is_tried = way in self._memory.episodes.tried(room) or self._notes.holds(room, _REFUSES, way)
            if way != besides and not (is_tried or beliefs.holds(room, HAS_EXIT, way)):
                beliefs.add(room, HAS_EXIT, way)

    def read_obstacle(self, way: str, verdict: Verdict, text: str) -> None:
        if is_error(text):
            return
        room = self._writer.here
        # An exit guessed from prose goes when it can't be taken. One that was shown needs a plain no.
        was_shown = self._writer.beyond(room, way) or self._notes.holds(room, _LISTS_EXIT, way)
        if not self._effects.read_barrier(way, text) and (verdict is Verdict.NO_WAY or not was_shown):
            self._writer.see_no_exit(way)
            self._notes.add(room, _REFUSES, way)
        if "only" in text:
            self.read_ways(text, besides=way)
        if verdict is not Verdict.NO_WAY:
            self._guesses.from_reply(room, text)

    def _bring_along(self, seat: str) -> None:
        """A boat or a lift comes with the player, and so does what it holds."""
        episodes = self._memory.episodes
        origin = self._memory.beliefs.as_of(len(episodes) - 1).value(PLAYER, AT) if episodes else None
        left_behind = self._writer.beliefs.subjects(AT, origin) if origin else []
        if not self._things.like(seat, self._things.near) and (
            vehicle := self._things.like(seat, left_behind)
        ):
            self._things.place(vehicle, AT, self._writer.here)

    def _was_taken_after_all(self, thing: str, scene: Scene) -> bool:
        is_listed = scene.is_shown and self._notes.holds(thing, IS, LISTED)
        return self._notes.holds(thing, IS, REACHED_FOR) and (is_listed or self._would_show(thing, scene))

    def _would_show(self, thing: str, scene: Scene) -> bool:
        is_set_apart = bool(scene.description) and self._notes.holds(thing, IS, SET_APART)
        return is_set_apart or (scene.is_shown and self._notes.holds(thing, IS, PORTABLE))

    def _is_in_an_open_list(self, thing: str, found: list[Sighting]) -> bool:
        """Whether the inventory shows what is in this thing's container, and so would show the thing."""
        holder = atlas.holder(self._writer.beliefs, thing)
        if holder is None or holder == PLAYER:
            return False
        names = self._things.names(holder)
        is_empty = any(item.words.lower() in names and "empty" in item.remark for item, *_ in found)
        return is_empty or any(sighting.holder.lower() in names for sighting in found)

    def _may_be_misnamed(self, thing: str, listed: str) -> bool:
        """Whether a carried thing has only just been taken, or only the player's own word names it."""
        since = self._memory.beliefs.spans(Triplet(PLAYER, CARRIES, thing))[-1].since
        is_new = since >= len(self._memory.episodes) - 1
        is_unsure = self._things.is_guessed(thing) and (is_new or not self._notes.holds(thing, IS, LISTED))
        return is_unsure and not contrast(thing, listed)
