"""Ideas for doing something with things, alone and in pairs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, CLOSED, HAS_DOOR, IS, LOCKED, OPEN, PLAYER, UNLOCKS
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.domains.fiction.things import FIXED, LIT, PORTABLE, WORN, within
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.idea import NEVER, Idea
from pythonian_agents.policies.ideas.lexicon import ANY_PAIR, CONTROLS, LONG_SHOTS, PAIRS, REMEDIES, uses
from pythonian_agents.policies.ideas.subjects import Subject, guessed, known

_LAST_RESORT = "little else is left"
_MOST_TOPICS = 12
_USEFUL = "it may be of use"


class Surroundings:
    """What there is to handle in one room."""

    def __init__(self, memory: Memory, experience: Experience, room: str, tools: list[Subject]) -> None:
        self._memory, self._experience, self._room, self._tools = memory, experience, room, tools
        self._tool_words = tuple(tool.typed for tool in tools if _is_dispensable(tool))
        self._changed = experience.life.changed.get(room, NEVER)
        self._things = known(memory, experience, within(memory, room))
        self._guesses = list(guessed(memory, experience, room, self._things + tools))

    def ideas(self) -> Iterator[Idea]:
        yield from self._taking()
        yield from self._fighting()
        for subject in self._things + self._guesses:
            yield from _alone(self._memory, self._experience, subject, self._tools, self._changed, held=False)
            yield from self._pairs(subject)
        for subject in self._things:
            yield from self._called_for(subject)
            yield from self._second_tries(subject)
            for verb in self._experience.lore.verbs.get(self._room, ()):
                yield Idea(
                    f"{verb} {subject.typed}",
                    0.04 * subject.salience,
                    "it did something to another thing here",
                )

    def long_shots(self) -> Iterator[Idea]:
        """The likelier first."""
        for subject in self._things:
            yield from long_shots_at(subject)
        for template, chance in ANY_PAIR.items():
            for subject in self._things:
                yield from _with_each(
                    template, chance * subject.salience, subject.typed, self._tool_words, _LAST_RESORT
                )

    def _second_tries(self, subject: Subject) -> Iterator[Idea]:
        """What a control does can depend on the rest of the world."""
        for template in CONTROLS:
            command = template.format(subject.typed)
            trial = self._experience.trials.get((self._room, command))
            if (
                trial
                and trial.verdict is not Verdict.REFUSED
                and uses(subject.kinds, False).get(template, 0.0) > 0.1
            ):
                yield Idea(
                    command,
                    0.5 if trial.count < 3 else 0.03,
                    "it may work after what was done here",
                    self._changed,
                )
                if not trial.stirred:
                    yield Idea(
                        command, 0.5, "it may work after what has scored", self._experience.life.scored
                    )

    def _fighting(self) -> Iterator[Idea]:
        experience = self._experience
        for attacker in experience.lore.attackers.get(self._room, ()):
            if experience.vocabulary.unseen.get((self._room, attacker), NEVER) < experience.life.began:
                for tool in self._tools:
                    if "weapon" in tool.kinds:
                        yield Idea(f"attack {attacker} with {tool.typed}", 1.0, "it is hostile")

    def _taking(self) -> Iterator[Idea]:
        experience = self._experience
        loose = [thing for thing in self._things if thing.name not in experience.life.given_up]
        if len(loose) == len(self._things):
            promising = any(
                subject.salience == 1 and not self._memory.notes.holds(subject.name, IS, FIXED)
                for subject in self._guesses + self._things
            )
            blind = 0.2 * experience.odds.sweep_names_things
            yield Idea("take all", 0.95 if promising else blind, "there may be things to take")
        yield from map(self._take, loose)
        for guess in self._guesses:
            yield Idea(f"take {guess.typed}", 0.3 if guess.salience == 1 else 0.02 * guess.salience, _USEFUL)

    def _take(self, thing: Subject) -> Idea:
        memory, experience, command = self._memory, self._experience, f"take {thing.typed}"
        trial = experience.trials.get((self._room, command))
        if memory.notes.holds(thing.name, IS, PORTABLE) or (trial and trial.verdict is Verdict.OVERLOADED):
            return Idea(
                command, 0.8, "it can be carried", max(experience.life.lightened, experience.life.began)
            )
        if memory.notes.holds(thing.name, IS, FIXED):
            return Idea(command, 0.01 * (self._changed > NEVER), "it may have come loose", self._changed)
        sweep = experience.this_life(self._room, "take all")
        if thing.salience < 1:
            small = any(kind in thing.kinds for kind in ("key", "valuable", "light", "weapon", "writing"))
            return Idea(
                command,
                0.15 if small else 0.008 if sweep else 0.03,
                _USEFUL,
            )
        lying = memory.beliefs.spans(Triplet(thing.name, AT, self._room))
        # Later Inform libraries leave what is fixed in place out of "all", and say nothing of it.
        passed_over = (
            sweep
            and sweep.verdict.understood
            and lying
            and lying[-1].since < sweep.step
            and thing.name not in memory.episodes[sweep.step].text.lower()
        )
        return Idea(command, 0.05 if passed_over else 0.8, _USEFUL)

    def _pairs(self, other: Subject) -> Iterator[Idea]:
        experience = self._experience
        scale = other.salience * (1.0 if other.sure else 0.4)
        for tool_kind, other_kind, template, chance in PAIRS:
            if other_kind in other.kinds:
                tools = tuple(
                    tool.typed
                    for tool in self._tools
                    if tool_kind in tool.kinds or (not tool_kind and _is_dispensable(tool))
                )
                yield from _with_each(template, chance * scale, other.typed, tools, "such things go together")
        if "keypad" in other.kinds:
            for code in list(experience.lore.codes)[-4:]:
                for template in "type {0} on {1}", "type {0}", "set {1} to {0}":
                    yield Idea(template.format(code, other.typed), 0.08 * scale, "I have read this number")

    def _called_for(self, other: Subject) -> Iterator[Idea]:
        """Pairs that this game has given a reason for."""
        experience = self._experience
        wanted = experience.lore.remarks.get((self._room, other.typed), ())
        remedies = [(kind, template) for cues, kind, template in REMEDIES if not cues.isdisjoint(wanted)]
        if "person" in other.kinds:
            for topic in other.typed, "me", "help":
                yield Idea(f"ask {other.typed} about {topic}", 0.08, "people know things")
            for topic, count in experience.lore.topics.most_common(_MOST_TOPICS):
                yield Idea(
                    f"ask {other.typed} about {topic}", min(0.03 * count, 0.1), "it has been spoken of"
                )
        for tool in self._tools:
            for kind, template in remedies:
                if kind in tool.kinds:
                    yield Idea(
                        template.format(tool=tool.typed, other=other.typed),
                        0.4,
                        "the text calls for such a tool",
                    )
            if head(tool.name) in wanted and head(tool.name) not in core(other.name):
                gifts = "person" in other.kinds or "animal" in other.kinds
                for template in (
                    ("give {} to {}",) if gifts else ("put {} in {}", "put {} on {}", "use {} on {}")
                ):
                    yield Idea(template.format(tool.typed, other.typed), 0.3, "its description speaks of it")
            for verb, _, preposition, indirect in experience.lore.rewarded:
                if indirect == other.typed and verb in ("put", "give"):
                    chance = 0.6 if "valuable" in tool.kinds else 0.03
                    yield Idea(f"{verb} {tool.typed} {preposition} {indirect}", chance, "the like has scored")


def _is_dispensable(tool: Subject) -> bool:
    """What is given or put away on a whim may be gone for good."""
    return "key" not in tool.kinds and "light" not in tool.kinds


def pocket_ideas(memory: Memory, experience: Experience, tools: list[Subject]) -> Iterator[Idea]:
    """What can be done anywhere."""
    for tool in tools:
        yield from _alone(memory, experience, tool, tools, NEVER, held=True)
    held = [tool.name for tool in tools]
    for thing in known(memory, experience, [thing for thing in within(memory, PLAYER) if thing not in held]):
        yield Idea(f"take {thing.typed}", 0.3, "it is of more use in hand")


@lru_cache(maxsize=1024)
def long_shots_at(subject: Subject) -> list[Idea]:
    return [
        Idea(template.format(subject.typed), 0.002 * subject.salience, _LAST_RESORT)
        for template in LONG_SHOTS
    ]


@lru_cache(maxsize=2048)
def _with_each(template: str, chance: float, other: str, tools: tuple[str, ...], why: str) -> list[Idea]:
    return [Idea(template.format(tool=tool, other=other), chance, why) for tool in tools]


@lru_cache(maxsize=2048)
def _usual(subject: Subject, states: tuple[str, ...], *, held: bool) -> list[Idea]:
    words, salience = subject.typed, subject.salience
    interest = 0.3 if "backdrop" in subject.kinds else 1.0
    needless = {"open {}": OPEN in states or CLOSED in states, "wear {}": WORN in states or not held}
    scale = salience if subject.sure else 0.6 * salience
    return [Idea(f"examine {words}", 0.22 * salience * interest, "a closer look may tell something")] + [
        Idea(template.format(words), chance * scale, "such things often allow it")
        for template, chance in uses(subject.kinds, held).items()
        if not needless.get(template) and (subject.sure or chance > 0.1)
    ]


def _alone(
    memory: Memory,
    experience: Experience,
    subject: Subject,
    tools: list[Subject],
    changed: int,
    *,
    held: bool,
) -> Iterator[Idea]:
    states = memory.beliefs.objects(subject.name, IS) if subject.sure else []
    yield from _usual(subject, tuple(states), held=held)
    if subject.sure:
        yield from _opening(memory, subject, states, tools, changed)
        yield from _enchanting(memory, experience, subject, states, held=held)


def _opening(
    memory: Memory, subject: Subject, states: list[str], tools: list[Subject], changed: int
) -> Iterator[Idea]:
    beliefs, words = memory.beliefs, subject.typed
    if LOCKED in states:
        for tool in tools:
            fits = beliefs.holds(tool.name, UNLOCKS, subject.name)
            chance = 0.95 if fits else 0.7 if "key" in tool.kinds else 0.008
            yield Idea(f"unlock {words} with {tool.typed}", chance, "it is locked")
        yield Idea(f"open {words}", 0.05, "it may no longer be locked", changed)
    elif CLOSED in states:
        spans = beliefs.spans(Triplet(subject.name, IS, LOCKED)) + beliefs.spans(
            Triplet(subject.name, IS, OPEN)
        )
        yield Idea(
            f"open {words}", 0.85, "it is closed", max((span.until or NEVER for span in spans), default=NEVER)
        )
    elif OPEN in states and "door" in subject.kinds:
        opened = beliefs.spans(Triplet(subject.name, IS, OPEN))[-1].since
        if not any(relation != HAS_DOOR for _, relation, _ in beliefs.match(None, None, subject.name)):
            yield Idea(f"enter {words}", 0.45, "it is open", opened)


def _enchanting(
    memory: Memory, experience: Experience, subject: Subject, states: list[str], *, held: bool
) -> Iterator[Idea]:
    """Where a game has spells, each is a verb, and its gloss says what it is for."""
    if head(subject.name) != "spell":
        for spell, gloss in experience.lore.spells.items():
            apt = any(
                word in gloss.split()
                for word in (head(subject.name), *subject.kinds, *states)
                if word != "book"
            )
            apt |= held and "light" in gloss.split() and not memory.beliefs.subjects(IS, LIT)
            chance = 0.45 if apt else 0.01 * subject.salience * ("death" not in gloss)
            yield Idea(f"{spell} {subject.typed}", chance, "the spell may work on it")
