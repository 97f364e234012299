"""From the sentences in which ScienceWorld sets a task to the procedures that carry it out."""

from __future__ import annotations

import re
from collections.abc import Callable

from memory.index import Triplet
from memory.relations import HAS_FOCUSED_ON, IS, PLAYER
from pythonian_agents.domains.science.descriptions import substance_and_phase
from pythonian_agents.domains.science.findings import TRAIT
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.procedures import circuits, growing, heat, life, mixing, sliding
from pythonian_agents.domains.science.procedures.handling import (
    ASKED,
    Procedure,
    carry,
    find_named,
    focus,
    place,
)
from pythonian_agents.domains.science.procedures.running import next_step
from pythonian_agents.domains.science.relations import GAS, LIQUID, MEASURED, RUNNING, SOLID
from pythonian_agents.planning.goals import Brief, Goal, Task, TaskSource

_PREAMBLE = re.compile(r"^(?:task description: )?(?:your task is to )?")
_OUTCOMES = {"boil": GAS, "melt": LIQUID, "freeze": SOLID, "turn on": RUNNING}
_CHANGES = {"melt": (SOLID, LIQUID), "freeze": (LIQUID, SOLID)}
_PLACE = r"(?:, which is|\. the .+? is) located around the (?P<room>[\w ]+)\."
_THRESHOLD = (
    r".* above (?P<degrees>-?\d+(?:\.\d+)?) degrees celsius, (?:focus on|place it in) the (?P<yes>[\w ]+)\."
    r".* below .*, (?:focus on|place it in) the (?P<no>[\w ]+)\."
    r" the boxes are located around the (?P<boxes>[\w ]+)"
)

Method = Callable[..., Procedure[None]]
_METHODS: list[tuple[re.Pattern[str], Method]] = []


def read_experiment(brief: Brief) -> TaskSource | None:
    text = _PREAMBLE.sub("", " ".join(brief.text.lower().split()))
    found = ((match, method) for pattern, method in _METHODS if (match := pattern.match(text)))
    match, method = next(found, (None, None))
    if match is None or method is None:
        return None
    lab, title, words = Lab(brief), re.split(r"\.(?: |$)", text)[0], match.groupdict()
    outcome = _OUTCOMES.get(words.get("verb", ""))
    stated = [Triplet(substance_and_phase(words["name"])[0], IS, outcome)] if outcome else []
    return lambda: next_step(lab, Task(title), method(lab, **words), stated)


def _task(pattern: str) -> Callable[[Method], Method]:
    def register(method: Method) -> Method:
        _METHODS.append((re.compile(pattern), method))
        return method

    return register


def _answer(lab: Lab, box: str, room: str | None, evidence: str, thing: str | None = None) -> Procedure[None]:
    """Put the thing in the box, or with no thing, focus on the box."""
    if thing and not lab.seen.named(box):
        yield carry(lab, thing, f"it must go in the {box}")
    box, why = (yield from find_named(lab, box, room, stored=False)), f"{ASKED}, since {evidence}"
    yield place(lab, thing, box, why) if thing else focus(box, why)


@_task(r"(?P<verb>boil|melt|freeze|change the state of matter of) (?:the )?(?P<name>[^.]+)\. .*first, focus")
def _change_state(lab: Lab, verb: str, name: str) -> Procedure[None]:
    substance = yield from heat.fetch_substance(lab, name)
    yield focus(substance)
    if verb in _CHANGES:
        yield from heat.change_phase(lab, substance, *_CHANGES[verb])
    else:
        yield from heat.bring_to_phase(lab, substance, GAS if verb == "boil" else None)


@_task(r"(?P<verb>boil|melt|freeze) (?:the |some )?(?P<name>[\w -]+)\.?$")
def _reach_state(lab: Lab, verb: str, name: str) -> Procedure[None]:
    substance = yield from heat.fetch_substance(lab, name)
    yield from heat.bring_to_phase(lab, substance, _OUTCOMES[verb], gently=verb == "melt")


@_task(rf"measure the (?P<quantity>temperature|melting point) of (?P<name>.+?){_PLACE}{_THRESHOLD}")
def _measure(
    lab: Lab, quantity: str, name: str, room: str, degrees: str, yes: str, no: str, boxes: str
) -> Procedure[None]:
    thermometer = yield from find_named(lab, "thermometer", stored=False)
    yield carry(lab, thermometer, "it is needed to measure")
    yield focus(thermometer)
    thing = yield from find_named(lab, name, room)
    yield focus(thing)
    experiment = heat.is_warmer if quantity == "temperature" else heat.melts_above
    is_above, evidence = yield from experiment(lab, thing, float(degrees))
    yield from _answer(
        lab, yes if is_above else no, boxes, evidence, thing if quantity == "temperature" else None
    )


@_task(
    r"(?P<verb>turn on) the (?P<name>[\w ]+?)"
    r"(?: by powering it using a (?P<source>(?:non)?renewable) power source)?\. first, f"
)
def _power(lab: Lab, verb: str, name: str, source: str | None) -> Procedure[None]:
    device = yield from find_named(lab, name, stored=False)
    yield focus(device)
    yield from circuits.power(lab, device, source == "renewable" if source else None)


