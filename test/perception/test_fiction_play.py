"""Beliefs in a compiled story whose author words things as the genre does, with glances and without."""

from contextlib import ExitStack

import pytest

from memory import atlas
from pythonian_agents import Player
from pythonian_agents.cli.assembly import Assembly, Settings, open_agent
from pythonian_agents.service.session import Session
from test.inform import compile_inform
from test.service.talk import Mirror, ask, do

LODGE = """
"The Lodge" by Clew

The Yard is a room. "You are standing in a yard west of the lodge, on the south edge of a moor. A path leads
east. Seagulls wheel in a grey drizzle."
The postbox is a closed openable fixed in place container in the Yard. The circular is in the postbox.
Understand the command "read" as something new. Reading is an action applying to one thing.
Understand "read [something]" as reading.
Carry out reading: now the player carries the noun.
Report reading: say "(Taken)[line break]Buy now."

The Parlour is east of the Yard. "You are in the parlour. There is a glass cabinet here, and a large
striped rug in the middle of the floor. A path leads west."
The glass cabinet is a scenery supporter in the Parlour.
The rug is scenery in the Parlour. The description of the rug is "Moths have had the best of it."
Understand "carpet", "large" and "striped" as the rug.
The cutlass is in the Parlour. "Above the cabinet hangs a notched cutlass of great antiquity."
The tin lantern is in the Parlour. "A wind-up tin lantern is on the cabinet."
Understand "lamp" and "wind-up" as the tin lantern.
The brown sack is in the Parlour. "On the floor is an elongated brown sack, smelling of tar."
The rope is in the Parlour. "A coil of rope is lying in the corner."
The zither is in the Parlour. "A battered instrument lies on the floor."
Understand "instrument" and "battered" as the zither.
The banister is scenery in the Parlour.
Instead of tying the rope to the banister:
	now the rope is in the Parlour;
	say "The rope dangles over the side and comes to rest far below."

The oak hatch is an open door. It is below the Parlour and above the Cellar.
The Cellar is a room. "A damp cellar. On the west is the bottom of a steep slide which is unclimbable.
There is a tunnel to the north, past a bureau."
The Den is north of the Cellar. "Bones everywhere. The tunnel runs south."
The ogre is a man in the Den. "A nasty-looking ogre, brandishing a club, blocks the far end."
Instead of attacking the ogre:
	now the ogre is nowhere;
	say "He is undone."
The pebble is a thing. A nail is a kind of thing. There is a nail in the Cellar. There is a nail in the Den.
Instead of jumping:
	now the player carries the pebble;
	now the cutlass is nowhere;
	say "Everything goes odd for a moment."
The bureau is scenery in the Cellar. The description of the bureau is "A thimble lies in one pigeonhole."
The thimble is an undescribed thing in the Cellar.
Instead of listening:
	say "Next thing you know, you are outside again.";
	move the player to the Yard, without printing a room description.
Instead of waiting, say "A crow caws [a random number from 1 to 30000] times."
"""
TOUR = [
    *("open postbox", "read circular", "east", "take lamp", "take cutlass and sack", "take rope", "wait"),
    *(
        "tie rope to banister",
        "drop sack",
        "down",
        "north",
        "wait",
        "attack ogre",
        "look",
        "south",
        "up",
        "wait",
    ),
]
BOTH = pytest.mark.parametrize("glance", [True, False])


@pytest.fixture(scope="module")
def story():
    return str(compile_inform(LODGE))


@pytest.fixture
def play(story):
    with ExitStack() as stack:

        def play_(commands, **options):
            agent = stack.enter_context(open_agent(story, Settings(embedder="none", **options)))
            for command in commands:
                agent.send(command)
            return agent

        yield play_


def until(command):
    return TOUR[: TOUR.index(command) + 1]


def things(memory, noun=""):
    found = (thing for kind in ("item", "door", "container", "supporter") for thing in memory.of_kind(kind))
    return [thing for thing in found if noun in thing]


def carried(agent):
    return agent.memory.beliefs.objects("player", "carries")


@BOTH
def test_what_is_read_is_taken(play, glance):
    agent = play(until("read circular"), glance=glance)
    assert carried(agent) == ["circular"]
    assert agent.memory.beliefs.subjects("in", "postbox") == []


@BOTH
def test_a_room_holds_what_its_prose_describes(play, glance):
    memory = play(until("east"), glance=glance).memory
    for noun in "cabinet", "rug", "cutlass", "lantern", "sack", "rope":
        (thing,) = things(memory, noun)
        assert thing.endswith(noun)
        assert atlas.room_of(memory.beliefs, thing) == "parlour"


@BOTH
def test_a_rope_that_is_tied_is_no_longer_carried(play, glance):
    agent = play(until("take rope"), glance=glance)
    (rope,) = things(agent.memory, "rope")
    assert rope in carried(agent)
    agent.send("tie rope to banister")
    assert agent.memory.beliefs.objects(rope, "at") == ["parlour"]


@BOTH
def test_a_creature_is_there_until_it_is_gone(play, glance):
    agent = play(until("north"), glance=glance)
    (ogre,) = things(agent.memory, "ogre")
    assert agent.memory.beliefs.holds(ogre, "at", "den")
    agent.send("attack ogre")
    agent.send("look")
    assert not agent.memory.beliefs.match(ogre, "at")


@BOTH
def test_phrases_are_no_things_and_bearings_no_exits(play, glance):
    memory = play(TOUR, glance=glance).memory
    assert not [
        thing for noun in ("bottom", "unclimbable", "drizzle", "edge") for thing in things(memory, noun)
    ]
    assert memory.beliefs.objects("yard", "has exit") == ["east"]


