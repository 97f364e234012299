"""The moves that the last reply leaves no choice about."""

from __future__ import annotations

import re

from envs.interface import RESTART
from memory.core import Memory
from memory.episodes import Episode
from memory.relations import IS, OPPOSITE, PLAYER, UNLOCKS
from pythonian_agents.perception.prose.commands import direction_of, parse
from pythonian_agents.perception.prose.reader import IN_THE_DARK, KEY_PRESS
from pythonian_agents.perception.prose.replies import (
    Verdict,
    asks_for_a_key,
    asks_yes_or_no,
    first_line,
    judge,
)
from pythonian_agents.perception.prose.rooms import Rooms
from pythonian_agents.perception.prose.things import LIT, WORN, within
from pythonian_agents.policies.ideas.experience import ANYWHERE, PASSIVE, Experience
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.subjects import Subject, carried, known

_DECLINED = re.compile(
    r"instruction|restor|saved|quit|hint|help|leave the game|restart|colou?r|transcript", re.I
)
_HANDED_OVER = re.compile(
    r"\b(?:(?:gives|hands|tosses|passes) (?:\w+ )?(?:to )?you|you (?:\w+ly )?(?:take|pick|grab|pocket|receive|now have)|robbed|steals|stole)\b",
    re.IGNORECASE,
)
_FIRST = re.compile(
    r"\bhave to (get (?:off|out|up)|stand up)|\b(?:out of|off) (?:the )?\w+ first", re.IGNORECASE
)
_UNLEARNT = re.compile(r"memory|memori[sz]e|learn")
_RELIEFS = {"hungry": ("eat", "food"), "thirsty": ("drink", "drink"), "tired": ("sleep", "")}
_NEED = re.compile(r"\bYou(?: are|'re| feel) (?!not)(?:\w+ ){0,3}(hungry|thirsty|tired)\b")
_LONGEST_FIGHT = 12
_MOST_DROPS = 2
_USEFUL = ("light", "key")


