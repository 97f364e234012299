"""Games for the planner's tests, and ways to play them."""

import os
from functools import cache

from envs.cache import cache_folder
from memory.core import Memory
from pythonian_agents.agent import Agent
from pythonian_agents.policies.planner import Planner
from pythonian_agents.policies.policy import Context


@cache
def manor():
    """A house with a locked study, a chest whose key a note names, and a skull that loses the game.

    cellar - hall = study
              |
            porch
    """
    from textworld import GameMaker
    from textworld.generator.game import Event, Quest

    maker = GameMaker()
    hall, cellar, study, porch = map(maker.new_room, ("hall", "cellar", "study", "porch"))
    maker.connect(hall.west, cellar.east)
    maker.connect(hall.south, porch.north)
    door = maker.new_door(maker.connect(hall.east, study.west), "oak door")

    def add(holder, kind, name, state=None, text=None):
        thing = maker.new(kind, name, text)
        holder.add(thing)
        if state:
            thing.add_property(state)
        return thing

    door.add_property("locked")
    crate, chest = add(cellar, "c", "crate", "closed"), add(study, "c", "chest", "locked")
    add(cellar, "c", "rusty safe", "locked")
    maker.add_fact("match", add(crate, "k", "iron key"), door)
    maker.add_fact("match", add(maker.inventory, "k", "tin key"), chest)
    add(add(study, "s", "desk"), "o", "note", text="The tin key opens the chest.")
    add(add(hall, "s", "table"), "f", "red apple")
    add(porch, "o", "bell")
    skull, crown, goblet = add(hall, "o", "skull"), add(chest, "o", "crown"), add(chest, "o", "goblet")
    maker.set_player(hall)

    def holding(*things):
        return [Event(conditions={maker.new_fact("in", thing, maker.inventory) for thing in things})]

    maker.quests = [Quest(win_events=holding(crown, goblet), fail_events=holding(skull))]
    game = maker.build()
    game.objective = "Your objective is to pick up the crown and the goblet."
    return _saved(game, "manor")


@cache
def cramped_kitchen():
    """A cooking game in which the player can't hold the knife and all three ingredients."""
    from textworld import GameOptions
    from textworld.challenges import cooking

    options = GameOptions()
    options.seeds = 5
    settings = {"recipe": 3, "take": 2, "go": 6, "open": True, "cook": True, "cut": True, "drop": True}
    return _saved(cooking.make({**settings, "recipe_seed": 0, "split": None}, options), "cramped-kitchen")


def _saved(game, name):
    path = cache_folder() / f"{name}-{os.getpid()}.json"
    game.save(str(path))
    return str(path)


def agent_for(game, goal=None, policy=Planner):
    return Agent(game, Context(Memory(), goal=goal), policy)


def play(agent, policy=None, moves=150):
    return [step.episode.command for step in agent.play(moves, policy)]


def is_true(agent, fact):
    subject, relation, object_ = fact
    return agent.game.truth().facts.has_edge(subject, object_, relation)