@BOTH
def test_a_thing_keeps_one_name_whatever_the_game_calls_it(play, glance):
    agent = play(until("east"), glance=glance)
    first = {noun: things(agent.memory, noun) for noun in ("lantern", "sack", "cutlass", "hatch")}
    for command in *TOUR[3:], "inventory", "drop lamp", "look", "examine carpet":
        agent.send(command)
    assert {noun: things(agent.memory, noun) for noun in first} == first
    assert not things(agent.memory, "lamp") + things(agent.memory, "carpet")
    assert agent.memory.beliefs.holds(*first["lantern"], "at", "parlour")
    assert agent.memory.beliefs.holds("cellar", "has door", *first["hatch"])


def test_only_a_glance_sees_what_the_story_leaves_unsaid(play):
    moves = ["east", "take cutlass", "wait", "jump"]
    assert carried(play(moves)) == ["pebble"]
    blind = play(moves, glance=False)
    assert carried(blind) == ["notched cutlass"]
    assert not any(episode.glances for episode in blind.memory.episodes)
    blind.send("inventory")
    assert carried(blind) == ["pebble"]


def test_a_thing_in_hand_is_not_its_twin_on_the_floor(play):
    agent = play(["east", "down", "take nail", "north", "wait"])
    (held,) = carried(agent)
    (lying,) = set(things(agent.memory, "nail")) - {held}
    assert agent.memory.beliefs.holds(lying, "at", "den")


def test_a_glance_follows_up_what_examining_a_fixture_names(play):
    assert play(["east", "down"]).memory.beliefs.holds("thimble", "at", "cellar")


def test_a_glance_follows_a_move_that_shows_no_room(play):
    memory = play(["east", "listen"]).memory
    assert memory.location == "yard"


def test_glances_change_nothing_that_the_game_prints(play):
    with_, without = (
        [episode.text for episode in play(TOUR, glance=g).memory.episodes] for g in (True, False)
    )
    assert with_ == without


def test_a_textworld_game_is_never_glanced_at():
    with open_agent("cooking", Settings(embedder="none")) as agent:
        agent.send("look")
        assert not any(episode.glances for episode in agent.memory.episodes)


def test_a_player_has_only_the_text(play):
    opening, *moves = play(TOUR, glance=False).memory.episodes
    player, places = Player(embedder="none", policy="explorer"), []
    player.act(opening.text)
    for episode in moves:
        places.append(player.memory.location)
        player.act(episode.text, command=episode.command)
    assert places == [episode.place for episode in moves]
    assert not any(episode.glances for episode in player.memory.episodes)


@pytest.mark.parametrize("cut", [2, 9])
def test_a_resumed_or_rewound_run_goes_on_as_an_unbroken_one(story, play, tmp_path, cut):
    def history(agent):
        return list(agent.memory.episodes), agent.memory.beliefs.edits[:], agent.memory.notes.edits[:]

    unbroken, path = history(play(TOUR)), tmp_path / "run.db"
    with open_agent(story, Settings(embedder="none", memory=path)) as agent:
        for command in TOUR[:cut]:
            agent.send(command)
    assert history(play(TOUR[cut:], memory=path, glance=False)) == unbroken
    agent = play([*TOUR[:cut], "east", "take zither", "jump", "drop all", "down"])
    agent.rewind(cut)
    for command in TOUR[cut:]:
        agent.send(command)
    assert history(agent) == unbroken


def test_a_belief_names_the_glance_that_it_came_from(story):
    with Assembly(story, Settings(embedder="none")) as runs, Session(runs, moves=9) as session:
        do(session, '(gameStep "jump")', '(gameStep "wait")')
        (source,) = ask(session.queries, "(gameSource (gameCarries Game-Player Game-Pebble) ?step ?text)")
        assert ' 1 "glance at inventory: You are carrying:' in source
        assert "a pebble" in source


def test_two_things_that_prove_to_be_one_are_merged_and_both_symbols_find_it(story):
    with Assembly(story, Settings(embedder="none", glance=False)) as runs, Session(runs, moves=9) as session:
        queries = session.queries
        do(session, '(gameStep "east")', '(gameStep "take zither")')
        merges, old = (
            Mirror(queries, "(gameSameAs ?old ?kept)"),
            Mirror(queries, "(gameAt Game-Zither ?room)"),
        )
        do(
            session,
            '(gameStep "examine zither")',
            '(gameStep "examine instrument")',
            '(gameStep "drop zither")',
        )
        assert ask(queries, "(gameSameAs Game-Zither ?kept)") == [
            "(gameSameAs Game-Zither Game-BatteredInstrument)"
        ]
        assert merges.holds == {"(gameSameAs Game-Zither Game-BatteredInstrument)"}
        for name in "Game-Zither", "Game-BatteredInstrument":
            assert ask(queries, f"(gameAt {name} ?room)") == [f"(gameAt {name} Game-Parlour)"]
        assert "(gameAt Game-Zither Game-Parlour)" not in ask(queries, "(gameAt ?thing Game-Parlour)")
        assert (old.holds, old.failure) == ({"(gameAt Game-Zither Game-Parlour)"}, None)
        assert ask(queries, "(gameAsOf 2 (gameCarries Game-Player Game-Zither))")
        do(session, '(gameStep "take lamp")', '(gameStep "inventory")')
        assert ask(queries, "(gameCarries Game-Player ?thing)") == [
            "(gameCarries Game-Player Game-WindUpTinLantern)"
        ]
        assert ask(queries, "(gameCarries Game-Player Game-TinLantern)")
