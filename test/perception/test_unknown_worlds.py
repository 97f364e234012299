"""A world that no domain recognises: its rooms come from its headings, and from nothing else."""

import pytest

from envs.interface import RESTART, Observation
from envs.user_world import world_from
from memory import atlas
from memory.core import Memory
from memory.episodes import Episode
from memory.index import Triplet
from pythonian_agents.agent import Agent
from pythonian_agents.domains.fiction.domain import Fiction
from pythonian_agents.domains.textworld.domain import TextWorld
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context
from pythonian_agents.policies.pursuit import pursue
from pythonian_agents.world import marks

STYLES = [
    "{Room}\nYou are in a {room}. {rest}",
    "{Room}\n{rest}",
    "{Room}\n\n{rest}",
    "{ROOM}\n{rest}",
    "{ROOM}\n\nYou are in a {room}.\n{rest}",
    "== {Room} ==\n{rest}",
    "=== {ROOM} ===\n\n{rest}",
    "# {Room}\n{rest}",
    "## {Room}\n\n{rest}",
    "**{Room}**\n{rest}",
    "*** {Room} ***\n{rest}",
    "[{Room}]\n{rest}",
    "--- {Room} ---\n{rest}",
    "{Room}\n------\n{rest}",
    "======\n{Room}\n======\n{rest}",
    "Location: {Room}\n{rest}",
    "You are in the {room}. {rest}",
    "You're in a {room} with a low ceiling.\n{rest}",
    "You find yourself in the {room}. {rest}",
    "This room is called the {room}. {rest}",
    "A {room}. {rest}",
]
ERRORS = [
    "I don't understand that.",
    "Unknown command",
    "Unknown Command\nType help for a list of commands.",
    "Unknown action: I'm not sure what you mean.",
    "No known action matches that input.",
    "Invalid input",
    "ERROR\nThat is not a valid move.",
    "Error: no such direction",
    "Sorry, I do not understand.",
    "Command not recognized. Exits: north",
    "Huh?",
    "What?",
    "Usage: verb noun",
    "Please try again.",
]
UNREADABLE = ["Nope", "Blocked", "Nothing happens.", "Zzzt", "???", "", "42", "Ce n'est pas possible.", "{}"]
BANNERS = [
    "-= Welcome to TextWorld, ALFRED! =-",
    "Welcome to Lever World\nHave fun.",
    "LEVER WORLD\nA tiny game by Nobody.",
    "=== The Lost Lever ===\nPull the lever to win.",
    "Lever World\nYour goal is to open the vault.",
    "Lever World",
    "Lever World\nVersion 1.0.",
]


def room(style, name, rest):
    return style.format(room=name, Room=name.title(), ROOM=name.upper(), rest=rest)


def hall(style=STYLES[0]):
    return room(style, "hall", "It is bare around the lever. Exits: north")


def play(*moves, memory=None):
    """Each move is a command, a reply and perhaps a status line, and has a new reader."""
    memory = memory or Memory()
    for command, text, *status in moves:
        seen, place = Observation(text, heading="".join(status)), memory.location
        with memory.transaction(move=True):
            failed = Fiction().reader(memory).read(command, seen) is not None
            step = len(memory.episodes)
            memory.episodes.append(
                Episode(step, command, text, heading=seen.heading, place=place, failed=failed)
            )
    return memory


@pytest.mark.parametrize("status_line", [False, True])
@pytest.mark.parametrize("style", STYLES)
def test_rooms_come_from_headings_in_any_style(style, status_line):
    vault = room(style, "vault", "Gold lies about. Exits: south")
    moves = [("", hall(style), "Hall"), ("north", vault, "Vault"), ("look", vault, "Vault")]
    moves += [("east", "You can't go that way.", "Vault"), ("go south", hall(style), "Hall")]
    memory = play(*(move if status_line else move[:2] for move in moves))
    assert memory.of_kind("room") == ["hall", "vault"]
    assert memory.location == "hall"
    assert atlas.passages(memory.beliefs, "hall") == [("hall", "north", "vault")]
    assert memory.beliefs.objects("vault", "has exit") == ["south"]


@pytest.mark.parametrize("reply", ERRORS + UNREADABLE)
@pytest.mark.parametrize("style", ["{Room}\n{rest}", "You are in the {room}. {rest}"])
def test_a_reply_that_cannot_be_read_changes_no_belief(style, reply):
    memory = play(("", hall(style)), ("i", "You are carrying: a lamp and a coin."))
    before = set(memory.beliefs.match())
    assert ("player", "carries", "coin") in before
    commands = ["look", "north", "west", "enter hole", "dance", "i", "drop coin", "light lamp", "open lamp"]
    for command in commands + (["examine lever", "take lever"] if reply in ERRORS else []):
        play((command, reply), memory=memory)
        assert set(memory.beliefs.match()) == before, command
        assert memory.episodes[-1].failed or reply not in ERRORS


