"""How often recall puts the right fact in its top five, and how often it gives nothing when there is none.

Each game is toured, with every door and container opened, and then asked about. The descriptions in
memory_questions.tsv and the absent things in memory_unanswerable.tsv are model-labelled.
"""

import csv
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import numpy as np

from envs.catalogue import open_game
from memory import Memory, Recall, atlas
from memory.relations import AT, CLOSED, IN, IS, ON, PLAYER, way_of
from pythonian_agents.agent import Agent
from pythonian_agents.domains.textworld.domain import TextWorld
from pythonian_agents.policies.policy import Context

TOP = 5
SEEDS = {"tuning": range(1, 5), "held out": range(101, 107)}
WORDINGS = {
    "tuning": {
        "holder": "what is {relation} the {holder}?",
        "use and holder": "{description}, {relation} the {holder}",
        "use and room": "{description} in the {room}",
        "way": "what lies {way} of the {room}?",
    },
    "held out": {
        "holder": "what did I see {relation} the {holder}?",
        "use and holder": "the {holder} had {description}",
        "use and room": "in the {room} I saw {description}",
        "way": "where do I get by going {way} from the {room}?",
    },
}


BY_NAME = {
    "tuning": ("where is the {}?", "have you come across a {}?"),
    "held out": ("where can I find the {}?", "did I see a {} anywhere?"),
}
UNANSWERABLE = {
    "tuning": {"far-off thing": BY_NAME["tuning"], "household thing": BY_NAME["tuning"]}
    | {"room": ("what lies north of the {}?", "what is in the {}?")},
    "held out": {"far-off thing": BY_NAME["held out"], "household thing": BY_NAME["held out"]}
    | {"room": ("where do I get by going east from the {}?", "what did I see in the {}?")},
}


def table(name):
    with Path(__file__).with_name(name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def tour(name, seed):
    """The memory of a player who went everywhere and opened everything that would open."""
    with closing(open_game(name, seed, 12 if name == "cooking" else None)) as game:
        agent, tried = Agent(game, Context(Memory()), None), set()
        while agent.last.state == "playing" and (commands := _next_commands(agent.memory, tried)):
            for command in commands:
                agent.send(command)
        return agent.memory


def _next_commands(memory, tried):
    beliefs, walk = memory.beliefs, atlas.walk(memory.beliefs, memory.location)
    for room, _ in walk:
        near = beliefs.subjects(AT, room) + beliefs.objects(room, "has door")
        untried = [f"open {memory.words(thing)}" for thing in near if beliefs.holds(thing, IS, CLOSED)]
        untried += [f"go {way}" for _, way in atlas.unexplored_exits(beliefs, room)]
        for command in untried:
            if (room, command) not in tried:
                tried.add((room, command))
                return [*TextWorld().commands_along(memory, walk.route(room)), command]
    return []


def questions(memory, part):
    """Each question's kind, its text, and the facts that answer it."""
    descriptions = {row["name ends with"]: row[part] for row in table("memory_questions.tsv")}
    beliefs, wording, asked = memory.beliefs, WORDINGS[part], defaultdict(set)
    for fact in beliefs.match():
        thing, relation, holder = fact
        if way := way_of(relation):
            asked["way", wording["way"].format(way=way, room=holder)].add(fact)
        if relation not in (AT, IN, ON) or thing == PLAYER:
            continue
        blanks = {"relation": relation, "holder": holder, "room": atlas.room_of(beliefs, thing)}
        if relation != AT:
            asked["holder", wording["holder"].format(**blanks)].add(fact)
        for ending, description in descriptions.items():
            if f" {thing}".endswith(f" {ending}"):
                asked["use", description].add(fact)
                for kind in ["use and room"] + ["use and holder"] * (relation != AT):
                    asked[kind, wording[kind].format(description=description, **blanks)].add(fact)
    return [(kind, text, right) for (kind, text), right in asked.items()]


def questions_by_name(memory, part):
    placed = [fact for fact in memory.beliefs.match() if fact.relation in (AT, IN, ON)]
    things = [fact for fact in placed if fact.subject != PLAYER]
    return [("name", form.format(fact.subject), {fact}) for fact in things for form in BY_NAME[part]]


def unanswerable(memory, part):
    rows = [row for row in table("memory_unanswerable.tsv") if row[part] not in memory.names]
    forms = UNANSWERABLE[part]
    return [
        (row["kind"], form.format(row[part]), set())
        for row in rows
        for form in forms.get(row["kind"], ["{}"])
    ]


def rankers(memory, embedder):
    """Recall, and what it is compared with. The plain embeddings are of whole facts, as AriGraph's are."""
    facts = memory.beliefs.match()
    vectors = embedder.embed([", ".join(fact) for fact in facts])
    both, words = Recall(memory, embedder), Recall(memory)

    def by_embeddings(text):
        return [facts[at] for at in np.argsort(-vectors @ embedder.embed([text])[0])[:TOP]]

    return {
        "words alone": lambda text: [fact for fact, _ in words.facts(text, TOP)],
        "embeddings alone": by_embeddings,
        "recall, threshold 0": lambda text: [fact for fact, _ in both.facts(text, TOP, threshold=0)],
        "recall": lambda text: [fact for fact, _ in both.facts(text, TOP)],
    }


def report(memories, ask, part, embedder):
    """A question that no fact answers is got right by giving nothing."""
    hits = defaultdict(lambda: defaultdict(list))
    for memory in memories:
        compared = rankers(memory, embedder)
        for kind, text, right in ask(memory, part):
            for name, rank in compared.items():
                found = rank(text)
                hit = not right.isdisjoint(found) if right else not found
                hits[kind][name].append(hit)
                hits["~all"][name].append(hit)
    print("| Question | Count |", " | ".join(hits["~all"]), "|")
    for kind, results in sorted(hits.items()):
        shares = (f"{np.mean(found):.1%}" for found in results.values())
        print(f"| {kind.lstrip('~')} | {len(results['recall'])} |", " | ".join(shares), "|")


def quality(files, tuning, embedder):
    part = "tuning" if tuning else "held out"
    games = [(file, 1) for file in files] or [("cooking", seed) for seed in SEEDS[part]]
    memories = [tour(*game) for game in games]
    for ask in questions, questions_by_name, unanswerable:
        report(memories, ask, part, embedder)
