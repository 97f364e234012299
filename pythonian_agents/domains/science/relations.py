"""The words of this domain's beliefs and notes, beyond those that every game shares."""

from typing import Final

SOLID: Final = "solid"
LIQUID: Final = "liquid"
GAS: Final = "gas"
PHASES: Final = (SOLID, LIQUID, GAS)
RUNNING: Final = "on"
OFF: Final = "off"
BROKEN: Final = "broken"
BURNING: Final = "on fire"
CONDUCTIVE: Final = "conductive"
NONCONDUCTIVE: Final = "nonconductive"
DOMINANT: Final = "dominant"
RECESSIVE: Final = "recessive"
SEED: Final = "seed"
DEAD: Final = "dead"

# Notes.
CALLED: Final = "is called"
"""(thing, CALLED, words): what the game calls it at present, such as "ice" for the water."""
ANSWERS_TO: Final = "answers to"
"""(living thing, ANSWERS_TO, words): another name that the parser has taken for it."""
PLAIN_PHASE: Final = "is plainly"
"""(words, PLAIN_PHASE, phase): the phase of what is so called, where the words don't say."""
READ_WHILE: Final = "was last measured while"
"""(substance, READ_WHILE, phase), until the next sight of it shows whether that phase lasted."""
FOCUSED_AS: Final = "was focused on as"
"""(living thing, FOCUSED_AS, stage)"""
OUTDOORS: Final = "outdoors"
LIDLESS: Final = "lidless"
SWITCHLESS: Final = "switchless"
PLANT: Final = "plant"
CHANGED: Final = "changed"
"""Marks. The last is the player's, when a thing in hand no longer answers to its name."""

# (thing, one of these, step): as a note, when it was last done; as a goal, to do it after that step.
EXAMINED: Final = "is examined after"
MEASURED: Final = "is measured after"
MIXED: Final = "is mixed after"
DUG: Final = "is dug after"
READ: Final = "is read after"
UNPLUGGED: Final = "is disconnected after"
WAITED: Final = "has waited after"
DEEDS: Final = (EXAMINED, MEASURED, MIXED, DUG, READ, UNPLUGGED, WAITED)

WANTED: Final = " for the task"
"""It follows a description, such as "battery", to name what is sought and is no thing known."""
LISTED: Final = "listed"
"""(room or container, is, LISTED), as a goal: all that it holds has been seen."""
