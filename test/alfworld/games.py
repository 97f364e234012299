"""Small ALFWorld games, written with the rules and the grammar that the package ships."""

import json
import os
from importlib.util import find_spec
from pathlib import Path

import pytest

# Each receptacle's name, its spot in the room, whether it has a door, and what it holds.
# The package numbers the namesakes from the last to the first.
PLACES = (
    ("Cabinet", 1, True, "Book"),
    ("Cabinet", 1, True, "Mug"),
    ("Cabinet", 2, True, ""),
    ("CounterTop", 3, False, "Apple Knife"),
    ("Desk", 4, False, "Pen"),
    ("Fridge", 5, True, "Egg"),
    ("Microwave", 6, True, ""),
    ("Shelf", 7, False, "Book"),
    ("Shelf", 7, False, "DeskLamp"),
    ("SinkBasin", 8, False, ""),
)
_PREDICATES = {"clean": "isClean", "hot": "isHot", "cool": "isCool"}
_OLD_WORDING = {
    "You arrive at {r.name}": "You arrive at {lend.name}",
    "You move the {o.name} to the {r.name}": "You put the {o.name} in/on the {r.name}",
    "move {o} to {r}": "put {o} in/on {r}",
}


def package_data():
    """Without the package the test is skipped, and in CI it fails."""
    if not (find_spec("alfworld") and find_spec("fast_downward")):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("the alfworld extra, which needs CMake and a C++ compiler, is not installed")
    return Path(find_spec("alfworld").origin).with_name("data")


def placing(thing, place, state=None, count=1):
    things = [f"?o{number}" for number in range(count)]
    facts = [f"(receptacleType ?r {place}Type)", *["(not (= ?o0 ?o1))"] * (count - 1)]
    for each in things:
        facts += f"(objectType {each} {thing}Type)", f"(inReceptacle {each} ?r)"
        facts += [f"({_PREDICATES[state]} {each})"] if state else []
    return f"(exists (?r - receptacle {' '.join(things)} - object) (and {' '.join(facts)}))"


def looking(thing):
    return f"""(exists (?lamp ?o - object ?r - receptacle ?l - location) (and
        (isToggled ?lamp) (inReceptacle ?lamp ?r) (receptacleAtLocation ?r ?l) (atLocation agent1 ?l)
        (objectType ?o {thing}Type) (holds agent1 ?o)))"""


def write_game(path, task, goal, *, old=False, places=PLACES, more_facts=()):
    grammar = (package_data() / "alfred.twl2").read_text().replace("UNKNOWN GOAL", task)
    for current, former in _OLD_WORDING.items() if old else ():
        assert current in grammar
        grammar = grammar.replace(current, former)
    domain, problem = (package_data() / "alfred.pddl").read_text(), _problem(places, goal, more_facts)
    path.write_text(json.dumps({"pddl_domain": domain, "grammar": grammar, "pddl_problem": problem}))
    return str(path)


def _problem(places, goal, more_facts):
    types = {"agent1": "agent", "loc_bar_0": "location"}
    facts = ["atLocation agent1 loc_bar_0", *more_facts]
    things = sorted({thing for *_, contents in places for thing in contents.split()})
    for number, (sort, spot, has_door, contents) in enumerate(places):
        place, location = f"{sort.removesuffix('Basin')}_bar_{number}", f"loc_bar_{spot}"
        place += "_bar_SinkBasin" * (sort == "SinkBasin")
        types |= {place: "receptacle", location: "location", f"{sort}Type": "rtype"}
        facts += f"receptacleType {place} {sort}Type", f"receptacleAtLocation {place} {location}"
        facts += [f"openable {place}"] * has_door
        facts += [f"canContain {sort}Type {each}Type" for each in things if (sort, each) != ("Fridge", "Pen")]
        for each in contents.split():
            thing = f"{each}_bar_{number}"
            types |= {thing: "object", f"{each}Type": "otype"}
            facts += f"objectType {thing} {each}Type", f"inReceptacle {thing} {place}"
            facts.append(f"objectAtLocation {thing} {location}")
            traits = "toggleable" if each == "DeskLamp" else "pickupable cleanable heatable coolable"
            facts += [f"{trait} {thing}" for trait in traits.split() + ["sliceable"] * (each == "Apple")]
    # The rules name these.
    types |= dict.fromkeys(("SinkType", "SinkBasinType", "MicrowaveType", "FridgeType"), "rtype")
    types |= dict.fromkeys(("KnifeType", "ButterKnifeType"), "otype")
    objects = " ".join(f"{name} - {kind}" for name, kind in types.items())
    init = " ".join(f"({fact})" for fact in dict.fromkeys(facts))
    return f"(define (problem test) (:domain alfred) (:objects {objects}) (:init {init}) (:goal {goal}))"
