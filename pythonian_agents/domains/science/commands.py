"""Which things a command was about."""

from __future__ import annotations

import re

from pythonian_agents.domains.science import questions
from pythonian_agents.domains.science.things import Things
from pythonian_agents.world.attempts import spelling

_VERB = re.compile(r"(?:look (?:at|in|on)|pick up|put down|focus on|turn o(?:n|ff)|go (?:to|through)|\S+) ?")
_PREPOSITION = re.compile(" (?:to|into|in|on|with) ")
_EXAMINING = re.compile(r"(?:look (?:at|on)|examine) ")
_DOOR_TO = re.compile(r"(?:the )?(?:door to (?:the )?(.+)|(.+) door)")
_DOOR_BETWEEN = re.compile(r"door between (.+) and (.+)")


class Command:
    """A number that answers a question stands for the command that drew it."""

    def __init__(self, things: Things, typed: str) -> None:
        self._things, memory = things, things.memory
        self._choice = questions.options(memory).get(typed.strip(), "")
        self.text = spelling(memory.episodes[-1].command if self._choice else typed)
        self.phrase = _VERB.sub("", self.text, count=1)
        self.examines = bool(_EXAMINING.match(self.text)) and not _DOOR_TO.fullmatch(self.phrase)

    def thing(self, name: str = "") -> str | None:
        """Its one object. `name` is what the reply calls that."""
        return self._pick(self._things.meant_by(self.phrase) or self._things.meant_by(name.lower()), 0)

    def pair(self, first: str = "", second: str = "") -> tuple[str | None, str | None]:
        phrase, meant = self.phrase, self._things.meant_by
        halves = ((phrase[: at.start()], phrase[at.end() :]) for at in _PREPOSITION.finditer(phrase))
        readings = ((meant(one), meant(other)) for one, other in halves)
        ones, others = next(filter(all, readings), (meant(first.lower()), meant(second.lower())))
        return self._pick(ones, 0), self._pick(others, 1)

    def owner(self, name: str) -> str | None:
        """The thing of this name whose terminal it named."""
        return self._pick(self._things.meant_by(name.lower()), -1)

    def neighbour(self) -> str | None:
        """The room that it names, or whose door it does."""
        memory, room = self._things.memory, self.phrase
        if named := _DOOR_TO.fullmatch(room):
            room = named[1] or named[2]
        elif sides := _DOOR_BETWEEN.search(self._choice):
            room = sides[2] if sides[1] == memory.location else sides[1]
        return room if memory.kind(room) == "room" and room != memory.location else None

    def _pick(self, things: list[str], position: int) -> str | None:
        fitting = [thing for thing in things if questions.fits(self._things, thing, self._choice, position)]
        return next(iter(fitting or things), None)
