"""Which known names a noun fits: by its words, a synonym or its kind."""

from __future__ import annotations

from memory import atlas
from memory.core import ISA
from memory.relations import DIRECTIONS, HAS_DOOR, IS, door_to
from pythonian_agents.english.everyday import (
    ANYTHING,
    OF_THE_GAME,
    is_a_compound_of,
    is_familiar,
    is_of_kind,
    kind_called,
    plain_words,
    synonyms,
)
from pythonian_agents.english.lexicon import ADJECTIVES, DISTINGUISHING
from pythonian_agents.english.noun_phrases import head
from pythonian_agents.english.tasks.form import CALLED_FOR, OPENED, Things
from pythonian_agents.english.text import word_set
from pythonian_agents.english.traits import traits
from pythonian_agents.english.wordnet.noun_kinds import is_named_as
from pythonian_agents.planning.model import WorldModel
from pythonian_agents.planning.operators import is_variable
from pythonian_agents.planning.relations import DROPPED
from pythonian_agents.planning.tasks.lexicon import lexicon_of
from pythonian_agents.world.marks import INEDIBLE, INGREDIENT
from pythonian_agents.world.names import could_mean, is_known, longer, meant

_EPITHETS = word_set("""
    stolen lost hidden missing legendary fabled famous precious priceless delicious tasty nice lovely whole
    entire wretched pesky beloved single available various different loose portable
""")
_EMBELLISHMENTS = word_set("shiny pretty beautiful gorgeous fancy little big old juicy trusty silly stupid")
"""Before a name that is exact without them, as in "the shiny silver cup", they add nothing."""
_SEEN_QUALITIES = "empty", DROPPED, OPENED, CALLED_FOR
_PORTIONS = word_set(
    "shaker bottle jar packet sack tin carton tube bag mill grinder chop fillet steak leg wing breast"
)
_SETS = word_set("set puzzle kit game")
_FORMS = _PORTIONS | word_set(
    "bolt roll reel skein cleaner machine control controller player pad stick bar can"
)
"""A name that ends in one of these may go without it, as "cue chalk" may not."""
_QUALITIES = {
    "edible": "food",
    "eatable": "food",
    "alcoholic": "alcohol",
    "musical": "instrument",
    "drinkable": "drink",
    "readable": "text",
    "wearable": "clothing",
}


