"""What the reader of fiction believes after a written transcript."""

from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envs.interface import Observation
from memory import atlas
from memory.episodes import Episode
from pythonian_agents.domains.fiction import ProseReader
from pythonian_agents.domains.fiction.replies import Verdict, judge
from pythonian_agents.domains.fiction.scenes import ways_mentioned
from pythonian_agents.english.commands import parse
from pythonian_agents.english.descriptions import noun_phrases
from test.perception.transcripts import COMMANDS, FRAGMENTS, STUDY, remember


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ('I don\'t know the word "frob".', Verdict.UNKNOWN_WORD),
        ("That's not a verb I recognise.", Verdict.UNKNOWN_VERB),
        ("You can't see any such thing.", Verdict.UNSEEN),
        ("Which do you mean, the red key or the blue key?", Verdict.WHICH),
        ("What do you want to unlock the door with?", Verdict.INCOMPLETE),
        ("I only understood you as far as wanting to look.", Verdict.GARBLED),
        ("You can't go that way.", Verdict.NO_WAY),
        ("You're carrying too many things already.", Verdict.OVERLOADED),
        ("(the anvil)\nThat's fixed in place.", Verdict.REFUSED),
        ("You find nothing of interest.", Verdict.DULL),
        ("Taken.\nThe parrot can't go that way.", Verdict.ANSWERED),
    ],
)
def test_judges_replies(text, verdict):
    assert judge(text) is verdict


def test_parses_commands():
    assert parse("Put the red key into a box.") == ("put", "red key", "into", "box")
    assert parse("switch on lamp") == ("turn on", "lamp", "", "")
    assert parse("") == ("", "", "", "")


def test_finds_nouns_and_leaves_verbs():
    text = "A small, rusty lever stands beside the oak desk. You notice a painting hanging there."
    assert noun_phrases(text) == ["rusty lever", "oak desk", "painting"]


def test_finds_the_ways_that_prose_names():
    assert ways_mentioned("Doors lead north-east and west; stairs go down.") == ["northeast", "west", "down"]
    assert ways_mentioned("The windows are boarded up.") == []


def test_a_guessed_noun_is_believed_only_once_the_parser_finds_it():
    memory = remember(STUDY, ("examine boards", "You can't see any such thing."))
    assert memory.beliefs.subjects("at", "study") == ["player", "tin box"]
    memory = remember(STUDY, ("examine rug", "Moths have been at it."))
    assert memory.beliefs.holds("faded rug", "at", "study")


def test_reads_containers_and_inventories_in_both_styles():
    memory = remember(
        STUDY,
        ("open box", "Opening the tin box reveals a stamp, and a pen."),
        ("take all", "tin box: It is securely anchored.\nquill: Taken."),
        (
            "i",
            "You are carrying:\n  A quill\n  A jar\n  The jar contains:\n    A moth\n"
            "  a lamp (providing light)",
        ),
    )
    beliefs = memory.beliefs
    assert beliefs.subjects("in", "tin box") == ["stamp", "pen"]
    assert beliefs.objects("tin box", "is") == ["open"]
    assert beliefs.objects("player", "carries") == ["quill", "jar", "lamp"]
    assert beliefs.holds("moth", "in", "jar")
    assert beliefs.holds("lamp", "is", "lit")


def test_a_named_exit_is_unexplored_until_it_is_taken_or_refused():
    assert atlas.unexplored_exits(remember(STUDY).beliefs) == [("study", "north")]
    memory = remember(STUDY, ("n", "You can't go that way."))
    assert memory.episodes[-1].failed
    assert atlas.unexplored_exits(memory.beliefs) == []


def test_a_score_notice_names_no_exit():
    memory = remember("Study\nA way leads north.\n\n[Your score has just gone up by one point.]")
    assert memory.beliefs.objects("study", "has exit") == ["north"]


def test_learns_of_a_door_from_a_refused_move():
    memory = remember(STUDY, ("north", "The iron gate is closed."), ("open gate", "It seems to be locked."))
    assert atlas.door(memory.beliefs, "study", "north") == "iron gate"
    assert memory.beliefs.holds("iron gate", "is", "locked")


def test_an_answer_completes_the_command_that_was_asked_about():
    memory = remember(
        STUDY, ("take key", "Which do you mean, the red key or the blue key?"), ("blue", "Taken.")
    )
    assert memory.beliefs.objects("player", "carries") == ["blue key"]


def test_a_sign_is_no_room():
    memory = remember(STUDY, ("read box", "Best Assam Tea\nKeep in a dry place."))
    assert memory.of_kind("room") == ["study"]


