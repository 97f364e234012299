import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings

from memory import Memory, Recall
from memory.embedder import ModelEmbedder
from test.remembering.histories import actions, perform

KNIFE = ("knife", "on", "counter")


class Letters:
    """An embedder to which texts are alike when they share runs of three letters."""

    def __init__(self):
        self.texts = []

    def embed(self, texts):
        self.texts += texts
        vectors = np.full((len(texts), 256), 1e-6, np.float32)
        for row, text in zip(vectors, texts, strict=True):
            for at in range(len(text) - 2):
                row[zlib.crc32(text[at : at + 3].encode(errors="replace")) % 256] = 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def learn(memory, command, text, *facts):
    with memory.episode(command, text):
        for fact in facts:
            memory.beliefs.add(*fact)


def found(pairs):
    return [item for item, _ in pairs]


def steps(pairs):
    return [episode.step for episode, _ in pairs]


@pytest.fixture
def house():
    memory = Memory()
    learn(memory, "", "A yard. The gate is closed.", ("gate", "is", "closed"), ("gate", "at", "yard"))
    learn(memory, "north", "Something glints.", KNIFE, ("counter", "at", "kitchen"))
    learn(memory, "look", "A fridge hums.", ("fridge", "at", "kitchen"), ("fridge", "is", "closed"))
    learn(memory, "open fridge", "Cold air.", ("red apple", "in", "fridge"), ("red apple", "is", "sliced"))
    return memory


def test_words_alone_find_facts_whatever_their_case_or_ending(house):
    assert Recall(house).facts("Slicing the APPLES?", top_k=1) == [(("red apple", "is", "sliced"), 1.0)]
    assert Recall(house).facts("a dragon") == Recall(house).episodes("a dragon") == []


@pytest.fixture(scope="module")
def model():
    return ModelEmbedder()


@pytest.mark.parametrize(
    "question",
    ["Where is the helicopter?", "Have you seen a red canoe?", "What is north of the volcano?", "giraffe"],
)
def test_a_question_about_nothing_known_gets_nothing(house, model, question):
    learn(house, "look", "An exit.", ("kitchen", "north of", "yard"))
    for recall in Recall(house), Recall(house, model):
        assert recall.facts(question) == recall.episodes(question) == []
    assert recall.facts(question, threshold=0) and recall.episodes(question, threshold=0)


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("Where is the refrigerator?", "fridge"),
        ("something to cut with", "knife"),
        ("a fruit from an orchard", "red apple"),
        ("Where did I leave that old knife?", "knife"),
        ("What is sliced?", "red apple"),
        ("fruit", "red apple"),
        ("What am I holding?", "player"),
    ],
)
def test_a_synonym_a_description_or_a_word_is_enough(house, model, question, subject):
    learn(house, "take lamp", "Taken.", ("player", "carries", "lamp"))
    assert Recall(house, model).facts(question)[0][0].subject == subject


def test_a_bare_reply_is_matched_with_its_command(house, model):
    for thing in "lamp", "sword", "rope":
        learn(house, f"drop {thing}", "Dropped.")
    best, _ = Recall(house, model).episodes("when did I put the blade down?", threshold=0)[0]
    assert best.with_command == "> drop sword\nDropped."


def test_a_rare_word_counts_for_more(house):
    assert found(Recall(house).facts("closed knife", top_k=1)) == [KNIFE]


def test_meaning_finds_what_words_miss(house):
    assert Recall(house).facts("knifepoint") == []
    assert found(Recall(house, Letters()).facts("knifepoint", top_k=1)) == [KNIFE]


def test_each_round_widens_by_one_edge(house):
    chain = [KNIFE, ("counter", "at", "kitchen"), ("fridge", "at", "kitchen")]
    assert [found(Recall(house).facts("knife", depth=depth)) for depth in range(3)] == [
        chain[: depth + 1] for depth in range(3)
    ]
    assert [len(Recall(house).facts("knife", depth=10**9, width=width)) for width in (0, 3)] == [1, 6]


def test_width_bounds_the_facts_taken_from_a_thing(house):
    learn(house, "look", "", *((f"cup {number}", "on", "counter") for number in range(500)))
    assert [len(Recall(house).facts("knife", top_k=99, width=width)) for width in (1, 7)] == [2, 8]


def test_things_that_share_only_a_state_are_not_related(house):
    assert {fact.subject for fact in found(Recall(house).facts("gate", depth=5))} == {"gate"}


def test_the_threshold_and_top_k_cut_the_ranking(house):
    recall = Recall(house, Letters())
    ranking = recall.facts("knife in the kitchen", depth=0)
    assert recall.facts("knife in the kitchen", depth=0, threshold=ranking[2][1]) == ranking[:2]
    assert recall.facts("knife in the kitchen", depth=0, top_k=3) == ranking[:3]
    assert recall.facts("knife", top_k=0) == recall.episodes("knife", top_k=0) == []
    with pytest.raises(ValueError, match="top_k must be 0 or more"):
        recall.facts("knife", top_k=-1)


