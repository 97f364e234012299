"""Works out `english/wordnet/noun_traits.txt` from WordNet 3.0's database, such as Debian's wordnet-base.

python -m benchmarks.fit_explorer.noun_traits /usr/share/wordnet
"""

import argparse
from collections import defaultdict
from functools import cache
from pathlib import Path

from benchmarks.wordnet_tables import OFFENSIVE, rows, write
from pythonian_agents.english.traits import traits

SYNSETS = {
    "monster": "09483738 09504135",
    "person": "00007846",
    "animal": "00015388",
    "vehicle": "04524313",
    "valuable": "03597469 14699752",
    "clothing": "03051540 03380867",
    "weapon": "04565375",
    "instrument": "03800933",
    "light": "03636248",
    "door": "03795580",
    "seat": "04161981",
    "container": "03094503",
    "lever": "03096960",
    "machine": "03699975 03278248 02729837 03733925",
    "blade": "03154446",
    "heavy tool": "03489162",
    "rope": "03106110",
    "writing": "06470073 06589574 02870092 06793231",
    "drink": "07881800",
    "food": "07555863 00021265",
    "cover": "03366823 03876519",
    "hiding place": "03405725",
    "entrance": "02913152 04191595 09379111 03848729",
    "water": "09225146",
    "plant": "00017222",
    "fixture": "04341686",
    "object": "00021939",
}
"""Narrower traits first."""
IN_THE_CORPUS_ONLY = ("monster", "person", "animal", "plant", "food", "drink")
"""These have thousands of rare names."""
USAGE_NOTE, SHORTEST, LONGEST = ";u", 4, 11
"""WordNet marks slang, slurs and trade names with a note on their usage."""


def nouns_by_trait(folder: Path) -> dict[str, set[str]]:
    """By each noun's commonest sense, for the nouns that `english/traits.py` lacks."""
    synsets = {row[0]: row for row in rows(folder / "data.noun")}
    met = {key.partition("%")[0] for key, *_ in rows(folder / "cntlist.rev") if "%1" in key}

    @cache
    def ancestors(synset: str) -> set[str]:
        row = synsets[synset]
        return {synset}.union(*(ancestors(row[at + 1]) for at, mark in enumerate(row) if mark == "@"))

    found = defaultdict(set)
    for noun, _, count, *rest in rows(folder / "index.noun"):
        senses = rest[-int(count) :]
        is_plain = noun.isalpha() and SHORTEST <= len(noun) <= LONGEST and noun in synsets[senses[0]]
        is_unfit = noun.startswith(OFFENSIVE) or any(USAGE_NOTE in synsets[sense] for sense in senses)
        if is_plain and not is_unfit and not traits(noun):
            trait = next(
                (name for name, tops in SYNSETS.items() if ancestors(senses[0]) & {*tops.split()}), ""
            )
            if noun in met or trait not in IN_THE_CORPUS_ONLY:
                found[trait].add(noun)
    return {trait: found[trait] for trait in SYNSETS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write("noun_traits", nouns_by_trait(parser.parse_args().folder))


if __name__ == "__main__":
    main()
