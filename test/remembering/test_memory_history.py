import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from threading import Barrier

import pytest
from hypothesis import given

import memory as package
from memory import Memory, Source, Triplet
from memory.graph import Span, TripletGraph
from memory.plan import Plan, Subgoal
from pythonian_agents.service.replica import Replica, Version
from test.remembering.histories import PATTERNS, Abandoned, actions, answers, edits, perform

KNIFE = Triplet("knife", "on", "counter")


def opened():
    memory = Memory()
    perform(memory, "move", [])
    return memory


@given(edits, edits, edits)
def test_the_index_agrees_with_a_scanned_list(first, second, third):
    graph, held = TripletGraph(), []
    for _, verb, fact in first + second + third:
        getattr(graph, verb)(*fact)
        if verb == "retract":
            held = [other for other in held if other != fact]
        else:
            held = [other for other in held if verb == "add" or other == fact or other[:2] != fact[:2]]
            held += [] if fact in held else [fact]
        assert len(graph) == len(held)
        for pattern in PATTERNS:
            fitting = [f for f in held if all(p in (None, word) for p, word in zip(pattern, f, strict=True))]
            assert graph.match(*pattern) == fitting


@given(actions)
def test_as_of_gives_what_was_believed_after_each_step(history):
    memory = opened()
    snapshots = [(answers(memory.beliefs), answers(memory.notes))]
    for action, argument in history:
        perform(memory, action, argument)
        now = answers(memory.beliefs), answers(memory.notes)
        if action in ("rewind", "fail"):
            assert now == snapshots[memory.step]
        snapshots[memory.step :] = [now]
        if action == "tell":
            memory.beliefs.ever()
    for step, snapshot in enumerate(snapshots):
        assert (answers(memory.beliefs.as_of(step)), answers(memory.notes.as_of(step))) == snapshot
        replica, graphs = Replica(memory), (memory.beliefs, memory.notes)
        for reached in step // 2, step:
            replica.advance(Version(reached, *(graph.edits.count_through(reached) for graph in graphs)))
        copy = replica.memory
        assert (copy.step, answers(copy.beliefs), answers(copy.notes)) == (step, *snapshot)


@given(actions)
def test_a_listener_that_applies_each_change_holds_the_beliefs(history):
    memory, held = opened(), set()

    def hear(change):
        assert held >= set(change.retracted) and held.isdisjoint(change.added)
        held.difference_update(change.retracted)
        held.update(change.added)

    memory.listeners.append(hear)
    for action, argument in history:
        perform(memory, action, argument)
        assert held == set(memory.beliefs.match())


def test_a_belief_keeps_its_steps_and_sources():
    memory = opened()
    for verb in "add", "add", "retract":
        perform(memory, "move", [("beliefs", verb, KNIFE)])
    perform(memory, "tell", [("beliefs", "add", KNIFE)])
    told = Source(3, "told", "friend")
    assert memory.beliefs.spans(KNIFE) == [Span([Source(1), Source(2)], until=3), Span([told])]
    assert memory.beliefs.sources(KNIFE) == [told]
    assert memory.beliefs.as_of(1).sources(KNIFE) == [Source(1)]
    assert memory.beliefs.as_of(0).match() == []


def test_ever_forgets_only_what_was_rewound():
    memory = opened()
    for room in "hall", "yard", "shed", "attic":
        perform(memory, "move", [("beliefs", "put", ("player", "at", room))])
    assert [fact.object for fact in memory.beliefs.ever("player")] == ["hall", "yard", "shed", "attic"]
    memory.rewind(2)
    assert [fact.object for fact in memory.beliefs.ever("player")] == ["hall", "yard"]
    assert memory.episodes.places() == ["hall"]


def test_a_transaction_inside_another_is_part_of_it():
    memory, heard = opened(), []
    memory.listeners.append(heard.append)
    with memory.episode("look", "A knife."):
        with memory.transaction("model"):
            memory.beliefs.add(*KNIFE)
        with pytest.raises(Abandoned), memory.transaction():
            memory.beliefs.add("ghost", "at", "hall")
            raise Abandoned
        memory.beliefs.add("counter", "at", "hall")
    assert [change.added for change in heard] == [(KNIFE, ("counter", "at", "hall"))]
    assert [edit.source for edit in memory.beliefs.edits] == [Source(1, "model"), Source(1)]


