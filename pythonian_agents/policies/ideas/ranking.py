"""All the ideas for a room of a human-written game, weighed by experience."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import attrgetter

from memory.core import Memory
from pythonian_agents.perception.prose.commands import WAYS, direction_of, parse
from pythonian_agents.perception.prose.replies import Verdict
from pythonian_agents.policies.ideas.experience import ANYWHERE, Experience, Trial, family_of
from pythonian_agents.policies.ideas.handling import Surroundings, pocket_ideas
from pythonian_agents.policies.ideas.idea import NEVER, Idea
from pythonian_agents.policies.ideas.lexicon import BARE
from pythonian_agents.policies.ideas.subjects import Subject
from pythonian_agents.policies.ideas.ways import ways_out

_CERTAIN = 0.5
"""An idea as good as this rests on evidence, and its verb's record says little about it."""
_FAILED_ELSEWHERE = 0.3


def room_ideas(
    memory: Memory, experience: Experience, room: str, tools: list[Subject], *, long_shots: bool = False
) -> list[Idea]:
    """Best first."""
    surroundings = Surroundings(memory, experience, room, tools)
    ideas = [
        *ways_out(memory, experience, room),
        *surroundings.ideas(),
        *_suggestions(experience, room),
        *(Idea(command, chance, "some places call for it") for command, chance in BARE.items()),
        *(surroundings.long_shots() if long_shots else ()),
    ]
    return _ranked(memory, experience, room, ideas)


def carried_ideas(
    memory: Memory, experience: Experience, tools: list[Subject], *, long_shots: bool = False
) -> list[Idea]:
    return _ranked(
        memory, experience, ANYWHERE, pocket_ideas(memory, experience, tools, long_shots=long_shots)
    )


def _suggestions(experience: Experience, room: str) -> Iterator[Idea]:
    for command, chance in experience.suggestions.get(room, {}).items():
        action = parse(command)
        if (room, action.direct) not in experience.unseen or action.verb == "say":
            spoken = action.verb == "say" or not action.direct
            yield Idea(
                direction_of(command) or command,
                chance,
                "the text suggests it",
                experience.life.boarded if spoken else NEVER,
            )


def _ranked(memory: Memory, experience: Experience, room: str, ideas: Iterable[Idea]) -> list[Idea]:
    best: dict[str, Idea] = {}
    danger = 0.4 ** max(experience.deaths[room] - 1, 0) if room else 1.0
    for idea in ideas:
        command, value = _sayable(experience, idea.command), idea.value
        if trial := experience.trials.get((room, command)):
            value *= _second_chance(experience, idea, trial)
        if not value or not command:
            continue
        if idea.value < _CERTAIN and command not in WAYS:
            value = min(value * experience.weight(family_of(memory, room, command, 0)), _CERTAIN)
            elsewhere = None if trial or " " not in command else experience.trials.get((ANYWHERE, command))
            if elsewhere and not elsewhere.stirred and command != "take all":
                value *= _FAILED_ELSEWHERE ** min(elsewhere.count, 3)
        value *= danger if idea.value < 1 else 1.0
        if command not in best or value > best[command].value:
            best[command] = Idea(command, value, idea.why)
    return sorted(best.values(), key=attrgetter("value"), reverse=True)


def _sayable(experience: Experience, command: str) -> str:
    """The command, or the same without its tool if only that parses; empty if neither does."""
    if experience.can_say(command):
        return command
    shorter = command.partition(" with ")[0]
    return shorter if shorter != command and experience.can_say(shorter) else ""


def _second_chance(experience: Experience, idea: Idea, trial: Trial) -> float:
    """The share of its value that an idea keeps after a try."""
    earlier_life = trial.step < experience.life.began
    if trial.deaths:
        luck = 0.5 if trial.survived or idea.value == 1 else 0.005
        return luck**trial.deaths if earlier_life else 0.0
    if trial.verdict in (Verdict.GARBLED, Verdict.INCOMPLETE, Verdict.UNKNOWN_VERB):
        return 0.0
    if earlier_life and trial.stirred:
        return 1.0 if idea.value >= _CERTAIN else 0.4
    return 1 / trial.count if idea.renewed > trial.step else 0.0
