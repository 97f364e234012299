"""Commands worth trying, from what the agent believes and has seen."""

from __future__ import annotations

from memory import atlas
from memory.core import Memory
from pythonian_agents.domains import Domain, recognise
from pythonian_agents.planning.goals import Brief, Task
from pythonian_agents.planning.navigator import Navigator, Proposal
from pythonian_agents.planning.possibilities import plain_commands, possible_actions
from pythonian_agents.planning.situation import Situation
from pythonian_agents.policies.ideas.experience import Experience
from pythonian_agents.policies.ideas.ranking import Ranking
from pythonian_agents.policies.ideas.suggestions import is_playable
from pythonian_agents.policies.policy import Context, Decision
from pythonian_agents.world.attempts import Attempts
from pythonian_agents.world.names import in_view

__all__ = ["commands_worth_trying", "possible_commands"]

_LOOKING = ["look", "inventory"]
_KNOWN_WAY, _A_LOOK = 0.15, 0.05
"""A known passage ranks below what is promising and above the long shots."""
_MOST = 100


def commands_worth_trying(
    memory: Memory, limit: int | None = None, domain: Domain | None = None
) -> list[str]:
    """Commands for the present place in any game, best first. Changes nothing."""
    with memory.lock:
        if not memory.episodes:
            return _LOOKING[:limit]
        if memory.episodes[-1].state != "playing":
            return []
        domain = domain or recognise(memory.episodes[0].text)
        if memory.location is None:
            return domain.commands_in_no_room(memory)[:limit]
        commands = _by_operators(memory, domain) if domain.lists_everything else _by_value(memory, domain)
    return list(dict.fromkeys(commands))[:limit]


def possible_commands(context: Context, planned: Decision | None) -> list[str]:
    """The planner's move, the commands worth trying, and then all else that the beliefs allow."""
    memory, domain = context.memory, context.domain
    commands = [planned.command] if planned else []
    commands += commands_worth_trying(memory, domain=domain)
    if memory.episodes[-1].state == "playing" and memory.location:
        model = domain.model(context.brief(""))
        model.update()
        plain = [] if domain.lists_everything else filter(is_playable, plain_commands(memory, domain))
        commands += [*plain, *model.other_commands(in_view(memory))]
    return list(dict.fromkeys(commands))


def _by_operators(memory: Memory, domain: Domain) -> list[str]:
    """The explorer's move, then what is untried here, then the rest."""
    brief = Brief(memory, "", domain=domain)
    navigator = Navigator(brief)
    move = navigator.next_move(domain.survey(brief)())
    situation = Situation(navigator.model, Task(""))
    possible = [action.command for action in possible_actions(situation, in_view(memory))]
    possible.sort(key=lambda command: bool(situation.attempts.ever(command, situation.here)))
    looking = (domain.say(memory, command) for command in _LOOKING)
    return [*([move.command] if isinstance(move, Proposal) else []), *possible, *looking]


def _by_value(memory: Memory, domain: Domain) -> list[str]:
    room, ranking = memory.location or "", Ranking(memory, Experience.of(memory))
    values = {
        domain.walk(memory, passage.way): _KNOWN_WAY for passage in atlas.passages(memory.beliefs, room)
    }
    values |= dict.fromkeys(_LOOKING, _A_LOOK)
    for where in None, room:
        for command, value, *_ in domain.trials(memory, domain.objective(memory.episodes[0].text), where):
            if not Attempts.of(memory).this_life(command, where):
                values[command] = max(value, values.get(command, 0.0))
    for idea in ranking.in_room(room, _MOST) + ranking.in_hand(_MOST):
        values[idea.command] = max(idea.value, values.get(idea.command, 0.0))
    return list(filter(is_playable, sorted(values, key=lambda command: -values[command])))
