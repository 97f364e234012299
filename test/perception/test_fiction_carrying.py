"""What the reader of fiction believes is carried after a written transcript."""

import pytest

from envs.interface import Observation
from memory.episodes import Episode
from pythonian_agents.domains.fiction import ProseReader
from test.perception.transcripts import CARRYING, STUDY, after, carried, remember


@pytest.mark.parametrize(
    ("reply", "things"),
    [
        ("You have a hat, two eggs and $4.50 to your name.", ["hat", "eggs"]),
        ("You are wearing a hat and carrying a jar, inside which is a moth.", ["hat", "jar"]),
        ("You are holding:\nA hat.\nA lamp (which is on).\nSuddenly a bell rings for you.", ["lamp", "hat"]),
        ("Ug have:\n  hat (Ug wearing that)\n  lamp\n\nYou have a headache.", ["lamp", "hat"]),
        ("You have:\n  no luck\n  your coat\n  It looks like your coat contains:\n    lint", ["coat"]),
        ("You are empty-handed.", []),
        ("Please answer yes or no.", ["lamp", "bun", "coin"]),
        ("It is too windy. You have two options, up or down.", ["lamp", "bun", "coin"]),
    ],
)
def test_reads_an_inventory_in_any_layout(reply, things):
    assert carried(("i", reply)) == things


@pytest.mark.parametrize(
    ("command", "reply", "things"),
    [
        ("drop lamp and coin", "lamp: Dropped.\ncoin: Dropped.", ["bun"]),
        ("drop all", "You dropped 3 objects.", []),
        ("take all", "Taken.", ["lamp", "bun", "coin", "tin box"]),
        ("give bun to crow", "The crow pecks the bun to pieces and flaps off.", ["lamp", "coin"]),
        ("give bun to crow", "The crow doesn't seem interested.", ["lamp", "bun", "coin"]),
        ("give bun to man", "The man takes the bun, sniffs, and hands it back.", ["lamp", "bun", "coin"]),
        ("eat box", "(first taking the tin box)\nIt's bolted so that you can't.", ["lamp", "bun", "coin"]),
        ("wear box", "You put on the tin box.", ["lamp", "bun", "coin", "tin box"]),
        ("poke coin into bun", "You put the coin into the bun.", ["lamp", "bun"]),
        ("put coin in slot", "The coin rattles down inside the machine.", ["lamp", "bun"]),
        ("wait", "A magpie swoops and snatches the coin.", ["lamp", "bun"]),
        ("wait", "A magpie tries to snatch the coin, but can't.", ["lamp", "bun", "coin"]),
        ("ask man for help", "The man hands you a brass key.", ["lamp", "bun", "coin", "brass key"]),
        ("search rug", "You find a ring, which you pick up.", ["lamp", "bun", "coin", "ring"]),
        ("open box", "(first taking the tin box)\nOpened.", ["lamp", "bun", "coin", "tin box"]),
    ],
)
def test_follows_what_comes_into_the_hands_and_leaves_them(command, reply, things):
    assert set(carried((command, reply))) == set(things)


def test_it_is_the_last_thing_named():
    assert "tin box" in carried(("x box", "It is dented."), ("wait", "Time passes."), ("take it", "Taken."))


def test_a_doubt_lasts_until_the_next_inventory():
    given = "give bun to crow", "The crow pecks the bun to pieces and flaps off."
    assert not remember(STUDY, CARRYING, given).notes.holds("player", "marked", "searched")
    assert remember(STUDY, CARRYING, given, CARRYING).notes.holds("player", "marked", "searched")


@pytest.mark.parametrize(
    "reply",
    [
        *("Got it.", "Pocketed.", "I take the box.", "[the tin box]\nTaken.", "You sling it over your back."),
        "The box comes away from the floor with a squelch.",
    ],
)
def test_a_thing_is_taken_in_any_words_but_a_refusal(reply):
    assert "tin box" in carried(("take box", reply))


