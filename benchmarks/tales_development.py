"""Development games for TALES' harness, whose own are test splits. From a checkout of it:

python benchmark.py --agent 'PATH/TO/benchmarks/tales_*.py' clew --envs development

They are its 16 TextWorldExpress settings on the dev split, and Clew's built-in `cooking` and `hunt`.
"""

from contextlib import closing

import gymnasium as gym
import tales
from tales.textworld import TextWorldEnv
from tales.textworld_express import TASKS, TextWorldExpressEnv

from envs.catalogue import open_game


def express(game, parameters, **options):
    world = TextWorldExpressEnv(game, parameters, split="valid", **options)
    # TALES asks for the test split's things, whatever the seed.
    reset = world.env.reset
    world.env.reset = lambda **arguments: reset(**arguments | {"gameFold": "dev"})
    return world


def built_in(game, **options):
    with closing(open_game(game)) as compiled:
        return TextWorldEnv(str(compiled.story), **options)


GAMES = {
    **{f"Dev{name}": (express, {"game": game, "parameters": listed}) for name, game, listed in TASKS},
    **{f"Dev{game.title()}": (built_in, {"game": game}) for game in ("cooking", "hunt")},
}

for name, (make, arguments) in GAMES.items():
    gym.register(id=f"tales/{name}-v0", entry_point=make, kwargs=arguments)
tales.tasks.append("development")
tales.envs.extend(GAMES)
tales.envs_per_task["development"] = list(GAMES)
tales.env2task.update(dict.fromkeys(GAMES, "development"))
