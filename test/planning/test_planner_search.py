"""The search, the tour and the chart, apart from any game."""

from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from memory.core import Memory
from memory.graph import TripletGraph
from memory.index import Triplet
from memory.relations import OPPOSITE
from pythonian_agents.planning.goals import Goal
from pythonian_agents.planning.operators import Action, Operator
from pythonian_agents.planning.solver import Step, solve
from pythonian_agents.planning.tour import first_stop
from pythonian_agents.world.chart import GridChart


class Workshop:
    """A world with nothing of text games in it."""

    operators = (
        Operator(
            "paint ?x",
            gives=(("?x", "is", "painted"),),
            needs=(("?x", "is", "sanded"), ("?x", "on", "bench")),
        ),
        Operator(
            "sand ?x with ?y",
            gives=(("?x", "is", "sanded"),),
            given=(("?y", "is", "rough"),),
            unless=(("?x", "is", "glass"),),
        ),
        Operator("ship ?x", gives=(("?x", "is", "shipped"),), ends=(("?x", "on", "bench"),)),
        Operator("hatch", gives=(("hen", "is", "here"),), needs=(("egg", "is", "here"),)),
        Operator("lay", gives=(("egg", "is", "here"),), needs=(("hen", "is", "here"),)),
    )

    def __init__(self, *facts):
        self.facts = TripletGraph()
        for fact in facts:
            self.facts.add(*fact)

    def holds(self, fact):
        return self.facts.holds(*fact)

    def actions_for(self, fact):
        for operator in self.operators:
            for bound in operator.bindings(fact, self.facts.match):
                if not operator.ruled_out(bound, self.facts.match):
                    yield operator.action(bound, str)

    def place(self, action):
        return "workshop", []


def solved(world, *facts):
    return solve(world, [Goal(Triplet(*fact), "wanted") for fact in facts])


def test_steps_come_after_their_needs_and_before_what_undoes_them():
    world = Workshop(("file", "is", "rough"), ("toy", "on", "bench"))
    solution = solved(world, ("toy", "is", "shipped"), ("toy", "is", "painted"))
    assert [step.action.command for step in solution.steps] == ["sand toy with file", "paint toy", "ship toy"]


def test_a_dead_end_is_named():
    world = Workshop(("file", "is", "rough"), ("vase", "is", "glass"))
    solution = solved(world, ("vase", "is", "painted"), ("hen", "is", "here"))
    assert not solution.steps
    assert solution.hopeless == [("vase", "is", "sanded"), ("hen", "is", "here")]


@given(st.lists(st.tuples(st.integers(-9, 9).filter(bool), st.integers(-5, 4)), min_size=1, max_size=5))
def test_the_first_stop_begins_a_shortest_tour(errands):
    steps = []
    for place, after in errands:
        action = Action("do", "do", str(place))
        steps.append(
            Step(Triplet("", "", ""), action, str(place), steps[after : after + 1] if after >= 0 else [])
        )

    def distance(start, end):
        return abs(int(start) - int(end))

    def length(order):
        rooms = [step.room for step in order]
        return sum(map(distance, ["0", *rooms], rooms))

    tours = [
        order
        for order in permutations(steps)
        if all(first in order[:at] for at, step in enumerate(order) for first in step.after)
    ]
    stop = first_stop("0", steps, None, distance)
    assert min(length(tour) for tour in tours if tour[0].room == stop) == min(map(length, tours))


def charted(exits, *walk):
    memory, room = Memory(), "a"
    for way, end in (("", room), *walk):
        with memory.episode(way, ""):
            if way:
                memory.beliefs.add(end, f"{way} of", room)
                memory.beliefs.add(room, f"{OPPOSITE[way]} of", end)
            room = end
            for exit_ in exits[room].split():
                memory.beliefs.add(room, "has exit", exit_)
    return GridChart.of(memory), memory


SQUARE = {"a": "north east", "b": "south east", "c": "west south", "d": "north west"}
ROUND = ("north", "b"), ("east", "c"), ("south", "d")


def test_three_sides_of_a_square_suggest_the_fourth():
    chart, _ = charted(SQUARE, *ROUND)
    assert (chart.guess("d", "west"), chart.guess("a", "east")) == ("a", "d")


def test_a_map_that_is_not_flat_suggests_nothing():
    chart, _ = charted(SQUARE | {"e": "east"}, *ROUND, ("west", "e"))
    assert chart.guess("a", "east") is None


def test_the_chart_follows_a_rewind():
    _, memory = charted(SQUARE, *ROUND)
    memory.rewind(0)
    chart = GridChart.of(memory)
    assert (chart.ways, chart.unexplored) == ({"a": {}}, {"a": ["north", "east"]})
