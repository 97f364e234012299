"""Clew as an agent of TALES (microsoft/tale-suite). From a checkout of it, with Clew installed:

python benchmark.py --agent PATH/TO/benchmarks/tales_agent.py clew --envs ...

TALES' own environments are test splits. tales_development.py adds ones to develop on.
"""

import tales
from tales.agent import register

from pythonian_agents import Player

RESTARTING = "\n\n-= Restarting =-\n"
NO_MODEL = {"prompt": None, "response": None, "nb_tokens": 0, "nb_tokens_prompt": 0, "nb_tokens_response": 0}


class ClewAgent(tales.Agent):
    def __init__(self, *, seed, policy, **_):
        self._seed, self._policy = seed, policy
        self._player = Player(seed=seed, policy=policy)
        self._command = None

    @property
    def uid(self):
        return f"Clew_{self._policy}_s{self._seed}"

    @property
    def params(self):
        return {"agent_type": "clew", "policy": self._policy, "seed": self._seed}

    def act(self, obs, reward, done, info):
        # `reward` is the score so far. `info` holds the walkthrough, so nothing is read from it.
        if done:
            # The harness has begun a new life, which it does after any ending but a win with full marks.
            ending, _, opening = obs.rpartition(RESTARTING)
            self._player.act(ending, reward, state="lost", command=self._command)
            command = self._player.restarted(opening)
        else:
            command = self._player.act(obs, reward, command=self._command)
        # The harness has no way to give up.
        self._command = command or "look"
        return self._command, NO_MODEL


def add_arguments(parser):
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--policy", default="planner")
    return parser


register(name="clew", desc="Clew, from text and score alone.", klass=ClewAgent, add_arguments=add_arguments)
