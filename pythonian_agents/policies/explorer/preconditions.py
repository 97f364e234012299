"""What a refusal asks to have done first. The refused command is then given again."""

from __future__ import annotations

import re

from memory import atlas
from memory.core import Memory
from memory.episodes import Episode
from memory.relations import CLOSED, IS, LOCKED
from pythonian_agents.domains.fiction.replies import Verdict, first_line, refusal_in, sounds_negative
from pythonian_agents.domains.fiction.scenes import ways_mentioned
from pythonian_agents.domains.fiction.things import typed
from pythonian_agents.english.commands import WAYS, direction_of, parse
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.policies.ideas.experience import PASSIVE, Experience
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.subjects import Subject
from pythonian_agents.policies.ideas.suggestions import ABOARD, MUST_COME_FIRST, suggested

_SHUT = re.compile(r"\b[Tt]he ([\w' -]{1,40}?) (?:(?:is|are) closed|(?:is|are)(?:n't| not) open)\b")
_BURDEN = re.compile(
    r"(?:n't|not|too)\b[^.]* with (?:all|everything|what|your load|those things|that load)|empty-handed to"
)
_CONDITION = re.compile(r"\b(?:first|unless|until|while|before)\b")
_PRECIOUS = frozenset(("light", "valuable"))
_LONGEST_CHAIN = 4
"""As in "north", "open door", "unlock door with key", "open door"."""


class Preconditions:
    def __init__(self, memory: Memory, experience: Experience, tools: list[Subject]) -> None:
        self._memory, self._experience, self._tools = memory, experience, tools
        self._room = memory.location or ""

    def next_step(self) -> Idea | None:
        *earlier, last = self._memory.episodes.since(-_LONGEST_CHAIN - 1)
        if last.place != self._room:
            return None
        if way := self._way_just_opened(last):
            return Idea(way, 1, "a way has just opened")
        for remedy in self._remedies(last):
            if self._is_untried(remedy):
                return Idea(remedy, 1, "it must come first")
        if last.failed or sounds_negative(last.text):
            return None
        for refused in reversed(earlier):
            trial = self._experience.this_life(self._room, refused.command)
            if trial and trial.step == refused.step and self._has_remedied(last, refused):
                return Idea(refused.command, 1, "what stood in the way is dealt with")
        return None

    def _way_just_opened(self, last: Episode) -> str | None:
        move = self._experience.effects.get(last.step)
        if not move or not move.announces_an_opening:
            return None
        named = [*ways_mentioned(move.news), *(way for way, clue in suggested(move.news) if clue == ABOARD)]
        trials = {way: self._experience.trial(self._room, way) for way in WAYS}
        barred = [way for way, trial in trials.items() if trial and trial.verdict is Verdict.REFUSED]
        ways = (way for way in named + barred if not self._experience.dangers.deaths(self._room, way))
        return next((way for way in ways if way != last.command), None)

    def _is_untried(self, command: str) -> bool:
        """In this life, and with no failure or death in another."""
        experience = self._experience
        trial = experience.trial(self._room, command)
        is_open = not trial or (
            trial.step < experience.life.began and (trial.had_effect or trial.paid or command == "drop all")
        )
        return (
            is_open
            and experience.vocabulary.can_say(command)
            and not experience.dangers.deaths(self._room, command)
        )

    def _has_remedied(self, remedy: Episode, refused: Episode) -> bool:
        action, wanted = parse(remedy.command), parse(refused.command)
        if action.verb == "unlock" and wanted.verb == "open":
            return action.direct == wanted.direct
        way = direction_of(refused.command)
        door = way and refused.failed and atlas.door(self._memory.beliefs, self._room, way)
        if door and action.verb == "open":
            return action.direct.rpartition(" ")[2] in door
        return remedy.command in self._remedies(refused)

    def _remedies(self, refused: Episode) -> list[str]:
        action, reply = parse(refused.command), first_line(refused.text)
        if action.verb in PASSIVE or not (refused.failed or _CONDITION.search(reply)):
            return []
        if action.verb == "open" and refusal_in(reply) == "locked":
            keys = [tool.typed for tool in self._tools if "key" in tool.kinds]
            return [f"unlock {action.direct} with {key}" for key in keys]
        remedies = [command for command, clue in suggested(reply) if clue == MUST_COME_FIRST]
        remedies = [re.sub(r"\b(?:it|them)\b", action.direct, each) for each in remedies]
        if action.verb != "open" and (shut := _SHUT.search(reply)):
            remedies.append(f"open {head(shut[1])}")
        way, beliefs = direction_of(refused.command), self._memory.beliefs
        door = way and atlas.door(beliefs, self._room, way)
        if (
            way
            and _BURDEN.search(reply)
            and not any(_PRECIOUS.intersection(tool.kinds) for tool in self._tools)
        ):
            remedies.append("drop all")
        if door and {CLOSED, LOCKED}.intersection(beliefs.objects(door, IS)):
            remedies = [f"open {typed(self._memory, door) or head(door)}"]
        return [remedy for remedy in remedies if remedy != refused.command]
