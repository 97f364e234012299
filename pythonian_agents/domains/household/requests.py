"""A caller's task in words: read whole, or refused."""

from __future__ import annotations

from dataclasses import replace

from memory import atlas
from memory.relations import IS
from pythonian_agents.domains.household.caution import forbidden_by
from pythonian_agents.domains.household.cooking import TOOLS
from pythonian_agents.domains.household.instructions import read_instructions
from pythonian_agents.domains.household.operators import EATEN
from pythonian_agents.domains.household.tidy import read_tidying
from pythonian_agents.planning.conflicts import require_compatible
from pythonian_agents.planning.goals import Brief, TaskError, TaskSource
from pythonian_agents.planning.readers import read_task
from pythonian_agents.planning.reasons import in_words


def read_request(brief: Brief) -> TaskSource:
    source = read_task(brief)
    unread = read_instructions(brief.text).unread
    if source is None or (unread and not read_tidying(brief)):
        words = " ".join((unread[0] if unread else brief.text).split())[:200]
        raise TaskError(
            f'can\'t read a goal in "{words}": say what to go to, take, drop, put, open, close, '
            "lock, unlock, read, cut, cook or eat"
        )
    task, model = source(), brief.domain.model(brief)
    model.update()
    facts = [fact for fact, _ in (*task.goals, *task.later)]
    for index, (food, _, state) in enumerate(facts):
        uses = (fact for fact in facts[index + 1 :] if atlas.placed(fact) == food)
        if state == EATEN and (use := next(uses, None)):
            raise TaskError(f"can't {in_words(model, use)} after eating it")
    require_compatible(model, [fact for fact in facts if fact.relation == IS and fact.object in TOOLS])
    return lambda: replace(source(), forbidden=forbidden_by(brief))
