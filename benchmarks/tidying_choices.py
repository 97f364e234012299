"""Tidying's choices with no score, and with no game to compile: python -m benchmarks.tidying_choices

The houses are laid out as the built-in `clean` is, from the lists that tidying's weights were set on.
"""

import argparse
from pathlib import Path
from random import Random

from benchmarks.tidying import HOUSE_SIZES, report
from memory.common_sense import common_sense_embedder
from memory.core import Memory
from memory.embedder import default_embedder
from pythonian_agents.domains.household.tidy.evidence import Place, Placing
from pythonian_agents.domains.household.tidy.placements import Placements
from pythonian_agents.domains.textworld.domain import TextWorld
from pythonian_agents.planning.goals import Brief


def lists():
    """For each list, every place with the things that belong there."""
    for part in Path(__file__).with_name("tidying_houses.txt").read_text(encoding="utf-8").split("\n\n"):
        rows = (line.split(" | ") for line in part.splitlines() if not line.startswith("#"))
        yield {Place(name, relation, room): things.split(", ") for room, relation, name, things in rows}


def score(furniture, seed, embedder):
    """The share of the maximum, and how many things were moved."""
    chance, size = Random(seed), HOUSE_SIZES[seed % len(HOUSE_SIZES)]
    rooms = chance.sample(sorted({place.room for place in furniture}), size)
    places = [place for place in furniture if place.room in rooms]
    found, spare = {}, []
    for place in places:
        stray, *others = chance.sample(furniture[place], len(furniture[place]))
        found |= dict.fromkeys(others[: chance.randint(0, 2)], place.name)
        spare.append((stray, place))
    homes = dict(chance.sample(spare, size + 2))
    for thing, home in homes.items():
        found[thing] = chance.choice(
            [at.name for at in places if at.room != home.room and at.relation == "on"]
        )
    brief = Brief(Memory(), "", embedder, domain=TextWorld())
    goals = Placements(brief, [Placing(*pair) for pair in found.items()], places, None).goals()
    moved = {thing: place for (thing, _, place), _ in goals if place != found[thing]}
    right = sum(moved.get(thing) == home.name for thing, home in homes.items())
    return (right - len(moved.keys() - homes.keys())) / len(homes), len(moved)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=6, help="houses for each list")
    parser.add_argument("--embedder")
    options = parser.parse_args()
    embedder = common_sense_embedder(options.embedder) or default_embedder(options.embedder)
    print("| List | Count | Score | Things moved | Each |\n|---|---|---|---|---|")
    for number, furniture in enumerate(lists(), 1):
        report(number, [score(furniture, seed, embedder) for seed in range(options.count)])


if __name__ == "__main__":
    main()
