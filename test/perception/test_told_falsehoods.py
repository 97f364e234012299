"""Whatever is told or untold, the same commands end in the same beliefs and marks as if it had not been."""

import pytest

from envs.interface import RESTART, Observation
from memory.core import Memory
from memory.episodes import Episode
from memory.index import Triplet
from pythonian_agents.domains.fiction import ProseReader
from pythonian_agents.domains.textworld import TextWorldReader
from pythonian_agents.world import marks
from pythonian_agents.world.evidence import take_on_trust

HALL = (
    "-= Hall =-\nA hall.\n\nYou see a closed chest. You see a table. On the table you see a carrot."
    "\n\nThere is an open oak door leading north. There is an exit to the east."
)
SHED = "-= Shed =-\nYou are in a shed.\n\nThere is an exit to the west.\n\nThere is a coin on the floor."
LOFT = "-= Loft =-\nYou are in a loft.\n\nThere is an open oak door leading south."
TEXTWORLD = (
    TextWorldReader,
    HALL,
    ("go east", SHED),
    ("take coin", "You're carrying too many things already."),
    ("go west", HALL),
    ("inventory", "You are carrying: a key."),
    ("open chest", "You have to unlock the chest with the key first."),
    ("unlock chest with key", "You unlock the chest."),
    ("open chest", "You open the chest, revealing a gem."),
    ("drop key", "You drop the key on the ground."),
    ("take gem from chest", "You take the gem from the chest."),
    ("go north", LOFT),
    (RESTART, HALL),
    ("inventory", "You are carrying: a key."),
)
STUDY = "Hall\nBare walls. Exits: east\nYou can see a chest and a table here."
STORY = (
    ProseReader,
    STUDY,
    ("east", "Shed\nIt leaks. Exits: west\nYou can see a coin here."),
    ("take gem", "You can't see any such thing."),
    ("west", STUDY),
    ("inventory", "You are carrying:\n  a key"),
    ("take gem", "You can't see any such thing."),
    ("open chest", "You open the chest, revealing a gem."),
    ("take gem", "Taken."),
    (RESTART, STUDY),
    ("inventory", "You are carrying:\n  a key"),
)
FALSE_IN_BOTH = [
    ("player", "at", "shed"),
    ("player", "at", "cellar"),
    ("player", "carries", "coin"),
    ("player", "carries", "sword"),
    ("player", "carries", "table"),
    ("gem", "at", "hall"),
    ("gem", "at", "shed"),
    ("chest", "at", "shed"),
    ("table", "in", "chest"),
    ("chest", "is", "open"),
    ("hall", "has exit", "west"),
    ("cellar", "east of", "hall"),
    ("cellar", "south of", "hall"),
    ("cellar", "west of", "shed"),
    ("hall", "has east door", "gate"),
    ("hall", "has west door", "gate"),
]
FALSE_IN_TEXTWORLD = [
    ("table", "is", "closed"),
    ("oak door", "is", "locked"),
    ("carrot", "is", "sliced"),
    ("carrot", "in", "chest"),
    ("sword", "on", "table"),
    ("sword", "in", "table"),
    ("coin", "unlocks", "chest"),
    ("hall", "has door", "gate"),
    ("hall", "has north door", "gate"),
    ("shed", "has south door", "oak door"),
]


def outcome(game, interfere=None):
    make_reader, opening, *moves = game
    memory = Memory()
    for step, (command, text) in enumerate([("", opening), *moves]):
        place = memory.location
        with memory.transaction(move=True):
            make_reader(memory).read(command, Observation(text))
            memory.episodes.append(Episode(step, command, text, place=place))
        if interfere and step == 0:
            with memory.transaction("told", "Companion"):
                interfere(memory)
    noted = (memory.notes.match(None, relation) for relation in (marks.MARKED, marks.CAPACITY, "isa"))
    return set(memory.beliefs.match()), {note for notes in noted for note in notes}


@pytest.mark.parametrize(
    ("game", "fact"),
    [(TEXTWORLD, fact) for fact in FALSE_IN_BOTH + FALSE_IN_TEXTWORLD] + [(STORY, f) for f in FALSE_IN_BOTH],
    ids=lambda value: " ".join(value) if isinstance(value[0], str) else value[0].__name__,
)
def test_a_false_fact_leaves_no_trace(game, fact):
    assert outcome(game, lambda memory: take_on_trust(memory, Triplet(*fact))) == outcome(game)


def test_a_told_state_replaces_its_opposite():
    memory = Memory()
    for state in "closed", "locked", "open":
        take_on_trust(memory, Triplet("chest", "is", state))
    assert memory.beliefs.objects("chest", "is") == ["open"]


@pytest.mark.parametrize("game", [TEXTWORLD, STORY], ids=["textworld", "story"])
def test_untelling_any_fact_leaves_no_trace(game):
    for fact in outcome(game[:2])[0]:
        assert outcome(game, lambda memory, fact=fact: memory.beliefs.retract(*fact)) == outcome(game), fact
