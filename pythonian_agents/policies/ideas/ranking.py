"""All the ideas for a room of a human-written game, weighed by experience."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import attrgetter

from memory.core import Memory
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.english.commands import WAYS, direction_of, parse
from pythonian_agents.policies.ideas.experience import ANYWHERE, Experience, Trial
from pythonian_agents.policies.ideas.handling import Surroundings, long_shots_at, pocket_ideas
from pythonian_agents.policies.ideas.idea import NEVER, Idea
from pythonian_agents.policies.ideas.lexicon import BARE
from pythonian_agents.policies.ideas.subjects import carried
from pythonian_agents.policies.ideas.ways import ways_out

_CERTAIN = 0.5
"""An idea as good as this rests on evidence, and its verb's record says little about it."""
_MOST_LONG_SHOTS = 24
_BARE = [Idea(command, chance, "some places call for it") for command, chance in BARE.items()]
_NOT_UNDERSTOOD = (Verdict.GARBLED, Verdict.INCOMPLETE, Verdict.UNKNOWN_VERB)


class Ranking:
    """Good for as long as the experience's revision and the carried things stay the same."""

    def __init__(self, memory: Memory, experience: Experience) -> None:
        self._memory, self._experience = memory, experience
        self.tools = carried(memory, experience)
        self._appraisals: dict[str, tuple[str, float]] = {}

    def in_room(self, room: str) -> list[Idea]:
        """Best first."""
        memory, experience = self._memory, self._experience
        surroundings = Surroundings(memory, experience, room, self.tools)
        ideas = chain(
            ways_out(memory, experience, room), surroundings.ideas(), self._suggestions(room), _BARE
        )
        return self._ranked(room, ideas, surroundings.long_shots())

    def in_hand(self) -> list[Idea]:
        ideas = pocket_ideas(self._memory, self._experience, self.tools)
        return self._ranked(ANYWHERE, ideas, chain.from_iterable(map(long_shots_at, self.tools)))

    def _suggestions(self, room: str) -> Iterator[Idea]:
        experience = self._experience
        for command, chance in experience.lore.suggestions.get(room, {}).items():
            action = parse(command)
            if (room, action.direct) not in experience.vocabulary.unseen or action.verb == "say":
                renewed = experience.life.boarded if action.verb == "say" or not action.direct else NEVER
                yield Idea(direction_of(command) or command, chance, "the text suggests it", renewed)

    def _ranked(self, room: str, ideas: Iterable[Idea], long_shots: Iterable[Idea]) -> list[Idea]:
        weighed = chain(self._weighed(room, ideas), islice(self._weighed(room, long_shots), _MOST_LONG_SHOTS))
        best: dict[str, Idea] = {}
        for idea in sorted(weighed, key=attrgetter("value"), reverse=True):
            best.setdefault(idea.command, idea)
        return list(best.values())

    def _weighed(self, room: str, ideas: Iterable[Idea]) -> Iterator[Idea]:
        trials, began = self._experience.trials, self._experience.life.began
        danger = 0.4 ** max(self._experience.deaths[room] - 1, 0)
        for idea in ideas:
            trial = trials.get((room, idea.command))
            if trial and trial.step > began and trial.step >= idea.renewed:
                continue
            command, weight = self._appraisals.get(idea.command) or self._appraise(idea.command)
            value = idea.value if idea.value >= _CERTAIN else min(idea.value * weight, _CERTAIN)
            if trial := trials.get((room, command)):
                value *= _second_chance(idea, trial, earlier_life=trial.step < began)
            if command and value:
                yield Idea(command, value * danger if idea.value < 1 else value, idea.why)

    def _appraise(self, command: str) -> tuple[str, float]:
        """The command, without its tool if only that parses and empty if neither does; and its weight."""
        experience = self._experience
        sayable = next(filter(experience.vocabulary.can_say, (command, command.partition(" with ")[0])), "")
        appraisal = self._appraisals[command] = (
            sayable,
            1.0 if command in WAYS else experience.odds.weight_of(sayable),
        )
        return appraisal


def _second_chance(idea: Idea, trial: Trial, *, earlier_life: bool) -> float:
    """The share of its value that an idea keeps after a try."""
    if trial.deaths:
        luck = 0.5 if trial.survived or idea.value == 1 else 0.005
        return luck**trial.deaths if earlier_life else 0.0
    if trial.verdict in _NOT_UNDERSTOOD:
        return 0.0
    if earlier_life and (trial.stirred or trial.verdict is Verdict.TOO_DARK):
        return 1.0 if idea.value >= _CERTAIN else 0.4
    return 1 / trial.count if idea.renewed > trial.step else 0.0
