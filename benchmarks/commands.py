"""How many of TextWorld's admissible commands that change something are among gameCommand's answers.

python -m benchmarks.commands [GAME ...] [--seeds FIRST LAST] [--moves N]

Each game is played by the planner, and by a caller who picks among the admissible commands at random.
"""

import argparse
from collections import Counter
from random import Random

from envs.catalogue import BUILT_INS
from pythonian_agents.cli.assembly import Assembly, Settings
from pythonian_agents.kqml.terms import read
from pythonian_agents.service.session import Session

COMMANDS = read("(gameCommand ?command)")
LOOKING = "examine", "look", "inventory", "read"


def changing(commands):
    return {command.lower() for command in commands if not command.startswith(LOOKING)}


def positions(game, seed, player, moves):
    """At each: the admissible commands, those whose things some text has named, and the listed ones."""
    chance = Random(seed)
    with Assembly(game, Settings(seed=seed, embedder="none")) as runs, Session(runs) as session:
        agent = session.agent
        while agent.last.state == "playing" and agent.memory.step < moves:
            admissible = changing(agent.game.truth().admissible_commands)
            shown = " ".join(episode.text for episode in agent.memory.episodes).lower()
            unshown = {name for name in agent.game.truth().facts if name not in shown}
            knowable = {each for each in admissible if not any(f" {name} " in f"{each} " for name in unshown)}
            listed = [command for answer in session.queries.answer(COMMANDS) for command in answer.values()]
            yield admissible, knowable, changing(listed)
            if player == "random" and admissible:
                agent.send(chance.choice(sorted(admissible)))
            elif not (step := agent.step()):
                return
            elif step.episode.command != listed[0]:
                raise AssertionError(
                    f"{game} {seed}: the planner played {step.episode.command!r}, not {listed[0]!r}"
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["cooking", "hunt", "clean"])
    parser.add_argument("--seeds", nargs=2, type=int, default=(1, 3))
    parser.add_argument("--moves", type=int, default=60)
    options = parser.parse_args()
    seeds = range(options.seeds[0], options.seeds[1] + 1)
    for player in "planner", "random":
        counts, missed = Counter(), Counter()
        for game in options.games:
            for seed in seeds if game in BUILT_INS else seeds[:1]:
                for admissible, knowable, listed in positions(game, seed, player, options.moves):
                    counts.update(
                        positions=1, wanted=len(admissible), listed=len(listed), both=len(admissible & listed)
                    )
                    counts.update(knowable=len(knowable), found=len(knowable & listed))
                    missed.update(knowable - listed)
        print(
            f"{player} play, {counts['positions']:,} positions: "
            f"{counts['both'] / counts['wanted']:.1%} of {counts['wanted']:,} admissible are listed, "
            f"and {counts['found'] / counts['knowable']:.2%} of those whose things were shown; "
            f"{counts['both'] / counts['listed']:.1%} of the listed are admissible"
        )
        print("  missed most:", ", ".join(f"{command} ({n})" for command, n in missed.most_common(15)))


if __name__ == "__main__":
    main()
