"""Glances: what `inventory`, `look` and `examine` print on a copy of the game, after a move."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from envs.interface import Observation
from memory.core import Memory
from memory.relations import AT, HAS_DOOR, PLAYER
from pythonian_agents.domains.fiction.examining import DESCRIBED, Descriptions, name_in
from pythonian_agents.domains.fiction.guesses import DISMISSES
from pythonian_agents.domains.fiction.inventory import inventory_in
from pythonian_agents.domains.fiction.listings import Sighting, is_a_place, sightings
from pythonian_agents.domains.fiction.prose_things import Mention, ProseThings, mentions_in
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    choices_in,
    first_line,
    is_dark,
    judge,
    tells_of_death,
    unknown_word,
)
from pythonian_agents.domains.fiction.rooms import LOOKS
from pythonian_agents.domains.fiction.scene_finder import UNTITLED
from pythonian_agents.domains.fiction.scenes import Scene, scene_in, untitled_scene
from pythonian_agents.domains.fiction.things import Things, is_concrete, is_handy
from pythonian_agents.english.descriptions import Phrase
from pythonian_agents.english.noun_phrases import PLURAL, core, head
from pythonian_agents.english.text import unwrapped
from pythonian_agents.world.belief_writer import BeliefWriter
from pythonian_agents.world.marks import SEARCHED
from pythonian_agents.world.names import within
from pythonian_agents.world.reader import Glance

INVENTORY, LOOK = "inventory", "look"

_NONSENSE = "qzxv"
"""The reply to examining this is how the game says that there is no such thing."""
_MOST_NOUNS, _DEPTH = 24, 2


class View(NamedTuple):
    """What the first two glances show, without the events of the turn that they took."""

    inventory: list[Sighting] | None = None
    scene: Scene | None = None
    look: str = ""

    @classmethod
    def of(cls, memory: Memory, glances: Mapping[str, str] | None, heading: str) -> View:
        if not glances:
            return cls()
        inventory, look = (unwrapped(glances[command]).splitlines() for command in (INVENTORY, LOOK))
        while inventory and look and inventory[-1] == look[-1]:
            inventory, look = inventory[:-1], look[:-1]
        text = "\n".join(look)
        is_readable = not (is_dark(text) or tells_of_death(text))
        scene = scene_in(text, heading, first=True) if is_readable else None
        carried = inventory_in("\n".join(inventory))
        if scene is None and is_readable and carried is not None and memory.notes.holds(*UNTITLED):
            scene = untitled_scene(text, heading, is_sure=True)
        return cls(carried, scene, text)

    def mentions(self, reply: str) -> list[Mention]:
        """Those that say most come first, and so give a thing its name."""
        scene = self.scene or Scene("", "", "", "")
        found = mentions_in(scene.description, "description") + mentions_in(scene.rest, "paragraph")
        said = {mention.sentence for mention in found}
        if judge(reply) is Verdict.UNSEEN:  # "You can't see any blue box here" only repeats what was typed.
            reply = reply.partition(first_line(reply))[2]
        found += [each for each in mentions_in(reply, "reply") if each.sentence not in said]
        worthy = filter(_may_be_a_thing, found)
        return sorted(worthy, key=lambda each: (not each.phrase.role, not each.phrase.has_article))

    @property
    def is_blank(self) -> bool:
        return self.scene is None and self.inventory is None

    @property
    def listed(self) -> list[str]:
        return [sighting.item.words for sighting in (*(self.inventory or ()), *sightings(self.look))]


def _may_be_a_thing(mention: Mention) -> bool:
    """Without an article, a word that the parser takes is often an adjective."""
    words, _, is_new, has_article, _ = mention.phrase
    if mention.part == "reply":
        return is_new or is_concrete(words) or bool(has_article and mention.phrase.role)
    return has_article or is_new or is_concrete(words) or bool(PLURAL.search(words)) or words.istitle()


def _is_news(mention: Mention) -> bool:
    """A noun that named nothing here may do so now."""
    return mention.is_pointed_out or (mention.part != "description" and is_handy(mention.phrase.words))


def _examine(words: str, *, fully: bool = False) -> str:
    noun, own = head(words), core(words)
    before = set(own[: own.index(noun)][-1:] if fully and noun in own else ()) - {"of"}
    return " ".join(("examine", *before, noun if noun in own else own[-1]))


class Glances:
    def __init__(self, writer: BeliefWriter, things: Things) -> None:
        self._writer, self._things, self._notes = writer, things, writer.notes
        self._memory: Memory = writer.memory
        self._prose, self._descriptions = ProseThings(writer, things), Descriptions(writer, things)

    def take(self, seen: Observation, glance: Glance) -> dict[str, str]:
        """Look around, and examine each noun that is new. This changes no belief."""
        replies = dict(zip((INVENTORY, LOOK), glance((INVENTORY, LOOK)), strict=True))

        def ask(commands: list[str]) -> None:
            if fresh := [command for command in dict.fromkeys(commands) if command not in replies]:
                replies.update(zip(fresh, glance(fresh), strict=True))

        view = View.of(self._memory, replies, seen.heading)
        if nouns := self._new_nouns(view, seen):
            ask([_examine(words) for words in (_NONSENSE, *nouns)])
            heads = [head(words) for words in dict.fromkeys([*nouns, *view.listed])]
            found = [words for words in nouns if _is_about_a_thing(_examine(words), replies)]
            shared = [words for words in found if heads.count(head(words)) > 1]
            asked = [words for words in nouns if judge(replies[_examine(words)]) is Verdict.WHICH]
            ask([_examine(words, fully=True) for words in shared + asked])
            for _ in range(_DEPTH):
                details = _details(view, replies)[:_MOST_NOUNS]
                ask([_examine(each.phrase.words, fully=not each.sentence) for each in details])
        return replies

    def repeats(self, command: str, seen: Observation) -> bool:
        """Whether a glance shows what it did a move ago, and no belief has changed since it was read."""
        episodes, edits = self._memory.episodes, self._memory.beliefs.edits
        if not (episodes and seen.glances) or episodes[-1].glances.get(command) != seen.glances[command]:
            return False
        latest = edits[edits.count_through(len(episodes) - 2) :]
        is_unchanged = all(edit.kind == "confirm" for edit in latest)
        return is_unchanged and self._writer.is_marked(PLAYER, SEARCHED)

    def read_examinations(self, view: View, seen: Observation) -> None:
        replies = seen.glances or {}
        if _examine(_NONSENSE) not in replies:
            return
        for words in view.listed:
            command = _reply_about(words, replies)
            if command and (thing := self._things.like(words, self._things.near)):
                self._read(command, replies, words, thing, None)
        for mention in view.mentions(unwrapped(seen.text)):
            if command := _reply_about(mention.phrase.words, replies):
                self._read(command, replies, mention.phrase.words, None, mention)
        for mention in _details(view, replies):
            words = mention.phrase.words
            command = _reply_about(words, replies)
            if command and _is_about_a_thing(command, replies) and not self._things.meant_by(words):
                self._read(command, replies, words, None, mention)

    def _new_nouns(self, view: View, seen: Observation) -> list[str]:
        if view.is_blank or is_dark(view.look):
            return []
        earlier = self._memory.episodes[-1].glances if self._memory.episodes else {}
        before = unwrapped(earlier.get(LOOK, ""))
        room, shown = self._room_in(view), (before + earlier.get(INVENTORY, "")).lower()
        lying = self._described(within(self._memory, room) + self._memory.beliefs.objects(room, HAS_DOOR))
        held = self._described(within(self._memory, PLAYER))
        known = lying + list(filter(None, (self._things.like(words, held) for words in view.listed)))
        listed = [w for w in view.listed if not (w.lower() in shown or self._things.like(w, known))]
        mentioned = [
            mention.phrase.words
            for mention in view.mentions(unwrapped(seen.text))
            if mention.sentence not in before
            if _is_news(mention) or not self._notes.holds(room, DISMISSES, head(mention.phrase.words))
            if not self._things.like(mention.phrase.words, lying if mention.is_laid_out else known)
        ]
        return list(dict.fromkeys(listed + mentioned))[:_MOST_NOUNS]

    def _room_in(self, view: View) -> str:
        rooms = self._notes.subjects(LOOKS, view.scene.description) if view.scene else [self._writer.here]
        return rooms[0] if len(rooms) == 1 else ""

    def _described(self, things: list[str]) -> list[str]:
        return [thing for thing in things if self._notes.match(thing, DESCRIBED)]

    def _read(
        self, command: str, replies: Mapping[str, str], words: str, thing: str | None, mention: Mention | None
    ) -> None:
        text = replies[command]
        with self._memory.transaction("glance", command):
            if _is_about_a_thing(command, replies):
                thing = thing or (mention and self._believe(mention, text))
                # Of two things with one noun, the parser may have described the one in hand.
                rival = self._things.meant_by(command.partition(" ")[2], self._writer.carried)
                if thing and rival in (None, thing):
                    self._descriptions.note(thing, text, words)
            elif self._is_telling(text):
                self._dismiss(words)
            elif mention:
                self._prose.believe_the_credible([mention])

    def _believe(self, mention: Mention, text: str) -> str | None:
        words, name = mention.phrase.words, name_in(text, mention.phrase.words)
        # Of a word such as "lake", a parser may know no more than that it is in the description.
        is_solid = judge(text) is Verdict.ANSWERED or is_concrete(words) or mention.is_pointed_out
        is_solid = is_solid or (mention.part != "description" and bool(mention.phrase.role))
        if not is_solid or is_a_place(name):
            return None
        near = self._prose.candidates(mention)
        described = filter(near.__contains__, self._descriptions.described_by(text, words))
        known = next(described, None) or self._things.like(words, near)
        if known is None and (known := self._descriptions.seen_before(text, words)):
            self._things.place(known, AT, self._writer.here)
        thing = self._prose.believe(mention, name if head(name) == head(words) else words, known)
        is_second_name = known and not self._things.like(words, [thing])
        if is_second_name:
            self._notes.add(self._writer.here, DISMISSES, head(words))
        if not known or (is_second_name and mention.phrase.role):
            self._things.add_alias(thing, words)
        return thing

    def _is_telling(self, text: str) -> bool:
        """Whether a refusal is about the noun. A game may lack the verb, or take no commands just now."""
        verdict = judge(text)
        if not text or verdict in (Verdict.WHICH, Verdict.UNKNOWN_VERB, Verdict.TOO_DARK):
            return False
        is_plain = verdict in (Verdict.UNSEEN, Verdict.UNKNOWN_WORD) and unknown_word(text) != "examine"
        return is_plain or bool(self._notes.match(None, DESCRIBED))

    def _dismiss(self, words: str) -> None:
        self._notes.add(self._writer.here, DISMISSES, head(words))
        for thing in within(self._memory, self._writer.here):
            is_proven = self._things.is_proven(thing) or self._notes.match(thing, DESCRIBED)
            if not is_proven and words.lower() in self._things.names(thing):
                self._writer.see_missing(thing)


def _details(view: View, replies: Mapping[str, str]) -> list[Mention]:
    """What examining has named in turn: things in or on a fixture, or that the parser offers a choice of."""
    held, names = {head(each.item.words) for each in view.inventory or ()}, []
    found: list[Mention] = []
    for command, text in replies.items():
        names += choices_in(text)
        if (
            command.startswith("examine")
            and head(command) not in held
            and _is_about_a_thing(command, replies)
        ):
            text = unwrapped(text).partition("\n\n")[0]
            names += [each.item.words for each in sightings(text)]
            found += [] if is_handy(command) else filter(_is_news, mentions_in(text, "reply"))
    return [Mention(Phrase(words, "", True, True), "", "reply") for words in names] + found


def _reply_about(words: str, replies: Mapping[str, str]) -> str | None:
    """The command whose reply tells most of a noun."""
    short, full = _examine(words), _examine(words, fully=True)
    is_ambiguous = judge(replies.get(short, "")) is Verdict.WHICH
    if full in replies and (is_ambiguous or _is_about_a_thing(full, replies)):
        return full
    return short if short in replies else None


def _is_about_a_thing(command: str, replies: Mapping[str, str]) -> bool:
    reply, noun = first_line(replies[command]), command.partition(" ")[2]
    no_such_thing = first_line(replies[_examine(_NONSENSE)])
    return bool(reply) and judge(reply).understood and reply != no_such_thing.replace(_NONSENSE, noun)
