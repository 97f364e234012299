"""What the explorer tries after a written transcript."""

from hypothesis import given, settings
from hypothesis import strategies as st

from envs.interface import RESTART
from memory import atlas
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.ideas import commands_worth_trying
from pythonian_agents.policies.ideas.suggestions import is_playable, suggested
from pythonian_agents.policies.policy import Context
from test.perception.transcripts import COMMANDS, STUDY, next_command, remember, replies


def test_presses_a_key_when_asked():
    assert next_command(remember("Long ago...\n[Press any key to begin.]")) == ""


SETTLED = ("verbose", "OK."), ("inventory", "You are carrying:\n  a lamp (providing light)")


def test_does_not_repeat_what_was_too_dark_to_do():
    memory = remember(STUDY, *SETTLED)
    first = next_command(memory)
    assert next_command(remember(STUDY, *SETTLED, (first, "It's too dark to see."))) != first


def test_a_lamp_that_gives_no_light_is_not_trusted_again():
    failures = ("turn on lamp", "It won't."), ("light lamp", "It won't.")
    memory = remember(STUDY, *SETTLED, ("north", "It is pitch black."), *failures, ("south", STUDY))
    assert not memory.beliefs.holds("lamp", "is", "lit")
    assert next_command(memory) != "north"


def test_gets_up_and_then_goes_where_it_meant_to():
    refusal = "north", "You'll have to get off the stool first."
    assert next_command(remember(STUDY, *SETTLED, refusal)) == "stand up"
    assert next_command(remember(STUDY, *SETTLED, refusal, ("stand up", "You get off the stool."))) == "north"


def test_drops_something_it_can_spare_when_its_hands_are_full():
    load = "i", "You are carrying:\n  a lamp\n  a brass key\n  a leaflet"
    memory = remember(STUDY, *SETTLED, load, ("take box", "Your load is too heavy."))
    assert next_command(memory) == "drop leaflet"
    lighter = ("take box", "Your load is too heavy."), ("drop leaflet", "Dropped.")
    assert next_command(remember(STUDY, *SETTLED, load, *lighter)) == "take box"


def test_fights_on_until_the_foe_has_gone():
    armed = "i", "You are carrying:\n  a mace"
    lair = "north", "Lair\nBones everywhere.\nAn ogre swings at you."
    blow = "attack ogre with mace"
    assert next_command(remember(STUDY, *SETTLED, armed, lair)) == blow
    assert next_command(remember(STUDY, *SETTLED, armed, lair, (blow, "You miss."))) == blow
    assert (
        next_command(remember(STUDY, *SETTLED, armed, lair, (blow, "You can't see any ogre here!"))) != blow
    )


def test_gives_up_words_that_the_parser_lacks():
    assert any("rug" in command for command in commands_worth_trying(remember(STUDY)))
    memory = remember(
        STUDY,
        ("examine rug", 'I don\'t know the word "rug".'),
        ("search box", "That's not a verb I recognise."),
    )
    assert not any("rug" in command or "search" in command for command in commands_worth_trying(memory, 500))


def test_takes_suggestions_from_the_prose_but_none_that_leave_the_game():
    text = 'Type "help" or "save". The password is "swordfish". You would have to open the hatch first.'
    commands = [command for command, _ in suggested(text)]
    assert {"say swordfish", "open hatch"} <= set(commands)
    assert not any("help" in command or "save" in command for command in commands)


@settings(max_examples=150)
@given(replies, st.lists(st.tuples(st.sampled_from(COMMANDS) | st.text(max_size=8), replies), max_size=12))
def test_any_text_leaves_sound_beliefs_and_a_playable_choice(opening, moves):
    memory = remember(opening, *moves)
    beliefs = memory.beliefs
    assert len(beliefs.objects("player", "at")) <= 1
    for thing in memory.of_kind("item"):
        places = [beliefs.match(thing, relation) for relation in ("at", "in", "on")]
        assert sum(map(len, places)) + beliefs.holds("player", "carries", thing) <= 1
    assert all(map(is_playable, commands_worth_trying(memory)))
    decision = Explorer(Context(memory)).decide()
    assert decision is None or decision.command in (RESTART, "", "verbose") or is_playable(decision.command)


