"""`--policy assist`: when the model is asked, and what becomes of its answers."""

import re
from itertools import count, pairwise

import pytest

from envs.interface import Observation
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.english.kinds import is_text
from pythonian_agents.evaluation.record import record_of
from pythonian_agents.language.choice import open_model
from pythonian_agents.language.options import ModelOptions
from pythonian_agents.policies.llm.assist import Assist
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context
from test.inform import compile_inform
from test.scripted_server import choice, kind_of

RIDDLE = """
"Riddle"

Use scoring. The maximum score is 1.
The Cave is a room. "A sphinx asks what has hands and cannot clap."
A pebble, a feather, a bowl and a candle are in the Cave.
Naming the answer is an action applying to nothing. Understand "clock" as naming the answer.
Carry out naming the answer: increase the score by 1; end the story finally saying "You have won".
"""


class Reworded:
    """A real game with some of its words changed, so that the rules can't read them."""

    def __init__(self, game, reword):
        self._game, self._reword = game, reword

    def __getattr__(self, name):
        return getattr(self._game, name)

    def reset(self):
        return self._seen("", self._game.reset())

    def step(self, command):
        return self._seen(command, self._game.step(command))

    def _seen(self, command, seen):
        return Observation(self._reword(command, seen.text), seen.score, seen.state, seen.heading)


@pytest.fixture
def reworded(server, agent_on):
    def open_(game, reword):
        model = open_model("parrot", server.url)
        real = agent_on(game, "planner").game
        context = Context(Memory())
        return Agent(Reworded(real, reword), context, lambda context: Assist(context, model, ModelOptions()))

    return open_


def with_objective(new):
    return lambda command, text: text if command else f"{new}\n\n{text[text.index('-= ') :]}"


def play(agent, moves=300, policy=None):
    return [step.episode for step in agent.play(moves, policy)]


@pytest.mark.parametrize("game", ["cooking", "hunt", "grid"])
def test_what_the_planner_can_win_needs_no_call(server, agent_on, game):
    server.script = lambda _: "Colourless green ideas"
    agent = agent_on(game, "assist")
    played = play(agent)
    assert (agent.last.state, server.requests) == ("won", [])
    assert record_of(agent, "assist", 0)["costs"]["calls"] == 0
    assert [e.command for e in played] == [e.command for e in play(agent_on(game, "planner"))]


def test_the_model_gets_the_explorer_past_a_riddle(server, agent_on):
    server.script = lambda _: choice("clock")
    agent = agent_on(str(compile_inform(RIDDLE)), "assist")
    played = play(agent)
    assert (agent.last.state, agent.last.command, len(server.requests)) == ("won", "clock", 1)
    assert len(played) > 12
    assert agent.last.remark == "it seems best; the model's advice"


@pytest.mark.parametrize("answer", ["Colourless green ideas", choice("sing")])
def test_useless_answers_are_asked_for_less_and_less(server, agent_on, answer):
    server.script = lambda _: answer
    played = play(agent_on(str(compile_inform(RIDDLE)), "assist"), 150)
    asked = [episode.step for episode in played if "calls" in episode.costs]
    waits = [later - earlier for earlier, later in pairwise(asked) if later - earlier > 1]
    assert len(waits) >= 2
    assert all(longer > shorter for shorter, longer in pairwise(waits))
    assert len(server.requests) <= 8


def test_the_planner_pursues_a_goal_that_the_model_has_read(server, agent_on):
    things = [
        thing for thing, _, how in agent_on().game.truth().facts.edges if how == "at" and thing != "player"
    ]
    noun = things[0].split()[-1]
    agent = agent_on("grid", "assist", goal=f"Seul le {noun} compte.")
    server.script = lambda _: {"facts": [["I", "carries", f"the {noun}"]]}
    played = play(agent)
    assert agent.game.truth().inventory == (things[0],)
    assert played[-1].command == f"take {things[0]}"
    assert [kind_of(prompt) for prompt in server.prompts] == ["goal"]


@pytest.mark.parametrize("answer", ["Hm", {"facts": []}, {"facts": [["subject", "in", "object"]]}])
def test_with_a_goal_that_nobody_reads_the_explorer_plays(server, reworded, answer):
    server.script = lambda _: answer
    agent = reworded("grid", with_objective("Tout compte."))
    play(agent)
    assert agent.last.state == "won"
    assert len(server.requests) <= 4


def test_the_planner_uses_notes_that_only_the_model_can_read(server, agent_on, reworded):
    fits = [(key, lock) for key, lock, how in agent_on("hunt").game.truth().facts.edges if how == "unlocks"]

    def as_riddle(command, text):
        named = [f"{lock} weds {key}!".replace(" ", "_") for key, lock in fits if lock in text]
        return named[0] if command.startswith("read ") and named else text

    def script(prompt):
        said = prompt.partition("The game said:")[2].replace("_", " ")
        return {"facts": [[key, "unlocks", lock] for key, lock in fits if f"{lock} weds" in said]}

    server.script = script
    alone, helped = reworded("hunt", as_riddle), reworded("hunt", as_riddle)
    play(alone, policy=Planner(alone.context))
    play(helped)
    assert helped.last.state == "won"
    assert helped.memory.step < alone.memory.step
    assert {kind_of(prompt) for prompt in server.prompts} == {"read"}


def test_texts_that_teach_nothing_are_passed_to_the_model_less_and_less(server, reworded):
    server.script = lambda _: {"facts": []}
    pages = count(1)
    agent = reworded("hunt", lambda command, text: f"Page {next(pages)}!" if "read" in command else text)
    (letter,) = filter(is_text, agent.memory.beliefs.subjects("at", agent.memory.location))
    for _ in range(9):
        agent.send(f"read {letter}")
        Assist(agent.context, open_model("parrot", server.url), ModelOptions()).decide()
    assert [re.search(r"Page (\d+)", prompt)[1] for prompt in server.prompts] == ["1", "2", "4", "8"]
