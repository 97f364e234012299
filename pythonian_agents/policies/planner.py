"""The default policy: read a goal, plan for it, and explore where there is none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pythonian_agents.perception.choice import is_textworld
from pythonian_agents.planning.experience import Experience
from pythonian_agents.planning.genre import is_text
from pythonian_agents.planning.goals import Brief, GoalReader, TaskSource
from pythonian_agents.planning.navigator import Impasse, Move, Navigator
from pythonian_agents.planning.readers import READERS, objective_in, read_task
from pythonian_agents.planning.recipes import read_recipe
from pythonian_agents.policies.policy import Context, Decision, Policy


class Planner:
    def __init__(self, context: Context, readers: Sequence[GoalReader] = READERS) -> None:
        self._context, self._memory, self._readers = context, context.memory, readers
        self.stuck = False
        """The last decision was blind exploring, or None for want of a goal or a way."""
        self._course: tuple[Brief, TaskSource, Navigator] | None = None
        self._explorer: Policy | None = None
        self._experience = Experience(self._memory)
        self._texts_tried = 0
        opening = self._memory.episodes[0].text
        self._in_textworld = is_textworld(opening)
        if context.goal:
            self._adopt(context.goal, loose=True)
        if self._in_textworld and not self._course:
            self._adopt(objective_in(opening), loose=False)

    @property
    def has_goal(self) -> bool:
        return self._course is not None

    def decide(self) -> Decision | None:
        if not self._course and self._in_textworld:
            self._look_for_a_task()
        if not self._course:
            self.stuck = True
            return self._explore()
        if self._memory.episodes[-1].state != "playing":
            self.stuck = False
            return None
        brief, source, navigator = self._course
        move = navigator.next_move(source())
        if isinstance(move, Impasse) and move.missing and not brief.loose:
            # Nothing has the very name that the objective gives, so it may mean something like it.
            self._adopt(brief.text, loose=True, since=brief.since)
            return self.decide()
        self.stuck = move.blind if isinstance(move, Move) else bool(move.missing)
        return Decision(move.command, move.plan) if isinstance(move, Move) else None

    def _adopt(self, text: str, *, loose: bool, since: int = 0) -> None:
        brief = Brief(self._memory, text, self._context.common_sense, since, loose)
        if source := read_task(brief, self._readers):
            self._course = brief, source, Navigator(brief, prose=not self._in_textworld)
        elif self._course:
            self._course = replace(self._course[0], loose=loose), *self._course[1:]

    def _look_for_a_task(self) -> None:
        """In a game that states no objective, a recipe or a note may set one."""
        self._experience.update()
        readings = list(self._experience.readings.values())
        for thing, episode in readings[self._texts_tried :]:
            if is_text(thing) and not self._course:
                text = "Prepare the meal and eat it." if read_recipe(episode.text) else episode.text
                self._adopt(text, loose=False, since=episode.step)
        self._texts_tried = len(readings)

    def _explore(self) -> Decision | None:
        if self._explorer is None:
            from pythonian_agents.policies.explorer import Explorer

            self._explorer = Explorer(self._context)
        return self._explorer.decide()
