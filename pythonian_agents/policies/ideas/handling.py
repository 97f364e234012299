"""Ideas for handling the things in a room, alone and in pairs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from memory.core import Memory
from memory.index import Triplet
from memory.relations import AT, IS
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.domains.fiction.things import PORTABLE
from pythonian_agents.english.noun_phrases import core, head
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.idea import NEVER, Idea
from pythonian_agents.policies.ideas.one_thing import LAST_RESORT, ideas_for, long_shots_at
from pythonian_agents.policies.ideas.priors import ANY_PAIR, CONTROLS, PAIRS, REMEDIES, uses
from pythonian_agents.policies.ideas.subjects import Subject, guessed, known
from pythonian_agents.policies.ideas.weights import WEIGHTS
from pythonian_agents.world.marks import FIXED, MARKED
from pythonian_agents.world.names import within

_MOST_TOPICS = 12
_SMALL = {"key", "valuable", "light", "weapon", "writing"}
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
            yield from ideas_for(
                self._memory, self._experience, subject, self._tools, self._changed, held=False
            )
            yield from self._pairs(subject)
        for subject in self._things:
            yield from self._called_for(subject)
            yield from self._second_tries(subject)
            for verb in self._experience.clues.verbs.get(self._room, ()):
                chance = WEIGHTS["thing.verb that worked here"] * subject.salience
                yield Idea(f"{verb} {subject.typed}", chance, "it did something to another thing here")

    def long_shots(self) -> Iterator[Idea]:
        """The likelier first."""
        for subject in self._things:
            yield from long_shots_at(subject)
        for template, chance in ANY_PAIR.items():
            for subject in self._things:
                yield from _with_each(
                    template, chance * subject.salience, subject.typed, self._tool_words, LAST_RESORT
                )

    def _second_tries(self, subject: Subject) -> Iterator[Idea]:
        """What a control does can depend on the rest of the world."""
        for template in CONTROLS:
            command = template.format(subject.typed)
            trial = self._experience.trial(self._room, command)
            is_a_control = uses(subject.kinds, False).get(template, 0.0) > WEIGHTS["thing.likely use"]
            if is_a_control and trial and trial.verdict is not Verdict.REFUSED:
                chance = (
                    WEIGHTS["retry.control"] if trial.tries < 3 else WEIGHTS["retry.control, often tried"]
                )
                yield Idea(command, chance, "it may work after what was done here", self._changed)
                if not trial.had_effect:
                    scored = self._experience.life.scored
                    yield Idea(command, WEIGHTS["retry.control"], "it may work after what has scored", scored)

    def _fighting(self) -> Iterator[Idea]:
        experience = self._experience
        for attacker in experience.clues.attackers.get(self._room, ()):
            if experience.vocabulary.unseen.get((self._room, attacker), NEVER) < experience.life.began:
                for tool in self._tools:
                    if "weapon" in tool.kinds:
                        yield Idea(f"attack {attacker} with {tool.typed}", 1.0, "it is hostile")

    def _taking(self) -> Iterator[Idea]:
        experience = self._experience
        loose = [thing for thing in self._things if thing.name not in experience.life.given_up]
        if len(loose) == len(self._things):
            promising = any(each.salience == 1 and not self._is_fixed(each) for each in self._guesses + loose)
            blind = WEIGHTS["take.all, with nothing listed"] * experience.odds.sweep_names_things
            yield Idea("take all", WEIGHTS["take.all"] if promising else blind, "there may be things to take")
        yield from map(self._take, loose)
        for guess in self._guesses:
            chance = (
                WEIGHTS["take.pointed out"]
                if guess.salience == 1
                else WEIGHTS["take.guessed"] * guess.salience
            )
            yield Idea(f"take {guess.typed}", chance, _USEFUL)

    def _is_fixed(self, thing: Subject) -> bool:
        return self._memory.notes.holds(thing.name, MARKED, FIXED)

    def _take(self, thing: Subject) -> Idea:
        life, command = self._experience.life, f"take {thing.typed}"
        trial = self._experience.trial(self._room, command)
        if self._memory.notes.holds(thing.name, IS, PORTABLE) or (
            trial and trial.verdict is Verdict.OVERLOADED
        ):
            return Idea(
                command, WEIGHTS["take.portable"], "it can be carried", max(life.lightened, life.began)
            )
        if self._is_fixed(thing):
            return Idea(
                command,
                WEIGHTS["take.fixed"] * (self._changed > NEVER),
                "it may have come loose",
                self._changed,
            )
        return Idea(command, self._chance_of_taking(thing), _USEFUL)

    def _chance_of_taking(self, thing: Subject) -> float:
        sweep = self._experience.this_life(self._room, "take all")
        if thing.salience < 1:
            if not _SMALL.isdisjoint(thing.kinds):
                return WEIGHTS["take.small scenery"]
            return WEIGHTS["take.scenery, after all"] if sweep else WEIGHTS["take.scenery"]
        lying = self._memory.beliefs.spans(Triplet(thing.name, AT, self._room))
        if not (sweep and sweep.verdict.understood and lying and lying[-1].since < sweep.step):
            return WEIGHTS["take.listed"]
        # Later Inform libraries leave what is fixed in place out of "all", and say nothing of it.
        passed_over = thing.name not in self._memory.episodes[sweep.step].text.lower()
        return WEIGHTS["take.passed over"] if passed_over else WEIGHTS["take.listed"]

    def _pairs(self, other: Subject) -> Iterator[Idea]:
        scale = other.salience * (1.0 if other.sure else WEIGHTS["pair.with a guess"])
        for tool_kind, other_kind, template, chance in PAIRS:
            if other_kind in other.kinds:
                tools = self._tools_of(tool_kind) if tool_kind else self._tool_words
                yield from _with_each(template, chance * scale, other.typed, tools, "such things go together")
        for code in list(self._experience.clues.codes)[-4:] if "keypad" in other.kinds else ():
            for template in "type {0} on {1}", "type {0}", "set {1} to {0}":
                yield Idea(
                    template.format(code, other.typed),
                    WEIGHTS["pair.code"] * scale,
                    "I have read this number",
                )

    def _tools_of(self, kind: str) -> tuple[str, ...]:
        return tuple(tool.typed for tool in self._tools if kind in tool.kinds)

    def _called_for(self, other: Subject) -> Iterator[Idea]:
        """Pairs that this game has given a reason for."""
        wanted = self._experience.clues.remarks.get((self._room, other.typed), ())
        remedies = [(kind, template) for cues, kind, template in REMEDIES if not cues.isdisjoint(wanted)]
        if "person" in other.kinds:
            yield from self._questions(other.typed)
        for tool in self._tools:
            for kind, template in remedies:
                if kind in tool.kinds:
                    command = template.format(tool=tool.typed, other=other.typed)
                    yield Idea(command, WEIGHTS["pair.tool called for"], "the text calls for such a tool")
            if head(tool.name) in wanted and head(tool.name) not in core(other.name):
                yield from _offers(tool, other)
            yield from self._analogies(tool, other)

    def _questions(self, person: str) -> Iterator[Idea]:
        for topic in person, "me", "help":
            yield Idea(f"ask {person} about {topic}", WEIGHTS["ask.usual topic"], "people know things")
        for topic, count in self._experience.clues.topics.most_common(_MOST_TOPICS):
            chance = min(WEIGHTS["ask.each mention"] * count, WEIGHTS["ask.most"])
            yield Idea(f"ask {person} about {topic}", chance, "it has been spoken of")

    def _analogies(self, tool: Subject, other: Subject) -> Iterator[Idea]:
        for verb, _, preposition, indirect in self._experience.clues.rewarded:
            if indirect == other.typed and verb in ("put", "give"):
                chance = (
                    WEIGHTS["pair.valuable, like what scored"]
                    if "valuable" in tool.kinds
                    else WEIGHTS["pair.like what scored"]
                )
                yield Idea(f"{verb} {tool.typed} {preposition} {indirect}", chance, "the like has scored")


def _offers(tool: Subject, other: Subject) -> Iterator[Idea]:
    is_alive = "person" in other.kinds or "animal" in other.kinds
    for template in ("give {} to {}",) if is_alive else ("put {} in {}", "put {} on {}", "use {} on {}"):
        yield Idea(
            template.format(tool.typed, other.typed),
            WEIGHTS["pair.thing called for"],
            "its description speaks of it",
        )


def _is_dispensable(tool: Subject) -> bool:
    """What is given or put away on a whim may be gone for good."""
    return "key" not in tool.kinds and "light" not in tool.kinds


@lru_cache(maxsize=2048)
def _with_each(template: str, chance: float, other: str, tools: tuple[str, ...], why: str) -> list[Idea]:
    return [Idea(template.format(tool=tool, other=other), chance, why) for tool in tools]