class Reflexes:
    def __init__(self, memory: Memory, experience: Experience) -> None:
        self._memory, self._experience, self._tools = memory, experience, carried(memory, experience)
        self._last: Episode = memory.episodes[-1]
        self._room = memory.location or ""

    def react(self) -> Idea | None:
        reactions = (
            self._answer,
            self._memorise,
            self._light,
            self._fight,
            self._settle_in,
            self._get_up,
            self._refresh,
            self._unload,
            self._mark,
            self._check,
        )
        return next(filter(None, (reaction() for reaction in reactions)), None)

    def lights(self) -> list[str]:
        """Commands that may give light, for what is carried and has not let the player down in this life."""
        dark = self._memory.notes.holds(*IN_THE_DARK)
        commands = []
        for tool in self._tools:
            if self._is_lit(tool) and not dark:
                commands.append("look")
            elif "light" in tool.kinds:
                commands += [f"turn on {tool.typed}", f"light {tool.typed}"]
        return self._untried(commands)

    def _untried(self, commands: list[str]) -> list[str]:
        experience = self._experience
        return [
            c
            for c in commands
            if c == "look" or (experience.vocabulary.can_say(c) and not experience.this_life(ANYWHERE, c))
        ]

    def _is_lit(self, tool: Subject) -> bool:
        return self._memory.beliefs.holds(tool.name, IS, LIT)

    def _streak(self, command: str) -> int:
        recent = reversed(self._memory.episodes.since(-_LONGEST_FIGHT))
        return next((at for at, episode in enumerate(recent) if episode.command != command), _LONGEST_FIGHT)

    def _answer(self) -> Idea | None:
        text = self._last.text
        step = self._last.step
        if all(self._memory.notes.holds(str(at), IS, KEY_PRESS) for at in range(step - 2, step + 1)):
            # A menu takes the first letter alone; if the menu has gone, the parser gets no "quit".
            return Idea("qq", 1, "I seem to be in a menu")
        if asks_for_a_key(text) and self._streak("") < 2:
            return Idea("", 1, "the game waits for a key")
        if asks_yes_or_no(text) and self._last.command not in ("yes", "no"):
            assent = self._experience.trials.get((self._room, "yes"))
            wary = _DECLINED.search(text[-200:]) or (assent and assent.deaths)
            return Idea("no" if wary else "yes", 1, "the game asks a question")
        return None

    def _memorise(self) -> Idea | None:
        """In games with spells, one may have to be learnt before each casting."""
        if len(self._memory.episodes) < 3:
            return None
        before, last = self._memory.episodes.since(-2)
        spell = parse(last.command).verb
        if (
            spell in self._experience.lore.spells
            and _UNLEARNT.search(last.text)
            and before.command != f"learn {spell}"
        ):
            return Idea(f"learn {spell}", 1, "the spell must be learnt first")
        if (
            last.command == f"learn {parse(before.command).verb}"
            and _UNLEARNT.search(before.text)
            and not last.failed
        ):
            return Idea(before.command, 1, "the spell is learnt now")
        return None

    def _light(self) -> Idea | None:
        if not self._memory.notes.holds(*IN_THE_DARK):
            return None
        if parse(self._last.command).verb in ("turn on", "light") and not self._last.failed:
            return Idea("look", 1, "there may be light now")
        if lights := self.lights():
            return Idea(lights[0], 1, "it is dark")
        recent = reversed(self._memory.episodes.since(-6))
        entrance = next((episode for episode in recent if episode.place not in (self._room, None)), None)
        if entrance and entrance.step > self._experience.life.began:
            way = OPPOSITE[direction_of(entrance.command) or "in"]
            back = self._experience.trials.get((self._room, way))
            if back is None or (back.step < entrance.step and not back.deaths):
                return Idea(way, 1, "it is dark, and I have no light")
        switches = self._untried([f"turn on {tool.typed}" for tool in self._tools])
        return self._settle_in() or (Idea(switches[0], 1, "it may give light") if switches else None)

    def _fight(self) -> Idea | None:
        last, action = self._last, parse(self._last.command)
        if action.verb != "attack" or not action.indirect or last.place != self._room:
            return None
        streak = self._streak(last.command)
        replies = {episode.text for episode in self._memory.episodes.since(-streak)}
        hostile = streak > 1 or action.direct in self._experience.lore.attackers.get(self._room, ())
        going_on = judge(last.text) is Verdict.ANSWERED or (hostile and judge(last.text).understood)
        if going_on and streak < _LONGEST_FIGHT and streak - len(replies) < 2 - (len(replies) == 1):
            return Idea(last.command, 1, "the fight is not over")
        return None

    def _settle_in(self) -> Idea | None:
        experience = self._experience
        if not self._room:
            return Idea("look", 1, "I don't know where I am")
        verbose = experience.this_life(ANYWHERE, "verbose")
        if experience.vocabulary.can_say("verbose") and not verbose:
            return Idea("verbose", 1, "full descriptions tell rooms apart")
        if not experience.this_life(ANYWHERE, "inventory"):
            return Idea("inventory", 1, "I don't know what I carry")
        return None

    def _get_up(self) -> Idea | None:
        if (
            self._last.failed
            and direction_of(self._last.command)
            and _FIRST.search(first_line(self._last.text))
        ):
            for command in "stand up", "exit":
                trial = self._experience.this_life(self._room, command)
                if trial is None or not trial.verdict.failed:
                    return Idea(command, 1, "I must get up before I can leave")
        return None

    def _refresh(self) -> Idea | None:
        need = _NEED.search(self._last.text)
        verb, kind = _RELIEFS[need[1]] if need else ("", "")
        if not verb or any(
            parse(episode.command).verb == verb for episode in self._memory.episodes.since(-8)
        ):
            return None
        near = known(self._memory, self._experience, within(self._memory, PLAYER))
        commands = [f"{verb} {thing.typed}" for thing in near if kind in thing.kinds] if kind else [verb]
        return Idea(commands[0], 1, "the game warns me of a need") if commands else None

    def _unload(self) -> Idea | None:
        lines = self._last.text.splitlines()
        if not any(judge(line.rpartition(":")[2]) is Verdict.OVERLOADED for line in lines):
            return None
        trial = self._experience.this_life(self._room, self._last.command)
        spare = self._spare() if trial and trial.count <= _MOST_DROPS else []
        spare = [tool for tool in spare if not self._is_needed(tool)]
        return Idea(f"drop {spare[0].typed}", 1, "my hands are full") if spare else None

    def _mark(self) -> Idea | None:
        rooms = Rooms(self._memory)
        if not rooms.is_maze(self._room) or rooms.is_marked(self._room):
            return None
        spare = [tool for tool in self._spare() if not self._is_needed(tool)]
        return (
            Idea(f"drop {spare[0].typed}", 1, "it will tell this part of the maze from the rest")
            if spare
            else None
        )

    def _spare(self) -> list[Subject]:
        """What could be put down, least missed first."""
        experience = self._experience
        refused = {
            tool
            for tool in self._tools
            if (trial := experience.this_life(self._room, f"drop {tool.typed}"))
            and trial.step > experience.life.taken.get(tool.name, 0)
        }
        spare = [
            tool
            for tool in self._tools
            if tool not in refused and not self._memory.beliefs.holds(tool.name, IS, WORN)
        ]
        return sorted(
            spare,
            key=lambda tool: (
                self._is_needed(tool),
                tool.name in experience.lore.prized,
                "writing" not in tool.kinds,
                experience.life.taken.get(tool.name, 0),
            ),
        )

    def _is_needed(self, tool: Subject) -> bool:
        weapons = [other for other in self._tools if "weapon" in other.kinds]
        useful = (
            any(kind in tool.kinds for kind in _USEFUL) or [tool] == weapons[:1]
        ) and not self._memory.beliefs.match(tool.name, UNLOCKS)
        return useful or self._is_lit(tool) or tool.name in self._experience.lore.prized

    def _check(self) -> Idea | None:
        """See what an action with a reply of its own has done."""
        last, verb = self._last, parse(self._last.command).verb
        if verb in ("look", "inventory") or last.place != self._room or direction_of(last.command):
            return None
        before = self._experience.this_life(self._room, last.command)
        gained = last.step in self._experience.life.taken.values()
        stirred = self._experience.life.changed.get(self._room) == last.step
        handed = (
            _HANDED_OVER.search(last.text)
            and verb not in ("drop", "read")
            and not (before and before.count > 1)
        )
        if not gained and (
            handed or (stirred and verb in ("take", "give", "throw", *self._experience.lore.spells))
        ):
            return Idea("inventory", 1, "what I carry may have changed")
        scored = last.step > 0 and last.score > self._memory.episodes[-2].score
        if not gained and scored and last.command != RESTART and verb not in (*PASSIVE, "put"):
            return Idea("look", 1, "the room may have changed")
        return None
