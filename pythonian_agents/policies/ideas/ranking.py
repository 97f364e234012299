"""All the ideas for a room of a human-written game, weighed by experience."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import attrgetter

from memory.core import Memory
from pythonian_agents.perception.prose.commands import WAYS, direction_of, parse
from pythonian_agents.perception.prose.replies import Verdict
from pythonian_agents.policies.ideas.experience import ANYWHERE, Experience, Trial, family_of
from pythonian_agents.policies.ideas.handling import Noun, Surroundings, pocket_ideas
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.lexicon import BARE
from pythonian_agents.policies.ideas.ways import ways_out

_CERTAIN = 0.5
"""An idea as good as this rests on evidence, and its verb's record says little about it."""


def room_ideas(memory: Memory, experience: Experience, room: str, tools: list[Noun]) -> list[Idea]:
    """Best first."""
    ideas = [
        *ways_out(memory, experience, room),
        *Surroundings(memory, experience, room, tools).ideas(),
        *_suggestions(experience, room),
        *(Idea(command, chance, "some places call for it") for command, chance in BARE.items()),
    ]
    return _ranked(memory, experience, room, ideas)


def carried_ideas(memory: Memory, experience: Experience, tools: list[Noun]) -> list[Idea]:
    return _ranked(memory, experience, ANYWHERE, pocket_ideas(memory, experience, tools))


def _suggestions(experience: Experience, room: str) -> Iterator[Idea]:
    for command, chance in experience.suggestions.get(room, {}).items():
        if (room, parse(command).direct) not in experience.unseen:
            yield Idea(direction_of(command) or command, chance, "the text suggests it")


def _ranked(memory: Memory, experience: Experience, room: str, ideas: Iterable[Idea]) -> list[Idea]:
    best: dict[str, Idea] = {}
    danger = 0.5 ** max(experience.deaths[room] - 1, 0) if room else 1.0
    for idea in ideas:
        command, value = idea.command, idea.value
        if trial := experience.trials.get((room, command)):
            value *= _second_chance(experience, idea, trial)
        if not value or not experience.unknown.isdisjoint(command.split()):
            continue
        if idea.value < _CERTAIN and command not in WAYS:
            value = min(value * experience.weight(family_of(memory, room, command, 0)), _CERTAIN) * danger
        if command not in best or value > best[command].value:
            best[command] = Idea(command, value, idea.why)
    return sorted(best.values(), key=attrgetter("value"), reverse=True)


def _second_chance(experience: Experience, idea: Idea, trial: Trial) -> float:
    """The share of its value that an idea keeps after a try."""
    earlier_life = trial.step < experience.life.began
    if trial.deaths:
        luck = 0.5 if trial.survived else 0.005
        return luck**trial.deaths if earlier_life else 0.0
    if trial.verdict in (Verdict.GARBLED, Verdict.INCOMPLETE, Verdict.UNKNOWN_VERB):
        return 0.0
    if earlier_life:
        return (
            1.0
            if idea.value >= _CERTAIN and trial.stirred
            else 0.4
            if trial.stirred
            else float(idea.renewed > trial.step)
        )
    return 0.6 ** (trial.count - 1) if idea.renewed > trial.step else 0.0
