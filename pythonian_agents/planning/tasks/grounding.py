"""From a part of a logical form, with its things chosen, to the planner's facts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import product

from memory import atlas
from memory.index import Triplet
from memory.relations import (
    AT,
    CARRIES,
    CLOSED,
    DIRECTIONS,
    HAS_DOOR,
    IN,
    IS,
    LOCKED,
    ON,
    OPEN,
    PLAYER,
    door_to,
    leads,
)
from pythonian_agents.english.everyday import is_of_kind
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks import form
from pythonian_agents.english.tasks.form import Act, Fact, Heading, Origin, Term, Things
from pythonian_agents.planning.operators import Bindings, Operator, grounded, is_variable, satisfy
from pythonian_agents.planning.relations import ACCEPTED_AFTER, DROPPED, LEFT_BY, NEAR, negated
from pythonian_agents.planning.tasks.descriptions import Referents
from pythonian_agents.planning.tasks.lexicon import label, lexicon_of
from pythonian_agents.world.attempts import spelling
from pythonian_agents.world.marks import FIXED

_READING = "read ?thing"


class Grounder:
    def __init__(self, referents: Referents) -> None:
        self._referents, self._model, self._memory = referents, referents.model, referents.memory

    def facts(self, part: Fact | Act, choice: Mapping[Things, str]) -> tuple[list[Triplet], list[Operator]]:
        """With the operators that they need. No facts: a place that it speaks of doesn't exist."""

        def name(term: Term) -> str:
            return choice[term] if isinstance(term, Things) else "".join(self._referents.fitting(term)[:1])

        if isinstance(part, Act):
            return self._act(part.command, [name(term) for term in part.things])
        if isinstance(part.object, Origin):
            origin = self._referents.origin(name(part.object.of))
            is_unseen = not self._model.is_placed(name(part.object.of))
            found = Triplet(PLAYER, NEAR, name(part.object.of)) if is_unseen else None
            fact = origin._replace(subject=name(part.subject)) if origin else found
        else:
            fact = self._fact(name(part.subject), part.relation, name(part.object))
        if fact is None or not fact.object:
            return [], []
        if part.relation == form.SEES_INTO and self._may_be_shut(fact.object):
            return [fact, Triplet(fact.object, IS, OPEN)], []
        if not part.negated and self._was_read_out_of_turn(fact):
            return self._act(_READING, [fact.subject])
        if part.tool and self._referents.loose and (used := self._with_tool(fact, name(part.tool))):
            return used
        return self._denying(part, fact) if part.negated else [fact], []

    def _was_read_out_of_turn(self, fact: Triplet) -> bool:
        """A search reads what it passes, and that is no reading "after" anything."""
        referents, lexicon = self._referents, lexicon_of(self._model.domain)
        is_a_reading = fact[1:] == (IS, lexicon.results.get("read")) and _READING in lexicon.commands
        is_a_later_part = referents.loose and referents.start > referents.since
        return is_a_reading and is_a_later_part and self._model.holds(fact, referents.start)

    def _denying(self, part: Fact, fact: Triplet) -> list[Triplet]:
        """What makes a fact false as it is meant, where its mere absence wouldn't."""
        thing, relation, object_ = fact
        if relation == AT and thing != PLAYER and isinstance(part.object, Things):
            # What lies on a room's table, or is carried there, is in the room too.
            start = self._referents.start
            seen = self._referents.as_of(self._referents.first_sight(thing, start))
            if atlas.room_of(seen, thing) == object_:
                carried, steps = Triplet(PLAYER, CARRIES, thing), range(start, self._memory.step + 1)
                may_leave = any(self._model.holds(carried, step) for step in steps)
                return [carried, *[negated(Triplet(PLAYER, AT, object_))] * may_leave]
        if (relation, object_) == (IS, LOCKED):  # A lock that was never tried may be locked.
            return list(self._model.replacements(fact)) or [negated(fact)]
        broader = lexicon_of(self._model.domain).broader
        made = [broader[state] for state in rivals(object_) if state in broader]
        if relation == IS and made and object_ not in broader:  # Not raw is cooked.
            return [Triplet(thing, IS, made[0])]
        return [negated(fact)]

    def holds(self, fact: Triplet, step: int) -> bool:
        thing = fact.subject if negated(fact).relation == IS else atlas.placed(negated(fact))
        if thing and step < self._memory.step:  # Nothing was known to be false of it before it was seen.
            return self._referents.first_sight(thing, step) == step and self._model.holds(fact, step)
        if fact.relation != ACCEPTED_AFTER:
            return self._model.holds(fact, step)
        tries = self._model.attempts.this_life(fact.subject)
        accepted = (
            each.episode for each in tries if int(fact.object) < each.step <= step and not each.refusal
        )
        return any(self._model.domain.confirms(episode.command, episode.text) for episode in accepted)

    def unconfirmed(self, fact: Triplet) -> str:
        """Why not, if the game took a command without showing that it was carried out."""
        tries = self._model.attempts.this_life(fact.subject) if fact.relation == ACCEPTED_AFTER else []
        replies = [each.episode.text for each in tries if each.step > int(fact.object) and not each.refusal]
        if not replies or self.holds(fact, self._memory.step):
            return ""
        return _quoting(fact.subject, replies[-1])

    def no_way(self, way: str) -> str:
        """Why not, if the game has said that there is no such exit where this part began."""
        room = "".join(self._referents.fitting(form.Room("now")))
        command, attempts = self._model.domain.walk(self._memory, way), self._model.attempts
        tries = attempts.refusals(command, room)
        if any(each.refusal == "no exit" for each in tries):
            return f"the {self._memory.words(room)} has no exit {way}"
        is_doorless = not self._memory.beliefs.objects(room, door_to(way))
        last = attempts.this_life(command, room)[-1:]
        if (
            last
            and is_doorless
            and last[0].step > self._referents.start
            and last[0].episode.place == room
            and not self._model.domain.lists_everything
            and last[0].refusal
        ):
            return _quoting(f"go {way}", last[0].episode.text)
        return ""

    def heading(self, way: str, room: str | None = None) -> Triplet:
        room = room or "".join(self._referents.fitting(form.Room("now")))
        beyond = self._memory.beliefs.subjects(leads(way), room)
        return Triplet(PLAYER, AT, beyond[0]) if beyond else Triplet(room, LEFT_BY, way)

    def forbidden(self, what: Fact | Act | Heading) -> Iterator[Triplet]:
        """The facts that no step may bring about, for all that the descriptions could mean."""
        if isinstance(what, Heading):
            yield from (Triplet(room, LEFT_BY, what.way) for room in self._memory.of_kind("room"))
            return
        terms = form.terms_of(what)[:2] if isinstance(what, Fact) else what.things
        for names in product(*map(self._referents.fitting, terms)):
            if isinstance(what, Act):
                yield from (
                    fact
                    for each in self._act(what.command, list(names))[1]
                    for fact in grounded(each.gives[1:2], {})
                )
            elif what.negated:
                yield from self._undoing(self._fact(names[0], what.relation, names[1]))
            else:
                yield from self._ruled_out(names[0], what.relation, names[1])

    def _fact(self, subject: str, relation: str, object_: str) -> Triplet:
        kind = self._memory.kind(object_)
        if subject == PLAYER and relation in (AT, form.FINDS, form.PASSES, form.SEES_INTO):
            return (
                self._crossing(object_)
                if (relation, kind) == (form.PASSES, "door")
                else self._reaching(relation, object_)
            )
        is_as_said = relation in (IN, ON) and kind != "room" and self._referents.loose
        if relation in form.PLACES and not is_as_said:
            relation = {"room": AT, "container": IN, "supporter": ON}.get(
                kind or "", ON if relation == ON else IN
            )
        return Triplet(subject, relation, object_)

    def _reaching(self, relation: str, name: str) -> Triplet:
        kind, loose = self._memory.kind(name), self._referents.loose
        sounds_like_a_room = kind is None and is_of_kind(name, "room")
        is_portable = kind in (None, "item") and not self._model.marked(name, FIXED)
        if relation == form.FINDS and is_portable and not (loose and sounds_like_a_room):
            return Triplet(PLAYER, CARRIES, name)
        is_a_room = kind == "room" or sounds_like_a_room or (kind is None and relation == AT and not loose)
        return Triplet(PLAYER, AT if is_a_room else NEAR, name)

    def _crossing(self, door: str) -> Triplet:
        """From the side that the player came to first."""
        beliefs, referents = self._memory.beliefs, self._referents
        sides = beliefs.subjects(HAS_DOOR, door)
        visits = [episode.place for episode in self._memory.episodes.since(referents.start + 1)]
        room = next((each for each in (*visits, self._memory.location) if each in sides), sides[0])
        way = next((way for way in DIRECTIONS if beliefs.holds(room, door_to(way), door)), "")
        return self.heading(way, room)

    def _may_be_shut(self, place: str) -> bool:
        return bool(self._memory.beliefs.ever(place, IS, CLOSED)) or self._referents.is_unseen_inside(place)

    def _act(self, command: str, names: list[str]) -> tuple[list[Triplet], list[Operator]]:
        """A goal that the game accept a command from now on, and the ways to give that command."""
        blanks = [word for word in command.split() if is_variable(word)]
        bound = dict(zip(blanks, names, strict=False))
        ways = list(self._ways(command, bound))
        done = next((way for way in ways if self.holds(Triplet(*way.gives[0]), self._memory.step)), None)
        # A story's parser may lack some words of a name, and take its noun alone.
        understood = [way for way in ways if not self._was_misunderstood(way.command)]
        if ways := [done] if done else (understood or ways)[:1]:
            return [Triplet(*ways[0].gives[0])], ways
        # No operator gives this, so the planner says why it can't be done.
        return [
            Triplet(
                " ".join(bound.get(word, word) for word in command.split()),
                ACCEPTED_AFTER,
                str(self._referents.start),
            )
        ], []

    def _ways(self, command: str, bound: Bindings) -> Iterator[Operator]:
        domain = self._model.domain
        operators = [each for each in (*domain.operators, *domain.task_operators) if label(each) == command]
        for operator in operators or [Operator(command, ())]:
            for more in satisfy(operator.given, bound, self._model.lookup):
                wordings = (None,) if domain.lists_everything else (None, self._model.shortened)
                yield from filter(None, (self._way(operator, more, words) for words in wordings))

    def _was_misunderstood(self, command: str) -> bool:
        return any(each.refusal == "not understood" for each in self._model.attempts.refusals(command))

    def _way(
        self, operator: Operator, bound: Bindings, words: Callable[[str], str] | None = None
    ) -> Operator | None:
        operator = self._model.domain.worded(self._memory, operator)
        if not operator.is_bound_by(bound):
            return None
        action = operator.action(bound, words or self._memory.words)
        goal = Triplet(spelling(action.command), ACCEPTED_AFTER, str(self._referents.start))
        # With `says`, the planner takes no earlier use of the command for this one.
        unless = grounded(operator.unless, bound)
        return Operator(
            action.command,
            (goal, *action.gives),
            action.needs,
            action.ends,
            (),
            unless,
            action.at,
            action.what,
            ".",
        )

    def _with_tool(self, fact: Triplet, tool: str) -> tuple[list[Triplet], list[Operator]] | None:
        """First the step that uses the tool, which may be one that the fact's own step needs."""
        model, referents = self._model, self._referents
        if model.holds(fact, referents.first_sight(fact.subject, referents.start)):
            return None
        needs = [
            Triplet(fact.subject, *need[1:])
            for each in model.operators_for(fact)
            for need in each.needs
            if need[1] == IS
        ]
        for wanted in fact, *needs:
            for operator in model.operators_for(wanted):
                blanks = [word for word in operator.command.split() if is_variable(word)]
                if len(blanks) == 2 and (
                    way := self._way(operator, dict(zip(blanks, (fact.subject, tool), strict=True)))
                ):
                    goal = Triplet(*way.gives[0])
                    return ([fact], []) if self.holds(goal, self._memory.step) else ([goal], [way])
        return [], []

    def _ruled_out(self, subject: str, relation: str, object_: str) -> Iterator[Triplet]:
        rooms = self._memory.of_kind("room")
        if relation == form.TOUCHES and object_ not in rooms:
            yield from self._touching(object_)
        elif relation == form.PASSES and object_ not in rooms:
            ways = (
                (room, way)
                for way in DIRECTIONS
                for room in self._memory.beliefs.subjects(door_to(way), object_)
            )
            yield from (Triplet(room, LEFT_BY, way) for room, way in ways)
        elif relation == form.SEES_INTO and object_ not in rooms:
            yield from self._by_the_same_commands(Triplet(object_, IS, OPEN))
        elif subject == PLAYER and relation != CARRIES:
            yield Triplet(PLAYER, AT, object_)
        else:
            yield from self._by_the_same_commands(self._fact(subject, relation, object_))
            yield from (Triplet(subject, AT, room) for room in rooms * (object_ == DROPPED))

    def _touching(self, name: str) -> Iterator[Triplet]:
        yield Triplet(PLAYER, CARRIES, name)
        yield from (Triplet(name, IS, state) for state in lexicon_of(self._model.domain).states)
        yield from (Triplet(thing, way, name) for thing in self._model.things() for way in (IN, ON))
        uses = [
            state
            for state in lexicon_of(self._model.domain).instruments
            if self._referents.names.serves(name, state)
        ]
        yield from (Triplet(thing, IS, state) for state in uses for thing in self._model.things())

    def _by_the_same_commands(self, fact: Triplet) -> Iterator[Triplet]:
        """To try a lid is to open it, if it opens."""
        yield fact
        labels = {
            label(each)
            for each in self._model.operators_for(fact)
            if each.gives[:1] and each.gives[0][1:] == fact[1:]
        }
        for operator in self._model.operators if fact.relation == IS else ():
            if label(operator) in labels and operator.gives and operator.gives[0][1] == IS:
                yield Triplet(fact.subject, IS, operator.gives[0][2])

    def _undoing(self, fact: Triplet) -> Iterator[Triplet]:
        subject, relation, object_ = fact
        if subject == PLAYER and relation == AT:
            yield from (Triplet(object_, LEFT_BY, way) for way in DIRECTIONS)
        elif relation == IS:
            yield from (
                each
                for state in rivals(object_)
                for each in self._by_the_same_commands(Triplet(subject, IS, state))
            )
        else:
            yield from self._model.replacements(fact)


def _quoting(what: str, reply: str) -> str:
    return f'can\'t {what}: the game said "{" ".join(reply.split())[:200]}"'
