"""Works through the commands that a domain thinks worth trying, best for the walk first."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import chain

from memory.index import Triplet
from memory.plan import Plan, Subgoal
from memory.relations import AT, PLAYER
from pythonian_agents.english.commands import parse
from pythonian_agents.planning.domain import MOST_VALUE, Trial
from pythonian_agents.planning.goals import Goal, Task
from pythonian_agents.planning.navigator import Navigator, Proposal
from pythonian_agents.planning.situation import BARRED, Situation
from pythonian_agents.policies.policy import Context, Decision
from pythonian_agents.world.attempts import Attempts, spelling

GOAL = "Explore the game and raise the score"
# The share of its value that a command keeps for each of these.
_A_TRY, _A_REFUSAL_THAT_MAY_PASS = 0.1, 0.75
_A_REFUSAL_OF_ITS_VERB, _ITS_VERB_NOT_UNDERSTOOD = 0.6, 0.05
_LEAST_VALUE = 0.002
_HANDLING = "take", "drop", "put", "pull", "push", "press"
"""Their replies may be alike for different things."""
_LOOKING = "look", "examine", "inventory", "help"


class TrialAndError:
    def __init__(self, context: Context) -> None:
        self._context, self._memory = context, context.memory

    def decide(self) -> Decision | None:
        context, here = self._context, self._memory.location
        has_work = context.domain.is_explicit(self._memory) if here is None else self._trials(here)
        if self._memory.episodes[-1].state != "playing" or not has_work:
            return None
        navigator = Navigator(context.brief(""))
        task = Task(context.goal or GOAL, since=_last_new_try(Attempts.of(self._memory)))
        if here and (best := self._best(Situation(navigator.model, task))):
            (command, _, why, *_), room = best
            if room is None or room == here:
                return Decision(command, Plan(task.title, (Subgoal(command, why),)))
            there = Goal(Triplet(PLAYER, AT, room), f'"{command}" is worth a try: {why}')
            task = replace(task, goals=(there,))
        # With no goal, the navigator only looks for where the player is.
        move = navigator.next_move(task)
        return Decision(*move) if isinstance(move, Proposal) else None

    def _trials(self, room: str | None) -> list[Trial]:
        return list(self._context.domain.trials(self._memory, self._context.task, room))

    def _best(self, situation: Situation) -> tuple[Trial, str | None] | None:
        """The trial with the most value for each move, the walk included, and its room."""
        values, best, most = _Values(situation), None, _LEAST_VALUE
        for room, distance in chain([(None, 0.0)], situation.routes()):
            moves = 1 + distance / 2
            if MOST_VALUE / moves <= most or distance >= BARRED:
                break
            for trial in self._trials(room):
                if trial.value / moves > most and (rate := values.of(trial, room) / moves) > most:
                    best, most = (trial, room), rate
        return best


def _last_new_try(attempts: Attempts) -> int:
    """Walking back and forth is no loop while it leads to new tries."""
    firsts = (tries[0].step for commands in attempts.by_room.values() for tries in commands.values())
    return max(firsts, default=0)


class _Values:
    def __init__(self, situation: Situation) -> None:
        attempts = self._attempts = situation.attempts
        verbs = [
            (command.partition(" ")[0], tries[-1].refusal) for command, tries in attempts.refused.items()
        ]
        unproven = [(verb, refusal) for verb, refusal in verbs if not attempts.has_accepted(verb)]
        self._refused = Counter(verb for verb, _ in unproven)
        self._not_understood = Counter(verb for verb, refusal in unproven if refusal == "not understood")
        self._changed = _last_change(situation)

    def of(self, trial: Trial, room: str | None) -> float:
        """Nothing is tried again until something has changed."""
        command, value, _, may_work_later, is_unfinished = trial
        attempts = self._attempts
        tries = [] if is_unfinished else attempts.this_life(command, room)
        if (tries and tries[-1].step >= self._changed) or (room, spelling(command)) in attempts.fatal:
            return 0.0
        may_pass = may_work_later and all(each.refusal for each in tries)
        value *= (_A_REFUSAL_THAT_MAY_PASS if may_pass else _A_TRY) ** len(tries)
        verb = command.partition(" ")[0]
        value *= _ITS_VERB_NOT_UNDERSTOOD ** self._not_understood[verb]
        return value if may_work_later else value * _A_REFUSAL_OF_ITS_VERB ** min(self._refused[verb], 2)


def _last_change(situation: Situation) -> int:
    """The last step at which a command other than a walk or a look first worked, with a reply of its own."""
    accepted = situation.attempts.accepted.values()
    firsts = {each.episode.text: each.step for each in reversed(accepted)}
    for episode, _ in reversed(accepted):
        has_walked = situation.beliefs.as_of(episode.step).value(PLAYER, AT) != episode.place
        verb = parse(episode.command).verb
        if (
            not has_walked
            and verb not in _LOOKING
            and (firsts[episode.text] == episode.step or verb in _HANDLING)
        ):
            return episode.step
    return 0
