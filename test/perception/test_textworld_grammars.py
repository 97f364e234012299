"""Rooms as TextWorld's own generator words them. Filling in Inform's part here saves compiling each."""

import random
import re

import pytest
import textworld
from textworld.generator.text_generation import assign_description_to_room
from textworld.generator.text_grammar import Grammar

from envs.interface import Observation
from memory.core import Memory
from memory.episodes import Episode
from pythonian_agents.domains.textworld import TextWorldReader

pytestmark = pytest.mark.filterwarnings("ignore:Not enough variation")

BRANCHES = re.compile(r"\[if ([^]]*)\]((?:(?!\[if ).)*?)\[end if\]", re.DOTALL)


class House:
    """One random room, with every state of container and supporter."""

    def __init__(self, seed, **grammar):
        chance = random.Random(seed)
        options = textworld.GameOptions()
        options.seeds = seed
        for key, value in grammar.items():
            setattr(options.grammar, key, value)
        maker = textworld.GameMaker(options)
        self.room = maker.new_room()
        maker.set_player(self.room)
        self.states, self.contents = {}, {}
        for kind in chance.sample("cccsss", 6):
            holder = maker.new(kind)
            self.room.add(holder)
            if kind == "c":
                self.states[holder.id] = chance.choice(("open", "open", "closed", "locked"))
                holder.add_property(self.states[holder.id])
            things = [maker.new(chance.choice("ofk")) for _ in range(chance.choice((0, 1, 3)))]
            holder.add(*things)
            self.contents[holder.id] = [thing.id for thing in things]
        self.ways = chance.sample(("north", "south", "east", "west"), 3)
        back = {"north": "south", "south": "north", "east": "west", "west": "east"}
        paths = [maker.connect(self.room.exits[way], maker.new_room().exits[back[way]]) for way in self.ways]
        self.door = maker.new_door(paths[0])
        self.states[self.door.id] = chance.choice(("open", "closed"))
        self.door.add_property(self.states[self.door.id])
        self.game = maker.build(validate=False)
        self.grammar = Grammar(options.grammar, rng=options.rngs["grammar"])

    def name(self, key):
        return self.game.infos[key].name.lower()

    def describe(self):
        """In new words each time."""
        room = self.game.world.find_room_by_id(self.room.id)
        text = BRANCHES.sub(self._branch, assign_description_to_room(room, self.game, self.grammar))
        text = re.sub(r"\[(is-are )?a list of things (?:in|on) the (\w+)\]", self._list, text)
        return f"-= {self.name(self.room.id).title()} =-\n{text}"

    def _branch(self, match):
        parts = re.split(r"\[(?:else if ([^]]*)|otherwise)\]", match[2])
        for condition, text in zip([match[1], *parts[1::2]], parts[::2], strict=True):
            if condition is None or all(map(self._holds, condition.split(" and "))):
                return text
        return ""

    def _holds(self, condition):
        key = re.search(r"\w+_\d+", condition)[0]
        if "thing" in condition:
            return bool(self.contents[key]) == ("something" in condition)
        return self.states[key] == condition.split()[-1]

    def _list(self, match):
        names = [f"a {self.game.infos[key].name}" for key in self.contents[match[2]]]
        verb = ("are " if len(names) > 1 else "is ") if match[1] else ""
        return verb + (" and ".join(filter(None, (", ".join(names[:-1]), *names[-1:]))) or "nothing")

    def facts(self):
        room, door = self.name(self.room.id), self.name(self.door.id)
        facts = {("player", "at", room), (room, "has door", door), (door, "is", self.states[self.door.id])}
        facts |= {(room, f"has {self.ways[0]} door", door), *((room, "has exit", way) for way in self.ways)}
        for key, things in self.contents.items():
            holder, state = self.name(key), self.states.get(key)
            facts.add((holder, "at", room))
            if state:
                facts.add((holder, "is", "open" if state == "open" else "closed"))
            if state in (None, "open"):
                facts |= {(self.name(thing), "in" if state else "on", holder) for thing in things}
        return facts


def beliefs_after(text):
    memory = Memory()
    with memory.transaction(move=True):
        TextWorldReader(memory).read("", Observation(text))
        memory.episodes.append(Episode(0, "", text))
    return memory, {fact for fact in memory.beliefs.match() if fact[1:] != ("is", "locked")}


def by_nouns(facts, words=str):
    """A description may withhold a fixture's adjective."""
    return sorted(
        (words(subject).split()[-1].lower(), relation, words(object_).split()[-1].lower())
        for subject, relation, object_ in facts
    )


@pytest.mark.parametrize("theme", ["house", "basic"])
def test_every_wording_of_a_room_is_read_exactly(theme):
    for seed in range(4):
        house = House(seed, theme=theme)
        for _ in range(60):
            text = house.describe()
            assert beliefs_after(text)[1] == house.facts(), text


@pytest.mark.parametrize("blend", [False, True])
def test_adjectives_and_groups_lose_no_fixture_and_invent_no_name(blend):
    for seed in range(4):
        house = House(seed, include_adj=True, blend_descriptions=blend)
        names = [fact[0] for fact in house.facts()]
        for _ in range(60):
            text = house.describe()
            memory, beliefs = beliefs_after(text)
            assert by_nouns(beliefs, memory.words) == by_nouns(house.facts()), text
            for subject, _, _ in beliefs:
                assert any(f" {name}".endswith(f" {memory.words(subject).lower()}") for name in names), text
