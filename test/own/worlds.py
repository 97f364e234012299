"""Worlds and policies as a user would write them. Tests copy this file, and name its parts by path."""

import os
from random import Random

from envs.interface import Observation
from memory.plan import Plan
from pythonian_agents.domains.fiction.domain import Fiction
from pythonian_agents.policies.policy import Decision


class Dice:
    """Roll three times and stop. With WEATHER set, the same commands give other text."""

    def reset(self, *, seed):
        self.chance, self.rolls = Random(seed), 0
        return "Casino\nThere is a die here.", {"max_score": 2.5}

    def step(self, command):
        print("a world's own debugging")
        if command == "explode":
            self.rolls = 1000
            return 1 / 0
        if command == "roll":
            self.rolls += 1
            text = f"Roll {self.rolls}: {self.chance.randrange(10**6)}.{os.environ.get('WEATHER', '')}"
            return text, 0.5, False, False, {}
        if command == "stop":
            return "You stop.", int(self.rolls == 3), True, False, {}
        return "Nothing happens.", 0, False, command == "doze", {}


class Counter:
    max_score = 500

    def reset(self):
        self.count = 0
        return Observation(f"Count, with seed {self.seed}.")

    def step(self, command):
        self.count += 1
        return Observation(str(self.count), self.count)


class SavedCounter(Counter):
    steps_taken = 0

    def step(self, command):
        SavedCounter.steps_taken += 1
        return super().step(command)

    def snapshot(self):
        return b"%d" % self.count

    def restore(self, snapshot):
        self.count = int(snapshot)


class Lame:
    def reset(self, *, seed):
        return "Here.", {}


THE_DICE = Dice()


def the_dice():
    return THE_DICE


class Gambler:
    def __init__(self, context):
        self.memory = context.memory

    def decide(self):
        return "roll" if self.memory.step < 3 else Decision("stop", Plan("Leave in time"))


class Bomber(Gambler):
    def decide(self):
        return "explode"


class Muddled(Gambler):
    def decide(self):
        return {}["no such key"]


class Numeric(Gambler):
    def decide(self):
        return 7


class Gambling(Fiction):
    def objective(self, opening):
        return "Leave with the winnings"


GAMBLING = Gambling()


class Illiterate(Fiction):
    def reader(self, memory):
        return self

    def read(self, command, seen):
        return command and int(seen.text)
