"""Worlds that someone wrote as a small program, read and played with no domain."""

import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import own_worlds
from envs.user_world import world_from
from memory import atlas
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.domains import recognise
from pythonian_agents.domains.fiction.domain import Fiction
from pythonian_agents.domains.fiction.handwritten.hints import hints_in
from pythonian_agents.domains.textworld.domain import TextWorld
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context
from pythonian_agents.policies.pursuit import pursue
from test.perception.test_unknown_worlds import ERRORS, UNREADABLE

WORLDS = Path(own_worlds.__file__).with_name("developed_on")
HALLS = [
    "Hall\nBare walls.\nItems: brass key, apple\nExits: north, up",
    "You are in the hall. You see: a brass key, an apple. Exits: north, up.",
    "Location: Hall\nObjects: ['brass key', 'apple']\nAvailable exits: ['north', 'up']\nInventory: []",
    "## Hall\n**Objects:**\n- brass key\n- apple\n**Exits:**\n- north: Yard\n- up: Loft",
    "[Hall | moves 0]\nYou notice a brass key and an apple.\nObvious exits: N U",
    "room=hall objects=[brass key,apple] exits=[n,u] holding=None",
    '{"room": "hall", "objects": [{"name": "brass key"}, "apple"], "exits": ["north", "up"]}',
    "<location>hall</location>\n<objects>brass key, apple</objects>\n<exits>north, up</exits>",
    "### Hall\n| Name |\n|---|\n| brass key |\n| apple |\n| north |\n| up |",
    "📍 Hall\n👀 🔑 brass key, apple\n🚪 north | up\n🎒 empty",
    "I'M IN A HALL. VISIBLE ITEMS: BRASS KEY. APPLE.\nOBVIOUS EXITS: NORTH, UP.",
    "-= Hall =-\nBare walls.\nYou see: brass key, apple\nExits: north, up",
    "-= Hall =-\nYou are in the hall.\n\nYou see a brass key and an apple.\n\nYou can go north or up.",
    "{'room': 'hall', 'items': ['brass key', 'apple'], 'exits': ['north', 'up']}",
    "\x1b[1mHall\x1b[0m\n\x1b[33mItems:\x1b[0m brass key, apple\nExits -> north, up",
    "Step 0/50 | Score: 0\nObservation: You are in hall. Objects: brass key, apple. Passable: north, up.",
    "[HALL]\nSCAN RESULTS: BRASS KEY, APPLE\nHATCHES: NORTH, UP",
    "Now entering: Hall\nBare walls.\n  items  : brass key, apple\n  exits  : north, up",
    "Hall - Bare walls all round.\nHere: brass key, apple\nGo: north, up",
    "hall\nthere is a brass key and an apple here\nyou can go north or up",
    "Pip tiptoes about the hall. She spots a brass key and an apple. She could go north or up.",
    "I came into the hall. I noticed a brass key and an apple. I could go north or up.",
]


class Scripted:
    """Gives the replies in turn, whatever is typed."""

    def __init__(self, opening, *replies):
        self.opening, self.replies = opening, list(replies)

    def reset(self, *, seed):
        return self.opening, {}

    def step(self, command):
        return self.replies.pop(0), 0, False, False, {}


def agent_in(world):
    return Agent(world_from(lambda: world, "own", 1), Context(Memory()), Planner)


def after(opening, *moves):
    agent = agent_in(Scripted(opening, *(reply for _, reply in moves)))
    for command, _ in moves:
        agent.send(command)
    return agent.memory


def load(name):
    return runpy.run_path(str(WORLDS / f"{name}.py"))["World"]()


@pytest.mark.parametrize("text", HALLS)
def test_a_room_is_read_from_any_layout(text):
    assert set(after(f"Goal: find the ruby.\n\n{text}").beliefs.match()) == {
        *((thing, "at", "hall") for thing in ("player", "brass key", "apple")),
        *(("hall", "has exit", way) for way in ("north", "up")),
    }


@pytest.mark.parametrize(
    "reply", [*ERRORS, *UNREADABLE, "Two words at most, please.", "You can't take that."]
)
def test_a_reply_that_tells_of_no_success_changes_no_belief(reply):
    commands = [
        "north",
        "take apple",
        "take ruby",
        "examine ruby",
        "open ruby",
        "put apple in key",
        "look",
        "i",
    ]
    before = set(after(HALLS[0]).beliefs.match())
    assert set(after(HALLS[0], *((command, reply) for command in commands)).beliefs.match()) == before


