"""The moves that the last reply leaves no choice about."""

from __future__ import annotations

import re
from itertools import takewhile

from memory.core import Memory
from memory.episodes import Episode
from memory.index import Triplet
from memory.relations import IS, OPPOSITE, PLAYER
from pythonian_agents.domains.fiction.domain import spelt
from pythonian_agents.domains.fiction.reader import IN_THE_DARK, KEY_PRESS
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    asks_for_a_key,
    asks_yes_or_no,
    first_line,
    judge,
    sounds_negative,
)
from pythonian_agents.domains.fiction.rooms import Rooms
from pythonian_agents.english.commands import CARDINALS, DIAGONALS, direction_of, parse
from pythonian_agents.english.states import LIT
from pythonian_agents.english.traits import traits
from pythonian_agents.policies.explorer.preconditions import Preconditions
from pythonian_agents.policies.explorer.spare_things import least_missed
from pythonian_agents.policies.ideas.experience import PASSIVE, Experience, Trial
from pythonian_agents.policies.ideas.idea import Idea
from pythonian_agents.policies.ideas.priors import ALIVE
from pythonian_agents.policies.ideas.subjects import carried
from pythonian_agents.policies.ideas.suggestions import CHOICE
from pythonian_agents.world.attempts import ANYWHERE
from pythonian_agents.world.marks import MARKED, SEARCHED

_DECLINED = re.compile(
    r"instruction|restor|saved|quit|hint|help|leave the game|restart|colou?r|transcript", re.I
)
_HANDED_OVER = re.compile(
    r"\b(?:(?:gives|hands|tosses|passes) (?:\w+ )?(?:to )?you|you (?:\w+ly )?(?:take|pick|grab"
    r"|pocket|receive|now have)|steals|stole|snatches)\b",
    re.IGNORECASE,
)
_TAKEN = re.compile(r"^(?:Taken|OK|You took)")
_FIRST = re.compile(
    r"\b(?:to|should|better|must|until you) (?:get (?:off|out|up|down)|stand up)"
    r"|\b(?:out of|off) [\w ]+ first|reach \w+ from the"
    r"|\b(?:while|when) you(?:'re| are) (?:still )?(?:sitting|seated|lying|in bed)",
    re.IGNORECASE,
)
_RISING = ("stand up", "exit", "get out")
_BREAKING_OUT = ("wait", "wake up", "stand up", "yes")
_MENU = re.compile(r"\bQ ?[=-] ?(?:resume|quit|return|exit)", re.IGNORECASE)
_UNLEARNT = re.compile(r"memory|memori[sz]e|learn")
_LONGEST_FIGHT, _MOST_DEFEATS = 12, 2
_MOST_DROPS, _MOST_ROUNDS = 3, 3
_INVENTORY_GAP = 20


