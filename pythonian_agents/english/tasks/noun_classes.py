"""What sort of thing a noun phrase names, told from its own words and from nothing said before it."""

from __future__ import annotations

from pythonian_agents.english.everyday import is_a_place, is_of_kind, singular
from pythonian_agents.english.lexicon import ADJECTIVES
from pythonian_agents.english.tasks.syntax import Noun, Part
from pythonian_agents.english.text import word_set
from pythonian_agents.english.wordnet.noun_kinds import is_a_thing
from pythonian_agents.english.wordnet.word_classes import is_no_noun, is_verb

OF_IT = Part("phrase", "of", (Noun(pronoun="it"),))
FLOORS = "floor", "ground"
_ON_THE_PLAYER = word_set("inventory possession hand hands pocket pockets person")
_EVERYWHERE = word_set("house home building game world map maze mansion place flat apartment grid dungeon")
_ABSTRACT = word_set("""
    point score way adventure fun time best journey quest game look mystery care break nap rest minute
    second hour moment move turn while chance luck mess noise sense idea foot feet toe finger hand nose eye
    order color colour size task side manner half kind sort trial job errand result purpose reason loop lap
    tour trip walk wander number amount direction route path question problem mistake favor favour effort
    most
""")
_WHICH_PLACE = word_set("good right proper different same safe better other new usual")
MORE_ADJECTIVES = word_set("orange pink brass iron silver golden gold oak front back")


def is_a_former_place(noun: Noun) -> bool:
    """As "its place" and "the place that it came from" are."""
    return str(noun) in ("place", "spot") and any(part.word in ("of", "held") for part in noun.qualifiers[:1])


def is_its_place(noun: Noun) -> bool:
    return singular(str(noun)) in ("place", "spot") and noun.qualifiers == (OF_IT,)


def is_on_the_player(noun: Noun) -> bool:
    return noun.pronoun == "me" or (str(noun) in _ON_THE_PLAYER and noun.determiner in ("", "your"))


def is_everywhere(noun: Noun) -> bool:
    return (
        bool(noun.words)
        and noun.words[-1] in _EVERYWHERE
        and set(noun.words[:-1]) <= {"whole", "entire", "messy"}
    )


def is_adjectives(noun: Noun) -> bool:
    """As "the red" is in "the red and the green pepper"."""
    return bool(noun.words) and all(word in ADJECTIVES or word in MORE_ADJECTIVES for word in noun.words)


def is_fixed(noun: Noun) -> bool:
    """Whether it is a room, its floor or its furniture."""
    return any(word in FLOORS for word in noun.words[-1:]) or bool(
        noun.words and (is_of_kind(str(noun), "fixture") or is_of_kind(str(noun), "room"))
    )


def is_in_a_room(name: str) -> bool:
    """Whether it is furniture or a container."""
    return is_a_place(name) and not is_of_kind(name, "room")


def is_a_superlative(word: str) -> bool:
    stem = word.removesuffix("est")
    plain = stem, stem + "e", stem[:-1], stem[:-1] + "y"
    return word in ("best", "worst", "most", "last") or (stem != word and not ADJECTIVES.isdisjoint(plain))


def is_no_thing(noun: Noun) -> bool:
    """A search for "airing" would end with a false reason. A word that no lexicon has may name anything."""
    if not noun.words or is_everywhere(noun):
        return False
    name, last = str(noun), singular(noun.words[-1])
    stem = name.removesuffix("ing")
    is_verbal = (is_verb(stem) or is_verb(stem + "e")) if stem != name else is_verb(name) and is_no_noun(name)
    is_a_deed = not noun.determiner and is_verbal and not (is_a_thing(name) or is_adjectives(noun))
    is_any_place = last == "place" and not noun.qualifiers and _WHICH_PLACE.issuperset(noun.words[:-1])
    return last in _ABSTRACT or is_any_place or "score" in noun.words or is_a_deed
