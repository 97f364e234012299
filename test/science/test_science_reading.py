"""ScienceWorld's text, without the simulator."""

import pytest

from pythonian_agents import Player
from pythonian_agents.domains.science.descriptions import item_of

KITCHEN = """This room is called the kitchen. In it, you see: 
\tthe agent
\ta substance called air
\ta counter. On the counter is: a bowl (containing a pear, a plum), a drawer.
\ta metal pot (containing a substance called wax)
\ta stove, which is turned off. On the stove is: nothing.
\ta thermometer, currently reading a temperature of 10 degrees celsius
\ta wood cup (containing red paint)
\ta wood cup (containing blue paint)
You also see:
\tA door to the pantry (that is closed)"""  # noqa: W291
ANIMALS = """Your task is to find the animal with the longest life span.
The animals are in the 'outside' location.

This outside location is called the outside. Here you see:
\tthe agent
\ta wasp egg
\ta baby whale
\ta baby zebra
\tthe ground"""


def tree(item):
    return (item.words, *item.states, *([[tree(each) for each in item.contents]] if item.contents else ()))


def beliefs_after(*moves):
    player = Player(embedder="none")
    player.act(KITCHEN)
    for command, reply in moves:
        player.act(reply, command=command)
    return player.memory.beliefs


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "a bed. On the bed is: a mattress. On the mattress is: a white pillow..",
            ("bed", [("mattress", [("white pillow",)])]),
        ),
        (
            "a table. On the table is: a battery, a red light bulb, which is on, a switch, which is off.",
            ("table", [("battery",), ("red light bulb", "on"), ("switch", "off")]),
        ),
        (
            "a oven, which is turned on. The oven door is open. In the oven is: \n"
            "\ta pot (containing liquid wax (on fire))\n\ta stopwatch, which is activated. ",
            ("oven", "on", "open", [("pot", [("liquid wax", "on fire")]), ("stopwatch", "on")]),
        ),
        (
            "a pot (containing a fig tree in the adult stage. "
            "On the fig tree you see: a flower, a fig. , soil)",
            ("pot", [("fig tree", [("flower",), ("fig",)]), ("soil",)]),
        ),
        (
            "a shelf (containing A book (Emma) titled Emma by Jane Austen, a cup (containing nothing))",
            ("shelf", [("book (Emma)",), ("cup",)]),
        ),
    ],
)
def test_a_description_is_read_as_a_tree(text, expected):
    assert tree(item_of(text)) == expected


def test_a_substance_stays_itself_as_it_melts_and_only_sure_readings_bound_its_melting_point():
    def reading(words, degrees):
        return (
            f"use thermometer on {words}",
            f"the thermometer measures a temperature of {degrees} degrees celsius",
        )

    def look(words):
        return "look at metal pot", f"a metal pot (containing a substance called {words})"

    beliefs = beliefs_after(
        look("solid wax"),
        reading("solid wax", 40),
        look("solid wax"),
        reading("wax", 58),
        look("liquid wax"),
        reading("liquid wax", 70),
        look("liquid wax"),
    )
    assert {fact[1:] for fact in beliefs.match("wax")} == {
        ("in", "metal pot"),
        ("is", "liquid"),
        ("temperature of", 70),
        ("melts above", 40),
        ("melts below", 70),
    }


def test_a_command_and_its_answer_tell_namesakes_apart():
    question = (
        "Ambiguous request: Please enter the number for the action you intended (or blank to cancel):\n"
        "0:\tput down wood cup (in kitchen)\n1:\tput down wood cup (in inventory, in agent, in kitchen)"
    )
    taking = "pick up wood cup containing blue paint", "You move the wood cup to the inventory."
    assert beliefs_after(taking).objects("player", "carries") == ["wood cup (2)"]
    beliefs = beliefs_after(
        taking, ("put down wood cup", question), ("1", "You move the wood cup to the kitchen.")
    )
    assert beliefs.holds("wood cup (2)", "at", "kitchen") and beliefs.holds(
        "blue paint", "in", "wood cup (2)"
    )


def test_what_lies_on_a_carried_table_is_not_in_hand():
    beliefs = beliefs_after(
        ("pick up counter", "You move the counter to the inventory."),
        (
            "inventory",
            "In your inventory, you see:\n\ta counter. On the counter is: \n\ta bowl\n\ta drawer\n\ta fig",
        ),
    )
    assert beliefs.objects("player", "carries") == ["counter", "fig"]
    assert beliefs.subjects("on", "counter") == ["bowl", "drawer"]


def test_an_animal_is_followed_through_stages_that_the_text_does_not_name():
    stages = ("a fly egg", "a maggot", "a fly pupa", "a adult fly")
    beliefs = beliefs_after(*(("look at bluebottle", stage) for stage in stages))
    assert [(younger, older) for older, _, younger in beliefs.match(None, "grew from")] == [
        ("fly egg", "maggot"),
        ("maggot", "fly pupa"),
        ("fly pupa", "adult fly"),
    ]


def test_text_that_cannot_be_read_changes_no_belief():
    assert beliefs_after(("pick up pear", "Nothing of the sort.")).match() == beliefs_after().match()


def test_a_life_span_is_called_a_guess_until_it_is_told():
    player = Player(embedder="none")
    player.act(ANIMALS)
    memory = player.memory
    with memory.transaction("told"):
        for animal, years in ("wasp", 0.5), ("whale", 80), ("zebra", 25):
            memory.beliefs.add(animal, "life span of", years)
    assert "it is a guess" in player._unanswered.plan.subgoals[0].why
    assert player.act("You decide to wait for 1 iterations.", command="wait1") == "focus on baby whale"
