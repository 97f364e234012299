"""Random histories of a memory, and a plain model of what each must leave."""

from contextlib import suppress
from itertools import product

from hypothesis import strategies as st

from memory import Triplet
from memory.export import to_json

THINGS = ["key", "box", "hall"]
RELATIONS = ["in", "near"]
PATTERNS = list(product([None, *THINGS], [None, *RELATIONS], [None, *THINGS]))

facts = st.builds(Triplet, *map(st.sampled_from, (THINGS, RELATIONS, THINGS)))
edits = st.lists(
    st.tuples(
        st.sampled_from(["beliefs", "notes"]), st.sampled_from(["add", "add", "retract", "put"]), facts
    ),
    max_size=6,
)
actions = st.lists(
    st.tuples(st.sampled_from(["move", "move", "move", "tell", "fail", "loose"]), edits)
    | st.tuples(st.just("rewind"), st.integers(0, 20)),
    max_size=16,
)


class Abandoned(Exception):
    pass


def edit(memory, changes):
    for graph, verb, fact in changes:
        getattr(getattr(memory, graph), verb)(*fact)


def perform(memory, action, argument):
    if action == "move":
        with memory.episode(f"move {len(argument)}", "Done."):
            edit(memory, argument)
            memory.checkpoints[len(memory.episodes)] = repr(argument).encode()
    elif action == "tell":
        with memory.transaction("told", "friend"):
            edit(memory, argument)
    elif action == "fail":
        with suppress(Abandoned), memory.episode("fail", ""):
            edit(memory, argument)
            raise Abandoned
    elif action == "loose":
        edit(memory, argument)
        memory.flush()
    else:
        memory.rewind(argument % (memory.step + 1))


def answers(graph):
    """Every answer that a graph gives, in its order, with the sources."""
    return [graph.match(*pattern) for pattern in PATTERNS], [graph.sources(fact) for fact in graph.match()]


def everything(memory):
    graphs = memory.beliefs, memory.notes
    return (
        to_json(memory),
        [(answers(graph), list(graph.edits), graph.ever(), graph.source) for graph in graphs],
        [answers(graph.as_of(step)) for graph in graphs for step in range(memory.step + 1)],
        list(memory.episodes),
        {place: memory.episodes.tried(place) for place in memory.episodes.places()},
        memory.checkpoints,
        memory.kept,
    )