def test_a_belief_is_found_behind_any_number_of_better_ones_that_were_retracted(house):
    learn(house, "look", "", *((f"bread knife {number}", "at", "shop") for number in range(1500)))
    house.beliefs.retract(None, "at", "shop")
    assert found(Recall(house).facts("bread knife", depth=0)) == [KNIFE]


def test_an_episode_is_found_by_its_text_its_command_and_the_facts_that_it_gave(house):
    learn(house, "look", "Still there.", KNIFE)
    with house.transaction("told", "friend"):
        house.beliefs.add("dragon", "at", "cave")
    recall = Recall(house)
    assert [steps(recall.episodes(text)) for text in ("hum", "open", "knife", "dragon")] == [
        [2],
        [3],
        [1, 4],
        [],
    ]
    assert steps(recall.episodes("knife", step=3)) == [1]


def test_a_repeated_episode_is_given_once(house):
    for _ in range(9):
        learn(house, "listen", "It hums and hums.")
    assert steps(Recall(house).episodes("hum")) == [12, 2]


def test_episodes_follow_a_rewind(house):
    recall = Recall(house, Letters())
    assert steps(recall.episodes("cold air", top_k=1)) == [3]
    house.rewind(1)
    for text in "Wind.", "Rain.", "Cold air again.":
        learn(house, "wait", text)
    assert steps(recall.episodes("cold air", top_k=1)) == [4]
    assert recall.episodes("rain", top_k=1)[0][0] is house.episodes[3]


@settings(max_examples=30)
@given(actions)
def test_only_what_was_believed_at_the_step_is_recalled(history):
    memory = Memory()
    recall = Recall(memory, Letters())
    for action, argument in [("move", []), *history]:
        perform(memory, action, argument)
        for step in None, memory.step // 2:
            held = memory.beliefs if step is None else memory.beliefs.as_of(step)
            ranking = recall.facts("key box hall", top_k=99, depth=2, step=step)
            assert sorted(found(ranking)) == sorted(held.match())
            scores = [1, *(score for _, score in ranking), 0]
            assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("embedder", [None, Letters()])
@pytest.mark.parametrize("text", ["", " ", "the", "(?*\\", "\0\ud800", "word " * 100_000], ids=range(6))
def test_any_text_may_be_asked_even_of_an_empty_memory(house, embedder, text):
    assert Recall(Memory(), embedder).facts(text) == Recall(Memory(), embedder).episodes(text) == []
    recall = Recall(house, embedder)
    assert all(0 < score < 0.5 for _, score in recall.facts(text) + recall.episodes(text))


def test_each_fact_and_sentence_is_embedded_once(house):
    embedder = Letters()
    recall = Recall(house, embedder)
    recall.episodes("first", threshold=0)
    house.rewind(0)
    learn(house, "north", "Something glints. A cat.", KNIFE, ("cat", "at", "kitchen"))
    embedder.texts.clear()
    recall.episodes("second", threshold=0)
    assert embedder.texts == ["second", "cat, at, kitchen", "north", "Something glints.", "A cat."]


def test_an_embedder_that_fails_once_loses_nothing(house):
    class Flaky(Letters):
        failures = 1

        def embed(self, texts):
            if len(texts) > 1 and self.failures:
                self.failures -= 1
                raise MemoryError
            return super().embed(texts)

    recall = Recall(house, Flaky())
    with pytest.raises(MemoryError):
        recall.facts("knifepoint")
    assert recall.facts("knifepoint") == Recall(house, Letters()).facts("knifepoint")


@pytest.mark.parametrize("ask", [Recall.facts, Recall.episodes])
def test_moves_go_on_while_the_embedder_works(house, ask):
    class Moving(Letters):
        def embed(self, texts):
            mover = threading.Thread(target=learn, args=(house, "wait", "", (str(house.step), "at", "yard")))
            mover.start()
            mover.join(60)
            assert not mover.is_alive()
            return super().embed(texts)

    assert ask(Recall(house, Moving()), "knife") and house.step > 4


def test_threads_recall_while_another_plays_and_rewinds(house):
    recall = Recall(house, Letters())

    def ask():
        return {(recall.facts("knife")[0][0], recall.episodes("glints")[0][0].step) for _ in range(40)}

    with ThreadPoolExecutor(3) as pool:
        askers = [pool.submit(ask) for _ in range(3)]
        for number in range(1500):
            learn(house, "wait", f"Tick {number}.", (f"mote {number}", "on", "counter"))
            if number % 7 == 0:
                house.rewind(house.step - 3 if house.step > 6 else 3)
        assert [asker.result() for asker in askers] == [{(KNIFE, 1)}] * 3
