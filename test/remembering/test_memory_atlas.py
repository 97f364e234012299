import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from memory import Memory, atlas
from memory.graph import TripletGraph
from memory.relations import DIRECTIONS, leads, way_of
from pythonian_agents.domains.fiction.domain import Fiction
from pythonian_agents.domains.textworld.domain import TextWorld

rooms = st.sampled_from("abcdef")


def graph_of(*facts):
    graph = TripletGraph()
    for fact in facts:
        graph.add(*fact)
    return graph


@given(st.dictionaries(st.tuples(rooms, st.sampled_from(["north", "up", "climb tree"])), rooms), rooms)
def test_a_route_is_a_shortest_path(ways, goal):
    graph = graph_of(*((end, leads(way), start) for (start, way), end in ways.items()))
    network = nx.DiGraph([("a", "a"), *((start, end) for (start, _), end in ways.items())])
    route = atlas.route(graph, "a", goal)
    assert (None if route is None else len(route)) == nx.shortest_path_length(network, "a").get(goal)
    here = "a"
    for passage in route or ():
        here = ways[here, passage.way]
    assert route is None or here == goal


def test_a_locked_door_bars_the_way_until_its_key_is_in_hand():
    graph = graph_of(
        ("yard", "north of", "hall"),
        ("hall", "has north door", "gate"),
        ("gate", "is", "closed"),
        ("gate", "is", "locked"),
        ("key", "unlocks", "gate"),
    )
    assert atlas.route(graph, "hall", "yard") is None
    graph.add("player", "carries", "key")
    route = atlas.route(graph, "hall", "yard")
    assert TextWorld().commands_along(Memory(), route, graph) == [
        "unlock gate with key",
        "open gate",
        "go north",
    ]


def test_a_route_is_worded_as_the_game_wants():
    memory, route = Memory(), [atlas.Passage("hall", "north", "yard"), atlas.Passage("yard", "in", "shed")]
    assert Fiction().commands_along(memory, route) == ["north", "in"]


def test_an_exit_is_unexplored_until_its_far_side_is_known():
    graph = graph_of(("hall", "has exit", "north"), ("hall", "has exit", "up"), ("yard", "north of", "hall"))
    assert atlas.unexplored_exits(graph) == [("hall", "up")]


def test_a_thing_is_in_the_room_of_whatever_holds_it():
    graph = graph_of(
        ("coin", "in", "purse"),
        ("player", "carries", "purse"),
        ("player", "at", "hall"),
        ("hen", "in", "egg"),
        ("egg", "in", "hen"),
    )
    assert [atlas.room_of(graph, thing) for thing in ("coin", "hen", "ghost")] == ["hall", None, None]


def test_a_passage_gives_back_its_way():
    ways = [*DIRECTIONS, "climb tree", "get out of", "x from"]
    assert [way_of(leads(way)) for way in ways] == ways
    assert way_of("made of") is None
