"""With no inventory to go by: believe what a story tells of the player's things, and doubt the rest."""

from __future__ import annotations

from memory.relations import AT, CARRIES, IS, PLAYER
from pythonian_agents.domains.fiction.carrying import SEVERAL, Hands
from pythonian_agents.domains.fiction.handling import PARTING, TAKING, taking
from pythonian_agents.domains.fiction.replies import Verdict, judge
from pythonian_agents.domains.fiction.things import PORTABLE, Things
from pythonian_agents.domains.fiction.transfers import EVERYTHING, GAINS, Transfer, transfers
from pythonian_agents.english.commands import Command
from pythonian_agents.english.descriptions import narration, phrases_in
from pythonian_agents.english.states import WORN
from pythonian_agents.english.traits import traits
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import FIXED
from pythonian_agents.world.names import within

_REWARDED = "found for points"
_TOOLS = {"fire", "light", "key", "weapon", "blade", "wand", "heavy tool", "spade"}
"""One of these is put into something to use it, and stays in hand."""


class StoryEvents:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._memory = writer, things, writer.memory
        self._doubt = Hands(writer, things).doubt

    def read(self, action: Command, text: str, *, scored: bool, stayed: bool) -> None:
        if judge(text) is Verdict.ANSWERED and action.verb not in PARTING:
            self._read_use(action, text, scored=scored)
        for transfer in transfers(text, action.indirect if action.preposition == "for" else action.direct):
            if transfer.change not in GAINS:
                self._lose(transfer, action.direct, stayed=stayed)
            elif not (action.verb in TAKING and self._restates(action, transfer, is_itemised=": " in text)):
                self._gain(transfer.words, is_a_thing=transfer.change == "received")
        if not stayed:
            self._keep_finds()

    def _restates(self, action: Command, transfer: Transfer, *, is_itemised: bool) -> bool:
        """Whether a gain is that of the thing asked for, perhaps under another name."""
        is_taken = self._things.meant_by(action.direct, self._writer.carried) or is_itemised
        return bool(transfer.antecedents or (is_taken and not self._things.meant_by(transfer.words)))

    def _read_use(self, action: Command, text: str, *, scored: bool) -> None:
        if scored and action.verb in TAKING:
            self._gain(action.direct, is_a_thing=taking(action, text) != "refused")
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

    def _lose(self, transfer: Transfer, handled: str, *, stayed: bool) -> None:
        carried = self._writer.carried
        finds = self._memory.notes.subjects(IS, _REWARDED)
        fits = (
            self._named(words, handled, carried + finds) for words in transfer.antecedents or [transfer.words]
        )
        named = next(filter(None, fits), None)
        if transfer.change == "placed" and not _TOOLS.isdisjoint(traits(transfer.words)):
            return
        in_hand = [thing for thing in carried if not self._memory.beliefs.holds(thing, IS, WORN)]
        for thing in in_hand if transfer.words == EVERYTHING else filter(None, [named]):
            self._memory.notes.retract(thing, IS, _REWARDED)
            if stayed and transfer.change == "dropped":
                self._things.move(thing, AT, self._writer.here)
            else:
                self._writer.see_missing(thing)
            self._doubt()
        if named and transfer.successor:
            self._gain(transfer.successor, is_a_thing=True)

    def _named(self, words: str, handled: str, among: list[str]) -> str | None:
        likeliest = filter(None, [self._things.meant_by(handled, among)])
        named = self._things.like(words, likeliest) or self._things.like(words, among)
        return named or self._things.same_kind(words, among)
