"""The benchmark that needs a key, run against a scripted server."""

from benchmarks.language_quality import extraction, rooms_of, scores
from pythonian_agents.cli.settings import Settings
from pythonian_agents.language.choice import open_model
from test.scripted_server import choice


def test_extraction_credits_true_facts_and_counts_false_ones(server, capsys):
    ((_, room, _, shown),) = rooms_of("cooking", 1)
    exits = [fact for fact in shown if fact[1] == "has exit"]
    furniture = next(thing for thing, relation, _ in sorted(shown) if relation == "at" and thing != "player")
    server.script = lambda _: {"facts": [*exits, ["player", "carries", furniture], [room, "is", room]]}
    extraction(open_model("parrot", server.url), ["cooking"], 1)
    assert f"| parrot | 1 | {len(exits)} of {len(exits) + 1} | {len(exits)} of " in capsys.readouterr().out


def test_the_second_game_has_no_episodes_in_its_prompts(server, capsys):
    server.script = lambda _: choice("look") | {"facts": []}
    scores(Settings(policy="llm", moves=1, model="scored", base_url=server.url, embedder="none"), ["grid"])
    assert ["Recalled moves" in prompt for prompt in server.prompts] == [False, True, False, False]
    assert "| grid | without | 0 of " in capsys.readouterr().out
