"""What an action was for, and repeating its command until that is achieved."""

from __future__ import annotations

from pythonian_agents.domains.fiction.replies import first_line, judge
from pythonian_agents.policies.search.game_model import GameModel
from pythonian_agents.policies.search.ram_facts import BYTE, PARENT, RamFact
from pythonian_agents.policies.search.states import WAIT, Position, State, Transition


class Repeater:
    def __init__(self, model: GameModel) -> None:
        self._model, self._simulator = model, model.simulator

    def is_done(self, state: State, action: Transition) -> bool:
        if taken := self._taken_by(action):
            return self._simulator.carries(state, taken)
        if action.achievement:
            return action.achievement in state.achievements
        return all(self._simulator.noise.holds(fact, state.ram) for fact in self._purpose_of(action))

    def _taken_by(self, action: Transition) -> int:
        """The thing whose taking was all that the action was for, though its verb may have been another."""
        for fact in action.facts:
            if (fact.bits, fact.value) == (
                PARENT,
                self._simulator.player,
            ) and fact.where in self._model.names:
                thing = self._model.names[fact.where]
                if fact == action.achievement or action.command.text == f"take {thing.phrase}":
                    return fact.where
        return 0

    def _position_for(self, state: State, action: Transition) -> Position:
        """Where the action was done, unless it was done to something that has since been moved."""
        for thing in action.command.things:
            if thing.number in self._model.portable and thing not in action.held:
                room = self._simulator.room_of(state.ram, thing.number)
                if room != action.origin.room and not self._simulator.carries(state, thing.number):
                    return self._model.positions.get(room, action.origin)
        return action.origin

    def _purpose_of(self, action: Transition) -> list[RamFact]:
        """The facts that the action was for, as against its side effects."""
        named = [thing.number for thing in action.command.things]

        def importance(fact: RamFact) -> int:
            if fact.bits != PARENT:
                return 0 if fact.bits == BYTE else 1
            return 3 if fact.where in named else 0 if fact.where in self._model.portable else 2

        facts = list(filter(self._simulator.noise.matters, action.facts))
        highest = max(map(importance, facts), default=0)
        return [fact for fact in facts if importance(fact) == highest]

    def _repeat(self, state: State, move: Transition, *, travelling: bool = False) -> State | None:
        """Repeat the command while the replies differ, as in a fight. Wait out a turn of bad luck."""
        goals = [] if travelling else self._unmet_purpose(state, move)
        last_reply, setbacks = "", 0
        for _ in range(10):
            after = self._model.go(state, move.command)
            if self._worked(state, after, move, goals, travelling):
                return after
            if _is_setback(state, after):
                setbacks += 1
                if setbacks >= 3 or not (waited := self._wait_out(state, after)):
                    return None
                after = waited
            elif (reply := first_line(after.text)) == last_reply or travelling or not judge(reply).understood:
                return None
            else:
                last_reply = reply
            state = after
        return None

    def _unmet_purpose(self, state: State, move: Transition) -> list[RamFact]:
        return [fact for fact in self._purpose_of(move) if not self._simulator.noise.holds(fact, state.ram)]

    def _wait_out(self, state: State, setback: State) -> State | None:
        if setback.machine.registers.random == state.machine.registers.random:
            return None
        waited = self._model.go(state, WAIT)
        return None if _is_setback(state, waited) else waited

    def _worked(
        self, before: State, after: State, move: Transition, goals: list[RamFact], travelling: bool
    ) -> bool:
        if move.achievement and not travelling and move.achievement not in before.achievements:
            return after.score > before.score or after.machine.seen.state == "won"
        if after.over or after.score - before.score < min(move.reward, 0):
            return False
        if travelling:
            return after.position == move.arrival
        return any(self._simulator.noise.holds(fact, after.ram) for fact in goals)


def _is_setback(before: State, after: State) -> bool:
    return after.over or after.score < before.score or after.position != before.position
