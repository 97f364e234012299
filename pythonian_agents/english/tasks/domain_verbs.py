"""What a domain's own verbs ask for: a state, or one of its commands."""

from __future__ import annotations

from dataclasses import replace

from memory.relations import AT, CLOSED, IN, IS, LOCKED, OPEN, PLAYER
from pythonian_agents.english.everyday import is_of_kind, singular, synonyms
from pythonian_agents.english.kinds import LOCKS, is_key, is_text
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.states import rivals
from pythonian_agents.english.tasks.carrying import Carrying
from pythonian_agents.english.tasks.form import (
    LEADS_TO,
    UNLOCKED_BY,
    Act,
    AllOf,
    AnyOf,
    Fact,
    Form,
    InOrder,
    Term,
    Test,
    Things,
    UnreadableError,
    joined,
)
from pythonian_agents.english.tasks.frames import TOWARD, Frame
from pythonian_agents.english.tasks.noun_classes import OF_IT, is_in_a_room
from pythonian_agents.english.tasks.objects import IDLE_PARTICLES, IT, carrying, is_a_room, is_somewhere
from pythonian_agents.english.tasks.references import Role, narrowed
from pythonian_agents.english.tasks.syntax import Noun, Part
from pythonian_agents.english.tasks.words import expand, general_sense, verb_of

_PIECES = "piece", "bit", "chunk"


