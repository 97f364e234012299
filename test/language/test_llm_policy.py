"""`--policy llm` on real games, against a scripted server."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Event

import pytest

from envs.catalogue import open_game
from memory.core import Memory
from memory.index import Triplet
from memory.plan import Subgoal
from memory.relations import OPPOSITE
from pythonian_agents.agent import Agent
from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.evaluation.record import record_of
from pythonian_agents.language.ledger import run_costs
from pythonian_agents.language.model import ModelError, Reply
from pythonian_agents.language.options import ModelOptions
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.llm.policy import ModelPolicy
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context
from test.scripted_server import choice, completion, kind_of, playing_like, refusal

NOTHING = {"facts": []}


def saying(*commands):
    turns = cycle(commands)
    return lambda prompt: choice(next(turns)) if kind_of(prompt) == "act" else NOTHING


def episodes(agent, moves):
    return [step.episode for step in agent.play(moves)]


def test_a_good_model_wins_at_two_calls_a_move_and_walks_for_free(server, agent_on):
    agent = agent_on("cooking", price=(2.0, 10.0))
    server.script = playing_like(Planner(agent.context), agent.memory)
    played = episodes(agent, 100)
    assert agent.last.state == "won"
    assert {episode.costs.get("calls", 0) for episode in played} == {0, 2}
    assert all(each.remark.startswith("the model walks to") for each in played if "calls" not in each.costs)
    assert agent.memory.plan.emotion == Subgoal("hopeful", "all goes well")
    calls, costs = len(server.requests), record_of(agent, "llm", 0)["costs"]
    assert (costs["calls"], costs["prompt_tokens"], costs["completion_tokens"]) == (
        calls,
        100 * calls,
        10 * calls,
    )
    assert costs["money"] == pytest.approx(calls * 0.0003)
    assert "fallbacks" not in costs and costs["model_moves"] == len(played)


def test_the_recipe_is_recalled_when_the_plan_needs_it(server, agent_on):
    agent = agent_on("cooking")
    server.script = playing_like(Planner(agent.context), agent.memory)
    prompts = {}
    for step in agent.play(100):
        prompts[step.episode.command] = server.prompts[-1]
    work = [prompt for command, prompt in prompts.items() if command.endswith(("with knife", "prepare meal"))]
    assert len(work) > 1
    assert all("Directions:" in prompt for prompt in work)


def test_the_prompt_holds_the_state_of_play(server, agent_on):
    agent = agent_on(goal="Find the moon")
    agent.send("inventory"), agent.send("take moon")
    server.script = saying("look")
    agent.step()
    prompt, place = server.prompts[-1], agent.memory.location
    way = agent.memory.beliefs.value(place, "has exit")
    for words in (
        "Goal: Find the moon",
        f"Place: {place}. Score: 0",
        "take moon -> You can't see any such thing",
    ):
        assert words in prompt
    assert "Tried here: inventory\nFailed here: take moon\n" in prompt
    assert way in prompt.partition("Untried directions:")[2].splitlines()[0]


def test_the_models_facts_reach_memory_and_the_next_prompt(server, agent_on):
    agent = agent_on()
    place = agent.memory.location
    reading = {"facts": [[f"The {place}", "Smells Of", "exit signs"]], "focus": {place: 3}}
    server.script = lambda prompt: reading if kind_of(prompt) == "read" else choice("inventory")
    agent.step()
    assert agent.memory.beliefs.sources(Triplet(place, "smells of", "exit signs")) == [(0, "model", "")]
    assert f"{place}, smells of, exit signs" in server.prompts[-1]


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (completion(""), "was empty"),
        (completion(None), "was empty"),
        (completion("null"), "no JSON object"),
        (completion('{"facts": [["a", "b', "length"), "was cut off"),
        (completion("```\nI would go north.\n```"), "no JSON object"),
        (completion('{"facts": 3, "command": ["go"]}'), "wrong shape"),
        (completion('{"a":' * 5000), "no JSON object"),
        (completion("Hm", usage=None), "no JSON object"),
        (completion("", choices=[]), "was empty"),
        (completion("", choices=None), "was empty"),
    ],
)
def test_a_bad_reply_gets_one_more_try_and_then_the_explorer_moves(server, agent_on, response, reason):
    server.script = lambda _: response
    played = episodes(agent_on(), 2)
    assert [(episode.costs["calls"], episode.costs["fallbacks"]) for episode in played] == [(4, 1), (4, 1)]
    assert len(server.requests) == 8
    assert all("the explorer moved" in episode.remark and reason in episode.remark for episode in played)
    assert not any(episode.failed for episode in played)


def test_second_tries_pause_while_they_are_in_vain(server, agent_on):
    server.script = lambda _: "Hm"
    assert [episode.costs["calls"] for episode in episodes(agent_on(), 5)] == [4, 4, 4, 2, 2]


@pytest.mark.parametrize("wrapping", ["```json\n%s\n```", "Sure! %s Any {more}?", "<think>{no}</think>%s"])
def test_a_good_object_is_found_in_its_wrapping(server, agent_on, wrapping):
    server.script = lambda prompt: wrapping % json.dumps(saying("inventory")(prompt))
    (episode,) = episodes(agent_on(), 1)
    assert (episode.command, episode.costs["calls"]) == ("inventory", 2)


def test_a_copy_of_the_prompts_example_is_no_plan(server, agent_on):
    server.script = lambda prompt: next(line for line in prompt.splitlines() if line.startswith("{"))
    agent = agent_on()
    assert "only copied the example" in agent.step().episode.remark
    assert agent.memory.plan.emotion is None


@pytest.mark.parametrize(
    ("written", "played", "goal"),
    [("Hm", "inventory", "Rest"), (choice("xyzzy"), "inventory", "Win"), (choice("Look"), "Look", "Win")],
)
def test_a_model_that_ranks_plays_only_candidates(written, played, goal):
    class Ranking:
        name = "ranking"

        def complete(self, request, stop):
            ranking = sorted(request.commands, key=lambda command: command != "inventory")
            return Reply(json.dumps(written), 1, 1, ranking=tuple(ranking))

    context = Context(Memory(), goal="Rest")
    agent = Agent(open_game("grid"), context, lambda _: ModelPolicy(context, Ranking(), ModelOptions()))
    step = agent.step()
    assert (step.episode.command, step.plan.goal, step.episode.costs["calls"]) == (played, goal, 3)


def test_the_second_try_is_told_what_was_wrong(server, agent_on):
    server.script = saying("go to atlantis", "inventory")
    (episode,) = episodes(agent_on(), 1)
    assert (episode.command, episode.costs["calls"]) == ("inventory", 3)
    assert "no known way leads to atlantis" in server.prompts[-1]


@pytest.mark.parametrize(
    "command",
    ["save", "look. quit", "restart", "", "look\nlook", "a\\b", "x" * 900, "tw-print max_score", "\x1b[2J"],
)
def test_a_models_command_passes_the_guard(server, agent_on, command):
    server.script = saying(command)
    (episode,) = episodes(agent_on(), 1)
    assert episode.command != command
    assert episode.costs["fallbacks"] == 1
    assert episode.remark.isprintable()


def test_a_models_words_stay_on_one_line(server, agent_on):
    words = "a\x1b[2J\r\nb" + "c" * 5000
    server.script = lambda _: NOTHING | choice("look", goal=words, reason=words, emotion={"what": words})
    agent = agent_on()
    remark, plan = agent.step().episode.remark, agent.memory.plan
    assert all(text.isprintable() and len(text) <= 200 for text in (remark, plan.goal, plan.emotion.what))


def test_a_failed_command_is_not_repeated_in_that_place(server, agent_on):
    server.script = saying("eat the moon", "Eat Moon")
    played = episodes(agent_on(), 20)
    places = [episode.place for episode in played if "moon" in episode.command.lower() and episode.failed]
    assert len(places) == len(set(places)) > 1
    assert "has already failed here" in played[1].remark


def test_a_failed_command_may_come_back_once_the_obstacle_is_gone(server, agent_on):
    agent = agent_on("cooking")
    explorer = Explorer(agent.context)
    while not (opening := explorer.decide().command).endswith("door"):
        agent.send(opening)
    door = opening.removeprefix("open ").lower()
    relations = [fact.relation for fact in agent.memory.beliefs.match(agent.memory.location, None, door)]
    (way,) = (relation.split()[1] for relation in relations if relation != "has door")
    server.script = saying(way, opening, way)
    assert [(e.command, e.failed) for e in episodes(agent, 3)] == [
        (way, True),
        (opening, False),
        (way, False),
    ]


def test_a_model_that_keeps_looking_around_is_overruled(server, agent_on):
    server.script = saying("look", "inventory", "look around")
    played = episodes(agent_on(), 24)
    assert sum("overruled" in episode.remark for episode in played) >= 18


def test_a_model_that_paces_up_and_down_is_overruled(server, agent_on):
    agent = agent_on()
    there = agent.memory.beliefs.value(agent.memory.location, "has exit")
    agent.send(there)
    server.script = saying(OPPOSITE[there], there)
    assert any("goes round in circles" in episode.remark for episode in episodes(agent, 6))


def test_a_callers_move_ends_a_walk(server, agent_on):
    agent = agent_on(size=100)
    start = agent.memory.location
    list(agent.play(12, Planner(agent.context)))
    server.script = saying(f"go to {start}")
    agent.step()
    assert agent.memory.plan.destination == start
    assert "calls" not in agent.step().episode.costs
    agent.send("inventory")
    assert agent.step().episode.costs["calls"] == 2


def test_requests_stay_small_in_a_long_run_with_a_wordy_model(server, agent_on):
    agent = agent_on(size=2500, goal="Trouve le trésor. " * 500)
    list(agent.play(1000, Explorer(agent.context)))
    place, words = agent.memory.location, "très très " * 8
    facts = [[place, f"relation {number}", words[:70]] for number in range(100)]
    subgoals = [{"what": words * 9, "why": words}] * 50
    server.script = lambda _: choice("xyzzy", subgoals=subgoals) | {"facts": facts, "focus": {place: 1e300}}
    played = episodes(agent, 4)
    assert played[0].step == 1001
    assert max(map(sum, zip(server.sizes[::2], server.sizes[1::2], strict=True))) < 8000


def test_after_the_cap_the_explorer_plays_on(server, agent_on):
    server.script = saying("inventory", "look")
    played = episodes(agent_on(max_calls=3), 6)
    assert (len(played), len(server.requests)) == (6, 3)
    assert "made all its model calls" in played[1].remark


def test_resuming_and_rewinding_pay_nothing_twice_and_keep_the_cap(server, tmp_path, monkeypatch):
    key = "sk-test-0123456789abcdef"
    monkeypatch.setenv("OPENAI_API_KEY", key)
    settings = Settings(
        policy="llm",
        model="keyed",
        base_url=server.url,
        embedder="none",
        memory=tmp_path / "run",
        max_calls=14,
    )
    with open_agent("grid", settings) as agent:
        good = playing_like(Planner(agent.context), agent.memory)
        server.script = lambda prompt: good(prompt) | {"reason": key}
        first = [episode.command for episode in episodes(agent, 5)]
        paid = run_costs(agent.memory)
        agent.rewind(1)
    with open_agent("grid", settings) as agent:
        assert [episode.command for episode in episodes(agent, 4)] == first[1:]
        assert run_costs(agent.memory) == paid
        assert len(server.requests) == paid["calls"]
        server.script = lambda _: "Hm"
        episodes(agent, 10)
        assert len(server.requests) == record_of(agent, "llm", 0)["costs"]["calls"] == 14
    assert server.keys[0] == f"Bearer {key}"
    assert not any(key.encode() in path.read_bytes() for path in tmp_path.iterdir())


def test_a_server_that_is_down_is_asked_less_and_less(server, agent_on):
    server.script = lambda _: refusal(503, "Down")
    agent = agent_on(size=400)
    played = episodes(agent, 16)
    assert [episode.step for episode in played if "calls" in episode.costs] == [1, 2, 4, 8, 16]
    assert all(episode.costs["fallbacks"] == 1 for episode in played)
    server.script = saying("inventory")
    assert episodes(agent, 16)[-1].command == "inventory"


def test_a_stop_needs_no_reply_and_the_late_reply_is_used(server, agent_on):
    agent, release = agent_on(), Event()
    server.script = lambda prompt: release.wait() and saying("inventory")(prompt)
    with ThreadPoolExecutor(1) as player:
        step = player.submit(agent.step)
        server.asked.wait()
        with agent.memory.lock:
            agent.context.stop.set()
        assert step.result() is None
    release.set()
    agent.context.stop.clear()
    assert agent.step().episode.costs["calls"] == len(server.requests) == 2


def test_a_refused_key_ends_the_command_with_one_line(server):
    server.script = lambda _: refusal(401, "No")
    options = [
        "--policy",
        "llm",
        "--model",
        "parrot",
        "--base-url",
        server.url,
        "--embedder",
        "none",
        "--json",
    ]
    program = "import sys; from pythonian_agents.cli.main import main; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", program, "play", "grid", *options], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "OPENAI_API_KEY" in done.stderr


def test_a_users_prompt_replaces_the_shipped_one(server, agent_on, tmp_path):
    (tmp_path / "act.txt").write_bytes("\ufeffÀ toi, in $place, for 5 $.\r\n".encode())
    server.script = lambda _: NOTHING | choice("look")
    agent = agent_on(prompts=tmp_path)
    agent.step()
    assert kind_of(server.prompts[0]) == "read"
    assert server.prompts[1] == f"À toi, in {agent.memory.location}, for 5 $.\n"


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("act.txt", b"$weather", r"no field \$weather"),
        ("act.txt", b"$text " * 20, "the limit is"),
        ("read.txt", b"\xff", "as UTF-8"),
        ("other.txt", b"", "any of the prompts"),
    ],
)
def test_a_faulty_prompt_is_named(agent_on, tmp_path, name, text, words):
    (tmp_path / name).write_bytes(text)
    with pytest.raises(ModelError, match=words):
        agent_on(prompts=tmp_path).step()