@pytest.mark.parametrize("reply", ["apple got!", "O.K.", "APPLE ACQUIRED.", "Into your bag goes the apple."])
@pytest.mark.parametrize("command", ["get apple", "pickup apple", "gather the apple"])
def test_a_thing_is_taken_in_any_words(command, reply):
    assert after(HALLS[0], (command, reply)).beliefs.match(None, "carries") == [
        ("player", "carries", "apple")
    ]


@pytest.mark.parametrize(
    "reply", ["Inventory: empty", "Inventory : []", "**Bag:**\n- (none)", "You have nothing on you."]
)
def test_an_empty_inventory_holds_nothing(reply):
    memory = after(HALLS[0], ("take apple", "Taken."), ("inventory", reply))
    assert memory.beliefs.match(None, "carries") == []


def test_after_a_walk_that_shows_no_room_the_player_is_nowhere_until_it_looks():
    agent = agent_in(Scripted(HALLS[0], "You walk north.", "Yard\nItems: none\nExits: south"))
    agent.send("north")
    assert agent.memory.location is None
    assert agent.step().episode.command == "look"
    assert atlas.passages(agent.memory.beliefs, "hall") == [("hall", "north", "yard")]


@pytest.mark.parametrize(
    ("opening", "objective"),
    [
        ("Welcome!\nFind the crown to win the game.\n\nHall\nBare walls.", "Find the crown."),
        ("Your goal is to retrieve the ruby.\nHall\nExits: north", "retrieve the ruby."),
        ("# Task\nFeed the goat.\n\n## Hall\nExits: north", "Feed the goat."),
        ("Commands: get <item>, go <way>\nHall\nExits: north", ""),
        ("You must find the king.\nRelease 3 / Serial number 990101\n\nHall\nBare walls.", ""),
    ],
)
def test_the_objective_is_what_the_opening_orders(opening, objective):
    assert Fiction().objective(opening) == objective


@pytest.mark.parametrize(
    "name", ["castle", "chores", "escape", "gems", "office", "station", "village", "village_errand", "ward"]
)
def test_a_world_is_won_in_its_own_wording(name):
    agent = agent_in(load(name))
    list(agent.play(100))
    assert agent.last.state == "won"


def test_a_callers_task_and_the_way_back_are_put_in_the_worlds_wording():
    agent = agent_in(world := load("station"))
    agent.send("help")
    list(agent.play(30, pursue(agent.context, "take the wrench")))
    assert ("player", "carries", "wrench") in world.facts()
    route = atlas.route(agent.memory.beliefs, "cargo", "airlock")
    assert agent.context.domain.commands_along(agent.memory, route) == ["move hub", "move airlock"]


class Cliff:
    def reset(self, *, seed):
        return "Take the ruby.\n\nLedge\nExits: north, east", {}

    def step(self, command):
        if command == "north":
            return "You fall.", 0, True, False, {}
        if command == "take ruby":
            return "Taken.", 1, True, False, {}
        return "Cave\nItems: ruby\nExits: west" if command == "east" else "Huh?", 0, False, False, {}


def test_a_move_that_lost_the_game_is_not_made_again():
    commands = [step.episode.command for step in agent_in(Cliff()).play(20)]
    assert [each for each in commands if each != "inventory"] == ["north", "restart", "east", "take ruby"]


def test_a_way_that_the_text_warns_of_is_left_for_last():
    agent = agent_in(
        Scripted("Take the ruby.\n\nLedge\nTo go north is certain death.\nExits: north, east", *["Huh?"] * 2)
    )
    assert "north" not in " ".join(step.episode.command for step in agent.play(2))


def test_rooms_of_one_name_along_a_corridor_are_told_apart():
    stretch = "Corridor\nExits: north, south"
    memory = after(stretch, ("north", stretch), ("east", f"No way.\n{stretch}"), ("north", stretch))
    assert [episode.failed for episode in memory.episodes] == [False, False, True, False]
    assert len(memory.of_kind("room")) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Hall\nObjects: chest (open), ruby (in chest)\nExits: north",
        '{"room": "hall", "objects": [{"name": "chest", "state": "open", "contents": ["ruby"]}]}',
    ],
)
def test_what_a_listed_thing_holds_is_in_it(text):
    beliefs = after(text).beliefs
    assert set(beliefs.match("ruby") + beliefs.match("chest")) == {
        ("ruby", "in", "chest"),
        ("chest", "at", "hall"),
        ("chest", "is", "open"),
    }