def test_a_corridor_of_identical_rooms_is_mapped_room_by_room():
    corridor = "Corridor\nThe corridor runs north and south."
    walk = ["north", "north", "north", "south", "south"]
    memory = remember(STUDY, *((way, corridor) for way in walk))
    assert memory.of_kind("room") == ["study", "corridor", "corridor (2)", "corridor (3)"]
    assert memory.location == "corridor"


@pytest.mark.parametrize("things", ["", "There is a tin box here.", "A candle gutters on the sill."])
def test_a_room_is_known_again_when_its_description_is_left_out(things):
    memory = remember(STUDY, ("north", "Attic\nDust."), ("south", f"Study\n{things}"))
    assert memory.location == "study"


def test_follows_a_game_that_prints_no_headings():
    wood, field = "I'm in a wood. Exits: north.", "I'm in a field. Exits: south."
    memory = remember("Welcome!", ("look", wood), ("north", field), ("east", "I can't go that way."))
    assert atlas.passages(memory.beliefs, "wood") == [("wood", "north", "field")]
    assert memory.location == "field"


def test_a_heading_keeps_the_games_words_but_not_its_frame():
    assert remember("<< Chief's Office >>\nPapers.").words("chief's office") == "Chief's Office"


CARRYING = "inventory", "You are carrying:\n  a lamp\n  a bun\n  a coin"


def carried(*moves):
    return remember(STUDY, CARRYING, *moves).beliefs.objects("player", "carries")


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


def test_a_quoted_name_hides_none_of_the_prose_and_speech_all():
    text = 'Shed\nIt leaks.\nA tin, labelled "Tea", sits here.\n'
    text += 'On a shelf is a brass key. "A sword lies here," says Al.'
    assert remember(text).beliefs.subjects("at", "shed") == ["player", "tin", "brass key"]


def test_a_vehicle_comes_along_with_what_it_holds():
    afloat = "Weir, in the punt\nWhite water.\nThe punt contains:\n  An oar"
    memory = remember(
        "Jetty\nWet boards.\nThere is a punt here.\nThe punt contains:\n  An oar", ("east", afloat)
    )
    assert memory.of_kind("container") + memory.of_kind("item") == ["punt", "oar"]
    assert atlas.room_of(memory.beliefs, "oar") == "weir"


def test_it_is_the_last_thing_named():
    assert "tin box" in carried(("x box", "It is dented."), ("wait", "Time passes."), ("take it", "Taken."))


def test_a_doubt_lasts_until_the_next_inventory():
    given = "give bun to crow", "The crow pecks the bun to pieces and flaps off."
    assert not remember(STUDY, CARRYING, given).notes.holds("player", "marked", "searched")
    assert remember(STUDY, CARRYING, given, CARRYING).notes.holds("player", "marked", "searched")


ODD_ERRORS = [
    "Blorp?",
    "That makes no sense to me.",
    "Nope.",
    "Please rephrase that, dear player.",
    "Can't do that.",
]


@pytest.mark.parametrize("error", ODD_ERRORS)
def test_an_error_in_unknown_words_makes_no_thing_and_fixes_none(error):
    memory = remember(STUDY, ("examine boards", error), ("take rug", error), ("take box", error))
    assert memory.beliefs.subjects("at", "study") == ["player", "tin box"]
    assert not memory.notes.subjects("marked", "fixed")
    assert remember(STUDY, ("take box", "The box is nailed down.")).notes.subjects("marked", "fixed") == [
        "tin box"
    ]


def test_a_reply_that_any_command_gets_is_no_description():
    shrug = "The narrator yawns and gazes at the horizon."
    memory = remember(STUDY, ("examine rug", shrug), ("frobnicate box", shrug), ("examine boards", shrug))
    assert memory.beliefs.subjects("at", "study") == ["player", "tin box"]


@pytest.mark.parametrize(
    ("description", "exits"),
    [
        ("You are on the south edge of a chasm. A passage leads north.", ["north"]),
        ("You are at the west end of an east-west hall.", ["east"]),
        ("The sea lies to the north, and a road runs east. On the west wall is a map.", ["east"]),
        ("There is a door in the west wall. Rubble blocks the way south.", ["west"]),
    ],
)
def test_only_a_way_out_is_an_exit(description, exits):
    assert remember(f"Ledge\n{description}").beliefs.objects("ledge", "has exit") == exits


def test_a_room_with_no_heading_is_known_by_its_short_form():
    garden = "You are in a garden of exotic vegetables. There are paths to the\nnorth and east."
    fork = "The passage forks here, leading south and northwest."
    memory = remember(garden, ("north", fork), ("south", "You are in the vegetable garden."))
    assert memory.of_kind("room") == ["garden of exotic vegetables", "passage"]
    assert memory.location == "garden of exotic vegetables"