@_task(
    rf"determine if (?P<name>.+?) is electrically conductive{_PLACE}"
    r".* conductive, place it in the (?P<yes>[\w ]+)\..* nonconductive, place it in the (?P<no>[\w ]+)"
)
def _test_conductivity(lab: Lab, name: str, room: str, yes: str, no: str) -> Procedure[None]:
    sample = yield from find_named(lab, name, room)
    yield focus(sample)
    conducts, evidence = yield from circuits.conducts(lab, sample)
    yield from _answer(lab, yes if conducts else no, None, evidence, sample)


@_task(
    r"(?:determine|test) (?:if|whether) (?:the )?(?P<name>.+?)"
    r" (?:conducts|is (?:electrically )?conductive)\.?$"
)
def _only_test_conductivity(lab: Lab, name: str) -> Procedure[None]:
    yield from circuits.conducts(lab, (yield from find_named(lab, name)))


@_task(r"measure the temperature of (?:the )?(?P<name>[\w -]+)\.?$")
def _only_measure(lab: Lab, name: str) -> Procedure[None]:
    thing = yield from find_named(lab, name)
    yield Goal(Triplet(thing, MEASURED, str(lab.brief.since)), ASKED)


@_task(
    r"find a\(n\) (?P<kind>animal|plant|living thing|non-living thing)\."
    r".* move it to the (?P<box>[\w ]+?) in the (?P<room>[\w ]+)"
)
def _classify(lab: Lab, kind: str, box: str, room: str) -> Procedure[None]:
    thing = yield from life.focus_on_one(lab, kind)
    yield from _answer(lab, box, room, f"it is one {kind}", thing)


@_task(r"grow an? (?P<species>[\w ]+) plant from seed\. seeds can be found in the (?P<room>[\w ]+)")
def _grow_plant(lab: Lab, species: str, room: str) -> Procedure[None]:
    yield from growing.grow_from_seed(lab, species, room)


@_task(r"grow an? (?P<fruit>[\w ]+)\. .*seeds can be found in the (?P<room>[\w ]+)")
def _grow_fruit(lab: Lab, fruit: str, room: str) -> Procedure[None]:
    yield focus((yield from growing.grow_fruit(lab, fruit, room)))


@_task(r"use chemistry to create the substance '(?P<product>[^']+)'.* near the (?P<room>[\w ]+)")
def _follow_recipe(lab: Lab, product: str, room: str) -> Procedure[None]:
    yield from mixing.read_recipe(lab, product, room)
    yield focus((yield from mixing.make(lab, product)))


@_task(r"use chemistry to create (?P<paint>[\w-]+ paint)")
def _mix_paint(lab: Lab, paint: str) -> Procedure[None]:
    secondary = yield from mixing.secondary_colour_in(lab, paint)
    if secondary and secondary != paint and not lab.beliefs.match(PLAYER, HAS_FOCUSED_ON):
        yield focus((yield from mixing.make(lab, secondary)))
    yield focus((yield from mixing.make(lab, paint)))


@_task(
    r"find the animal with the (?P<first>longest|shortest) life span(?:, then the (?P<then>\w+))?"
    r".* the '(?P<room>[\w ]+)'"
)
def _compare_life_spans(lab: Lab, first: str, then: str | None, room: str) -> Procedure[None]:
    animals, source = yield from life.rank_by_life_span(lab, room)
    done = len(lab.beliefs.match(PLAYER, HAS_FOCUSED_ON))
    for extreme in list(filter(None, (first, then)))[done:]:
        yield focus(animals[-1 if extreme == "longest" else 0], f"it has the {extreme} life span; {source}")


@_task(r"focus on the life stages of the (?P<species>[\w ]+) plant, .* located (?P<room>[\w ]+)")
def _follow_plant(lab: Lab, species: str, room: str) -> Procedure[None]:
    yield from life.follow_plant(lab, species, room)


@_task(r"focus on the \d+ life stages of the (?P<species>[\w ]+),")
def _follow_animal(lab: Lab, species: str) -> Procedure[None]:
    yield from life.follow_animal(lab, species)


@_task(r"determine which of the \w+ inclined planes \((?P<labels>.+?)\) has the (?P<extreme>\w+)")
def _compare_planes(lab: Lab, labels: str, extreme: str) -> Procedure[None]:
    planes, evidence = yield from sliding.rank_by_speed(lab, labels.split(", "))
    yield focus(planes[-1 if extreme in ("steepest", "least") else 0], evidence)


@_task(
    rf"determine {TRAIT.pattern}.* dominant, focus on the (?P<yes>[\w ]+)\."
    r".* recessive, focus on the (?P<no>[\w ]+)"
)
def _test_heredity(lab: Lab, trait: str, species: str, yes: str, no: str) -> Procedure[None]:
    is_dominant, evidence = yield from growing.is_dominant(lab, trait, species)
    yield from _answer(lab, yes if is_dominant else no, None, evidence)
