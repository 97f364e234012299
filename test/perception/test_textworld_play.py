"""The reader against the real engine: beliefs must match its facts after every move."""

import random

import pytest
import textworld

from benchmarks.beliefs import at_random, audit
from envs.catalogue import open_game
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context
from pythonian_agents.world import marks, outcomes


def saved(maker, folder):
    path = folder / "game.json"
    maker.build().save(str(path))
    return str(path)


@pytest.fixture(scope="module")
def manor(tmp_path_factory):
    """Awkward names, an author's own text and articles, and locks."""
    options = textworld.GameOptions()
    options.seeds = 1
    maker = textworld.GameMaker(options)
    hall, study = maker.new_room("Great Hall"), maker.new_room("Room 2B")
    loft = maker.new_room("loft", desc="It's a dark place. You open your eyes. There is a chill in the air.")
    maker.new_door(maker.connect(hall.east, study.west), "oak door").add_property("locked")
    maker.connect(hall.north, loft.south)
    chest, crate = maker.new("c", "Henderson's chest"), maker.new("c", "crate")
    table = maker.new("s", "table for odds and ends")
    brass, iron = maker.new("k", "brass key"), maker.new("k", "iron key")
    boots, sandals = maker.new("o", "boots"), maker.new("o", "sandals")
    boots.infos.indefinite = sandals.infos.indefinite = "a pair of"
    note = maker.new("o", "note", desc="You take the coin from the crate.[line break]In the loft is a gem.")
    chest.add_property("locked")
    crate.add_property("closed")
    maker.add_fact("match", brass, chest)
    maker.add_fact("match", iron, maker.find_by_name("oak door"))
    chest.add(maker.new("o", "letter from home"), maker.new("o", "Key 2 Success"))
    crate.add(maker.new("o", "coin"))
    table.add(maker.new("o", "salt and pepper shakers"), maker.new("f", "raw meat"), iron, note)
    hall.add(chest, table, maker.new("o", "pair of pants"))
    study.add(boots, sandals)
    loft.add(crate)
    maker.inventory.add(brass)
    maker.set_player(hall)
    return saved(maker, tmp_path_factory.mktemp("manor"))


@pytest.fixture(scope="module")
def adjectives(tmp_path_factory):
    options = textworld.GameOptions()
    options.seeds, options.nb_rooms, options.nb_objects, options.quest_length = 4, 3, 25, 1
    options.grammar.include_adj = True
    path = tmp_path_factory.mktemp("adjectives") / "game.json"
    textworld.generator.make_game(options).save(str(path))
    return str(path)


@pytest.fixture
def start():
    games = []

    def agent_in(game):
        games.append(open_game(game))
        return Agent(games[-1], Context(Memory()), Planner)

    yield agent_in
    for game in games:
        game.close()


def check(agent, moves):
    for _, false, _, missed in audit(agent, moves):
        assert (false, missed) == (set(), set()), f"{agent.last.command}: {agent.last.text}"


def send(agent, *commands):
    return [agent.send(command).episode.failed for command in commands]


def refusal(agent, command):
    assert send(agent, command) == [True]
    return outcomes.refusal_at(agent.memory, agent.memory.step)


def reworded(command, chance):
    """As a person might type it."""
    verb, _, rest = command.partition(" ")
    if verb == "go":
        return chance.choice((rest, rest[0], f"walk {rest}", command.upper()))
    if verb == "take":
        thing, _, holder = rest.partition(" from ")
        ways = [f"get the {thing}", f"pick up {thing.split()[-1]}", f"pick {thing} up"]
        return chance.choice([*ways, f"take all from {holder}" if holder else command])
    synonyms = {
        "examine": "x",
        "insert": "put",
        "close": "shut",
        "look": "l",
        "inventory": "i",
        "drop": "discard",
    }
    if verb == "put" and chance.random() < 0.3:
        return f"put all on {rest.rpartition(' on ')[2]}"
    return f"{synonyms.get(verb, verb)} {rest}"


