"""All the ideas for a room of a human-written game, weighed by experience."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import attrgetter

from memory.core import Memory
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.english.commands import direction_of, parse
from pythonian_agents.policies.ideas.exits import ways_out
from pythonian_agents.policies.ideas.experience import Experience, Trial
from pythonian_agents.policies.ideas.handling import Surroundings
from pythonian_agents.policies.ideas.idea import NEVER, Idea
from pythonian_agents.policies.ideas.one_thing import inventory_ideas, long_shots_at
from pythonian_agents.policies.ideas.priors import BARE
from pythonian_agents.policies.ideas.subjects import carried
from pythonian_agents.policies.ideas.weights import WEIGHTS
from pythonian_agents.world.attempts import ANYWHERE

_CERTAIN = WEIGHTS["odds.certain"]
"""An idea as good as this rests on evidence, and its verb's record says little about it."""
_MOST_LONG_SHOTS = 24
_BARE = [Idea(command, chance, "some places call for it") for command, chance in BARE.items()]
_NOT_UNDERSTOOD = (Verdict.GARBLED, Verdict.INCOMPLETE, Verdict.UNKNOWN_VERB)


class Ranking:
    """Good for as long as the experience's revision and the carried things stay the same."""

    def __init__(self, memory: Memory, experience: Experience) -> None:
        self._memory, self._experience = memory, experience
        self.tools = carried(memory, experience)

    def in_room(self, room: str) -> list[Idea]:
        """Best first."""
        memory, experience = self._memory, self._experience
        surroundings = Surroundings(memory, experience, room, self.tools)
        ideas = chain(
            ways_out(memory, experience, room), surroundings.ideas(), self._suggestions(room), _BARE
        )
        return self._ranked(room, ideas, surroundings.long_shots())

    def in_hand(self) -> list[Idea]:
        ideas = inventory_ideas(self._memory, self._experience, self.tools)
        return self._ranked(ANYWHERE, ideas, chain.from_iterable(map(long_shots_at, self.tools)))

    def _suggestions(self, room: str) -> Iterator[Idea]:
        experience = self._experience
        for command, chance in experience.clues.suggestions.get(room, {}).items():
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
        experience = self._experience
        safety = WEIGHTS["retry.deadly room"] ** max(experience.dangers.deaths_in[room] - 1, 0)
        tried, appraisals = experience.attempts_in(room), experience.appraisals()
        for idea in ideas:
            command, weight, recorded_as = appraisals[idea.command]
            value = idea.value if idea.value >= _CERTAIN else min(idea.value * weight, _CERTAIN)
            if recorded_as in tried or command != idea.command:
                value *= self._second_chance(room, command, idea)
            if value:
                yield Idea(command, value * safety if idea.value < 1 else value, idea.why)

    def _second_chance(self, room: str, command: str, idea: Idea) -> float:
        """The share of its value that an idea keeps after the tries of its command."""
        lately = self._experience.this_life(room, idea.command)
        if not command or (lately and lately.step >= idea.renewed):
            return 0.0
        if not (trial := self._experience.trial(room, command)):
            return 1.0
        earlier_life = trial.step < self._experience.life.began
        if deaths := self._experience.dangers.deaths(room, command):
            may_be_bad_luck = trial.survived or idea.value == 1
            return (
                earlier_life
                * (WEIGHTS["retry.died by chance"] if may_be_bad_luck else WEIGHTS["retry.died"]) ** deaths
            )
        return _after_a_safe_try(idea, trial, earlier_life=earlier_life)


def _after_a_safe_try(idea: Idea, trial: Trial, *, earlier_life: bool) -> float:
    if trial.verdict in _NOT_UNDERSTOOD:
        return 0.0
    if earlier_life and (trial.had_effect or trial.verdict is Verdict.TOO_DARK):
        return 1.0 if idea.value >= _CERTAIN else WEIGHTS["retry.worked in an earlier life"]
    return 1 / trial.tries if idea.renewed > trial.step else 0.0
