"""The default policy: read a goal, plan for it, and explore where there is none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pythonian_agents.domains.choice import is_textworld
from pythonian_agents.english.kinds import is_text
from pythonian_agents.planning.experience import Experience
from pythonian_agents.planning.goals import Brief, GoalReader, TaskSource
from pythonian_agents.planning.navigator import Impasse, Move, Navigator
from pythonian_agents.planning.readers import READERS, objective_in, orders_in, read_task
from pythonian_agents.planning.spoils import read_spoils
from pythonian_agents.policies.policy import Context, Decision, Policy


@dataclass(frozen=True, slots=True)
class _Course:
    brief: Brief
    task: TaskSource
    navigator: Navigator


class Planner:
    def __init__(self, context: Context, readers: Sequence[GoalReader] = READERS) -> None:
        self._context, self._memory, self._readers = context, context.memory, readers
        self.stuck = False
        """The last decision was blind exploring, or None for want of a goal or a way."""
        self._explorer: Policy | None = None
        self._experience = Experience(self._memory)
        self._spoils: TaskSource | None = None
        self._texts_tried: set[str] = set()
        opening = self._memory.episodes[0].text
        self._in_textworld = is_textworld(opening)
        self._course = self._read(context.goal, loose=True) if context.goal else None
        if self._in_textworld and not self._course:
            self._course = self._read(objective_in(opening))
        self.has_goal = self._course is not None
        """The user's goal or the game's objective could be read."""

    def decide(self) -> Decision | None:
        move = self._next_move() if self._memory.episodes[-1].state == "playing" else Impasse("")
        if isinstance(move, Move):
            self.stuck = move.blind
            return Decision(move.command, move.plan)
        self.stuck = bool(move.missing) or not self.has_goal
        return None if self.has_goal else self._explore()

    def _next_move(self) -> Move | Impasse:
        while course := self._course or self._task_from_a_text():
            self._course = course
            move = course.navigator.next_move((self._spoils or course.task)())
            if isinstance(move, Move):
                return move
            if not self.has_goal:
                self._course = None
                continue
            # If nothing has the very name that the objective gives, it may mean something like it.
            looser = move.missing and not course.brief.loose and self._read(course.brief.text, loose=True)
            if looser:
                self._course = looser
            elif self._spoils:
                self._spoils = None
                return course.navigator.next_move(course.task())
            elif move.missing and self._in_textworld and (spoils := read_spoils(course.brief)):
                self._spoils = spoils
            else:
                return move
        return Impasse("")

    def _read(self, text: str, *, loose: bool = False, since: int = 0) -> _Course | None:
        brief = Brief(self._memory, text, self._context.common_sense, since, loose)
        task = read_task(brief, self._readers)
        return _Course(brief, task, Navigator(brief, prose=not self._in_textworld)) if task else None

    def _task_from_a_text(self) -> _Course | None:
        """In a TextWorld game that states no objective, a recipe or a note may set one."""
        if not self._in_textworld:
            return None
        self._experience.update()
        for thing, episode in self._experience.readings.values():
            if is_text(thing) and thing not in self._texts_tried:
                self._texts_tried.add(thing)
                if course := self._read(orders_in(episode.text), since=episode.step):
                    return course
        return None

    def _explore(self) -> Decision | None:
        if self._explorer is None:
            from pythonian_agents.policies.explorer import Explorer

            self._explorer = Explorer(self._context)
        return self._explorer.decide()
