"""How well a model reads and plays: python -m benchmarks.language_quality --model NAME GAME...

Extraction: the model reads each room's first description into an empty memory, and its facts are held against
the engine's. Scores: it plays each game under `llm`, with and without recalled episodes in the prompt.
"""

import argparse
import json
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event

from benchmarks.beliefs import Witness, is_scored
from envs.interface import Observation
from memory.core import Memory
from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.domains.textworld import TextWorldReader
from pythonian_agents.evaluation.record import record_of
from pythonian_agents.language.choice import open_model
from pythonian_agents.language.consultant import Consultant
from pythonian_agents.language.model import NoAnswer, Reply
from pythonian_agents.language.options import ModelOptions
from pythonian_agents.language.prompting import SHIPPED
from pythonian_agents.language.replies import Choice, Reading, parse
from pythonian_agents.policies.llm.reading import read_latest


def rooms_of(game, count):
    """Each room's description as the planner first meets it, with the true facts and those that it shows."""
    seen = set()
    with open_agent(game, Settings(embedder="none")) as agent:
        while len(seen) < count:
            truth, last = agent.game.truth(), agent.last
            if truth.location not in seen and "-= " in last.text:
                seen.add(truth.location)
                witness = Witness()
                witness.watch(replace(last, command=""), truth)
                yield last.text[last.text.index("-= ") :], truth.location, witness.facts, witness.seen()
            if agent.step() is None:
                return


def read_by_model(model, text, room):
    memory = Memory()
    with memory.episode("look", text):
        memory.set_kind(room, "room")
        memory.beliefs.add("player", "at", room)
    read_latest(memory, Consultant(model, ModelOptions(), memory, Event()))
    return memory


def read_by_rules(text):
    memory = Memory()
    with memory.episode("", text):
        TextWorldReader(memory).read("", Observation(text))
    return memory


def is_asked_for(fact):
    """A relation that the engine has and the prompt names. The player's place is given."""
    return is_scored(fact) and fact[1] != "has door" and fact[:2] != ("player", "at")


def extraction(model, games, rooms):
    tallies = {"rules": Counter(), model.name: Counter()}
    for game in games:
        for text, room, true, shown in rooms_of(game, rooms):
            shown = set(filter(is_asked_for, shown))
            for reader, memory in zip(
                tallies, (read_by_rules(text), read_by_model(model, text, room)), strict=True
            ):
                stated = set(filter(is_asked_for, memory.beliefs.match()))
                tallies[reader].update(
                    rooms=1,
                    stated=len(stated),
                    true=len(stated & true),
                    shown=len(shown),
                    found=len(stated & shown),
                )
    print("| Reader | Rooms | Stated facts that are true | Shown facts that are stated |\n|---|---|---|---|")
    for reader, n in tallies.items():
        print(
            f"| {reader} | {n['rooms']} | {n['true']} of {n['stated']} | {n['found']} of {n['shown']} |",
            flush=True,
        )


def is_valid(reply):
    """Whether a reply has the shape of a reading or a choice, however true or wise it is."""
    for shape in Reading, Choice:
        with suppress(NoAnswer):
            return parse(reply, shape) is not None
    return False


def scores(settings, games, ablate=True):
    print("| Game | Episodes | Score | Moves | Refused | By the explorer | Valid replies | Tokens in, out |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        lines = (SHIPPED / "act.txt").read_text(encoding="utf-8").splitlines(keepends=True)
        Path(folder, "act.txt").write_text(
            "".join(x for x in lines if "$episodes" not in x), encoding="utf-8"
        )
        for game in games:
            for label, prompts in [("with", None), ("without", Path(folder))][: 1 + ablate]:
                with open_agent(game, replace(settings, prompts=prompts)) as agent:
                    refused = sum(step.episode.failed for step in agent.play(settings.moves))
                    record = record_of(agent, "llm", 0)
                    kept = [text for key, text in agent.memory.kept.items() if key.startswith("model reply")]
                valid = sum(is_valid(Reply(**json.loads(text))) for text in kept)
                costs = Counter(record.get("costs", {}))
                print(
                    f"| {Path(game).name} | {label} | {record['score']} of {record['max_score']} "
                    f"| {record['moves']} | {refused} | {costs['fallbacks']} "
                    f"| {valid} of {costs['calls']} "
                    f"| {costs['prompt_tokens']:,}, {costs['completion_tokens']:,} |",
                    flush=True,
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "games", nargs="+", metavar="GAME", help="a built-in, or a TextWorld game with its spec"
    )
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url")
    parser.add_argument("--embedder", metavar="NAME|none")
    parser.add_argument("--rooms", type=int, default=6, help="to read in each game; 0 leaves extraction out")
    parser.add_argument("--moves", type=int, default=60, help="to play in each game; 0 leaves the scores out")
    parser.add_argument("--no-ablation", action="store_true", help="play only with recalled episodes")
    args = parser.parse_args()
    if args.rooms:
        extraction(open_model(args.model, args.base_url), args.games, args.rooms)
    if args.moves:
        model = {"model": args.model, "base_url": args.base_url, "max_calls": 4 * args.moves}
        settings = Settings(policy="llm", moves=args.moves, embedder=args.embedder, **model)
        scores(settings, args.games, not args.no_ablation)


if __name__ == "__main__":
    main()