class ForcedMoves:
    def __init__(self, memory: Memory, experience: Experience) -> None:
        self._memory, self._experience, self._tools = memory, experience, carried(memory, experience)
        self._before, self._last = memory.episodes.since(-2)[0], memory.episodes[-1]
        self._room = memory.location or ""

    def react(self) -> Idea | None:
        reactions = (
            self._retrace,
            self._answer,
            self._choose,
            self._respell,
            self._break_out,
            self._memorise,
            self._light,
            self._fight,
            self._first_commands,
            self._get_up,
            self._unload,
            Preconditions(self._memory, self._experience, self._tools).next_step,
            self._mark,
            self._check,
        )
        return next(filter(None, (reaction() for reaction in reactions)), None)

    def _lights(self) -> list[str]:
        """Commands that may give light, for what is carried and has not let the player down in this life."""
        lamps = [tool.typed for tool in self._tools if "light" in tool.kinds]
        return self._untried([f"{verb} {lamp}" for verb in ("turn on", "light") for lamp in lamps])

    def has_light(self) -> bool:
        return any(self._memory.beliefs.holds(tool.name, IS, LIT) for tool in self._tools) or bool(
            self._lights()
        )

    def _untried(self, commands: list[str]) -> list[str]:
        sayable = filter(self._experience.vocabulary.can_say, commands)
        return [command for command in sayable if not self._experience.this_life(ANYWHERE, command)]

    def _streak(self, command: str) -> int:
        recent = reversed(self._memory.episodes.since(-_LONGEST_FIGHT))
        return len(list(takewhile(lambda episode: episode.command == command, recent)))

    def _retrace(self) -> Idea | None:
        due = self._experience.best_life.due
        is_due = due and not asks_for_a_key(self._last.text)
        return Idea(due[0].command, 1, "I am repeating my best life") if is_due else None

    def _answer(self) -> Idea | None:
        text, step = self._last.text, self._last.step
        pressed = [self._memory.notes.holds(str(at), IS, KEY_PRESS) for at in range(step - 1, step + 1)]
        if (all(pressed) and not text.strip()) or _MENU.search(text):
            # A menu takes the first letter alone; if the menu has gone, the parser gets no "quit".
            return Idea("qq", 1, "I seem to be in a menu")
        if asks_for_a_key(text) and self._streak("") < 3:
            return Idea("", 1, "the game waits for a key")
        was_rhetorical = any("rhetorical" in each.reply for each in self._answers())
        if asks_yes_or_no(text) and not was_rhetorical and self._streak("yes") + self._streak("no") < 3:
            return Idea("no" if self._is_wary() else "yes", 1, "the game asks a question")
        return None

    def _choose(self) -> Idea | None:
        """The least used choice of a menu. A few rounds reach what lies behind the first."""
        experience, menu = self._experience, self._experience.clues.menu
        numbers = filter(experience.vocabulary.can_say, map(str, range(1, len(menu) + 1)))
        safe = (number for number in numbers if not experience.dangers.deaths(self._room, number))
        counts = {number: experience.clues.chosen[menu, number] for number in safe}
        number = min(counts, key=counts.__getitem__, default=None)
        return (
            Idea(number, 1, "the game offers a choice") if number and counts[number] < _MOST_ROUNDS else None
        )

    def _is_wary(self) -> bool:
        is_asked_again = self._last.command == "yes"
        has_killed = self._experience.dangers.deaths(self._room, "yes")
        return is_asked_again or bool(has_killed or _DECLINED.search(self._last.text[-200:]))

    def _answers(self) -> list[Trial]:
        return list(filter(None, (self._experience.trial(self._room, word) for word in ("yes", "no"))))

    def _respell(self) -> Idea | None:
        command = self._last.command
        is_too_long = command in DIAGONALS and spelt(self._memory, command) != command
        return Idea(command, 1, "the parser may take it in short") if is_too_long else None

    def _break_out(self) -> Idea | None:
        """While the game ignores most commands, try what may free the player, and see whether it has."""
        experience = self._experience
        ignored, move = experience.restraint.ignored, experience.effects.get(self._last.step)
        if not ignored or not move:
            return None
        probe = next(each.command for each in ignored if each.way in CARDINALS)
        if move.command != probe and (move.news or (move.own_reply and move.action.verb not in PASSIVE)):
            return Idea(probe, 1, "I may be free now")
        choices = [command for command, clue in experience.clues.suggestions[self._room] if clue == CHOICE]
        leads = [each for each in experience.leads[self._room].values() if each.had_effect]
        trials = [(each.command, experience.this_life(self._room, each.command)) for each in leads]
        ways = self._untried([*choices, *_BREAKING_OUT])
        ways += [command for command, trial in trials if trial and not trial.repeats]
        return Idea(ways[0], 1, "the game ignores what I do") if ways else None

    def _memorise(self) -> Idea | None:
        """In games with spells, one may have to be learnt before each casting."""
        before, last = self._before, self._last
        spell = parse(last.command).verb
        unlearnt = spell in self._experience.clues.spells and _UNLEARNT.search(last.text)
        if unlearnt and before.command != f"learn {spell}":
            return Idea(f"learn {spell}", 1, "the spell must be learnt first")
        learnt = last.command == f"learn {parse(before.command).verb}" and not last.failed
        return Idea(before.command, 1, "the spell is learnt now") if learnt else None

    def _light(self) -> Idea | None:
        if not self._memory.notes.holds(*IN_THE_DARK):
            return None
        was_lit = parse(self._last.command).verb in ("turn on", "light") and not self._last.failed
        if was_lit and not sounds_negative(self._last.text):
            return Idea("look", 1, "there may be light now")
        if lights := self._lights():
            return Idea(lights[0], 1, "it is dark")
        if way := self._way_back():
            return Idea(way, 1, "it is dark, and I have no light")
        switches = self._untried(["turn on light", *(f"turn on {tool.typed}" for tool in self._tools)])
        return self._first_commands() or (Idea(switches[0], 1, "it may give light") if switches else None)

    def _way_back(self) -> str | None:
        """Out by the way that the player has just come in, unless that was tried since, or has killed."""
        experience, recent = self._experience, reversed(self._memory.episodes.since(-6))
        entrance = next((episode for episode in recent if episode.place not in (self._room, None)), None)
        if not entrance or entrance.step <= experience.life.began:
            return None
        way = OPPOSITE[direction_of(entrance.command) or "in"]
        back = experience.trial(self._room, way)
        return (
            None
            if back and (back.step >= entrance.step or experience.dangers.deaths(self._room, way))
            else way
        )

    def _fight(self) -> Idea | None:
        last, action = self._last, parse(self._last.command)
        if action.verb != "attack" or not action.indirect or last.place != self._room:
            return None
        if self._experience.dangers.deaths(ANYWHERE, last.command) >= _MOST_DEFEATS:
            return None
        streak, verdict = self._streak(last.command), judge(last.text)
        hostile = streak > 1 or action.direct in self._experience.clues.attackers.get(self._room, ())
        is_alive = not ALIVE.isdisjoint(traits(action.direct))
        going_on = verdict.understood if hostile else is_alive and verdict is Verdict.ANSWERED
        return (
            Idea(last.command, 1, "the fight is not over")
            if going_on and not self._has_stalled(streak)
            else None
        )

    def _has_stalled(self, streak: int) -> bool:
        replies = {episode.text for episode in self._memory.episodes.since(-streak)}
        return streak >= _LONGEST_FIGHT or streak - len(replies) >= min(len(replies), 2)

    def _first_commands(self) -> Idea | None:
        if not self._room:
            return (
                Idea("look", 1, "I don't know where I am")
                if self._streak("look") < 1 and self._last.step % 10 < 3
                else None
            )
        if self._untried(["verbose"]):
            return Idea("verbose", 1, "full descriptions tell rooms apart")
        counted = self._experience.this_life(ANYWHERE, "inventory")
        gap = _INVENTORY_GAP * (1 + self._experience.life.idle_inventories)
        is_due = not counted or self._last.step - counted.step > gap
        if is_due and not self._memory.notes.holds(PLAYER, MARKED, SEARCHED) and self._is_news(counted):
            return Idea("inventory", 1, "I am not sure what I carry")
        return None

    def _is_news(self, counted: Trial | None) -> bool:
        """Whether the doubt arose since the last inventory, which may have been unreadable."""
        sure = self._memory.notes.spans(Triplet(PLAYER, MARKED, SEARCHED))
        return not counted or bool(sure and (sure[-1].until or 0) > counted.step)

    def _get_up(self) -> Idea | None:
        before, last = self._before, self._last
        if last.command in _RISING and not last.failed and self._is_held_back(before):
            return Idea(before.command, 1, "I am on my feet")
        for command in _RISING if self._is_held_back(last) else ():
            trial = self._experience.this_life(self._room, command)
            if trial is None or (not trial.verdict.failed and trial.step < last.step - 3 and trial.tries < 3):
                return Idea(command, 1, "I must get up before I can leave")
        return None

    def _unload(self) -> Idea | None:
        before, last = self._before, self._last
        if parse(last.command).verb == "drop" and judge(before.text) is Verdict.OVERLOADED:
            return None if before.command == "take all" else Idea(before.command, 1, "I carry less now")
        if any(judge(line.rpartition(":")[2]) is Verdict.OVERLOADED for line in last.text.splitlines()):
            trial = self._experience.this_life(self._room, last.command)
            return self._drop("my hands are full") if trial and trial.tries <= _MOST_DROPS else None
        return None

    def _mark(self) -> Idea | None:
        rooms = Rooms(self._memory)
        # A single room may only speak of a maze.
        is_lost = rooms.is_maze(self._room) and rooms.is_maze(self._last.place or "")
        if is_lost and direction_of(self._last.command) and not rooms.is_marked(self._room):
            return self._drop("it will tell this part of the maze from the rest")
        return None

    def _drop(self, why: str) -> Idea | None:
        spare = least_missed(self._memory, self._experience, self._tools)
        return spare and Idea(f"drop {spare.typed}", 1, why)

    def _check(self) -> Idea | None:
        """See what an action with a reply of its own has done."""
        last, verb = self._last, parse(self._last.command).verb
        trial = self._experience.this_life(self._room, last.command)
        is_explained = verb in ("look", "inventory") or last.step in self._experience.life.taken.values()
        if is_explained or last.glances or not trial or trial.step != last.step:
            return None
        if self._may_have_changed_hands(verb, trial.tries):
            return Idea("inventory", 1, "what I carry may have changed")
        if last.score > self._before.score and verb not in (*PASSIVE, "put"):
            return Idea("look", 1, "the room may have changed")
        return None

    def _may_have_changed_hands(self, verb: str, tries: int) -> bool:
        last, experience = self._last, self._experience
        handed = _HANDED_OVER.search(last.text) and verb not in ("drop", "read") and tries == 1
        handling = verb in ("give", "throw") or verb in experience.clues.spells
        was_taken = verb == "take" and (last.score > self._before.score or bool(_TAKEN.search(last.text)))
        return (
            bool(handed) or was_taken or (handling and experience.life.changed.get(self._room) == last.step)
        )

    def _is_held_back(self, episode: Episode) -> bool:
        """The game says so, or a way that has worked is now no way at all."""
        trial, reply = self._experience.trial(self._room, episode.command), first_line(episode.text)
        if (
            episode.failed
            and direction_of(episode.command)
            and trial
            and trial.survived
            and judge(reply) is Verdict.NO_WAY
        ):
            return True
        return episode.command not in _RISING and len(reply) < 120 and bool(_FIRST.search(reply))