def test_misuse_is_refused_and_changes_nothing():
    memory = opened()
    with pytest.raises(ValueError, match="one episode"), memory.transaction(move=True):
        memory.beliefs.add(*KNIFE)
    with pytest.raises(RuntimeError, match="inside a transaction"), memory.transaction():
        memory.rewind(0)
    for step in -1, 1:
        with pytest.raises(ValueError, match="between 0 and 0"):
            memory.rewind(step)
    assert (memory.step, memory.beliefs.match()) == (0, [])


def test_the_plan_is_rewound_and_names_and_kept_values_are_not():
    memory = opened()
    plan = Plan("Eat", (Subgoal("take knife", "to cut"),), "kitchen", Subgoal("keen", "hungry"))
    with memory.episode("look", ""):
        memory.plan = plan
        assert memory.name(" Red  Apple") == "red apple"
    memory.keep("reply", "costly")
    assert memory.plan == plan
    memory.rewind(0)
    assert (memory.plan, memory.words("red apple"), memory.kept) == (None, "Red Apple", {"reply": "costly"})


def test_namesakes_are_numbered_and_share_their_words():
    memory = Memory()
    for expected in "maze (2)", "maze (3)":
        assert memory.namesake("Maze") == expected
        memory.set_kind(expected, "room")
    assert memory.words("maze (3)") == "Maze"


def test_a_thing_has_one_whereabouts():
    memory = Memory()
    for fact in KNIFE, ("player", "carries", "knife"), ("knife", "in", "box"), None:
        memory.move("knife", fact)
        assert memory.beliefs.match() == ([fact] if fact else [])


def test_a_neighbourhood_grows_an_edge_at_a_time():
    graph = TripletGraph()
    chain = [KNIFE, ("counter", "at", "kitchen"), ("player", "at", "kitchen")]
    for fact in chain:
        graph.add(*fact)
    assert [list(graph.neighbourhood("knife", depth)) for depth in range(5)] == [chain[:n] for n in range(5)]


def test_the_package_offers_its_names_without_loading_heavy_libraries():
    assert [getattr(package, name).__name__ for name in package.__all__] == package.__all__
    script = (
        "import sys; from memory import Memory, Store, default_embedder; default_embedder();"
        "print(*{'numpy', 'networkx', 'torch', 'transformers'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout == b"\n"


@pytest.mark.parametrize("seed", range(3))
def test_a_long_past_matches_as_it_did_then_in_any_order_of_asking(seed):
    chance, memory, then = random.Random(seed), Memory(), []
    patterns = list(product(["a", None], ["on", None], ["b", None]))
    for turn in range(400):
        with memory.episode("wait", ""):
            for _ in range(5):
                fact = chance.choice("abcdef"), chance.choice(["on", "in"]), chance.choice("abcdef")
                chance.choice([memory.beliefs.add, memory.beliefs.retract])(*fact)
        then.append([memory.beliefs.match(*pattern) for pattern in patterns])
        if turn % 150 == 149:
            memory.rewind(memory.step - 40)
            del then[-40:]
        step = chance.randrange(len(then))
        assert [memory.beliefs.as_of(step).match(*pattern) for pattern in patterns] == then[step]


def test_a_policy_and_a_query_may_build_the_same_index_at_once():
    """A policy reads with no lock, while queries go on."""
    memory = Memory()
    for step in range(3_000):
        with memory.episode("go", ""):
            memory.beliefs.put("player", "at", f"room {step % 50}")
            memory.beliefs.add(f"thing {step}", "at", "hall")
    beliefs, together = memory.beliefs, Barrier(4)

    def read(_):
        for question in (
            lambda: len(beliefs.match(None, None, "hall")),
            lambda: len(beliefs.as_of(2_998).match(None, "at")),
            lambda: len(beliefs.ever("player")),
        ):
            together.wait(10)
            yield question()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(list, map(read, range(4)))) == [[3_000, 3_000, 50]] * 4
    finally:
        sys.setswitchinterval(interval)


def test_a_history_slices_as_a_list_does():
    memory = Memory()
    for thing in "abcde":
        memory.beliefs.add(thing, "in", "box")
    edits = memory.beliefs.edits
    assert len(edits) == 5
    for part in slice(1, -1), slice(None, None, 2), slice(None, None, -1), slice(3, 0, -2):
        assert edits[part] == list(edits)[part]
