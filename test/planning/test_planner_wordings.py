"""Objectives, notes and recipes as TextWorld's grammars and people word them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from envs.generators import hunt
from pythonian_agents.domains.household.clues import read_clues
from pythonian_agents.domains.household.lexicon import LEXICON
from pythonian_agents.domains.household.recipes import read_recipe
from pythonian_agents.domains.textworld.domain import TextWorld
from pythonian_agents.english.tasks.form import AllOf, Heading, InOrder, Readings, Room, Things, Win, leaves
from pythonian_agents.english.tasks.meaning import meaning_of
from pythonian_agents.planning.tasks.lexicon import lexicon_of

DOMAIN = TextWorld()
_VERBS = {state: verb for verb, state in LEXICON.results.items()}


def meaning(text):
    return meaning_of(DOMAIN.without_filler(text), lexicon_of(DOMAIN))


def orders(text):
    assert not meaning(text).unread
    return list(map(order, asked_for(meaning(text).form)))


def asked_for(form):
    """The first reading, and none of what need only be done if the game goes on."""
    if isinstance(form, Readings):
        return asked_for(form.parts[0])
    if isinstance(form, InOrder | AllOf):
        return [leaf for part in form.parts for leaf in asked_for(part)]
    return [] if Win() in leaves(form) else list(leaves(form))


def name(term):
    return (term.noun or name(term.tests[0].value)) if isinstance(term, Things) else term


def order(leaf):
    if isinstance(leaf, Heading):
        return f"head {leaf.way}"
    if leaf.subject == "player":
        verb = {"carries": "take", "finds": "find", "at": "go"}[leaf.relation]
        return f"{verb} {name(leaf.object)}"
    if leaf.relation == "is":
        return f"{_VERBS[leaf.object]} {name(leaf.subject)}" + (f" + {name(leaf.tool)}" if leaf.tool else "")
    place = leaf.object
    return (
        f"drop {name(leaf.subject)}"
        if isinstance(place, Room)
        else f"put {name(leaf.subject)} -> {name(place)}"
    )


# Each of the grammar's tags: the kinds that it names, and the orders that it may come to.
MEANINGS = {
    "take": ("o r", ["take {o}"]),
    "take/s": ("o s r", ["take {o}"]),
    "take/c": ("k c r", ["take {k}"]),
    "insert": ("f c r", ["put {f} -> {c}"]),
    "put": ("o s r", ["put {o} -> {s}"]),
    "drop": ("k r", ["put {k} -> {r}"]),
    "eat": ("f", ["eat {f}"]),
    "open": ("d r", ["open {d}"]),
    "close": ("c r", ["close {c}"]),
    "unlock": ("d k r", ["unlock {d}", "unlock {d} + {k}"]),
    "lock": ("c k r", ["lock {c}", "lock {c} + {k}"]),
    **{f"go/{way}": ("", [f"head {way}"]) for way in ("north", "south", "east", "west")},
    "go/east/d": ("d", ["head east"]),
    "ig_unlock_open": ("c k", ["open {c} + {k}", "unlock {c}; open {c}", "unlock {c} + {k}; open {c} + {k}"]),
    "ig_unlock_open_take": (
        "c k o",
        ["open {c} + {k}; take {o}", "unlock {c}; take {o}", "unlock {c} + {k}; take {o}", "take {o}"],
    ),
    "ig_open_take": ("c o", ["take {o}", "open {c}; take {o}"]),
    "ig_take_unlock": ("d k", ["take {k}; unlock {d} + {k}", "unlock {d} + {k}"]),
    "ig_open_insert": ("c o", ["open {c}; put {o} -> {c}", "put {o} -> {c}"]),
    "ig_insert_close": ("c o", ["put {o} -> {c}; close {c}"]),
    "ig_close_lock": ("c k", ["close {c}; lock {c}", "close {c}; lock {c} + {k}"]),
}


def fill(text, names):
    def name(slot):
        return next((names[kind] for kind in slot[1].split("|") if kind in names), slot[0])

    return re.sub(r"\(([a-z|]+)\)", name, text)


def draw_names(grammar, kinds):
    room_type = grammar.rng.choice(["clean", "storage", "cook", "rest", "work"])
    names = {kind: grammar.generate_name(kind, room_type=room_type)[0] for kind in kinds.split()}
    if "k" in names and "c" in names:
        pair = grammar.expand("#(k<->c)_match#").split("<->")
        names["k"], names["c"] = (grammar.split_name_adj_noun(name.strip(), True)[0] for name in pair)
    return {kind: " ".join(name.split()) for kind, name in names.items()}


def draw_instruction(grammar, tag):
    """An instruction, the words that lead on to the next, and what it may mean."""
    kinds, meanings = MEANINGS[tag]
    while True:
        names = draw_names(grammar, kinds)
        text = fill(grammar.expand(f"#{tag}#"), names)
        if text.strip() and "(" not in text and all(names.values()):
            break
    own = f"#action_separator_{tag}#"
    separator = fill(grammar.expand(own if grammar.has_tag(own) else "#action_separator#"), names)
    return text, " Then, " if "(" in separator else separator, [m.format(**names).lower() for m in meanings]


@pytest.mark.parametrize("theme", ["house", "basic"])
def test_every_objective_that_textworld_words_is_read_step_for_step(theme):
    import numpy as np
    from textworld.generator.text_grammar import Grammar

    grammar = Grammar({"theme": theme, "include_adj": True}, rng=np.random.RandomState(1))
    tags = [tag for tag in MEANINGS if grammar.has_tag(f"#{tag}#")]
    for _ in range(200):
        first, second = (draw_instruction(grammar, tag) for tag in grammar.rng.choice(tags, 2))
        quest = grammar.expand("#quest#").replace("(list_of_actions)", f"{first[0]} {first[1]} {second[0]}")
        assert "; ".join(orders(quest)) in [f"{a}; {b}" for a in first[2] for b in second[2]], quest
        alone = grammar.expand("#quest_one_action#").replace("(action)", first[0])
        assert "; ".join(orders(alone)) in first[2], alone


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Please could you grab the lamp?", "take lamp"),
        ("Pick the lamp up and go to the attic.", "take lamp; go attic"),
        ("Bring me the red apple, please", "take red apple"),
        ("Take the apple to the shed.", "put apple -> shed"),
        (
            "Carry the knife, the fork and a spoon to the garden",
            "put knife -> garden; put fork -> garden; put spoon -> garden",
        ),
        (
            "Put the apple in the fridge and the knife on the table.",
            "put apple -> fridge; put knife -> table",
        ),
        ("Take the apple from the counter and put it in the fridge", "take apple; put apple -> fridge"),
        (
            "Get the pen and the cup, then leave them on the desk",
            "take pen; take cup; put pen -> desk; put cup -> desk",
        ),
        ("Move the vase from the shelf to the table", "put vase -> table"),
        ("The milk should be in the fridge.", "put milk -> fridge"),
        ("I want the milk in the fridge", "put milk -> fridge"),
        ("I'd like the carrot sliced.", "slice carrot"),
        ("Make sure the back door is locked and the window is shut.", "lock back door; close window"),
        ("Leave the gate open.", "open gate"),
        ("Before you leave the key on the mat, lock the door.", "lock door; put key -> mat"),
        ("Lock the door before you drop the key", "lock door; drop key"),
        ("After you take the key, open the door.", "take key; open door"),
        ("Open the door after taking the key", "take key; open door"),
        (
            "Use the brass key to unlock the chest, and take the crown.",
            "unlock chest + brass key; take crown",
        ),
        ("Dice and fry the onion", "dice onion; fry onion"),
        ("Chop the pork chop, then bake it.", "chop pork chop; roast pork chop"),
        ("Go north twice, then east.", "head north; head north; head east"),
        ("Go up", "head up"),
        ("Go in the kitchen", "go kitchen"),
        ("Walk to the north tower", "go north tower"),
        ("Go back to the hall and drop the lamp", "go hall; drop lamp"),
        ("1. Open the box\n2. Take the coin\n3. Close the box", "open box; take coin; close box"),
        ("- open the box\n- take the coin", "open box; take coin"),
        ("Take the gem, but don't take the skull.", "take gem"),
        ("Take the gem, not the skull.", "take gem"),
        ("Do not eat the apple. Never open the box.", ""),
        ("Take the gem without opening the box", "take gem"),
        ("Cook dinner and eat it", "take meal; eat meal"),
        ("Your mission: find the lost crown.", "find lost crown"),
        ("You must retrieve the idol that lies in the vault.", "take idol"),
        (
            "Get the treasure. You need a gold key to unlock it. Read the notes that you find.",
            "take treasure; read notes",
        ),
        ("To open the safe, you will need the tin key. Fetch the ruby.", "take ruby"),
        ("Find the ruby. Each key opens one chest. Open every chest that you can.", "find ruby; open chest"),
        ("There's a gem hidden somewhere in the house. Find it.", "find gem"),
        ("The prize is in the black safe, and you must get it.", "take prize"),
        ("Get the gem! To open its box you need the tin key.", "take gem"),
        ("Prepare and eat the meal described in the cookbook", "take meal; eat meal"),
        ("Follow the recipe and eat what you cook.", "take meal; eat meal"),
        ("The apple needs to be sliced and fried", "slice apple; fry apple"),
        ("Retrieve the half of a bag of chips from the couch", "take half of a bag of chips"),
    ],
)
def test_tasks_in_peoples_words(text, expected):
    assert "; ".join(orders(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Get as many points as you can.",
        "Get the highest score possible",
        "Go on an adventure",
        "Find a way out",
    ],
)
def test_an_order_about_no_thing_is_unread(text):
    assert meaning(text).unread and not list(leaves(meaning(text).form))


@pytest.mark.parametrize(
    ("phrase", "noun", "quantity"),
    [
        ("the bag of chips", "bag of chips", "the"),
        ("the bags of flour", "bags of flour", "all"),
        ("the pair of pants", "pants", "all"),
    ],
)
def test_the_head_of_a_name_tells_how_many(phrase, noun, quantity):
    things = meaning(f"Take {phrase}").form.object
    assert (things.noun, things.quantity) == (noun, quantity)


def test_an_order_with_an_unknown_verb_is_reported():
    form, (why,), _ = meaning("Take the sword and kill the troll.")
    assert '"kill" is no verb' in why and order(form) == "take sword"


@pytest.mark.parametrize("objective", hunt._OBJECTIVES)
def test_the_built_in_hunts_are_read_whole(objective):
    assert "take ruby crown" in orders(objective.format(prize="ruby crown", last="oak chest"))


@pytest.mark.parametrize(
    "note",
    [
        "The brass key unlocks the oak chest.",
        "Brass key opens Oak chest",
        "The oak chest is opened by the brass key.",
        "The oak chest needs the brass key.",
        "Only the brass key will open the oak chest, which stands in the cellar.",
        "To open the oak chest, you will need the brass key.",
        "Use the brass key on the oak chest.",
        "Try this key in the oak chest.",
        "Take the brass key to the oak chest.",
        "This key is for the oak chest.",
        "It opens the oak chest.",
        "Brass key: oak chest",
        "brass key -> oak chest",
        "Next, the oak chest!",
        "Find the oak chest. The brass key fits it.",
        "In the cellar stands an oak chest; the brass key turns in its lock.",
        "The brass key from the red box belongs to the oak chest.",
        "The brass key doesn't fit the red box. It fits the oak chest.",
        "The brass key opens the oak chest, not the red box.",
        'The note reads: "Dear finder, the key you just found unlocks the oak chest. Good luck!"',
        "With the brass key you can get into the oak chest.",
        "Your next clue waits in the oak chest. Bring the brass key.",
    ],
)
def test_notes_say_which_key_fits(note):
    fits = {(key, lock) for key, relation, lock in read_clues(note, "brass key") if relation == "unlocks"}
    assert fits == {("brass key", "oak chest")}


@pytest.mark.parametrize(
    "note",
    [
        "The brass key no longer opens the oak chest.",
        "Some say the brass key opens the oak chest, but that is a lie.",
        "The brass key used to open the oak chest.",
        "Neither the brass key nor the tin key opens the oak chest.",
        "The brass key opens any lock except the oak chest.",
        "Does the brass key open the oak chest?",
        "The gem is nowhere in the oak chest.",
        "Never open the oak chest.",
    ],
)
def test_what_a_note_denies_or_doubts_is_no_clue(note):
    assert not read_clues(note, "brass key")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The crown is hidden in the iron safe.", [("crown", "in", "iron safe")]),
        ("The iron safe holds the crown.", [("crown", "in", "iron safe")]),
        ("The gold key lies inside the iron safe", [("gold key", "in", "iron safe")]),
        ("Key 2 is for the sarcophagus.", [("key 2", "unlocks", "sarcophagus")]),
        (
            "The key 1 you found in room A unlocks bin 7.",
            [("key 1", "in", "room a"), ("key 1", "unlocks", "bin 7")],
        ),
        (
            "The tin key opens the red box and the gold key opens the gate.",
            [("tin key", "unlocks", "red box"), ("gold key", "unlocks", "gate")],
        ),
        ("The key is in one of the other lockers. Each key opens a locker.", []),
        ("Each crate needs its own key. Key A unlocks crate B.", [("key a", "unlocks", "crate b")]),
        ("Get the crown, which is kept in the coffer.", [("crown", "in", "coffer")]),
        ("The crown is not in the iron safe.", []),
    ],
)
def test_texts_say_what_lies_where(text, expected):
    assert read_clues(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Recipe #1\n---\nGather all following ingredients and follow the directions.\n\n"
        "Ingredients:\nred onion\n  pork chop\n  salt\n\n"
        "Directions:\ndice the red onion\n  fry the red onion\n  roast the pork chop\n  prepare meal",
        "INGREDIENTS\n- 1 red onion\n- a pork chop\n- a pinch of salt\n\n"
        "METHOD\n1. Dice and fry the onion.\n2. Bake the pork chop.",
        "You will need a red onion, a pork chop and some salt. "
        "Dice the red onion, then cook it on the stove. Cook the pork chop in the oven. Don't fry the salt.",
        "Ingredients: red onion (diced), roasted pork chop, salt. Steps: fry the red onion; serve.",
    ],
)
def test_recipes_in_any_layout(text):
    assert read_recipe(text) == {"red onion": ["diced", "fried"], "pork chop": ["roasted"], "salt": []}


def test_a_note_about_keys_is_no_recipe():
    assert read_recipe("To open the oak chest, you will need the brass key.") is None


_WORDS = "take put go open use it the a all and then , . ; to in on from with key chest not after is north"


@given(st.lists(st.sampled_from(_WORDS.split()), max_size=14).map(" ".join) | st.text())
def test_any_text_can_be_read(text):
    assert all(why.startswith("can't read") for why in meaning(text).unread)
    assert all(all(clue) for clue in read_clues(text, "key 1"))
    assert all(read_recipe(f"Ingredients: {text}") or ())
