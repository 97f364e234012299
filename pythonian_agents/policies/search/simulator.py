"""The emulator as a pure function from a state and a command to the next state."""

from __future__ import annotations

import contextlib
from collections import OrderedDict
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import lru_cache, partial

from envs import guard
from envs.grammar import Grammar
from envs.inspection import Story
from envs.interface import RESTART, CommandRefused, EmulatorFailed
from envs.screen import read_screen
from envs.zmachine import MachineState, ZMachine
from pythonian_agents.domains.fiction.replies import is_dark
from pythonian_agents.policies.search.player_object import find_player, printed_name
from pythonian_agents.policies.search.ram_edits import edited
from pythonian_agents.policies.search.ram_facts import NoiseFilter, RamFact
from pythonian_agents.policies.search.states import GroundCommand, Position, State, Transition
from pythonian_agents.policies.search.watchdog import start_watchdog

LONGEST_SEQUENCE = 1000
"""The default budget of moves."""
_BYTES_OF_RECENT_STEPS = 48 * 2**20


class OutOfSteps(Exception):
    """The current piece of work has had its share."""


@lru_cache(maxsize=10_000)
def _passes_the_guard(text: str) -> bool:
    try:
        return guard.check(text) != RESTART
    except CommandRefused:
        return False


class Simulator:
    def __init__(
        self, machine: ZMachine, admit: Callable[[int, str], bool] = lambda room, command: True
    ) -> None:
        """`admit` hears of each room and command just before the emulator does, and may forbid it."""
        self._machine, self._admit = machine, admit
        self._hung: set[tuple[int, str]] = set()
        self._last_sent, self._halts_seen = (0, ""), 0
        start_watchdog(machine.frotz)
        self.story = Story(machine.story)
        self.grammar = Grammar(self.story)
        self.steps = 0
        self.last_step = float("inf")
        start = machine.get_state()
        self._loaded: MachineState | None = start
        self._unfinished: tuple[MachineState, str, Callable[[], object]] | None = None
        """The peek at whose end the machine stands, and what would make a step of it."""
        self._recent: OrderedDict[tuple[int, str], tuple[MachineState, MachineState | None]] = OrderedDict()
        """Before and after, by the identity of the state before, which the entry keeps alive."""
        self._most_recent = _BYTES_OF_RECENT_STEPS // (len(start.ram) + 2048)
        self.player, ready = find_player(self.story, start, self._run)
        self.noise = NoiseFilter(self.story, self.player)
        self.root = self._state(start, None, None)
        self.ready = self._state(ready, None, None)
        """The root, or else the first state past the title pages."""

    def step(self, state: State, command: GroundCommand) -> State:
        """A command that can't be sent, or that breaks the game, leads to a state that is over."""
        if self.steps >= self.last_step:
            raise OutOfSteps
        after = (
            None
            if state.over or state.length >= LONGEST_SEQUENCE
            else self._run(state.machine, command.text, state.position.room)
        )
        if after is None:
            return replace(
                state,
                over=True,
                text="",
                move=Transition(state.move, command, state.position, state.position, [], 0),
            )
        return self._state(after, state, command)

    def peek(self, state: State, text: str, signatures: Container[bytes]) -> str | None:
        """The reply, if the command leads to one of these signatures. Cheaper than a step."""
        if self.steps >= self.last_step:
            raise OutOfSteps
        machine = self._machine
        if self.is_asked(state) or not text.isascii() or not self._may_send(text, state.position.room):
            return None
        if (id(state.machine), text) in self._recent:
            after = self._run(state.machine, text)
            return after.seen.text if after and self.noise.signature(after.ram) in signatures else None
        self.steps += 1
        self._load(state.machine)
        if machine.frotz.awaits_key:
            return None
        prompt, output = machine.frotz.prompt, machine.frotz.send(text)
        self._unfinished = state.machine, text, partial(machine.conclude, text, output, prompt)
        if machine.frotz.interruption or self.noise.signature(machine.ram) not in signatures:
            return None
        return read_screen(output).text

    def suppose(self, state: State, facts: Iterable[RamFact]) -> State:
        """The state with these facts made true. No moves lead there, so the archive must never get it."""
        ram = edited(self.story, state.ram, facts)
        return replace(state, machine=state.machine._replace(ram=ram), ram=ram)

    def printed_name(self, state: State, number: int) -> str:
        return printed_name(self.story, state.machine, self.player, number, self._run) if self.player else ""

    def carried(self, state: State) -> list[int]:
        return self.story.contents(state.ram, self.player) if self.player else []

    def present(self, state: State) -> list[int]:
        room = state.position.room
        return self.story.contents(state.ram, room) if room in self.story.objects else []

    def is_asked(self, state: State) -> bool:
        """Whether the game waits for the answer to a question, and not for a command."""
        return state.position.prompt != self.ready.position.prompt

    def carries(self, state: State, number: int) -> bool:
        return self.player in self.story.holders(state.ram, number)

    def room_of(self, ram: bytes, number: int) -> int:
        holders = self.story.holders(ram, number) or [0]
        # ZIL keeps its rooms inside one more object.
        return holders[-2] if self.grammar.by_zil and len(holders) > 1 else holders[-1]

    def _may_send(self, text: str, room: int) -> bool:
        if self._halts_seen != self._machine.frotz.halts:
            self._halts_seen = self._machine.frotz.halts
            self._hung.add(self._last_sent)
        may_send = _passes_the_guard(text) and (room, text) not in self._hung and self._admit(room, text)
        if may_send:
            self._last_sent = room, text
        return may_send

    def _run(self, before: MachineState, text: str, room: int = 0) -> MachineState | None:
        self.steps += 1
        key, peek = (id(before), text), self._unfinished
        if key in self._recent:
            self._recent.move_to_end(key)
            return self._recent[key][1]
        if not self._may_send(text, room):
            return None
        with contextlib.suppress(CommandRefused, EmulatorFailed):
            if peek and peek[0] is before and peek[1] == text:
                self._unfinished = None
                peek[2]()
            else:
                self._load(before)
                self._machine.step(text)
            self._loaded = self._machine.get_state()
        self._recent[key] = before, self._loaded
        if len(self._recent) > self._most_recent:
            self._recent.popitem(last=False)
        return self._loaded

    def _load(self, state: MachineState) -> None:
        """Make the machine ready to run from the state."""
        if self._loaded is not state:
            self._machine.set_state(state)
        self._loaded = self._unfinished = None

    def _state(self, machine: MachineState, before: State | None, command: GroundCommand | None) -> State:
        ram, seen = machine.ram, machine.seen
        position = self._position(machine, before)
        over = seen.died or seen.state != "playing"
        if before is None or command is None:
            return State(machine, position, False, None, 0, frozenset(), ram, seen.text, seen.score, over)
        facts = self.noise.changes(before.ram, ram)
        move = Transition(before.move, command, before.position, position, facts, seen.score - before.score)
        dark = before.dark
        if position.room != before.position.room or (facts and not dark):
            dark = is_dark(seen.text)
        length, achievements = before.length + 1, before.achievements
        return State(machine, position, dark, move, length, achievements, ram, seen.text, seen.score, over)

    def _position(self, machine: MachineState, before: State | None) -> Position:
        ram, prompt = machine.ram, machine.registers.pc
        if not self.player:
            # By convention, the first global variable holds the location.
            room = int.from_bytes(ram[self.story.globals.start : self.story.globals.start + 2])
            return Position(room, room, prompt)
        seat = self.story.parent(ram, self.player)
        if before and before.position == (seat, seat, prompt):
            return before.position
        return Position(self.room_of(ram, self.player), seat, prompt)
