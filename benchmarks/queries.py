"""Queries over a long run, and how long the worst of them keep a move or a gameStop waiting."""

from contextlib import contextmanager
from itertools import product
from statistics import median
from time import perf_counter, process_time, sleep, thread_time
from types import SimpleNamespace

from benchmarks.wire import agent_process
from memory.core import Memory
from pythonian_agents.cli.assembly import Settings, open_agent
from pythonian_agents.kqml.terms import read
from pythonian_agents.service.query_service import QueryService
from pythonian_agents.service.symbolic_memory import SymbolicMemory
from pythonian_agents.service.symbols import SymbolTable

STEPS, ROOMS, MOVES = 10_000, 2_500, 2_000
AT_EACH_STEP = "(and (gameEpisode ?n ?c ?t) (gameAsOf ?n {}))"
PAST = [
    "(gameLocation ?r)",
    "(gameCarries Game-Player ?x)",
    "(and (gameLocation ?r) (gameHasExit ?r ?d))",
    "(not (gameIs Game-Lamp Game-Lit))",
]
EXPLOSIONS = {
    "joins that never end": "(and (?p ?a ?b) (?q ?c ?d) (?r ?e ?f) (different ?a {n}) (lessThan ?f ?d))",
    "joins with too many answers": "(and (?p ?a ?b) (?q ?c ?d) (different ?a {n}))",
}


def walk(memory):
    step = len(memory.episodes)
    room = f"room {step % ROOMS}"
    with memory.episode("go north", "A room."):
        memory.beliefs.put("player", "at", room)
        memory.beliefs.put("player", "carries", f"coin {step // 3}")
        memory.beliefs.add(room, "has exit", "north")
        memory.beliefs.add("lamp", "is", "lit")


def long_run():
    memory = Memory()
    queries = QueryService(SymbolicMemory(memory))
    for _ in range(STEPS):
        walk(memory)
    return memory, queries


def timed(call, *arguments, clock=perf_counter):
    started = clock()
    call(*arguments)
    return clock() - started


def past():
    for query in PAST:
        seconds = timed(long_run()[1].answer, read(AT_EACH_STEP.format(query)))
        print(f"{query} at each of {STEPS:,} steps: {seconds:.2f} s")
    feed = SimpleNamespace(push=lambda *_: None, fail=print)
    for query in "(gameLocation ?r)", "(gameStatus ?n ?s ?m ?e)", AT_EACH_STEP.format(PAST[0]):
        memory, queries = long_run()
        alone = timed(moves, memory, queries, clock=process_time)
        queries.watch(read(query), feed)
        queries.wait_for_subscribers(60)
        subscribed = timed(moves, memory, queries, clock=process_time)
        print(f"A subscription to {query} adds {(subscribed - alone) / MOVES * 1e6:.0f} us to a move")


def moves(memory, queries):
    """Timed by the process's clock, so that work which is put off to another thread counts too."""
    for _ in range(MOVES):
        walk(memory)
    queries.wait_for_subscribers(60)


def symbols():
    def add_all(names):
        table = SymbolTable("Game-")
        for name in names:
            table.add(name)

    for what, letters in ("Cyrillic", "абвгдежзиклмнопрст"), ("clashing", "!#$%&*+,./:;<=>?@^"):
        names = list(map("".join, product(letters, repeat=4)))
        small, large = (timed(add_all, names[:n], clock=thread_time) / n for n in (10_000, 100_000))
        print(f"A {what} name: {small * 1e6:.1f} us among 10,000, {large * 1e6:.1f} us among 100,000")


@contextmanager
def service():
    with agent_process("pythonian_agents", "grid", "--size", "2500", "--embedder", "none") as (wire, _):
        wire.call("achieve", "(gameRun 500)")
        yield wire


def waits(wire, seconds):
    """How long moves and stops took over KQML, for this many seconds."""
    moves, stops, end = [], [], perf_counter() + seconds

    def call(action):
        identifier = wire.send("achieve", action)
        while wire.receive()[0] != identifier:
            pass

    while perf_counter() < end:
        moves.append(timed(call, '(gameStep "look")') * 1e3)
        stops.append(timed(call, "(gameStop)") * 1e3)
        sleep(0.02)
    return (
        f"the first move {moves[0]:.1f} ms, then {median(moves):.1f} and at worst {max(moves[1:]):.1f}; "
        f"a stop at worst {max(stops):.1f}"
    )


def replanning():
    """A caller repeats the planner's own game, with and without a subscriber to the plan."""
    for game, size in ("cooking", 12), ("hunt", 12), ("grid", 400):
        with open_agent(game, Settings(size=size, embedder="none")) as agent:
            commands = [step.episode.command for step in agent.play(200)]
        medians = []
        for subscribes in False, True:
            with agent_process("pythonian_agents", game, "--size", str(size), "--embedder", "none") as (
                wire,
                _,
            ):
                if subscribes:
                    wire.call("subscribe", "(ask-all :content (gamePlan ?goal ?steps))")
                medians.append(
                    median(timed(wire.call, "achieve", f'(gameStep "{each}")') for each in commands)
                )
        print(
            f"A caller's move in {game}: {medians[0] * 1e3:.1f} ms, and {medians[1] * 1e3:.1f} with the plan"
        )


def explosions():
    with service() as wire:
        print(f"With no query: {waits(wire, 2)}")
    for (what, query), count, performative in product(EXPLOSIONS.items(), (3, 20), ("ask-all", "subscribe")):
        form = query if performative == "ask-all" else f"(ask-all :content {query})"
        with service() as wire:
            for n in range(count):
                wire.send(performative, form.format(n=n))
            print(f"{performative} to {count} {what}: {waits(wire, 7)}")


if __name__ == "__main__":
    past()
    symbols()
    replanning()
    explosions()
