"""The embedder on a tiny random network, against each pooling's definition. Uses the GPU if there is one."""

import json

import numpy as np
import pytest

from memory import EmbedderError, Memory, Recall
from memory.embedder import ModelEmbedder, embed_query

TEXTS = ["a red apple", "knife"]
POOLINGS = {
    "mean": lambda states: states.mean(0),
    "cls": lambda states: states[0],
    "lasttoken": lambda states: states[-1],
    "max": lambda states: states.max(0),
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "model"


@pytest.fixture
def states(folder):
    """Save a network in the folder, and give the function from a text to its tokens' states."""
    import torch
    import transformers

    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "a",
        "knife",
        "red",
        "apple",
        "query",
        "passage",
        ":",
    ]
    tokenizer = transformers.BertTokenizer(vocab={word: number for number, word in enumerate(words)})
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(1)
    network = transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).eval()
    for part in tokenizer, network:
        part.save_pretrained(folder)
    return lambda text: network(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].detach().numpy()


def unit(vectors):
    return pytest.approx(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), abs=1e-3)


def library_model(folder, **options):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(folder), device="cpu", **options)


def test_a_bare_network_takes_the_mean_on_the_gpu_where_there_is_one(folder, states):
    import torch

    embedder = ModelEmbedder(str(folder))
    assert embedder.embed(TEXTS) == unit(np.array([states(text).mean(0) for text in TEXTS]))
    if torch.cuda.is_available():
        assert embedder._encoder._model.device.type == "cuda"


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize(
    ("config", "pooling"),
    [
        *(({"embedding_dimension": 16, "pooling_mode": mode}, mode) for mode in POOLINGS),
        (
            {
                "word_embedding_dimension": 16,
                "pooling_mode_cls_token": True,
                "pooling_mode_mean_tokens": False,
            },
            "cls",
        ),
    ],
)
def test_a_model_pools_as_its_files_say(folder, states, config, pooling, listed):
    library_model(folder).save(str(folder), create_model_card=False)
    (folder / "1_Pooling/config.json").write_text(json.dumps(config))
    if not listed:
        (folder / "modules.json").unlink()
    expected = np.array([POOLINGS[pooling](states(text)) for text in TEXTS])
    assert ModelEmbedder(str(folder)).embed(TEXTS) == unit(expected)


def test_a_dense_layer_is_applied(folder, states):
    from sentence_transformers.sentence_transformer.modules import Dense

    model, dense = library_model(folder), Dense(16, 4)
    model.append(dense).save(str(folder), create_model_card=False)
    weight, bias = (each.detach().numpy() for each in dense.linear.parameters())
    means = np.array([states(text).mean(0) for text in TEXTS])
    assert ModelEmbedder(str(folder)).embed(TEXTS) == unit(np.tanh(means @ weight.T + bias))


@pytest.mark.parametrize(
    ("name", "options", "query", "document"),
    [
        ("e5-small-v2", {}, "query: ", "passage: "),
        ("other", {"prompts": {"query": "red ", "passage": "apple "}}, "red ", "apple "),
        ("other", {"prompts": {"any": "red "}, "default_prompt_name": "any"}, "red ", "red "),
    ],
)
def test_queries_and_facts_get_their_own_prompts(folder, states, name, options, query, document):
    library_model(folder, **options).save(str(folder.with_name(name)), create_model_card=False)
    embedder = ModelEmbedder(str(folder.with_name(name)))
    assert embedder.embed(["knife"])[0] == unit(states(f"{document}knife").mean(0))
    assert embed_query(embedder, "knife") == unit(states(f"{query}knife").mean(0))
    memory = Memory()
    memory.beliefs.add("knife", "is", "red")
    cosine = embed_query(embedder, "apple") @ embedder.embed(["knife, is, red"])[0]
    assert Recall(memory, embedder).facts("apple", threshold=0)[0][1] == pytest.approx(0.7 * cosine, abs=1e-5)


def test_a_folder_that_is_no_model_is_refused_in_one_line(tmp_path, folder, states):
    with pytest.raises(EmbedderError, match=r"\Acan't load the embedding model .*\Z"):
        ModelEmbedder(str(tmp_path)).embed(TEXTS)
    for file in [*folder.glob("tokenizer*"), *folder.glob("vocab*")]:
        file.unlink()
    with pytest.raises(EmbedderError, match="vocabulary is missing"):
        ModelEmbedder(str(folder)).embed(TEXTS)
