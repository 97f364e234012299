"""Memories made from written transcripts of a story."""

from hypothesis import strategies as st

from envs.interface import RESTART, Observation
from memory.core import Memory
from memory.episodes import Episode
from pythonian_agents.domains.fiction import ProseReader
from pythonian_agents.policies.explorer import Explorer
from pythonian_agents.policies.policy import Context

STUDY = "Study\nDust dulls the faded rug and the boards. A passage leads north.\nThere is a tin box here."


def remember(opening, *moves):
    """The memory after these (command, reply) pairs."""
    memory = Memory()
    reader = ProseReader(memory)
    for step, (command, text) in enumerate([("", opening), *moves]):
        place = memory.location
        with memory.transaction(move=True):
            failed = reader.read(command, Observation(text)) is not None
            # A status line marks the game as a story.
            heading = "" if step else "Story"
            memory.episodes.append(Episode(step, command, text, heading=heading, place=place, failed=failed))
    return memory


def next_command(memory):
    return Explorer(Context(memory)).decide().command


FRAGMENTS = [
    *STUDY.split("\n"),
    *(
        "Maze",
        "Darkness",
        "It is pitch black.",
        "Taken.",
        "Dropped.",
        "Done.",
        "The tin box contains:",
        "  A tin box",
    ),
    *("You are carrying:", "  a lamp (providing light)", "On the rug is a player.", "Player", "lamp: Taken."),
    *("Which do you mean, the lamp or the (box?", "*** You have died ***", "The door is closed.", ""),
    *('Say "quit".', "Your load is too heavy.", "The troll swings at you.", "zap spell: open a box."),
]
COMMANDS = [
    "n",
    "south",
    "in",
    "look",
    "i",
    "take all",
    "take box",
    "drop lamp",
    "put box in box",
    "",
    RESTART,
]
replies = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=20), max_size=5).map("\n".join)

CARRYING = "inventory", "You are carrying:\n  a lamp\n  a bun\n  a coin"


def carried(*moves):
    return remember(STUDY, CARRYING, *moves).beliefs.objects("player", "carries")


def after(*moves):
    return remember(STUDY, CARRYING, *moves).beliefs
