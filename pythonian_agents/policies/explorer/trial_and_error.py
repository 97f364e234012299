"""Works through the commands that a domain thinks worth trying, best for the walk first."""

from __future__ import annotations

from collections import Counter

from memory.index import Triplet
from memory.plan import Plan, Subgoal
from memory.relations import AT, PLAYER
from pythonian_agents.english.commands import parse
from pythonian_agents.planning.domain import Trial
from pythonian_agents.planning.goals import Goal, Task
from pythonian_agents.planning.navigator import Navigator, Proposal
from pythonian_agents.planning.situation import Situation
from pythonian_agents.policies.policy import Context, Decision
from pythonian_agents.world.attempts import Attempts, spelling

GOAL = "Explore the game and raise the score"
# The share of its value that a command keeps for each of these.
_A_TRY, _A_REFUSAL_THAT_MAY_PASS = 0.1, 0.6
_A_REFUSAL_OF_ITS_VERB, _ITS_VERB_NOT_UNDERSTOOD = 0.6, 0.05
_LEAST_VALUE = 0.002
_LOOKING = "look", "examine", "inventory", "help"


class TrialAndError:
    def __init__(self, context: Context) -> None:
        self._context, self._memory = context, context.memory

    def decide(self) -> Decision | None:
        context, memory = self._context, self._memory
        trials = list(context.domain.trials(memory, context.task))
        if not trials or memory.episodes[-1].state != "playing":
            return None
        title, navigator = context.goal or GOAL, Navigator(context.brief(""))
        since = _last_new_try(Attempts.of(memory))

        def towards(*goals: Goal) -> Decision | None:
            move = navigator.next_move(Task(title, goals, since=since))
            return Decision(*move) if isinstance(move, Proposal) else None

        if memory.location is None:
            return towards()
        rate = _Rates(Situation(navigator.model, Task(title, since=since))).of
        rated = [(value, trial) for trial in trials if (value := rate(trial)) > _LEAST_VALUE]
        for _, (command, room, _, why, _) in sorted(rated, key=lambda pair: -pair[0]):
            if room is None or room == memory.location:
                return Decision(command, Plan(title, (Subgoal(command, why),)))
            if walk := towards(Goal(Triplet(PLAYER, AT, room), f'"{command}" is worth a try: {why}')):
                return walk
        return None


def _last_new_try(attempts: Attempts) -> int:
    """Walking back and forth is no loop while it leads to new tries."""
    firsts = (tries[0].step for commands in attempts.by_room.values() for tries in commands.values())
    return max(firsts, default=0)


class _Rates:
    def __init__(self, situation: Situation) -> None:
        self._situation, attempts = situation, situation.attempts
        self._verbs: dict[str, float] = {}
        for command, tries in attempts.refused.items():
            if not attempts.has_accepted(verb := command.partition(" ")[0]):
                is_unknown = tries[-1].refusal == "not understood"
                share = _ITS_VERB_NOT_UNDERSTOOD if is_unknown else _A_REFUSAL_OF_ITS_VERB
                self._verbs[verb] = self._verbs.get(verb, 1.0) * share
        self._changed = _last_change(situation)

    def of(self, trial: Trial) -> float:
        """Value for each move, the walk included. Nothing is tried again until something has changed."""
        command, room, value, _, may_work_later = trial
        situation, attempts = self._situation, self._situation.attempts
        tries = attempts.this_life(command, room)
        if (tries and tries[-1].step >= self._changed) or (room, spelling(command)) in attempts.fatal:
            return 0.0
        for each in tries:
            value *= _A_REFUSAL_THAT_MAY_PASS if may_work_later and each.refusal else _A_TRY
        distance = situation.distance(room) if room else 0
        return value * self._verbs.get(command.partition(" ")[0], 1.0) / (1 + distance / 2)


def _last_change(situation: Situation) -> int:
    """The last step at which a command other than a walk or a look first worked, with a reply of its own."""
    accepted = situation.attempts.accepted.values()
    replies = Counter(each.episode.text for each in accepted)
    for episode, _ in reversed(accepted):
        has_walked = situation.beliefs.as_of(episode.step).value(PLAYER, AT) != episode.place
        verb = parse(episode.command).verb
        if not has_walked and verb not in _LOOKING and (verb == "take" or replies[episode.text] == 1):
            return episode.step
    return 0