class Names:
    def __init__(self, model: WorldModel) -> None:
        self._model, self._memory = model, model.memory
        self._found: tuple[object, dict[tuple[Things, bool], list[str]]] = None, {}

    def called(self, things: Things, *, literally: bool = False) -> list[str]:
        """Kept while memory stands still, since a resume asks the same for each earlier step."""
        memory = self._memory
        if self._found[0] != (now := (memory.step, len(memory.beliefs.edits), len(memory.notes.edits))):
            self._found = now, {}
        if (things, literally) not in (found := self._found[1]):
            found[things, literally] = self._called(things, literally)
        return list(found[things, literally])

    def _called(self, things: Things, literally: bool) -> list[str]:
        memory, noun = self._memory, things.noun
        if self.is_whole_name(things):
            return [noun]
        if literally:
            return [name] if is_known(memory, name := meant(memory, noun, loose=False)) else []
        known = [name for name, _, _ in memory.notes.match(None, ISA)]
        if not noun:
            return [name for name in known if memory.kind(name) != "room"]
        words = [word for word in plain_words(noun) if word not in _EPITHETS] or list(plain_words(noun))
        found = self._by_words_or_kind(things, words, known) or self._by_a_part(noun, words, known)
        if things.tests:  # A bare "box" may be one that hasn't been seen.
            found += [name for name in known if name not in found and is_a_compound_of(name, noun)]
        is_embellished = words[2:] and words[0] in _EMBELLISHMENTS
        return found or [name for name in known if is_embellished and self._fits(name, words[1:])]

    def _by_words_or_kind(self, things: Things, words: list[str], known: list[str]) -> list[str]:
        by_words, kind = [name for name in known if self._fits(name, words)], self.kind_of(things)
        is_named = by_words and things.quantity == "the" and not things.tests
        # A latchkey is as much "the key" as a brass key is.
        if not kind or (is_named and not (kind == "key" and self._model.brief.loose)):
            return by_words
        by_kind = [name for name in known if self.is_a(name, kind) and self._has_all(name, words[:-1])]
        return list(dict.fromkeys(by_words + by_kind))

    def _by_a_part(self, noun: str, words: list[str], known: list[str]) -> list[str]:
        """For "the fridge door", and "the vacuum" for the vacuum cleaner. "The shoe" is no shoe rack."""
        memory = self._memory
        if words[1:] and words[-1] in ("door", "lid"):
            return [name for name in memory.of_kind("container") if self._fits(name, words[:-1])]
        if words[1:2] == ["of"] and words[2:] and words[0] in _PORTIONS | _SETS:  # "The bottle of gin"
            return [
                name
                for name in known
                if self._fits(name, words[2:]) or self._fits(name, [*words[2:], words[0]])
            ]
        if words[1:2] == ["of"] and words[2:]:  # "The key of copper"
            turned = [*words[2:], words[0]]
            return self._by_words_or_kind(Things(" ".join(turned), "some"), turned, known)
        if not self._model.domain.lists_everything:  # Prose calls one thing by several names.
            return could_mean(memory, noun, known, (longer,))
        names = [name for name in known if self._words(name)[-len(words) - 1 : -1] == tuple(words)]
        if is_of_kind(noun, "food"):  # "The salt" is in the salt shaker.
            return [name for name in names if head(name) in _PORTIONS]
        forms = _SETS if words[-1] in ADJECTIVES or is_familiar(noun) else _SETS | _FORMS
        return [name for name in names if head(name) in forms]

    def is_whole_name(self, things: Things) -> bool:
        """Whether the noun is all of one known name, and so means that thing alone."""
        is_plural_itself = (
            things.quantity == "all" and plain_words(things.noun)[-1] != things.noun.rpartition(" ")[2]
        )
        return (things.quantity == "the" or is_plural_itself) and is_known(self._memory, things.noun)

    def goes_by(self, name: str, noun: str) -> bool:
        """By its words, and not only by its kind."""
        return bool(noun) and self._fits(name, list(plain_words(noun)))

    def kind_of(self, things: Things) -> str | None:
        *adjectives, noun = plain_words(things.noun)
        kind = kind_called(noun)
        # The brass key is not the brass latchkey.
        is_a_name = things.quantity == "the" and adjectives and kind in ("key", "text", "note", "book")
        # Unless a caller has set the task beside the game's own, "the treasure" is whatever wins.
        is_a_prize = kind == "treasure" and things.quantity != "all" and not self._model.brief.background
        return None if is_a_name or is_a_prize else kind

    def is_a(self, name: str, kind: str) -> bool | None:
        """None if there is no telling."""
        own = self._memory.kind(name)
        if kind in OF_THE_GAME or kind == ANYTHING:
            return own == kind or (kind == ANYTHING and own != "room")
        if self._model.is_a(name, kind) or (kind == "food" and self._model.marked(name, INGREDIENT)):
            return True
        if kind == "food" and self._model.marked(name, INEDIBLE):
            return False
        if kind == "treasure" and is_of_kind(name, "key"):  # Though it be of silver
            return False
        is_furnishing = kind in ("furniture", "appliance", "fixture")
        if own in ("room", "door") or (
            own != "item" and self._model.domain.lists_everything and not is_furnishing
        ):
            return False
        return is_named_as(self._memory.words(name).lower(), kind)

    def has_adjective(self, name: str, adjective: str) -> bool:
        if adjective == CALLED_FOR:
            return self._model.marked(name, INGREDIENT)
        kind = _QUALITIES.get(adjective) or kind_called(plain_words(adjective)[-1])
        is_in_name = any(
            set(plain_words(each)) <= set(self._words(name)) for each in (adjective, *synonyms(adjective))
        )
        return is_in_name or bool(kind and self.is_a(name, kind))

    def can_tell(self, name: str, word: str) -> bool:
        """Whether it is known if a word is true of a thing. A name says what is red, not what is sharp."""
        plain = plain_words(word)[-1]
        if kind := _QUALITIES.get(word) or kind_called(plain):
            return self.is_a(name, kind) is not None
        is_a_state = lexicon_of(self._model.domain).state_of(word) or word in _SEEN_QUALITIES
        is_in_names = (plain in self._words(each) for each, _, _ in self._memory.notes.match(None, ISA))
        return bool(is_a_state) or plain in DISTINGUISHING or any(is_in_names)

    def may_open(self, name: str) -> bool:
        return "container" in traits(name)

    def serves(self, name: str, state: str) -> bool:
        lexicon = lexicon_of(self._model.domain)
        ways = [each for each in lexicon.instruments if state in (each, lexicon.broader.get(each))]
        return any(head(name) in lexicon.instruments[way] for way in ways)

    def allows(self, name: str, state: str) -> bool:
        """Whether a thing is of the sort that is brought to this state."""
        kind = lexicon_of(self._model.domain).patients.get(state)
        if kind:
            return bool(self.is_a(name, kind))
        operators = self._model.operators_for((name, IS, state))
        subjects = [(each, fact[0]) for each in operators for fact in each.gives if fact[1:] == (IS, state)]
        return any(
            is_variable(subject) and self._model.suits(each, subject, name) for each, subject in subjects
        )

    def _words(self, name: str) -> tuple[str, ...]:
        return plain_words(self._memory.words(name))

    def _fits(self, name: str, words: list[str]) -> bool:
        own = self._words(name)
        if "".join(own) == "".join(words) or set(own) == set(words) - {"of"}:
            return True
        nouns = {own[-1], plain_words(head(name))[-1]}
        for length in 1, 2:
            for other in synonyms(" ".join(words[-length:])) if len(words) >= length else ():
                said = other.split()
                is_the_noun = said[-1] in nouns and set(said) <= set(own)
                if (is_the_noun or "".join(said) == "".join(own)) and self._has_all(name, words[:-length]):
                    return True
        return False

    def _has_all(self, name: str, adjectives: list[str]) -> bool:
        """An adjective may also give its kind, or where it is: "the pantry door", "the north door"."""
        rest = [word for word in adjectives if not self.has_adjective(name, word)]
        if not rest:
            return True
        beliefs = self._memory.beliefs
        if len(rest) == 1 and rest[0] in DIRECTIONS:
            return bool(beliefs.subjects(door_to(rest[0]), name))
        is_fixed = self._memory.kind(name) != "item"
        rooms = [*beliefs.subjects(HAS_DOOR, name), atlas.room_of(beliefs, name) if is_fixed else None]
        return any(room and self._fits(room, rest) for room in rooms)
