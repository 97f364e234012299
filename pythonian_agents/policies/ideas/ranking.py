"""All the ideas for a room of a human-written game, weighed by experience."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import heappush, heappushpop
from itertools import chain
from operator import itemgetter

from memory.core import Memory
from pythonian_agents.domains.fiction.replies import Verdict
from pythonian_agents.english.commands import WAYS, Command, direction_of, parse
from pythonian_agents.policies.ideas.exits import ways_out
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.experience.effect import worth_of_a_room
from pythonian_agents.policies.ideas.fitted import Features, band, crossed, factor
from pythonian_agents.policies.ideas.handling import Surroundings, pairs_in_hand
from pythonian_agents.policies.ideas.idea import NEVER, Idea, idea
from pythonian_agents.policies.ideas.leads import follow_ups
from pythonian_agents.policies.ideas.one_thing import inventory_ideas
from pythonian_agents.policies.ideas.priors import IN_A_ROOM
from pythonian_agents.policies.ideas.subjects import Subject, carried, placed_at
from pythonian_agents.world.attempts import ANYWHERE

PAID_BEFORE, _ANSWERED_BEFORE, _TRIED_BEFORE = (
    "paid in an earlier life",
    "answered in an earlier life",
    "tried before",
)
AGAIN = frozenset((PAID_BEFORE, _ANSWERED_BEFORE, _TRIED_BEFORE))

_BARE = [idea(command, "some places call for it", "no thing", f"bare {command}") for command in IN_A_ROOM]
_NOT_UNDERSTOOD = (Verdict.GARBLED, Verdict.INCOMPLETE, Verdict.UNKNOWN_VERB)
_SUITED = frozenset(("suited", "suited pair"))
_MOST_FITTED = 0.99
"""Only what is certain is worth 1."""
_AFTER_A_DEATH, _AFTER_BAD_LUCK, _IN_A_DEADLY_ROOM = 0.001, 0.5, 0.4
"""The share of its value that an idea keeps for each death."""
_AFTER_A_DEATH_ELSEWHERE = _AFTER_AN_AMBUSH = 0.1
"""The same for a deed that killed in another room, and for a way on which a creature has always killed."""
_AFTER_THE_SAME_REPLY, _ONCE_PAID, _IN_ANOTHER_LIFE = 0.3, 0.5, 0.01
"""The same for each repeat of a reply, each further life of a gain, and a fruitless try before a restart."""
_AT_THE_SAME_BARRIER = 0.6
_ONCE_YIELDING, _MOST_RAISED = 0.3, 2.0
_ROOMS_BEHIND_A_ROOM = 1.5
"""A new room leads on to others, which the fit can't see."""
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
        around = Surroundings(memory, experience, room, self.tools)
        ideas = chain(ways_out(memory, experience, room), around.ideas(), self._suggestions(room), _BARE)
        ideas = chain(ideas, self._follow_ups(room), self._deposits(room))
        return self._ranked(_Weigher(memory, experience, room, around.things + self.tools), ideas, count)

    def in_hand(self, count: int) -> list[Idea]:
        known = self._memory, self._experience
        ideas = chain(inventory_ideas(*known, self.tools), pairs_in_hand(tuple(self.tools)))
        return self._ranked(_Weigher(*known, ANYWHERE, self.tools), ideas, count)

    def _suggestions(self, room: str) -> Iterator[Idea]:
        experience = self._experience
        for (command, clue), step in experience.clues.suggestions.get(room, {}).items():
            action = parse(command)
            if (room, action.direct) not in experience.vocabulary.unseen or action.verb == "say":
                is_speech = action.verb == "say" or not action.direct
                renewed = experience.life.boarded.get(room, NEVER) if is_speech else NEVER
                renewed = max(renewed, step)
                features = "text", *crossed(clue, action.verb)
                yield idea(
                    direction_of(command) or command, "the text suggests it", *features, renewed=renewed
                )

    def _follow_ups(self, room: str) -> Iterator[Idea]:
        life = self._experience.life
        yield from follow_ups(self._experience, room, self.tools)
        if move := life.unfinished.get(room):
            yield Idea(move.command, _ONCE_YIELDING, "it may not be finished", renewed=move.step + 1)
        if step := life.stirred.get(room):
            yield idea("wait", "something is going on", "clue", "an event", renewed=step + 1)

    def _deposits(self, room: str) -> Iterator[Idea]:
        """Many games pay for treasures that are left in one place, near the start."""
        worth = self._experience.clues.worth_of_a_deposit(room)
        for tool in self.tools if worth else ():
            if "valuable" in tool.kinds and "light" not in tool.kinds:
                yield Idea(f"drop {tool.typed}", worth, "treasures may belong here")

    def _ranked(self, weigher: _Weigher, ideas: Iterable[Idea], count: int) -> list[Idea]:
        best: dict[str, Idea] = {}
        top: list[float] = []
        self.weighed = set()
        spent = self._experience.spent[weigher.room]
        live = [each for each in ideas if each.command not in spent or each.renewed != NEVER]
        for each in sorted(live, key=_value, reverse=True):
            bar = top[0] if len(top) == count else 0.0
            # Experience seldom raises a value by much, so the rest need not be weighed.
            if _MOST_RAISED * each.value < bar:
                break
            if weighed := weigher.weigh(each):
                self.weighed.add(each.command)
                rival = best.get(weighed.command)
                if weighed.value > max(bar, rival.value if rival else 0.0):
                    best[weighed.command] = weighed
                    (heappush if len(top) < count else heappushpop)(top, weighed.value)
        return sorted(best.values(), key=_value, reverse=True)