def as_a_person(agent, count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        if agent.last.state != "playing":
            yield agent.send("restart")
        elif "Which do you mean" in agent.last.text:
            yield agent.send(agent.last.text.rstrip("?").rpartition(" or ")[2].removeprefix("the "))
        else:
            commands = chance.choices(agent.game.truth().admissible_commands, k=chance.choice((1, 1, 2)))
            # Two rooms in one reply would hide the first from the judge of what was seen.
            commands.sort(key=lambda command: command.startswith("go "))
            line = chance.choice((". ", " then ")).join(reworded(command, chance) for command in commands)
            yield agent.send(line if len(line) <= 100 else commands[0])


@pytest.mark.parametrize("game", ["cooking", "hunt", "grid"])
def test_built_ins_under_random_commands(start, game):
    agent = start(game)
    check(agent, at_random(agent, 120, seed=1))


def test_a_meal_uses_up_its_ingredients(start):
    agent = start("cooking")
    check(agent, map(agent.send, agent.game.truth().walkthrough))
    assert agent.last.state == "won"
    gone = set(agent.memory.notes.subjects(marks.MARKED, marks.GONE))
    assert gone == {"meal", *agent.memory.notes.subjects(marks.MARKED, marks.INGREDIENT)} != {"meal"}


def test_fixtures_get_their_whole_names_in_the_end(start, adjectives):
    agent = start(adjectives)
    check(agent, at_random(agent, 200, seed=1))


def test_commands_as_people_type_them(start, adjectives):
    for game in "cooking", adjectives:
        agent = start(game)
        check(agent, as_a_person(agent, 120, seed=2))


def test_awkward_names_keys_questions_and_chains(start, manor):
    agent = start(manor)
    script = [
        *("i", "read note", "take all from table", "unlock chest with key", "brass", "open it"),
        *("get letter from home", "take success", "put shakers, meat in chest", "shut chest", "g"),
        *("lock chest", "brass key", "e", "open door with iron", "open door then w. n. s", "take pants"),
        *("put all on table", "l", "restart", "i"),
    ]
    check(agent, map(agent.send, script))
    beliefs = agent.memory.beliefs
    assert set(beliefs.match(None, "unlocks")) == {
        ("brass key", "unlocks", "henderson's chest"),
        ("iron key", "unlocks", "oak door"),
    }
    assert beliefs.holds("loft", "north of", "great hall")
    assert beliefs.holds("letter from home", "in", "henderson's chest")
    assert beliefs.holds("henderson's chest", "is", "locked")
    assert beliefs.subjects("at", "loft") == []


def test_furniture_that_an_author_left_out_is_learnt_from_its_use(start, manor):
    agent = start(manor)
    send(agent, "n", "open crate", "look")
    assert agent.memory.beliefs.holds("crate", "at", "loft")
    assert agent.memory.beliefs.holds("coin", "in", "crate")


def test_an_article_that_looked_like_part_of_a_name_is_dropped(start, manor):
    agent = start(manor)
    send(agent, "take iron key", "unlock door with iron key", "open door", "enter door")
    assert send(agent, "take pair of boots", "take boots", "look") == [True, False, False]
    assert agent.memory.beliefs.holds("room 2b", "east of", "great hall")
    assert agent.memory.beliefs.holds("player", "carries", "boots")
    assert set(agent.memory.beliefs.subjects("at", "room 2b")) == {"player", "sandals"}


def test_each_refusal_has_its_reason(start, manor):
    agent = start(manor)
    send(agent, "i")
    reasons = {
        "xyzzy": "not understood",
        "take all": "not understood",
        "take unicorn": "not here",
        "go west": "no exit",
        "go east": "closed",
        "open oak door": "locked",
        "unlock oak door with brass key": "wrong key",
        "take chest": "fixed",
        "take brass key": "already so",
        "insert brass key into chest": "closed",
        "put brass key on chest": "impossible",
        "eat raw meat": "not held",
    }
    assert {command: refusal(agent, command) for command in reasons} == reasons
    assert agent.memory.notes.holds("brass key", marks.MISFITS, "oak door")
    assert agent.memory.notes.holds("henderson's chest", marks.MARKED, marks.FIXED)
    send(agent, "take iron key")
    assert refusal(agent, "drop key") == "question"
    assert send(agent, "look", "w. n") == [False, False]
    assert outcomes.refusal_at(agent.memory, agent.memory.step) is None


def test_sight_and_refusals_overrule_what_was_told(start, manor):
    agent = start(manor)
    told = [("gem", "at", "great hall"), ("great hall", "has exit", "west"), ("ruby", "at", "great hall")]
    with agent.memory.transaction("told", "Companion"):
        for fact in told:
            agent.memory.beliefs.add(*fact)
    for command, fact in zip(("take gem", "w", "look"), told, strict=True):
        assert agent.memory.beliefs.holds(*fact)
        send(agent, command)
        assert not agent.memory.beliefs.holds(*fact)
