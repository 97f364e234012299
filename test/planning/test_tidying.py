"""Tidying, played by the planner in real games."""

from itertools import product

import pytest
import textworld
from textworld.generator.game import Event, Quest

from envs.catalogue import open_game
from envs.textworld_story import read_spec
from envs.tidiness import tidiness_of
from memory import Triplet, atlas
from memory.common_sense import CommonSense
from memory.core import Memory
from memory.embedder import DEFAULT_MODEL, ModelEmbedder
from pythonian_agents.agent import Agent
from pythonian_agents.domains.household.tidy import read_tidying
from pythonian_agents.domains.textworld.domain import TextWorld
from pythonian_agents.planning.goals import Brief
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context

HOMES = {"novel": "bookcase", "milk": "fridge", "widget": "hook"}


@pytest.fixture(scope="module")
def embedder():
    return ModelEmbedder(DEFAULT_MODEL)


@pytest.fixture(scope="module")
def flat(tmp_path_factory):
    """A point for each thing in its home. One starts in hand, and one in a closed box."""
    options = textworld.GameOptions()
    options.seeds = 1
    maker = textworld.GameMaker(options)
    kitchen, study = maker.new_room("kitchen"), maker.new_room("study")
    maker.connect(kitchen.east, study.west)
    kinds = {"fridge": "c", "box": "c", "bookcase": "s", "hook": "s"} | dict.fromkeys(HOMES, "o")
    made = {name: maker.new(kind, name) for name, kind in kinds.items()}
    kitchen.add(made["fridge"], made["hook"], made["novel"])
    study.add(made["bookcase"], made["box"])
    for container in "fridge", "box":
        made[container].add_property("closed")
    made["box"].add(made["milk"])
    maker.inventory.add(made["widget"])
    maker.set_player(kitchen)
    for thing, home in HOMES.items():
        fact = maker.new_fact("in" if kinds[home] == "c" else "on", made[thing], made[home])
        maker.quests.append(Quest([Event(conditions={fact})]))
    game = maker.build()
    game.objective = "What a mess! Put everything back where it belongs."
    path = tmp_path_factory.mktemp("flat") / "flat.json"
    game.save(str(path))
    return str(path)


@pytest.fixture
def start(request):
    def agent_in(game, embedder=None, goal=None):
        engine = open_game(game)
        request.addfinalizer(engine.close)
        return Agent(engine, Context(Memory(), goal=goal, larger_embedder=embedder), Planner)

    return agent_in


def commands(steps):
    return [step.episode.command for step in steps]


def placements(steps):
    return [command for command in commands(steps) if command.startswith(("put ", "insert "))]


def test_trial_alone_wins_a_scored_game_and_repeats_no_trial(start, flat):
    agent = start(flat)
    steps = list(agent.play(50))
    assert agent.last.state == "won"
    assert len(placements(steps)) == len(set(placements(steps))) > len(HOMES)
    assert any("earned no point" in why for step in steps for _, why in step.plan.subgoals)


def test_the_explorer_too_goes_on_until_a_scored_house_is_tidy(start, flat):
    agent = start(flat)
    list(agent.play(50, Explorer(agent.context)))
    assert agent.last.state == "won"


def test_common_sense_puts_the_obvious_right_at_once(start, flat, embedder):
    agent = start(flat, embedder)
    tried = placements(agent.play(50))
    assert agent.last.state == "won"
    assert {command for command in tried if "widget" not in command} == {
        "put novel on bookcase",
        "insert milk into fridge",
    }


def test_a_rewound_run_goes_on_as_before(start, flat):
    agent = start(flat)
    first = commands(agent.play(50))
    agent.rewind(12)
    assert commands(agent.play(50)) == first[12:]


def test_a_callers_trial_is_not_repeated(start, flat):
    agent = start(flat)
    for command in "take novel", "put novel on hook":
        agent.send(command)
    assert "put novel on hook" not in commands(agent.play(50))
    assert agent.last.state == "won"


