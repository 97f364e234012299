"""All the ideas for a room of a human-written game, weighed by experience."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import heappush, heappushpop
from itertools import chain
from operator import itemgetter

from memory.core import Memory
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.english.commands import direction_of, parse
from pythonian_agents.policies.ideas.exits import ways_out
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.fitted import Features, band, crossed, factor
from pythonian_agents.policies.ideas.handling import Surroundings
from pythonian_agents.policies.ideas.idea import NEVER, Idea, idea
from pythonian_agents.policies.ideas.one_thing import inventory_ideas
from pythonian_agents.policies.ideas.priors import IN_A_ROOM
from pythonian_agents.policies.ideas.subjects import carried
from pythonian_agents.world.attempts import ANYWHERE

_BARE = [idea(command, "some places call for it", "no thing", f"bare {command}") for command in IN_A_ROOM]
_NOT_UNDERSTOOD = (Verdict.GARBLED, Verdict.INCOMPLETE, Verdict.UNKNOWN_VERB)
_MOST_FITTED = 0.99
"""Only what is certain is worth 1."""
_AFTER_A_DEATH, _AFTER_BAD_LUCK, _IN_A_DEADLY_ROOM = 0.005, 0.5, 0.4
"""The share of its value that an idea keeps for each death."""
_value = itemgetter(1)


class Ranking:
    """Good for as long as the experience's revision and the carried things stay the same."""

    def __init__(self, memory: Memory, experience: Experience) -> None:
        self._memory, self._experience = memory, experience
        self.tools = carried(memory, experience)
        self.weighed: set[str] = set()
        """The commands whose records the last ranking depended on."""

    def in_room(self, room: str, count: int) -> list[Idea]:
        """At least the best `count`, where there are as many, best first."""
        memory, experience = self._memory, self._experience
        handling = Surroundings(memory, experience, room, self.tools).ideas()
        ideas = chain(ways_out(memory, experience, room), handling, self._suggestions(room), _BARE)
        return self._ranked(room, chain(ideas, self._follow_ups(room), self._deposits(room)), count)

    def in_hand(self, count: int) -> list[Idea]:
        return self._ranked(ANYWHERE, inventory_ideas(self._memory, self._experience, self.tools), count)

    def _suggestions(self, room: str) -> Iterator[Idea]:
        experience = self._experience
        for command, clue in experience.clues.suggestions.get(room, ()):
            action = parse(command)
            if (room, action.direct) not in experience.vocabulary.unseen or action.verb == "say":
                renewed = (
                    experience.life.boarded.get(room, NEVER)
                    if action.verb == "say" or not action.direct
                    else NEVER
                )
                command = direction_of(command) or command
                yield idea(
                    command, "the text suggests it", "text", *crossed(clue, action.verb), renewed=renewed
                )

    def _follow_ups(self, room: str) -> Iterator[Idea]:
        life = self._experience.life
        if move := life.unfinished.get(room):
            trial = self._experience.trial(room, move.command)
            signs = [f"again after {band(trial.tries if trial else 1)} tries"]
            signs += ["again after scoring"] * (move.points > 0)
            features = *crossed("again", "a way" if move.way else move.action.verb), *signs
            yield idea(move.command, "it may not be finished", *features, renewed=move.step + 1)
        if step := life.stirred.get(room):
            yield idea("wait", "something is going on", "clue", "an event", renewed=step + 1)

    def _deposits(self, room: str) -> Iterator[Idea]:
        """Many games pay for treasures that are left in one place, near the start."""
        clues = self._experience.clues
        if why := clues.homes.get(room):
            for tool in self.tools:
                if "valuable" in tool.kinds and "light" not in tool.kinds:
                    yield Idea(f"drop {tool.typed}", clues.worth_of_a_deposit(room), why)

    def _ranked(self, room: str, ideas: Iterable[Idea], count: int) -> list[Idea]:
        best: dict[str, Idea] = {}
        top: list[float] = []
        self.weighed = set()
        experience = self._experience
        safety = _IN_A_DEADLY_ROOM ** max(experience.dangers.deaths_in[room] - 1, 0)
        tried, appraisals = experience.attempts_in(room), experience.appraisals()
        began, frames_failed = experience.life.began, experience.clues.frames_failed[room]
        spent = experience.spent[room]
        live = [each for each in ideas if each.command not in spent or each.renewed != NEVER]
        for each in sorted(live, key=_value, reverse=True):
            # Experience seldom raises a value by much, so the rest need not be weighed.
            if len(top) == count and 1.5 * each.value < top[0]:
                break
            command, record, recorded_as, frame = appraisals[each.command]
            tries, share = tried.get(recorded_as), 1.0
            if not command or (tries and tries[-1].step > began and tries[-1].step >= each.renewed):
                continue
            if tries or command != each.command:
                share, past = self._second_chance(room, command, each)
                record += past
            if frame in frames_failed:
                record += (f"{band(min(frames_failed[frame], 8))} others failed in its frame",)
            value = each.value * share
            if each.features:
                value = min(value * factor(record), _MOST_FITTED) * safety
            is_a_contender = value > (top[0] if len(top) == count else 0.0)
            self.weighed.add(each.command)
            if is_a_contender and (command not in best or value > best[command].value):
                best[command] = Idea(
                    command, value, each.why, NEVER, each.features and each.features + record
                )
                (heappush if len(top) < count else heappushpop)(top, value)
        return sorted(best.values(), key=_value, reverse=True)

    def _second_chance(self, room: str, command: str, idea: Idea) -> tuple[float, Features]:
        """The share of its value that an idea keeps after its command's tries, and what they say of it."""
        if not (trial := self._experience.trial(room, command)):
            return 1.0, ()
        earlier_life = trial.step < self._experience.life.began
        if deaths := self._experience.dangers.deaths(room, command):
            may_be_bad_luck = trial.survived or idea.value == 1
            return earlier_life * (_AFTER_BAD_LUCK if may_be_bad_luck else _AFTER_A_DEATH) ** deaths, ()
        # A command that led somewhere is part of the map.
        if trial.verdict in _NOT_UNDERSTOOD or trial.moved:
            return 0.0, ()
        if earlier_life and (trial.had_effect or trial.verdict is Verdict.TOO_DARK):
            return 1.0, ("paid in an earlier life" if trial.paid else "answered in an earlier life",)
        return (idea.renewed > trial.step) / trial.tries, ("tried before",)
