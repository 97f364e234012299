"""Works out the tables in `english/wordnet` from WordNet 3.0's database, such as Debian's wordnet-base.

python -m benchmarks.wordnet_tables /usr/share/wordnet
"""

import argparse
import textwrap
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from pythonian_agents.english.everyday import is_familiar, plain_words
from pythonian_agents.english.wordnet.noun_kinds import OTHER
from pythonian_agents.english.wordnet.tables import FOLDER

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
ANIMAL, ARTIFACT, FOOD, PLANT, SUBSTANCE = "05", "06", "13", "20", "27"
"""WordNet's lexicographer files."""
DOCUMENT, COVERING = "06470073", "03122748"
OFFENSIVE = ("golliw", "blackface", "dildo", "rape")
HEADING = """\
# Worked out by benchmarks/wordnet_tables.py from WordNet 3.0 (https://wordnet.princeton.edu).
# WordNet 3.0 Copyright 2006 by Princeton University. All rights reserved. See LICENSE in this folder.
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

    def is_other(senses):
        """A covering may be worn, though it is no clothing to WordNet."""
        is_made = synsets[senses[0]][1] in (ARTIFACT, SUBSTANCE) or DOCUMENT in ancestors(senses[0])
        return is_made and not any(
            kind_of(sense) or synsets[sense][1] in (ANIMAL, FOOD, PLANT) or COVERING in ancestors(sense)
            for sense in senses
        )

    found = defaultdict(set)
    for noun, _, count, *rest in rows(folder / "index.noun"):
        if not noun.isalpha() or len(noun) < 4 or is_familiar(noun) or noun.startswith(OFFENSIVE):
            continue
        senses = rest[-int(count) :]
        # A noun counts if its commonest sense, and every sense that could lie in a room, is of one kind.
        first, *others = [sense for sense in senses if synsets[sense][1] != PLANT] or [None]
        in_rooms = [first, *(sense for sense in others if synsets[sense][1] in (ARTIFACT, FOOD))]
        if is_other(senses):
            found[OTHER].update(plain_words(noun))
        elif len(kinds := set(map(kind_of, filter(None, in_rooms)))) == 1:
            found[kinds.pop()].update(plain_words(noun))
    return {kind: found[kind] for kind in (*SYNSETS, OTHER)}


def words_by_class(folder):
    """The verbs and adjectives are those that WordNet's corpus has met."""
    nouns, verbs, adjectives, adverbs = (
        {row[0] for row in rows(folder / f"index.{part}") if row[0].isalpha()}
        for part in ("noun", "verb", "adj", "adv")
    )
    met = Counter(key.partition(":")[0] for key, *_ in rows(folder / "cntlist.rev"))
    verbs = {verb for verb in verbs if met[f"{verb}%2"] and len(verb) > 2} - {*OFFENSIVE}
    adjectives = {word for word in adjectives if met[f"{word}%3"] or met[f"{word}%5"] or word[:2] == "un"}
    irregular = {form for form, stem, *_ in rows(folder / "verb.exc") if stem in verbs and form.isalpha()}

    def never_nouns(words):
        return {
            it
            for it in words
            if len(it) > 2 and not (nouns & {it, it + "s", *plain_words(it)} or is_familiar(it))
        }

    return {
        "verb": never_nouns(verbs),
        "noun or verb": verbs - never_nouns(verbs),
        "past": {form for form in irregular if not form.endswith(("ed", "ing", "s"))},
        "adjective": {word for word in never_nouns(adjectives) if not word.endswith("ed")},
        "adverb": {word for word in never_nouns(adverbs) if not word.endswith("ly")},
    }


def write(name, table):
    paragraphs = (textwrap.fill(f"{key}: {' '.join(sorted(words))}", 110) for key, words in table.items())
    (FOLDER / f"{name}.txt").write_text(HEADING + "\n" + "\n\n".join(paragraphs) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    write("noun_kinds", nouns_by_kind(folder))
    write("word_classes", words_by_class(folder))


if __name__ == "__main__":
    main()