def ideas_after(*moves):
    return commands_worth_trying(remember(STUDY, *SETTLED, *moves), 500)


def test_a_named_exit_is_no_way_back_when_the_passage_bends():
    lawn = "Lawn\nA path runs east around the house, and a drive leads north."
    yard = "Yard\nA muddy yard. The path bends south."
    moves = ("west", lawn), ("east", yard), ("south", lawn)
    assert ideas_after(*moves)[0] == "north"


def test_a_try_at_an_absent_thing_does_not_rule_it_out_once_it_is_held():
    moves = ("wear hat", "You can't see any such thing."), ("i", "You are carrying:\n  a hat")
    assert "wear hat" in ideas_after(*moves)


def test_a_doubtful_noun_is_examined_before_it_is_handled():
    yard = "west", "Yard\nIn middle of yard, there statue."
    assert {"examine statue", "push statue"}.intersection(ideas_after(yard)) == {"examine statue"}
    assert "push statue" in ideas_after(yard, ("examine statue", "It is a marble statue of a queen."))


def test_takes_no_nouns_from_a_stock_joke():
    assert not any("throat" in each for each in ideas_after(("shout", "You begin to get a sore throat.")))


def test_works_a_control_before_it_takes_back_what_it_put_in():
    kiosk = "west", "Kiosk\nA bare kiosk.\n\nYou can see a slot and a lever here."
    moves = kiosk, ("i", "You are carrying:\n  a token"), ("pull lever", "Nothing happens.")
    assert "pull lever" not in ideas_after(*moves)
    ideas = ideas_after(*moves, ("put token in slot", "You put the token into the slot."))
    assert ideas.index("pull lever") < ideas.index("take token")


def test_declines_a_question_that_a_yes_only_brings_back():
    waiting = "Time passes. Do you want to keep waiting?"
    assert next_command(remember(STUDY, *SETTLED, ("wait", waiting), ("yes", waiting))) == "no"


def test_spells_diagonals_short_for_a_parser_that_lacks_the_long_words():
    hall = "west", "Hall\nPassages lead northeast and southwest."
    balked = *SETTLED, hall, ("northeast", "I don't know the word 'northeast'.")
    assert next_command(remember(STUDY, *balked)) == "ne"
    memory = remember(STUDY, *balked, ("ne", "Porch\nA porch."), ("sw", hall[1]))
    route = atlas.route(memory.beliefs, "hall", "porch")
    assert Context(memory).domain.commands_along(memory, route) == ["ne"]


def test_opens_and_unlocks_a_door_that_bars_the_way_and_goes_through():
    moves = [("i", "You are carrying:\n  a brass key"), ("north", "The oak door is closed.")]
    for command, reply in (
        ("open door", "It seems to be locked."),
        ("unlock door with key", "OK."),
        ("open door", "You open the oak door."),
        ("north", ""),
    ):
        assert next_command(remember(STUDY, *SETTLED, *moves)) == command
        moves.append((command, reply))


def test_goes_through_a_way_that_opens_by_itself():
    moves = ("north", "A steel gate bars your path."), ("wait", "Time passes.\nThe gate slides open.")
    assert next_command(remember(STUDY, *SETTLED, *moves)) == "north"


def test_offers_a_tool_when_the_parser_asks_for_one():
    held = "i", "You are carrying:\n  a spoon"
    assert "break box with spoon" not in ideas_after(held)
    assert "break box with spoon" in ideas_after(
        held, ("break box", "What do you want to break the box with?")
    )


def test_stops_naming_a_carried_thing_that_the_parser_cannot_find():
    held = ("i", "You are carrying:\n  a spoon"), ("examine box", "A plain box.")
    assert any("put spoon" in each for each in ideas_after(*held))
    assert not any(
        "put spoon" in each
        for each in ideas_after(*held, ("put spoon in box", "You can't see any such thing."))
    )


def test_knows_what_to_do_with_less_common_nouns():
    hall = "west", "Hall\nA bare hall.\n\nYou can see an alderman and a sonarphone here."
    assert {"talk to alderman", "answer sonarphone"} <= set(ideas_after(hall))