@pytest.mark.parametrize(
    "reply",
    [
        *("Bolted.", "It's part of the floor.", '"Hands off," says Al.', "Humbug.", "Why would you?"),
        "You tug at the box, but it stays put.",
    ],
)
def test_a_refusal_in_the_authors_words_takes_nothing(reply):
    assert "tin box" not in carried(("take box", reply))


def test_a_reply_that_another_thing_got_is_a_refusal():
    slap = "The curator slaps your wrist and wags a finger."
    assert "tin box" not in carried(("take rug", slap), ("take box", slap))


@pytest.mark.parametrize(
    ("command", "reply", "place"),
    [
        ("drop coin", "Discarded.", ("at", "study")),
        ("drop coin", "It rolls in a circle and settles.", ("at", "study")),
        ("put coin in box", "The computer in the lid swallows up your offering.", ("in", "tin box")),
        ("put coin behind box", "The coin is now out of sight.", ("at", "study")),
        ("sneeze", "Startled, you drop the coin.", ("at", "study")),
        ("drop all except lamp and bun", "coin: Dropped.", ("at", "study")),
    ],
)
def test_a_thing_that_is_let_go_lies_where_it_was_left(command, reply, place):
    beliefs = after((command, reply))
    assert beliefs.holds("coin", *place)
    assert beliefs.objects("player", "carries") == ["lamp", "bun"]


@pytest.mark.parametrize(
    ("reply", "things"),
    [
        ("You take a deep breath, and a few steps along the wire.", {"lamp", "bun", "coin"}),
        ("He knocks you down with his lamp and steals the coin.", {"lamp", "bun"}),
        ("She hands you a gizmo and a map.", {"lamp", "bun", "coin", "gizmo", "map"}),
        ("He tosses the key onto the floor next to you.", {"lamp", "bun", "coin"}),
        ("It won't open, but a knife comes off in your hand.", {"lamp", "bun", "coin", "knife"}),
        ("Everything you were holding is gone.", set()),
    ],
)
def test_a_story_moves_only_the_things_that_it_says_it_does(reply, things):
    assert set(carried(("wait", f"Time passes.\n{reply}"))) == things


def test_a_find_that_scores_is_carried_once_the_player_leaves_without_taking_it():
    memory = remember(STUDY)
    for command, text, score in ("search rug", "You find a ring!", 5), ("north", "Attic\nDust.", 5):
        assert not memory.beliefs.holds("player", "carries", "ring")
        with memory.transaction(move=True):
            ProseReader(memory).read(command, Observation(text, score))
            memory.episodes.append(Episode(len(memory.episodes), command, text, score))
    assert memory.beliefs.holds("player", "carries", "ring")


UNCLEAR = "take box", "It is a sorry sight."


def test_a_thing_that_was_reached_for_is_carried_if_the_room_no_longer_shows_it():
    assert "tin box" not in carried(UNCLEAR)
    assert "tin box" not in carried(UNCLEAR, ("look", STUDY))
    assert "tin box" in carried(UNCLEAR, ("look", STUDY.rpartition("\n")[0]))


def test_a_thing_that_the_parser_finds_in_another_room_came_along():
    moves = UNCLEAR, ("north", "Attic\nDust."), ("wait", "Time passes.")
    assert "tin box" in carried(*moves, ("shake box", "The box rattles."))
    assert "tin box" not in carried(*moves, ("shake box", "You can't see any such thing."))


def test_a_tool_that_the_parser_supplies_is_carried():
    assert "brass key" in carried(("unlock box", "(with the brass key)\nThe box clicks open."))


def test_one_of_many_is_taken_and_the_rest_stay():
    beliefs = remember("Hall\nBare.\nYou can see some maps here.", ("take map", "You take a map.")).beliefs
    assert beliefs.objects("player", "carries") == ["map"]
    assert beliefs.holds("maps", "at", "hall")


def test_what_a_note_tells_does_not_happen():
    assert carried(("examine note", "I dropped the coin in my haste.")) == ["lamp", "bun", "coin"]
