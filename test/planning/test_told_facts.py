"""Whatever a caller tells or untells, true or false, the planner checks it by playing and still wins."""

import random
from contextlib import ExitStack

import pytest

from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.kqml.terms import Symbol, read
from pythonian_agents.service.session import Session
from test.planning.worlds import manor
from test.service.talk import do

STATES = "open", "closed", "locked", "sliced", "diced", "fried", "roasted", "read", "eaten"
WAYS = "north", "east", "south", "west"


@pytest.fixture(scope="module")
def start():
    """Begin a new run of a game, which is opened once for the module."""
    sessions = {}
    with ExitStack() as stack:

        def begin(game):
            if game not in sessions:
                runs = stack.enter_context(Assembly(game, Settings(embedder="none")))
                sessions[game] = stack.enter_context(Session(runs, moves=300))
            do(sessions[game], "(gameReset)")
            return sessions[game]

        yield begin


def tell(session, fact, holds=True):
    subject, relation, object_ = fact
    session.tell((Symbol("gameTriplet"), subject, relation, object_), "reasoner", holds=holds).result(60)


@pytest.mark.parametrize(
    ("moves", "fact", "holds"),
    [
        (0, "(gameNorthOf Game-Livingroom Game-Bedroom)", True),
        (0, '(gameIs "fridge" Game-Open)', True),
        (5, '(gameIs "fridge" Game-Open)', True),
        (0, "(gameAt Game-Player Game-Bedroom)", False),
        (3, "(gameAt Game-Player Game-Bedroom)", True),
        (0, '(gameIs "meal" "eaten")', True),
    ],
)
def test_cooking_is_won(start, moves, fact, holds):
    session = start("cooking")
    do(session, f"(gameRun {moves})")
    session.tell(read(fact), "reasoner", holds=holds).result(60)
    assert "Game-Won" in do(session, "(gameRun)")


def any_fact(chance, truth):
    """A fact of the game's own, or one made up of its names."""
    edges = sorted(
        (subject, relation, object_) for subject, object_, relation in truth.facts.edges(keys=True)
    )
    rooms = sorted({subject for subject, relation, _ in edges if relation == "has exit"})
    things = sorted({subject for subject, _, _ in edges} - {*rooms, "player"})
    thing, other, room = chance.choice(things), chance.choice(things), chance.choice(rooms)
    return chance.choice(
        [
            chance.choice(edges),
            (thing, "is", chance.choice(STATES)),
            (thing, chance.choice(["in", "on", "unlocks"]), other),
            (chance.choice([thing, "player"]), "at", room),
            ("player", "carries", thing),
            (chance.choice([*rooms, "attic"]), f"{chance.choice(WAYS)} of", room),
            (room, "has exit", chance.choice(WAYS)),
        ]
    )


def meddle(session, seed):
    """Play with a tell or an untell now and then, and give what was said."""
    chance, said, agent = random.Random(seed), [], session.agent
    for _ in range(4):
        do(session, f"(gameRun {chance.randrange(6)})")
        holds = chance.random() < 0.7
        fact = any_fact(chance, agent.game.truth()) if holds else chance.choice(agent.memory.beliefs.match())
        said.append((agent.memory.step, fact, holds))
        tell(session, fact, holds)
    do(session, "(gameRun)")
    return said


@pytest.mark.parametrize("game", ["cooking", "hunt", "grid", "manor"])
def test_a_game_is_won_whatever_is_told(start, game):
    for seed in range(8):
        session = start(manor() if game == "manor" else game)
        said = meddle(session, seed)
        assert session.agent.last.state == "won", (seed, said)