def test_tidying_one_room_leaves_the_others_alone(start, flat):
    agent = start(flat, goal="Tidy up the study.")
    assert {command.split()[1] for command in placements(agent.play(50))} == {"milk"}
    assert agent.memory.beliefs.holds("milk", "in", "fridge")
    assert agent.memory.beliefs.holds("novel", "at", "kitchen")


def test_a_house_with_no_score_ends_tidier_with_each_thing_moved_once(start, embedder):
    agent = start("clean", embedder)
    steps = list(agent.play(150))
    assert tidiness_of(agent.game).scores(commands(steps))[-1] >= 2
    assert len(steps) < 60
    taken = [command.partition(" from ")[0] for command in commands(steps) if command.startswith("take ")]
    assert len(taken) == len(set(taken)) == len(placements(steps))


def test_the_language_model_scores_shared_beginnings_as_it_would_each_alone():
    model = CommonSense(language_model="HuggingFaceTB/SmolLM2-135M-Instruct")
    beginnings = [f"I went to the {place} and put back the" for place in ("fridge", "shoe rack")]
    sentences = tuple(product(beginnings, [" milk", " muddy leather boots"]))
    together = model.log_likelihoods(sentences)
    assert together == pytest.approx([model.log_likelihoods((each,))[0] for each in sentences], abs=0.5)
    assert together[0] > together[2] + 1 and together[3] > together[1] + 1


def test_the_default_models_tidy_a_house_with_no_score(start):
    agent = start("clean", CommonSense())
    tidiness = tidiness_of(agent.game)
    assert tidiness.scores(commands(agent.play(150)))[-1] >= 0.6 * tidiness.max_score


def test_a_language_model_that_cannot_be_loaded_leaves_it_to_the_embedder(start, tmp_path, caplog):
    agent = start("clean", CommonSense(DEFAULT_MODEL, str(tmp_path)))
    assert tidiness_of(agent.game).scores(commands(agent.play(150)))[-1] >= 2
    assert caplog.text.count("can't load the language model") == 1


def test_with_no_score_and_no_model_a_told_home_is_enough(start):
    agent = start("clean")
    tidiness = tidiness_of(agent.game)
    for thing, home in read_spec(agent.game.spec)["metadata"]["answers"].items():
        agent.context.knowledge.tell(Triplet(thing, "belongs in", home))
    assert tidiness.scores(commands(agent.play(150)))[-1] == tidiness.max_score


def test_with_no_score_and_no_model_it_looks_everywhere_and_does_no_harm(start):
    agent = start("clean")
    played = commands(agent.play(150))
    assert tidiness_of(agent.game).scores(played)[-1] >= 0
    assert atlas.unexplored_exits(agent.memory.beliefs) == []
    assert len(played) < 60


def test_the_default_model_stands_in_for_one_that_cannot_be_loaded(tmp_path, embedder, caplog):
    vectors = ModelEmbedder(str(tmp_path), optional=True, stand_in=DEFAULT_MODEL).embed(["milk"])
    assert vectors == pytest.approx(embedder.embed(["milk"]), abs=1e-5)
    assert DEFAULT_MODEL in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "Tidy up.",
        "Please tidy the house",
        "Your task is to clean the house.",
        "Let's clean up this place.",
        "Return the misplaced items.",
        "Put each thing where it belongs.",
        "Some objects are in the wrong room; fix that.",
        "Put your things away!",
    ],
)
def test_it_claims_a_call_for_tidying(text):
    assert read_tidying(Brief(Memory(), text, domain=TextWorld()))


@pytest.mark.parametrize(
    "text",
    [
        "Take the clean towel from the clean washroom.",
        "Go to the tidy kitchen and take the knife.",
        "Put everything in the chest.",
        "Clean up the spill: put the rag in the bin.",
        "You are hungry! Let's cook a delicious meal.",
    ],
)
def test_it_leaves_other_tasks_alone(text):
    assert read_tidying(Brief(Memory(), text, domain=TextWorld())) is None