def test_a_rewound_run_goes_on_as_it_did():
    agent = agent_in(load("village"))
    commands = [step.episode.command for step in agent.play(100)]
    agent.rewind(7)
    assert [step.episode.command for step in agent.play(100)] == commands[7:]


PIECES = [
    *HALLS,
    *ERRORS,
    "Exits:",
    "Items: ,",
    "{",
    '{"room": 3}',
    "Actions: ? {x} %s",
    "- ",
    "<a></a>",
    "|",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=20), max_size=3).map("\n".join)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(TEXTS, min_size=9, max_size=9))
def test_no_text_stops_play(texts):
    agent = agent_in(Scripted(*texts))
    list(agent.play(8))
    assert len(agent.memory.beliefs.objects("player", "at")) <= 1


@pytest.mark.parametrize("things", ["closed tin", "tin (closed)", "tin [closed]"])
def test_a_state_is_no_part_of_a_name(things):
    assert after(f"Hall\nBare.\nItems: {things}\nExits: north").beliefs.holds("tin", "is", "closed")


@pytest.mark.parametrize(
    "reply",
    [
        *("There is a **ruby** in there.", "You found a ruby in the tin!", "TIN OPEN. CONTENTS: RUBY"),
        "With a groan the lid yields. A ruby glints within.",
    ],
)
def test_what_opening_brings_to_light_is_inside(reply):
    beliefs = after("Hall\nBare.\nItems: tin\nExits: north", ("open tin", reply)).beliefs
    assert beliefs.subjects("in", "tin") == ["ruby"]


@pytest.mark.parametrize(
    ("reply", "carried"),
    [
        *((each, ["apple"]) for each in ("Item acquired: apple", "🎒 You grabbed the apple!", "Picked up.")),
        ("The apple is yours.", ["apple"]),
        ("[!] Apple is glued down", []),
    ],
)
def test_a_reply_that_names_the_thing_may_still_refuse_it(reply, carried):
    assert after(HALLS[0], ("take apple", reply)).beliefs.objects("player", "carries") == carried


def test_a_walk_to_a_room_that_cannot_be_read_leaves_the_place_unknown():
    assert after(HALLS[0], ("north", "Cold grips the cellar.")).location is None


def test_a_lock_that_is_said_to_be_undone_is_no_longer_believed_locked():
    moves = ("open tin", "The tin is locked."), ("use key on tin", "Click! The tin is unlocked.")
    assert not after("Hall\nBare.\nItems: tin, key\nExits: north", *moves).beliefs.holds(
        "tin", "is", "locked"
    )


def test_textworld_is_known_by_its_banner_or_its_wording_and_not_by_a_heading():
    room = "-= Attic =-\nYou arrive in an attic.\n\nYou see a chest.\n\nThere is an exit to the south."
    authored = "-= Attic =-\nRain ticks on the slates."
    assert isinstance(recognise(room), TextWorld)
    assert isinstance(recognise(f"  \\$$$$$$$$| $$$$\n\nFind it.\n\n{authored}"), TextWorld)
    assert isinstance(recognise(authored), Fiction)


@pytest.mark.parametrize(
    ("text", "room"),
    [
        ("In the boiler room stood a drum. A passage ran south.", "boiler room"),
        ("The pantry stank of fish. A passage ran south.", "pantry"),
    ],
)
def test_a_room_is_named_in_the_past_tense(text, room):
    assert after(HALLS[0], ("north", text)).location == room


def test_a_container_that_holds_nothing_is_open_all_the_same():
    opening = "open tin", "You open the tin, revealing nothing."
    assert after("Hall\nBare.\nItems: closed tin\nExits: north", opening).beliefs.holds("tin", "is", "open")


def test_a_participle_proposes_no_command():
    assert [hint.verb for hint in hints_in("It opens, revealing a bell. Now, ring the bell.")] == ["ring"]
