"""A typed line, understood as Inform's parser would: the reply alone names no direction and no key."""

from __future__ import annotations

from functools import lru_cache

from pythonian_agents.english.commands import Command, CommandParser
from pythonian_agents.world.names import partial

ACTIONS = {
    "go": "walk, run, move, enter, cross, go through, go into, go to, walk through, walk into",
    "search": "look in, look inside, look into, look through, l in",
    "take": "carry, hold, pick, remove",
    "drop": "discard, throw",
    "open": "unwrap, uncover",
    "close": "cover",
    "eat": "drink, sip, swallow",
    "cut": "slice, dice, chop",
    **dict.fromkeys(("look", "inventory", "put", "lock", "unlock", "cook", "prepare"), ""),
}
"""The verbs that get stock replies, with the synonyms that Inform adds."""
_OTHER_VERBS = {
    "examine": "read, watch, describe, check",
    **dict.fromkeys(("goal", "help", "score", "wait", "z", "exit", "undo", "oops"), ""),
}
_PREPOSITIONS = {
    **dict.fromkeys((*ACTIONS, "examine"), ""),
    **dict.fromkeys(("open", "lock", "unlock", "cut"), "with using"),
    "take": "from off",
    "drop": "in into on onto",
    "put": "in into inside on onto",
    "cook": "with in on using",
}
PARSER = CommandParser(ACTIONS | _OTHER_VERBS, _PREPOSITIONS)


@lru_cache(maxsize=1024)
def commands_in(line: str) -> tuple[Command, ...]:
    return tuple(map(_as_inform_takes_it, PARSER.parse_chain(line)))


def answered(asked: Command, answer: str, offered: list[str]) -> Command:
    """A command with the answer to a question about these names, or about a missing noun if none."""
    if not asked.direct or any(partial(asked.direct, name) for name in offered):
        return asked._replace(direct=f"{answer} {asked.direct}".strip())
    usual = {"take": "from", "put": "in"}.get(asked.verb, "with")
    return asked._replace(
        preposition=asked.preposition or usual, indirect=f"{answer} {asked.indirect}".strip()
    )


def _as_inform_takes_it(command: Command) -> Command:
    if command.way or command.verb == "go in":
        return Command("go", command.way or command.direct)
    if command.verb == "look" and command.direct:
        return command._replace(verb="examine")
    if command.indirect:
        return command._replace(verb={"open": "unlock", "drop": "put"}.get(command.verb, command.verb))
    return command