@pytest.mark.parametrize("reply", ERRORS + UNREADABLE)
@pytest.mark.parametrize("banner", BANNERS)
def test_neither_a_banner_nor_an_error_is_the_first_room(banner, reply):
    assert not TextWorld().recognises(banner)
    memory = play(("", banner), ("look", reply), ("north", reply))
    assert memory.of_kind("room") == []
    assert play(("look", hall()), memory=memory).of_kind("room") == ["hall"]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("banner", BANNERS)
def test_the_room_under_a_banner_is_read(banner, style):
    assert play(("", f"{banner}\n\n{hall(style)}")).of_kind("room") == ["hall"]


@pytest.mark.parametrize("redrawn", ["5", "Saturday 6:01"])
def test_a_status_line_of_which_only_the_clock_is_redrawn_moves_nobody(redrawn):
    memory = play(
        ("", hall(), "Hall"), ("wait", "Time passes.", redrawn), ("i", "You have nothing.", redrawn)
    )
    assert memory.of_kind("room") == ["hall"]


def test_a_help_text_is_no_room():
    memory = play(("", hall()), ("help", "How To Play\nGo north or south."), ("hint", "A Tip\nThink."))
    assert memory.of_kind("room") == ["hall"]


def test_a_story_leaves_the_marks_that_the_planner_reads():
    memory = play(
        ("", "Hall\nBare walls.\nYou can see an anvil, a bun and a coin here."),
        ("i", "You are carrying:\n  a lamp"),
        ("take bun", "Taken."),
        ("take anvil", "That's fixed in place."),
        ("take coin", "You're carrying too many things already."),
    )
    notes = memory.notes
    assert notes.holds("hall", marks.MARKED, marks.VISITED)
    assert notes.holds("anvil", marks.MARKED, marks.FIXED)
    assert notes.holds("player", marks.MARKED, marks.FULL)
    assert notes.value("player", marks.CAPACITY) == "2"
    play(("eat bun", "You eat the bun."), memory=memory)
    assert notes.holds("bun", marks.MARKED, marks.GONE)
    assert not notes.holds("player", marks.MARKED, marks.FULL)


def test_a_run_with_the_older_notes_restarts_empty_handed():
    memory = Memory()
    with memory.episode("", hall()):
        for name, kind in ("hall", "room"), ("box", "item"), ("lamp", "item"):
            memory.set_kind(memory.name(name), kind)
        memory.beliefs.add("player", "at", "hall")
        for fact in ("player", "carries", "box"), ("player", "carries", "lamp"), ("box", "is", "open"):
            memory.beliefs.add(*fact)
        memory.notes.add("hall", "titled", "hall")
        memory.notes.add("box", "began", '["box", "at", "hall"]')
        memory.notes.add("box", "began as", "closed")
        memory.notes.add("lamp", "began", "null")
    beliefs = play((RESTART, hall()), memory=memory).beliefs
    assert beliefs.objects("player", "carries") == []
    assert set(beliefs.match("box")) == {("box", "at", "hall"), ("box", "is", "closed")}
    assert memory.of_kind("room") == ["hall"]


def test_after_a_death_that_the_game_undoes_the_player_is_elsewhere():
    memory = play(("", hall()), ("i", "You are carrying: a lamp."))
    text = "You fall.\n\n**** You have died ****\n\nHave another go.\n\nGarden\nRoses grow here."
    with memory.episode("jump", text):
        Fiction().reader(memory).read("jump", Observation(text, died=True))
    assert memory.beliefs.match("player") == [("player", "at", "garden")]
    assert atlas.passages(memory.beliefs, "hall") == []


class OneHanded:
    def reset(self):
        self.held, self.floor = ["lamp"], ["coin"]
        return self.step("look")

    def step(self, command):
        return Observation(self.reply(command))

    def reply(self, command):
        verb, _, thing = command.partition(" ")
        if verb == "look":
            return f"Hall\nBare walls.\nYou can see a {self.floor[0]} here."
        if verb == "inventory":
            return f"You are carrying: a {self.held[0]}" if self.held else "You are carrying nothing."
        if verb == "take" and self.held:
            return "You're carrying too many things already."
        source, target = (self.floor, self.held) if verb == "take" else (self.held, self.floor)
        if verb not in ("take", "drop") or thing not in source:
            return "Unknown command"
        target.append(source.pop(source.index(thing)))
        return "Taken." if verb == "take" else "Dropped."


def test_the_planner_frees_its_hands_in_a_story():
    world = OneHanded()
    context = Context(Memory())
    agent = Agent(world_from(lambda: world, "one-handed", 1), context, Planner)
    agent.send("inventory")
    steps = list(agent.play(10, pursue(context, [Triplet("player", "carries", "coin")])))
    assert [step.episode.command for step in steps] == ["take coin", "drop lamp", "take coin"]
    assert world.held == context.memory.beliefs.objects("player", "carries") == ["coin"]
