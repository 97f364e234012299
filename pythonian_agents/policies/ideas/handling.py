"""Ideas for doing something with things, alone and in pairs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from memory.core import Memory
from memory.relations import AT, CARRIES, CLOSED, IS, LOCKED, OPEN, PLAYER, UNLOCKS
from pythonian_agents.perception.prose.nouns import core, head
from pythonian_agents.perception.prose.reader import DETAILS, MENTIONS, POINTS_OUT
from pythonian_agents.perception.prose.replies import Verdict, judge
from pythonian_agents.perception.prose.things import LISTED, PORTABLE, WORN, within
from pythonian_agents.policies.ideas.experience import ANYWHERE, Experience
from pythonian_agents.policies.ideas.idea import NEVER, Idea
from pythonian_agents.policies.ideas.lexicon import PAIRS, traits, uses

_SALIENCE = {POINTS_OUT: 1.0, MENTIONS: 0.6, DETAILS: 0.5}


class Noun(NamedTuple):
    name: str
    typed: str
    kinds: tuple[str, ...]
    salience: float = 1.0
    sure: bool = True
    """The game has confirmed that it is a thing."""


def carried(memory: Memory, experience: Experience) -> list[Noun]:
    return _nouns(memory, experience, memory.beliefs.objects(PLAYER, CARRIES), ANYWHERE)


def _nouns(memory: Memory, experience: Experience, things: list[str], room: str) -> list[Noun]:
    nouns = []
    for thing in things:
        named = memory.notes.holds(thing, IS, LISTED)
        if typed := _typed(experience, thing, room, whole=named):
            kinds = traits(thing) + (("person",) if typed in experience.animate else ())
            nouns.append(Noun(thing, typed, kinds, 1.0 if named else 0.7))
    return nouns


def _typed(experience: Experience, name: str, room: str, *, whole: bool) -> str | None:
    """The first way of naming a thing that the parser has not turned down."""
    words = core(name)
    pair = " ".join(words[-2:]).removeprefix("of ")
    for typed in (pair, words[-1], words[0]) if whole else (words[-1], pair):
        missed = experience.unseen.get((room, typed), NEVER)
        if experience.unknown.isdisjoint(typed.split()) and missed <= experience.life.began:
            return typed
    return None


class Surroundings:
    """The nouns of one room, and what to do with them."""

    def __init__(self, memory: Memory, experience: Experience, room: str, tools: list[Noun]) -> None:
        self._memory, self._experience, self._room, self._tools = memory, experience, room, tools
        self._changed = experience.life.changed.get(room, NEVER)
        self._things = _nouns(memory, experience, within(memory, room), room)
        self._guesses = list(self._guess())

    def ideas(self) -> Iterator[Idea]:
        yield from self._taking()
        for noun in self._things + self._guesses:
            yield from _uses_of(self._memory, noun, self._tools, self._changed, held=False)
            yield from self._pairs(noun)
        for attacker in self._experience.attackers.get(self._room, ()):
            if (self._room, attacker) not in self._experience.unseen:
                for tool in self._tools:
                    if "weapon" in tool.kinds:
                        yield Idea(f"attack {attacker} with {tool.typed}", 0.9, "it is hostile")

    def _guess(self) -> Iterator[Noun]:
        experience, room = self._experience, self._room
        known = {word for noun in self._things + self._tools for word in core(noun.name)}
        found = {
            phrase: salience
            for relation, salience in reversed(_SALIENCE.items())
            for phrase in self._memory.notes.objects(room, relation)
        }
        heads = [head(phrase) for phrase in found]
        for phrase, salience in found.items():
            last, several = head(phrase), heads.count(head(phrase)) > 1 and " " in phrase
            typed = " ".join(core(phrase)[-2:]) if several else last
            missed = experience.unseen.get((room, typed))
            if (
                missed is None
                and experience.unknown.isdisjoint(typed.split())
                and not known.issuperset(typed.split())
            ):
                elsewhere = experience.trials.get((ANYWHERE, f"examine {typed}"))
                doubt = 0.3 if elsewhere and elsewhere.verdict is not Verdict.ANSWERED else 1.0
                yield Noun(phrase, typed, traits(phrase), salience * doubt, sure=False)

    def _taking(self) -> Iterator[Idea]:
        experience, life, notes = self._experience, self._experience.life, self._memory.notes
        swept = experience.this_life(self._room, "take all")
        ever = experience.trials.get((ANYWHERE, "take all"))
        sweeping = not (ever and ever.verdict in (Verdict.GARBLED, Verdict.UNKNOWN_WORD, Verdict.UNSEEN))
        loose = [noun for noun in self._things if noun.name not in life.given_up]
        if sweeping and len(loose) == len(self._things):
            promising = any(noun.salience == 1 for noun in self._guesses + self._things)
            yield Idea("take all", 0.95 if promising else 0.1, "there may be things to take")
        for noun in loose:
            retry = max(life.lightened, life.began)
            trial = experience.trials.get((self._room, f"take {noun.typed}"))
            if notes.holds(noun.name, IS, PORTABLE):
                yield Idea(f"take {noun.typed}", 0.7, "it can be carried", retry)
            elif trial and trial.verdict is Verdict.OVERLOADED:
                yield Idea(f"take {noun.typed}", 0.9, "there is room for it now", retry)
            elif not swept or not self._memory.beliefs.holds(noun.name, AT, self._room):
                yield Idea(f"take {noun.typed}", 0.8 if noun.salience == 1 else 0.05, "it may be of use")
            else:
                yield Idea(
                    f"take {noun.typed}",
                    0.9 if self._left_behind(noun, swept.step) else 0.02,
                    "it may be of use",
                )
        for noun in self._guesses:
            yield Idea(f"take {noun.typed}", 0.25 if noun.salience == 1 else 0.01, "it may be of use")

    def _left_behind(self, noun: Noun, sweep: int) -> bool:
        """Whether a listed thing turned up after "take all", or was too much to carry then."""
        lines = self._memory.episodes[sweep].text.lower().splitlines()
        replies = [
            line.partition(":")[2] for line in lines if line.startswith(self._memory.words(noun.name).lower())
        ]
        return noun.salience == 1 and all(judge(reply) is Verdict.OVERLOADED for reply in replies)

    def _pairs(self, other: Noun) -> Iterator[Idea]:
        experience = self._experience
        scale = other.salience * (1.0 if other.sure else 0.4)
        for tool_kind, other_kind, template, chance in PAIRS:
            if other_kind in other.kinds:
                for tool in self._tools:
                    prized = tool_kind == "valuable" and tool.name in experience.prized
                    if not tool_kind or prized or tool_kind in tool.kinds:
                        command = template.format(tool=tool.typed, other=other.typed)
                        yield Idea(command, chance * scale, "such things go together", self._changed)
        for verb, _, preposition, indirect in experience.rewarded:
            if indirect == other.typed:
                for tool in self._tools:
                    chance = 0.6 if tool.name in experience.prized or "valuable" in tool.kinds else 0.05
                    yield Idea(f"{verb} {tool.typed} {preposition} {indirect}", chance, "the like has scored")
        if "keypad" in other.kinds:
            for code in list(experience.codes)[-6:]:
                for template in "type {0} on {1}", "type {0}", "set {1} to {0}":
                    yield Idea(template.format(code, other.typed), 0.1 * scale, "I have read this number")


def pocket_ideas(memory: Memory, experience: Experience, tools: list[Noun]) -> Iterator[Idea]:
    """What can be done anywhere."""
    for tool in tools:
        for idea in _uses_of(memory, tool, tools, NEVER, held=True):
            yield idea._replace(anywhere=True)
    held = [tool.name for tool in tools]
    inside = [thing for thing in within(memory, PLAYER) if thing not in held]
    for noun in _nouns(memory, experience, inside, ANYWHERE):
        yield Idea(f"take {noun.typed}", 0.3, "it is of more use in hand", anywhere=True)


def _uses_of(memory: Memory, noun: Noun, tools: list[Noun], changed: int, *, held: bool) -> Iterator[Idea]:
    states = memory.beliefs.objects(noun.name, IS) if noun.sure else []
    interest = 0.3 if "backdrop" in noun.kinds else 1.3 if noun.kinds else 1.0
    yield Idea(f"examine {noun.typed}", 0.2 * noun.salience * interest, "a closer look may tell something")
    needless = {"open {}": OPEN in states or CLOSED in states, "wear {}": WORN in states or not held}
    for template, chance in uses(noun.kinds, held).items():
        if not needless.get(template) and (noun.sure or chance > 0.1):
            scale = noun.salience if noun.sure else 0.7 * noun.salience
            renewed = changed if template == "enter {}" and "door" in noun.kinds else NEVER
            yield Idea(template.format(noun.typed), chance * scale, "such things often allow it", renewed)
    if LOCKED in states:
        for tool in tools:
            fits = memory.beliefs.holds(tool.name, UNLOCKS, noun.name)
            chance = 0.95 if fits else 0.7 if "key" in tool.kinds else 0.012
            yield Idea(f"unlock {noun.typed} with {tool.typed}", chance, "it is locked")
        yield Idea(f"open {noun.typed}", 0.1, "it may no longer be locked", changed)
    elif CLOSED in states:
        since = memory.beliefs.sources(memory.beliefs.match(noun.name, IS, CLOSED)[0])[0].step
        yield Idea(f"open {noun.typed}", 0.85, "it is closed", max(changed, since - 1))
    elif OPEN in states and "door" in noun.kinds:
        yield Idea(f"enter {noun.typed}", 0.2, "it is open", changed)
