"""What a move costs under `llm` and `assist`: python -m benchmarks.language_costs [GAME...]

No model is needed. A scripted server answers the real client, with the planner's moves or with nonsense.
"""

import argparse
import time
from statistics import mean, median

from memory.extras import require
from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.llm.names import surroundings
from pythonian_agents.policies.planner import Planner
from test.scripted_server import ScriptedServer, kind_of, playing_like

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
MOVES = 40
READING_SECONDS = 0.1
"""Quicker than any real model. Clew embeds the new text meanwhile."""


def sensible(agent, policy):
    """Reads by restating a dozen beliefs about what is in view, and plays as a policy would."""
    memory = agent.memory
    play = playing_like(policy, memory)

    def script(prompt):
        if kind_of(prompt) != "read":
            return play(prompt)
        time.sleep(READING_SECONDS)
        things = surroundings(memory)
        facts = [fact for thing in things for fact in memory.beliefs.match(thing)]
        return {"facts": facts[:12], "focus": dict.fromkeys(things[-5:], 2)}

    return script


def measure(title, game, count_tokens, *, after=0, nonsense=False, moves=MOVES, **options):
    with ScriptedServer() as server:
        settings = Settings(**{"policy": "llm", "model": title, "base_url": server.url} | options)
        with open_agent(game, settings) as agent:
            rules = (Explorer if after else Planner)(agent.context)
            list(agent.play(after, rules))
            server.script = (lambda _: "Colourless green ideas") if nonsense else sensible(agent, rules)
            prompts, own = [], []
            for step in agent.play(moves):
                prompts.append(server.prompts[sum(map(len, prompts)) :])
                own.append(1000 * (step.thinking_seconds - step.episode.costs.get("model_seconds", 0)))
            state = agent.last.state
    calls = [len(asked) for asked in prompts]
    tokens = [sum(map(count_tokens, asked)) for asked in prompts]
    own = [spent for spent, count in zip(own, calls, strict=True) if count] or [0]
    print(
        f"| {title} | {len(calls)}, {state} | {len(server.requests)} | {mean(calls):.2f} / {max(calls)} "
        f"| {mean(tokens):,.0f} / {max(tokens):,} | {max(server.sizes, default=0):,} | {median(own):.1f} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="TextWorld games with a goal")
    parser.add_argument("--story", help="a story file, to be measured from move 1,000 as well")
    parser.add_argument("--embedder", metavar="NAME|none")
    args = parser.parse_args()
    tokenizer = require("transformers", "models").AutoTokenizer.from_pretrained(TOKENIZER)

    def row(title, game, **options):
        measure(title, game, lambda text: len(tokenizer.encode(text)), embedder=args.embedder, **options)

    print(
        "| Run | Moves | Calls | A move, mean / most | Tokens a move | Largest request, B | Own ms, median |"
    )
    print("|---" * 7 + "|")
    for game in args.games or ["cooking"]:
        name = game.rpartition("/")[2]
        row(f"llm, {name}", game, moves=200)
        row(f"llm, {name}, nonsense", game, nonsense=True, moves=20)
        row(f"assist, {name}, nonsense", game, nonsense=True, moves=1000, policy="assist")
    row("llm, grid of 2,500, from move 1,000", "grid", after=1000, size=2500)
    if args.story:
        row(f"llm, {args.story.rpartition('/')[2]}, from move 1,000", args.story, after=1000)


if __name__ == "__main__":
    main()
