"""Works out `english/noun_kinds.txt` from WordNet 3.0's database, such as Debian's wordnet-base.

python -m benchmarks.wordnet_kinds /usr/share/wordnet
"""

import argparse
import textwrap
from collections import defaultdict
from functools import cache
from pathlib import Path

from pythonian_agents.english.everyday import is_familiar, plain_words
from pythonian_agents.english.noun_kinds import TABLE

SYNSETS = {
    "vegetable": "07707451",
    "fruit": "07705931",
    "meat": "07649854",
    "fish": "07775375",
    "dairy": "07843775",
    "herb": "07811416",
    "spice": "07812184",
    "alcohol": "07884567",
    "drink": "07881800",
    "food": "07555863 07566340 07570720",
    "cutlery": "03153375",
    "cookware": "03101986",
    "utensil": "03621049",
    "crockery": "03133538",
    "tool": "04451818",
    "footwear": "03380867",
    "coat": "03057021",
    "clothing": "03051540",
    "jewelry": "03597469",
    "gem": "14699752",
    "toiletry": "04447443",
    "bedding": "02820210",
    "toy": "03964744",
    "book": "06410904 02870092",
    "appliance": "03528263",
    "furniture": "03405725",
}
"""Narrower kinds first."""
ARTIFACT, FOOD, PLANT = "06", "13", "20"
"""WordNet's lexicographer files."""
SLURS = ("golliw",)
HEADING = """\
# Nouns by kind, worked out by benchmarks/wordnet_kinds.py from WordNet 3.0 (https://wordnet.princeton.edu).
# WordNet 3.0 Copyright 2006 by Princeton University. All rights reserved. It is provided "as is", with no
# warranty of any kind, under the WordNet licence: https://wordnet.princeton.edu/license-and-commercial-use
"""


def rows(path):
    return (line.partition("|")[0].split() for line in path.read_text().splitlines() if line[0] != " ")


def nouns_by_kind(folder):
    synsets = {row[0]: row for row in rows(folder / "data.noun")}

    @cache
    def ancestors(synset):
        row = synsets[synset]
        return {synset}.union(*(ancestors(row[at + 1]) for at, mark in enumerate(row) if mark == "@"))

    def kind_of(synset):
        return next((kind for kind, tops in SYNSETS.items() if ancestors(synset) & {*tops.split()}), None)

    found = defaultdict(set)
    for noun, _, count, *rest in rows(folder / "index.noun"):
        # A noun counts if its commonest sense, and every sense that could lie in a room, is of one kind.
        first, *others = [sense for sense in rest[-int(count) :] if synsets[sense][1] != PLANT] or [None]
        senses = [first, *(sense for sense in others if synsets[sense][1] in (ARTIFACT, FOOD))]
        kinds = set(map(kind_of, filter(None, senses)))
        is_wanted = noun.isalpha() and len(noun) > 3 and not (is_familiar(noun) or noun.startswith(SLURS))
        if is_wanted and len(kinds) == 1:
            found[kinds.pop()].update(plain_words(noun))
    return {kind: sorted(found[kind]) for kind in SYNSETS}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    kinds = nouns_by_kind(parser.parse_args().folder)
    paragraphs = (textwrap.fill(f"{kind}: {' '.join(nouns)}", 110) for kind, nouns in kinds.items())
    TABLE.write_text(HEADING + "\n" + "\n\n".join(paragraphs) + "\n")


if __name__ == "__main__":
    main()
