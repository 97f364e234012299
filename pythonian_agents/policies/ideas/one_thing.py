"""Ideas for one thing, whether it is carried or not."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from memory.core import Memory
from memory.index import Triplet
from memory.relations import CLOSED, HAS_DOOR, IS, LOCKED, OPEN, PLAYER, UNLOCKS
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.states import LIT, WORN
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.idea import NEVER, Idea
from pythonian_agents.policies.ideas.priors import LONG_SHOTS, uses
from pythonian_agents.policies.ideas.subjects import Subject, known
from pythonian_agents.policies.ideas.weights import WEIGHTS
from pythonian_agents.world.names import within

LAST_RESORT = "little else is left"


def inventory_ideas(memory: Memory, experience: Experience, tools: list[Subject]) -> Iterator[Idea]:
    """What can be done anywhere."""
    for tool in tools:
        yield from ideas_for(memory, experience, tool, tools, NEVER, held=True)
    held = [tool.name for tool in tools]
    for thing in known(memory, experience, [thing for thing in within(memory, PLAYER) if thing not in held]):
        yield Idea(f"take {thing.typed}", WEIGHTS["take.out of a carried thing"], "it is of more use in hand")


@lru_cache(maxsize=1024)
def long_shots_at(subject: Subject) -> list[Idea]:
    return [
        Idea(template.format(subject.typed), WEIGHTS["thing.long shot"] * subject.salience, LAST_RESORT)
        for template in LONG_SHOTS
    ]


@lru_cache(maxsize=2048)
def _usual(subject: Subject, states: tuple[str, ...], *, held: bool) -> list[Idea]:
    words, salience = subject.typed, subject.salience
    interest = WEIGHTS["thing.examine a backdrop"] if "backdrop" in subject.kinds else 1.0
    needless = {"open {}": OPEN in states or CLOSED in states, "wear {}": WORN in states or not held}
    scale = salience if subject.sure else WEIGHTS["thing.guessed"] * salience
    return [
        Idea(
            f"examine {words}",
            WEIGHTS["thing.examine"] * salience * interest,
            "a closer look may tell something",
        )
    ] + [
        Idea(template.format(words), chance * scale, "such things often allow it")
        for template, chance in uses(subject.kinds, held).items()
        if not needless.get(template) and (subject.sure or chance > WEIGHTS["thing.likely use"])
    ]


def ideas_for(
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
        yield from _casting(memory, experience, subject, states, held=held)


def _opening(
    memory: Memory, subject: Subject, states: list[str], tools: list[Subject], changed: int
) -> Iterator[Idea]:
    beliefs, name, words = memory.beliefs, subject.name, subject.typed
    if LOCKED in states:
        yield from (_unlocking(memory, subject, tool) for tool in tools)
        yield Idea(f"open {words}", WEIGHTS["lock.open anyway"], "it may no longer be locked", changed)
    elif CLOSED in states:
        ends = [
            span.until or NEVER
            for state in (LOCKED, OPEN)
            for span in beliefs.spans(Triplet(name, IS, state))
        ]
        yield Idea(
            f"open {words}", WEIGHTS["thing.open what is closed"], "it is closed", max(ends, default=NEVER)
        )
    elif OPEN in states and _is_a_door_off_the_map(memory, subject):
        opened = beliefs.spans(Triplet(name, IS, OPEN))[-1].since
        yield Idea(f"enter {words}", WEIGHTS["thing.enter an open door"], "it is open", opened)


def _unlocking(memory: Memory, lock: Subject, tool: Subject) -> Idea:
    guess = WEIGHTS["lock.a key"] if "key" in tool.kinds else WEIGHTS["lock.no key"]
    chance = WEIGHTS["lock.its key"] if memory.beliefs.holds(tool.name, UNLOCKS, lock.name) else guess
    return Idea(f"unlock {lock.typed} with {tool.typed}", chance, "it is locked")


def _is_a_door_off_the_map(memory: Memory, thing: Subject) -> bool:
    return "door" in thing.kinds and all(
        fact[1] == HAS_DOOR for fact in memory.beliefs.match(None, None, thing.name)
    )


def _casting(
    memory: Memory, experience: Experience, subject: Subject, states: list[str], *, held: bool
) -> Iterator[Idea]:
    """Where a game has spells, each is a verb, and its gloss says what it is for."""
    if head(subject.name) != "spell":
        for spell, gloss in experience.clues.spells.items():
            apt = any(
                word in gloss.split()
                for word in (head(subject.name), *subject.kinds, *states)
                if word != "book"
            )
            apt |= held and "light" in gloss.split() and not memory.beliefs.subjects(IS, LIT)
            chance = (
                WEIGHTS["spell.apt"]
                if apt
                else WEIGHTS["spell.other"] * subject.salience * ("death" not in gloss)
            )
            yield Idea(f"{spell} {subject.typed}", chance, "the spell may work on it")