class DomainVerbs(Carrying):
    def _commands(self, verb: str) -> list[str]:
        sense = self._lexicon.verbs.get(verb)
        return [command for command in self._lexicon.commands if verb_of(command) == sense]

    def _act(self, verb: str, frame: Frame) -> Form | None:
        """The command whose blanks and fixed words the clause fits."""
        if frame.noun and is_a_room(frame.noun) and general_sense(verb) in ("visit", "go"):
            return None
        return next(filter(None, (self._as_command(each, frame) for each in self._commands(verb))), None)

    def _as_command(self, command: str, frame: Frame) -> Form | None:
        rest = command.split()[len(verb_of(command).split()) :]
        if not (rest and frame.noun):
            return None if rest or frame.noun or frame.phrases else Act(command)
        if rest[0].startswith("?"):
            return self._filled(command, rest[1:], frame)
        is_named = "?" not in command and self._is_called(frame.noun, " ".join(rest))
        return Act(command) if is_named and command not in self._lexicon.products else None

    def _filled(self, command: str, rest: list[str], frame: Frame) -> Form | None:
        links = [word for word in rest[:1] if rest[1:]]
        alike = {"in": ("in", "into"), "into": ("in", "into"), "on": ("on", "onto")}
        second = frame.take(*alike.get(links[0], links)) if links else []
        if (
            frame.has("with", *TOWARD)
            or frame.particles - IDLE_PARTICLES
            or (links and not second and len(self._commands(self._verb)) > 1)
        ):
            frame.phrases += second
            return None
        others = (self._place(second, [], "tool"),) if second else ()
        return self._each(frame, lambda thing: Act(command, (thing, *others)))

    def _is_called(self, noun: Noun, name: str) -> bool:
        names = (name, *expand(self._lexicon.synonyms.get(f"the {name}", "")))
        return any(f" {noun}".endswith(f" {each.removeprefix('the ')}") for each in names)

    def _dish_in(self, frame: Frame) -> str | None:
        """What the game has the player make, if the noun is a word for that and for nothing else."""
        noun, products = frame.noun, self._lexicon.products.values()
        if noun is None or noun.words[1:] or str(noun) in ("recipe", "something", "dish"):
            return None
        if str(noun) not in products and self._discourse.is_known(str(noun)):
            return None
        return next((it for it in products if self._is_called(noun, it)), None)

    def _product(self, verb: str, frame: Frame) -> Form | None:
        """To make the meal is to come to carry it."""
        sense = self._lexicon.verbs.get(verb)
        is_of_a_recipe = any(
            isinstance(it, Things) and it.noun in synonyms("recipe")
            for it in self._discourse.last_mention("thing")
        )
        if frame.noun == IT and is_of_a_recipe and sense in ("cook", "make", "prepare"):
            frame.noun = Noun("the", ("recipe",))
        for command, product in self._lexicon.products.items():
            makers = verb_of(command), "make", *expand(self._lexicon.synonyms.get(command, ""))
            if frame.noun and self._is_called(frame.noun, product):
                is_made = sense in makers or verb in makers
                is_changed = sense in self._lexicon.results and str(frame.noun) not in ("recipe", "something")
                if is_made or is_changed:
                    self._discourse.waive(*(part for part in frame.phrases if is_text(str(part.noun))))
                    self._discourse.waive(Part("noun", "", (frame.noun,)))
                    frame.noun, frame.phrases = Noun("the", (product,)), [] if is_made else frame.phrases
                if is_made:
                    return self._each(frame, carrying)
        return None

    def _change(self, state: str, frame: Frame) -> Form:
        state, tool = self._with_what(state, frame)
        if state in self._lexicon.consuming:  # It is the making that goes by the recipe.
            self._discourse.waive(*frame.take("according to"))
        if str(frame.noun) in ("door", "lid") and frame.phrases == [Part("phrase", "on", (IT,))]:
            self._discourse.waive(frame.phrases.pop())  # "Shut the door on it"
        if frame.noun and frame.noun.pronoun == "me" and state in rivals(OPEN):
            return self._shut_in(state, frame)
        if stray := frame.particles - IDLE_PARTICLES - {"behind"} or frame.ways:
            raise UnreadableError(f'"{min(stray)}" has no place there')
        role: Role = "holder" if OPEN in (state, *rivals(state)) or LOCKED in rivals(state) else "thing"
        if (
            role == "holder"
            and frame.noun
            and frame.noun.words
            and is_a_room(frame.noun)
            and not frame.phrases
        ):
            frame.noun, frame.phrases = Noun("the", ("door",)), [Part("phrase", "to", (frame.noun,))]
        if frame.noun == IT:
            self._prefer_what_can_be(state, role)
        elif role == "holder" and frame.noun:
            frame.noun = self._as_its_container(frame.noun, state)
        last = frame.phrases[-1] if frame.phrases else None
        is_there = (
            last and last.noun.pronoun == "there" and frame.noun == IT and self._discourse.mentioned("room")
        )
        is_shut_in = state == LOCKED or (
            state == CLOSED
            and last
            and is_in_a_room(str(last.noun))
            and str(frame.noun) not in ("door", "lid")
        )
        if is_shut_in and last and last.word == "in" and frame.noun and not is_somewhere(frame.noun):
            placing = self._to_put(frame)  # "Lock the ring in the safe"
            return joined(
                InOrder, [placing, Fact(self._discourse.mentioned("holder")[-1], IS, state, tool=tool)]
            )
        if role == "holder" or not (
            last and last.word in ("in", "at") and (is_a_room(last.noun) or is_there)
        ):
            changed = self._each(frame, lambda thing: Fact(thing, IS, state, tool=tool), role)
            return joined(AllOf, [changed, *self._not_for_the_others(frame, lambda it: Fact(it, IS, state))])
        # "Eat the apple in the garden" says where it lies, or else where to eat it.
        frame.phrases.pop()
        room = self._place([last], [], "room")

        def in_the_room(thing: Term) -> Form:
            change = Fact(thing, IS, state, tool=tool)
            lying_there = replace(change, subject=narrowed(thing, (Test(IN, room),)))
            return AnyOf((lying_there, InOrder((carrying(thing), Fact(PLAYER, AT, room), change))))

        return self._each(frame, in_the_room)

    def _shut_in(self, state: str, frame: Frame) -> Form:
        """For "shut yourself in the pantry"."""
        is_inside = frame.particles & {"in", "inside"} and self._discourse.mentioned("room")
        where = frame.phrases or [Part("phrase", "in", (Noun(pronoun="there"),))] * bool(is_inside)
        if self._negated or not where or where[0].word != "in" or is_in_a_room(str(where[0].noun)):
            raise UnreadableError("the player can only be shut in a room")
        room = self._place(where, [], "room")
        doors = Things("doors", "all", tests=(Test(LEADS_TO, room),))
        return InOrder((Fact(PLAYER, AT, room), Fact(doors, IS, state), Fact(PLAYER, AT, room)))

    def _prefer_what_can_be(self, state: str, role: Role) -> None:
        """After "the apple and the knife", what is sliced is the apple. What is opened is no table."""
        kind = self._lexicon.patients.get(state)

        def can_be(name: str) -> bool | None:
            if role == "holder":
                return head(name) in LOCKS | {"oven"} or (False if is_of_kind(name, "furniture") else None)
            return is_of_kind(name, kind) if kind else None

        spoken_of = [it for it in self._discourse.mentioned(role) if isinstance(it, Things) and it.noun]
        fitting = [it for it in spoken_of if can_be(it.noun)]
        is_last = spoken_of and spoken_of[-1] is self._discourse.mentioned(role)[-1]
        if fitting and is_last and can_be(spoken_of[-1].noun) is False:
            self._discourse.mention(role, fitting[-1])

    def _prefer_the_tool(self) -> None:
        """After "unlock the chest with the key", what is put down is the key."""
        discourse = self._discourse
        if discourse.mentioned("holder") and not discourse.mentioned("thing"):
            keys = (it for it in discourse.last_mention("tool") if isinstance(it, Things) and is_key(it.noun))
            discourse.mention("thing", *keys)

    def _as_its_container(self, noun: Noun, state: str) -> Noun:
        """A key's chest is the one that it unlocks, and a ring's is the one that it lay in."""
        owners = self._discourse.mentioned("thing", "tool")
        if noun.qualifiers != (OF_IT,) or head(str(noun)) not in LOCKS - {"door"} or not owners:
            return noun
        owner = owners[-1]
        self._discourse.mention("thing", owner)
        is_its_key = isinstance(owner, Things) and is_key(owner.noun or "it") and state != CLOSED
        return noun._replace(qualifiers=(Part("verb", UNLOCKED_BY if is_its_key else "held", (IT,)),))

    def _with_what(self, state: str, frame: Frame) -> tuple[str, Things | None]:
        """The state, made exact by "into cubes" or "in the oven", and the tool that must be used."""
        lexicon = self._lexicon
        states = [each for each in lexicon.instruments if state in (each, lexicon.broader.get(each))]
        if states:
            state = self._shape(frame, states) or state
        tool = self._tool(frame)
        if not (states and tool and tool.noun):
            return state, tool
        fitting = [each for each in states if self._serves(tool.noun, each)]
        if not fitting:
            raise UnreadableError(f"nothing gets {state} with a {tool.noun}")
        return fitting[0] if len(fitting) == 1 else state, tool if " " in tool.noun or tool.tests else None

    def _tool(self, frame: Frame) -> Things | None:
        frame.phrases = [part._replace(word="with") if _is_by_a_key(part) else part for part in frame.phrases]
        phrases = frame.take("with")
        tool = self._discourse.term(phrases[0].noun, "tool", phrases[1:]) if phrases else None
        if tool and not isinstance(tool, Things):
            raise UnreadableError(f'"{phrases[0].noun}" is no tool')
        self._discourse.mention("tool", tool or "")
        return tool if isinstance(tool, Things) else None

    def _serves(self, tool: str, state: str) -> bool:
        return not set(synonyms(head(tool))).isdisjoint(self._lexicon.instruments[state])

    def _shape(self, frame: Frame, states: list[str]) -> str | None:
        """The state that "into cubes" asks for. A phrase that names a tool is made to begin with "with"."""
        shape, phrases, frame.phrases = None, frame.phrases, []
        for part in phrases:
            noun = singular(head(str(part.noun)))
            state = self._lexicon.results.get(self._lexicon.verbs.get(noun, ""))
            is_a_tool = part.word != "from" and any(
                self._serves(noun, each) for each in self._lexicon.instruments
            )
            if not is_a_tool and part.word in ("into", "in") and (state in states or noun in _PIECES):
                shape = state
                self._discourse.waive(part)
            else:
                frame.phrases.append(part._replace(word="with") if is_a_tool else part)
        return shape


def _is_by_a_key(phrase: Part) -> bool:
    return phrase.word == "beside" and is_key(str(phrase.noun))