class _Weigher:
    """Weighs the ideas for one room by how their commands have fared."""

    def __init__(self, memory: Memory, experience: Experience, room: str, at_hand: list[Subject]) -> None:
        self._memory, self._experience, self.room, self._at_hand = memory, experience, room, at_hand
        self._began = experience.life.began
        further_deaths = max(experience.dangers.deaths_in[room] - 1, 0)
        self._share = worth_of_a_room(room) * _IN_A_DEADLY_ROOM**further_deaths
        self._tried, self._appraisals = experience.attempts_in(room), experience.appraisals()
        self._frames_failed = experience.clues.frames_failed[room]

    def weigh(self, idea: Idea) -> Idea | None:
        """None if it can't be said, or was tried and nothing has changed since."""
        command, record, recorded_as, frame = self._appraisals[idea.command]
        tries, share = self._tried.get(recorded_as), 1.0
        if tries and tries[-1].step in self._experience.ignored:
            tries = None
        last = tries and self._experience.effects.get(tries[-1].step)
        if last and last.lacked_the_noun:
            idea = idea._replace(renewed=max(idea.renewed, self._came_to_hand(parse(idea.command))))
        if last and not last.switched and _SUITED.intersection(idea.features):
            prepared = self._experience.life.prepared
            nouns = last.action.direct, last.action.indirect
            idea = idea._replace(renewed=max(idea.renewed, *(prepared.get(noun, NEVER) for noun in nouns)))
        if not command or (tries and tries[-1].step >= max(self._began + 1, idea.renewed)):
            return None
        if tries or command != idea.command:
            share, past = self._second_chance(command, idea)
            record += past
        elif " " in command and idea.value < 1 and self._experience.dangers.deaths(ANYWHERE, command):
            share = _AFTER_A_DEATH_ELSEWHERE
        if frame in self._frames_failed:
            failures = f"{band(min(self._frames_failed[frame], 4))} others failed in its frame"
            record += crossed(failures, frame.partition(" ")[0])
        if not idea.features:
            return Idea(command, idea.value * share, idea.why)
        share *= _ROOMS_BEHIND_A_ROOM if command in WAYS else 1
        value = min(idea.value * share * factor(record), _MOST_FITTED) * self._share
        return Idea(command, value, idea.why, NEVER, idea.features + record)

    def _came_to_hand(self, action: Command) -> int:
        """The step at which the last of a command's things was seen to be here."""
        things = (each.name for each in self._at_hand if each.typed in (action.direct, action.indirect))
        return max((placed_at(self._memory, thing) for thing in things), default=NEVER)

    def _second_chance(self, command: str, idea: Idea) -> tuple[float, Features]:
        """The share of its value that an idea keeps after its command's tries, and what they say of it."""
        if not (trial := self._experience.trial(self.room, command)):
            return 1.0, ()
        earlier_life, dangers = trial.step < self._began, self._experience.dangers
        if deaths := dangers.deaths(self.room, command):
            met_a_creature = command in WAYS and self.room in dangers.fights
            if met_a_creature and not trial.survived:
                return earlier_life * _AFTER_AN_AMBUSH**deaths, ()
            may_be_bad_luck = trial.survived or idea.value == 1
            return earlier_life * (_AFTER_BAD_LUCK if may_be_bad_luck else _AFTER_A_DEATH) ** deaths, ()
        # A command that led somewhere is part of the map.
        if trial.verdict in _NOT_UNDERSTOOD or trial.moved:
            return 0.0, ()
        if earlier_life and (trial.had_effect or trial.verdict is Verdict.TOO_DARK):
            if trial.paid:
                return _ONCE_PAID**trial.lives, (PAID_BEFORE,)
            return _AFTER_THE_SAME_REPLY ** (trial.lives - 1), (_ANSWERED_BEFORE,)
        if idea.renewed > trial.step:
            return (
                _AT_THE_SAME_BARRIER if command in WAYS and idea.features else _AFTER_THE_SAME_REPLY
            ) ** trial.repeats, (_TRIED_BEFORE,)
        return earlier_life * _IN_ANOTHER_LIFE, (_TRIED_BEFORE,)
