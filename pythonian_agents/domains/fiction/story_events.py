"""With no inventory to go by: believe what a story tells of the player's things, and doubt the rest."""

from __future__ import annotations

from memory.relations import AT, CARRIES, IS, PLAYER
from pythonian_agents.domains.fiction.carrying import PARTING, SEVERAL, Hands
from pythonian_agents.domains.fiction.replies import Verdict, judge, sounds_negative
from pythonian_agents.domains.fiction.things import PORTABLE, Things
from pythonian_agents.domains.fiction.transfers import EVERYTHING, transfers
from pythonian_agents.english.commands import Command
from pythonian_agents.english.descriptions import narration, phrases_in
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import FIXED
from pythonian_agents.world.names import within

_REWARDED = "found for points"


class StoryEvents:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._memory = writer, things, writer.memory
        self._doubt = Hands(writer, things).doubt

    def read(self, action: Command, text: str, *, scored: bool, stayed: bool) -> None:
        if judge(text) is Verdict.ANSWERED and action.verb not in PARTING:
            self._read_use(action, text, scored=scored)
        for change, words in transfers(text, action.direct):
            if change in ("lost", "dropped"):
                self._lose(words, action.direct, lies_here=stayed and change == "dropped")
            elif words != EVERYTHING:
                self._gain(words, is_a_thing=change == "received")
        if not stayed:
            self._keep_finds()

    def _read_use(self, action: Command, text: str, *, scored: bool) -> None:
        if (
            action.preposition == "with"
            and self._things.meant_by(action.indirect)
            and not sounds_negative(text)
        ):
            self._gain(action.indirect)
        if scored and action.verb == "take":
            self._gain(action.direct)
        elif scored:
            for phrase in (phrase for sentence in narration(text) for phrase in phrases_in(sentence)):
                thing = phrase.role == "found" and self._things.like(phrase.words, self._things.near)
                if thing and self._things.is_portable(thing, phrase.words):
                    self._memory.notes.add(thing, IS, _REWARDED)
                    self._doubt()

    def _keep_finds(self) -> None:
        """A story may hand over a find without a word. Then the player leaves, and has never taken it."""
        notes = self._memory.notes
        for thing in notes.subjects(IS, _REWARDED):
            notes.retract(thing, IS, _REWARDED)
            if not (notes.holds(thing, IS, PORTABLE) or self._writer.is_marked(thing, FIXED)):
                self._things.move(thing, CARRIES, PLAYER)

    def _gain(self, words: str, *, is_a_thing: bool = False) -> None:
        near = self._things.near
        thing = self._things.like(words, near) or self._things.meant_by(words, near)
        is_new = thing not in within(self._memory, PLAYER) and not SEVERAL.search(words)
        if is_new and (is_a_thing or self._things.is_portable(thing, words)):
            self._things.move(thing or self._things.see(words, CARRIES, PLAYER), CARRIES, PLAYER)
            self._doubt()

    def _lose(self, words: str, handled: str, *, lies_here: bool) -> None:
        carried = self._writer.carried
        likeliest = filter(None, [self._things.meant_by(handled, carried)])
        named = self._things.like(words, likeliest) or self._things.like(words, carried)
        named = named or self._things.same_kind(words, carried)
        for thing in carried if words == EVERYTHING else filter(None, [named]):
            if lies_here:
                self._things.move(thing, AT, self._writer.here)
            else:
                self._writer.see_missing(thing)
            self._doubt()