def test_a_room_is_known_again_after_its_description_has_changed():
    flooded = "Study\nBrown water swirls about your knees."
    assert remember(STUDY, ("north", "Attic\nDust."), ("south", flooded)).location == "study"


GLANCED = [
    *FRAGMENTS,
    *("A tin lamp lies on the rug.", "There is a lamp here.", "You see nothing special about the tin box."),
    *("You are carrying a box, two lamps and a tin lamp.", "Study, in the box", "It is dented.", "  a box"),
]
glanced = st.lists(st.sampled_from(GLANCED) | st.text(max_size=9), max_size=5).map("\n".join)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(COMMANDS), glanced, st.lists(glanced, min_size=1)), max_size=8))
def test_any_glances_leave_each_thing_in_one_place_and_a_merged_one_in_none(moves):
    memory = remember(STUDY)
    for command, text, shown in moves:
        reader, replies = ProseReader(memory), cycle(shown)
        glances = reader.glances(Observation(text), lambda commands, r=replies: [next(r) for _ in commands])
        with memory.transaction(move=True):
            reader.read(command, Observation(text, glances=glances))
            memory.episodes.append(Episode(len(memory.episodes), command, text, glances=glances))
    placed = [thing for fact in memory.beliefs.match() if (thing := atlas.placed(fact))]
    assert len(placed) == len(set(placed))
    assert not any(memory.beliefs.match(thing, "same as") for thing in placed)


def after(*moves):
    return remember(STUDY, CARRYING, *moves).beliefs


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


def test_a_thing_spoken_of_in_passing_lasts_only_if_the_parser_finds_it():
    glimpse, leave = ("wait", "A spoon glints for a moment."), ("north", "Attic\nDust.")
    assert after(glimpse).holds("spoon", "at", "study")
    assert not after(glimpse, leave).match("spoon", "at")
    assert after(glimpse, ("examine spoon", "It is bent."), leave).holds("spoon", "at", "study")


def test_a_lost_thing_keeps_its_name_when_it_turns_up_under_a_shorter_one():
    memory = remember(
        "Hall\nBare.\nA notched cutlass lies here.",
        ("take cutlass", "Taken."),
        ("wait", "A monkey snatches the cutlass."),
        ("north", "Attic\nDust.\nThere is a cutlass here."),
    )
    assert memory.beliefs.subjects("at", "attic") == ["player", "notched cutlass"]


@pytest.mark.parametrize(
    ("line", "things"),
    [
        ("You can see two keys (a red key and a blue key) here.", ["red key", "blue key"]),
        ("There is a dark, narrow box here.", ["dark narrow box"]),
        ("There is a priceless (or so they say) stuffed owl here.", ["priceless stuffed owl"]),
        ("The spoils reappear:\n  A cup\n  A crown", ["cup", "crown"]),
    ],
)
def test_reads_a_list_however_it_is_laid_out(line, things):
    assert remember(f"Hall\nBare.\n{line}").beliefs.subjects("at", "hall") == ["player", *things]


def test_commands_on_one_line_are_read_in_turn():
    beliefs = after(("take box. drop coin then north", "Taken.\n\nDropped.\n\nAttic\nDust."))
    assert beliefs.objects("player", "carries") == ["lamp", "bun", "tin box"]
    assert beliefs.holds("coin", "at", "study")
    assert beliefs.holds("attic", "north of", "study")


def test_a_refusal_tells_how_things_are():
    assert after(("put coin in box", "The tin box isn't open.")).holds("tin box", "is", "closed")
    moves = ("x box", "On the tin box is a key."), ("take key from box", "The key isn't in the tin box.")
    assert after(moves[0]).holds("key", "on", "tin box")
    assert after(*moves).holds("key", "at", "study")


def test_a_refusal_that_says_open_opens_nothing():
    assert not after(("open box", "Why open it now?")).holds("tin box", "is", "open")


def test_a_trap_door_is_found_and_a_ramp_that_cannot_be_climbed_is_no_exit():
    moved = "move rug", "The rug slides aside, revealing the dusty cover of a closed trap door."
    assert after(moved).holds("trap door", "is", "closed")
    cellar = "Cellar\nA passage leads north. On the west is the bottom of a ramp which is unclimbable."
    assert remember(cellar).beliefs.objects("cellar", "has exit") == ["north"]


def test_a_room_that_is_only_likened_to_a_maze_is_known_by_the_way_back():
    stacks = "Stacks\nYou are in a maze of shelves, all alike."
    memory = remember(STUDY, ("north", stacks), ("east", "Attic\nDust."), ("west", "Stacks\n"))
    assert memory.of_kind("room") == ["study", "stacks", "attic"]
