"""Tries commands in a state, and passes on those that do more than waiting does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from random import Random

from pythonian_agents.domains.fiction.replies import Verdict, first_line, judge
from pythonian_agents.english.commands import WAYS
from pythonian_agents.policies.ideas import lexicon
from pythonian_agents.policies.search.agenda import Agenda, Subject
from pythonian_agents.policies.search.facts import BYTE, PARENT, Fact
from pythonian_agents.policies.search.knowledge import Knowledge
from pythonian_agents.policies.search.sight import Sight
from pythonian_agents.policies.search.states import WAIT, Command, State, Thing
from pythonian_agents.policies.search.templates import TOPIC, templates_of

_RARE = 3
"""A reply that a template has drawn on no more occasions than this was written for them."""
_RARE_IN_TALK = 8
"""Every character in a game may share one shrug."""
_TOPICS_A_VISIT = 8
_ANSWERS = ("", "yes", "no", "1", "2", "3")
_LOOKS = ("examine {}", "read {}", "look")


@dataclass(slots=True, eq=False)
class _Lead:
    """A command that did nothing but drew a reply of its own: it may work when something else has changed."""

    text: str
    things: tuple[Thing, ...]
    reply: str
    occasions: set[Hashable]
    retries: int = 0
    raised: set[str] = field(default_factory=set)
    """The topics tried, if it takes one."""


def _is_rare(text: str, occasions: set[Hashable]) -> bool:
    return len(occasions) <= (_RARE_IN_TALK if TOPIC in text else _RARE)


class Prober:
    def __init__(self, knowledge: Knowledge, sight: Sight, chance: Random) -> None:
        self._known, self._world, self._sight, self._chance = knowledge, knowledge.world, sight, chance
        self._agenda = Agenda(templates_of(self._world.story, self._world.grammar), chance)
        self._replies: dict[tuple[str, str], set[Hashable]] = defaultdict(set)
        self._quiet_changes: dict[tuple[str, str], dict[Hashable, list[Fact]]] = defaultdict(dict)
        self._has_a_stock_reply = set(WAYS)
        """Until a template has one, nothing shows that its other replies are special."""
        self._leads: dict[int, list[_Lead]] = defaultdict(list)
        self._seen: set[Hashable] = set()
        self._outlines: list[bytes] = []
        """Of the state being visited, and of the same after a wait."""
        self._gist = knowledge.gist

    def visit(self, state: State, news: Command | None, *, afresh: bool) -> None:
        """`news` is the discovery that is being followed up, and `afresh` says that this has only begun."""
        asked = state.spot.prompt != self._world.ready.spot.prompt
        things = [] if asked else self._sight.things(state, afresh=afresh)
        idle = self._world.step(state, WAIT)
        self._outline(state, idle)
        subjects = self._subjects(state, things)
        for text, named in list(self._first_thoughts(state, subjects, afresh)):
            self._try(state, idle, text, named)
        if state.dark:
            return
        self._seen.update((thing.number, state.spot.room) for thing in things)
        self._follow_leads(state, idle, things, afresh)
        words = list(self._sight.topics[state.spot.room])
        if asked:
            self._sight.hear(state.spot.room, state.text)
            for word in self._chance.sample(self._sight.vocabulary, min(len(self._sight.vocabulary), 20)):
                self._try(state, idle, word, ())
        for trial, _, named, word in self._agenda.draw(
            state.spot, subjects, words, news, retry=afresh or self._chance.random() < 0.2
        ):
            trial.finds += min(self._try(state, idle, trial.text, named, word), 1)

    def novelty(self, state: State, room: int) -> int:
        """How many of the things in hand have never been to the room."""
        return sum(self.is_stranger(number, room) for number in self._world.carried(state))

    def is_stranger(self, number: int, room: int) -> bool:
        return (number, room) not in self._seen

    def _subjects(self, state: State, things: list[Thing]) -> list[Subject]:
        known, carried, restless = self._known, self._world.carried(state), self._world.watch.restless
        return [
            Subject(
                thing,
                thing.number in carried,
                thing.number in restless,
                thing.number
                if thing.number in known.portable or thing.number in restless
                else (thing, state.spot.room),
                known.condition(state, thing),
            )
            for thing in things
        ]

    def _outline(self, *states: State) -> None:
        self._outlines = [self._world.watch.outline(state.ram) for state in states]

    def _first_thoughts(
        self, state: State, subjects: list[Subject], afresh: bool
    ) -> Iterator[tuple[str, tuple[Thing, ...]]]:
        """The ways out, and what the prose and the things' names suggest."""
        spot = state.spot
        if self._is_new((spot, state.dark)) or afresh or self._chance.random() < 0.04:
            known = {way.move.command.text for way in self._known.routes.ways[spot].values()}
            asked = spot.prompt != self._world.ready.spot.prompt or state is self._world.root
            yield from ((way, ()) for way in WAYS + _ANSWERS * asked if way not in known)
        hints = self._sight.hints[spot.room]
        for hint in [
            hint for hint, tried in hints.items() if not tried and "{" not in hint and "}" not in hint
        ]:
            hints[hint] = True
            yield hint, tuple(each.thing for each in subjects if hint.endswith(" " + each.thing.phrase))[:1]
        for thing, held, _, identity, _ in subjects:
            if self._is_new((identity, held, state.dark)) or self._chance.random() < 0.1:
                uses = lexicon.uses(lexicon.traits(thing.phrase), held)
                texts = [text for text, chance in uses.items() if chance >= 0.05]
                yield from ((text, (thing,)) for text in texts + ["turn on {}", "light {}"] * state.dark)

    def _is_new(self, key: Hashable) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _follow_leads(self, state: State, idle: State, things: list[Thing], afresh: bool) -> None:
        room, sight = state.spot.room, self._sight
        leads, eagerness = self._leads[room], 30 if afresh else 2
        leads[:] = [lead for lead in leads if _is_rare(lead.text, lead.occasions)]
        for lead in [lead for lead in leads if all(thing in things for thing in lead.things)]:
            belief = 1 if lead.text in self._has_a_stock_reply else 0.06
            if TOPIC in lead.text:
                topics = chain(sight.topics[room], sight.topics[0], sight.vocabulary)
                count = int(_TOPICS_A_VISIT * belief * 30 / (30 + len(lead.raised)) + self._chance.random())
                for word in list(islice((word for word in topics if word not in lead.raised), count)):
                    lead.raised.add(word)
                    self._try(state, idle, lead.text, lead.things, word)
            elif self._chance.random() * (2 + lead.retries) < eagerness * belief:
                lead.retries += 1
                command = Command(lead.text.format(*(thing.phrase for thing in lead.things)), lead.things)
                reply = self._world.glance(state, command.text, self._outlines)
                if reply is None or first_line(reply) != lead.reply or lead.retries == 1:
                    self._insist(state, idle, command)

    def _insist(self, state: State, idle: State, command: Command) -> None:
        """Repeat the command for as long as the replies differ."""
        last_reply = None
        for _ in range(5):
            after = self._world.step(state, command)
            if (
                self._learn(state, idle, after) is not None
                or after.over
                or first_line(after.text) == last_reply
            ):
                return
            state, last_reply = after, first_line(after.text)
            if not judge(last_reply).understood:
                return
            idle = self._world.step(state, WAIT)

    def _try(self, state: State, idle: State, text: str, things: tuple[Thing, ...], word: str = "") -> float:
        """Returns the weight of what it found."""
        if TOPIC in text and not word:
            word = self._chance.choice([*self._sight.topics[state.spot.room], "hello"])
        command = Command(text.format(*(thing.phrase for thing in things), topic=word), things)
        reply = self._world.glance(state, command.text, self._outlines)
        if reply and text == "take {}" and things[0].number and judge(reply) is Verdict.OVERLOADED:
            self._known.portable.add(things[0].number)
        if reply is not None and not _is_rare(text, self._replies[text, self._gist(first_line(reply))]):
            return 0
        after = self._world.step(state, command)
        if after.over:
            return self._learn(state, idle, after) or 0
        line, room = first_line(after.text), state.spot.room
        occasions = self._replies[text, self._gist(line)]
        self._sift_bookkeeping(text, line, after, idle)
        found = self._learn(state, idle, after)
        if found is not None:
            self._outline(state, idle)
        if _is_rare(text, occasions) and (room, things) not in occasions:
            occasions.add((room, things))
            if (
                found is None
                and judge(line).understood
                and text not in _LOOKS
                and (things or TOPIC not in text)
            ):
                self._add_lead(room, _Lead(text, things, line, occasions))
            if not _is_rare(text, occasions):
                self._has_a_stock_reply.add(text)
            if len(occasions) == 1:
                self._sight.hear(room, after.text)
        return found or 0

    def _add_lead(self, room: int, lead: _Lead) -> None:
        if all((old.text, old.things) != (lead.text, lead.things) for old in self._leads[room]):
            self._leads[room].append(lead)

    def _sift_bookkeeping(self, text: str, line: str, after: State, idle: State) -> None:
        """What changes under a stock refusal, or alike for thing after thing, is the library's."""
        move, waited, watch = after.move, idle.move, self._world.watch
        assert move and waited
        own = [fact for fact in move.facts if fact not in waited.facts]
        if not own or move.reward or move.arrival != move.origin or any(fact.bits == PARENT for fact in own):
            return
        key = text, self._gist(line)
        alike = self._quiet_changes[key]
        alike[move.command.things[:1]] = [fact for fact in own if fact.bits == BYTE]
        if len(alike) > 4:
            watch.dismiss(chain.from_iterable(alike.values()))
            self._quiet_changes[key] = {things: [] for things in alike}
        # An aside in brackets tells of something that the parser did unasked.
        refused = judge(line) is not Verdict.ANSWERED and after.text.strip() == line
        if refused and not _is_rare(text, self._replies[key]):
            watch.dismiss(own)

    def _learn(self, state: State, idle: State, after: State) -> float | None:
        """None if the command did no more than waiting does."""
        move, waited, watch = after.move, idle.move, self._world.watch
        assert move and waited
        move.facts = [fact for fact in move.facts if fact not in waited.facts and watch.matters(fact)]
        stayed = after.spot in (state.spot, idle.spot) and after.score in (state.score, idle.score)
        if stayed and not move.facts and after.machine.seen.state != "won":
            return None
        found = self._known.learn(state, after)
        if found and not after.over:
            self._sight.hear(after.spot.room, after.text)
        return None if stayed and not move.facts else found
