"""Living things: finding one of a kind, watching one grow up, and ranking animals by their span of life."""

from __future__ import annotations

from collections.abc import Callable

from memory.index import Triplet
from memory.relations import AT, HAS_FOCUSED_ON, IN, LIFE_SPAN_OF, PLAYER
from pythonian_agents.domains.science.descriptions import species_of
from pythonian_agents.domains.science.model import Lab
from pythonian_agents.domains.science.procedures.handling import (
    Procedure,
    find,
    find_outdoors,
    focus,
    is_empty_vessel,
    now,
)
from pythonian_agents.domains.science.relations import ANSWERS_TO, DEAD, EXAMINED, FOCUSED_AS, OFF, SEED
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.relations import INVENTORY

_LONG_LIVED = "a large, slow, ancient animal that lives for many decades"
_SHORT_LIVED = "a tiny, short-lived insect or rodent"


def focus_on_one(lab: Lab, kind: str) -> Procedure[str]:
    """The game gives every living thing's stage of life, and only a plant's as "in the ... stage"."""
    seen = lab.seen
    tests: dict[str, Callable[[str], bool]] = {
        "animal": seen.is_animal,
        "plant": lambda thing: seen.is_alive(thing) and seen.is_plant(thing),
        "living thing": seen.is_alive,
        "non-living thing": lambda thing: (
            is_empty_vessel(lab, thing) or (seen.has_state(thing, OFF) and lab.memory.kind(thing) == "item")
        ),
    }
    if not (chosen := lab.beliefs.objects(PLAYER, HAS_FOCUSED_ON)):
        thing = yield from find(lab, kind, tests[kind], "the task asks for one")
        yield focus(thing, f"it is one {kind}")
    if seen.is_animal(chosen[0]):
        yield Goal(INVENTORY, "it may hatch in hand, and must then be told from what else is there")
    return seen.grown(chosen[0])


def follow_animal(lab: Lab, species: str) -> Procedure[None]:
    """Focus on it at each new stage. The parser knows it by its species, whatever it looks like."""
    why = f"the {species} should be out of doors"
    yield Goal(Triplet(PLAYER, AT, (yield from find_outdoors(lab, why))), why)
    known = [thing for thing in lab.memory.notes.subjects(ANSWERS_TO, species) if lab.seen.room(thing)]
    yield from _follow(lab, known[0] if known else None, species)


def follow_plant(lab: Lab, species: str, room: str) -> Procedure[None]:
    """A seed goes through every stage, so it shows their order."""
    yield Goal(Triplet(PLAYER, AT, room), "the task says that the plants are there")
    seeds = (fact for fact in lab.ever(None, IN) if lab.seen.is_a(fact.subject, f"{species} {SEED}"))
    while not (pots := [fact.object for fact in seeds]):
        yield from find(lab, f"{species} seed", lambda _: False, "its life begins as one")
    plants = [thing for thing in lab.seen.contents(pots[0]) if lab.seen.is_plant(thing)]
    yield from _follow(lab, plants[0] if plants else None, pots[0])


def _follow(lab: Lab, individual: str | None, watched: str) -> Procedure[None]:
    if individual:
        stage = lab.seen.stage(individual) or lab.seen.called(individual)
        if stage == DEAD:
            return
        yield Goal(Triplet(individual, FOCUSED_AS, stage), f"it is seen to have reached a new stage: {stage}")
    yield now(lab, watched, EXAMINED, "watching it grow shows the order of its stages")


def rank_by_life_span(lab: Lab, room: str) -> Procedure[tuple[list[str], str]]:
    """The animals of a room, shortest-lived first, and on whose word. No run is long enough to measure it."""
    yield Goal(Triplet(PLAYER, AT, room), "the task says that the animals are there")
    yield from find(lab, "animal", lab.seen.is_animal, "the task asks for one")
    animals = list(filter(lab.seen.is_animal, lab.seen.contents(room)))
    species = [species_of(lab.seen.called(animal)) for animal in animals]
    known = lab.brief.knowledge.memory.beliefs if lab.brief.knowledge else lab.beliefs
    told = [lab.beliefs.value(kind, LIFE_SPAN_OF) or known.value(kind, LIFE_SPAN_OF) for kind in species]
    spans, source = [float(span) for span in told if isinstance(span, int | float)], "a caller says so"
    if len(spans) < len(animals):
        spans, source = _estimates(lab, species)
    return [animal for _, animal in sorted(zip(spans, animals, strict=True))], source


def _estimates(lab: Lab, species: list[str]) -> tuple[list[float], str]:
    embedder = lab.brief.embedder
    vectors = embedder.embed([f"the life span of a {kind}" for kind in species]) if embedder else None
    if embedder is None or vectors is None or not vectors.size:
        return [0.0] * len(species), "it is a guess: nothing here can measure it, and no model or caller says"
    long_lived, short_lived = embedder.embed([_LONG_LIVED, _SHORT_LIVED])
    return (vectors @ (long_lived - short_lived)).tolist(), "the embedding model suggests so"
