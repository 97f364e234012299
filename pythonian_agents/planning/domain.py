"""A domain is all that Clew knows about one kind of game."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from memory import atlas
from memory.atlas import Passage
from memory.core import Memory
from memory.graph import Facts
from memory.relations import CLOSED, IS, OPPOSITE
from pythonian_agents.english.tasks.words import Lexicon
from pythonian_agents.planning.frontier import Frontier
from pythonian_agents.planning.goals import Brief, GoalReader, Task, TaskSource
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.operators import Operator, spoken
from pythonian_agents.planning.tasks.reading import own_task, read_whole, read_with_grammar, request
from pythonian_agents.world.reader import Reader

GO, GO_BY_INITIAL, GO_TO = "go ?way", "?initial", "go to ?place"
MOST_VALUE = 8.0


class Trial(NamedTuple):
    """A command that may be worth a move, though no plan calls for it."""

    command: str
    value: float
    """At most MOST_VALUE."""
    why: str
    may_work_later: bool = False
    """Something done elsewhere could turn a refusal into a success."""
    is_unfinished: bool = False
    """Its earlier tries don't count against it."""


def way_to(place: str) -> str:
    """The way of an exit that is named by where it leads."""
    return spoken(GO_TO, {"?place": place}, str)


def place_of(way: str) -> str:
    """The inverse of `way_to`; empty for any other way."""
    return way.removeprefix(way_to("")) if way.startswith(way_to("")) else ""


class Domain(ABC):
    """One serves every run of its kind of game, so it keeps nothing: what is learnt belongs in memory."""

    operators: Sequence[Operator] = ()
    """What can be done, in order of preference. Walking and looking need no operator."""
    wording: Mapping[str, str] = MappingProxyType({})
    """This game's words for an operator's command, where they differ: {"go ?way": "move ?way"}."""
    task_operators: Sequence[Operator] = ()
    """What is done only when a task asks for it."""
    lexicon = Lexicon()
    """What tasks may say beyond the operators' own verbs and states."""
    goal_readers: Sequence[GoalReader] = (read_with_grammar,)
    fallback_readers: Sequence[GoalReader] = ()
    """Other readings of the game's task, for when the first leads nowhere."""
    lists_everything = False
    """A room's description names all its exits and things, by names that the parser takes."""
    model: type[WorldModel] = WorldModel
    """What follows from the beliefs."""
    frontier: type[Frontier] = Frontier
    """Where to look for what hasn't been seen."""

    def recognises(self, opening: str) -> bool:
        """Whether a game that begins with this text is of this kind."""
        return False

    @abstractmethod
    def reader(self, memory: Memory) -> Reader: ...

    def objective(self, opening: str) -> str:
        """The task that the opening text states, if it states one."""
        return ""

    def without_filler(self, task: str) -> str:
        """A task without the words that this kind of game sets around its orders."""
        return task

    def confirms(self, command: str, reply: str) -> bool:
        """Whether a reply that is no refusal shows that the command was carried out."""
        return True

    def commands_in_no_room(self, memory: Memory) -> list[str]:
        """What is worth typing while the player's place is unknown."""
        return ["look", "inventory"]

    def tasks_met(self, brief: Brief) -> Iterator[Brief]:
        """In a game with no objective, the tasks that play has turned up."""
        return iter(())

    def survey(self, brief: Brief) -> TaskSource:
        """What to do with no task at all, where the game lists everything."""
        return lambda: Task(brief.text, explore="first", search_containers=True)

    def trials(self, memory: Memory, task: str, room: str | None) -> Iterable[Trial]:
        """What the explorer tries first: in one room, or with None, wherever the player is."""
        return ()

    def is_explicit(self, memory: Memory) -> bool:
        """Whether it is idle to try a direction or a thing that the text has not named."""
        return self.lists_everything

    def read_request(self, brief: Brief) -> TaskSource:
        """A caller's task, read whole. Raises TaskError."""
        return own_task(brief) or request(brief, read_whole(brief))

    def with_care(self, memory: Memory, task: Task) -> Task:
        """A caller's task, reordered so that nothing is spoilt while the rest may prove impossible."""
        return task

    def wording_in(self, memory: Memory) -> Mapping[str, str]:
        """`wording`, with whatever this run has shown of it."""
        return self.wording

    def worded(self, memory: Memory, operator: Operator) -> Operator:
        command = self.wording_in(memory).get(operator.command)
        return operator if command is None else replace(operator, command=command)

    def say(self, memory: Memory, command: str, **names: str) -> str:
        """What to type for a command such as "open ?lock", given `lock`."""
        bound = {f"?{variable}": name for variable, name in names.items()}
        return spoken(self.wording_in(memory).get(command, command), bound, memory.words)

    def walk(self, memory: Memory, way: str) -> str:
        """The command for a passage, whose way is a direction or already a whole command."""
        wording = self.wording_in(memory)
        if way in OPPOSITE:
            initials = "".join(word[0] for word in re.findall("north|south|.+", way))
            return spoken(wording.get(GO, GO), {"?way": way, GO_BY_INITIAL: initials}, str)
        return spoken(wording.get(GO_TO, GO_TO), {"?place": place}, str) if (place := place_of(way)) else way

    def commands_along(
        self, memory: Memory, route: Sequence[Passage], facts: Facts | None = None
    ) -> list[str]:
        """What to type to follow a route, doors included."""
        facts, commands = memory.beliefs if facts is None else facts, []
        for room, way, _ in route:
            if door := atlas.door(facts, room, way):
                commands += self.commands_to_open(memory, facts, door)
            commands.append(self.walk(memory, way))
        return commands

    def commands_to_open(self, memory: Memory, facts: Facts, door: str) -> list[str]:
        return [self.say(memory, "open ?lock", lock=door)] if facts.holds(door, IS, CLOSED) else []
