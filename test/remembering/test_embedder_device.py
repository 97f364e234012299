"""The embedder on a tiny random network. Needs no download, and runs on the GPU where there is one."""

import numpy as np
import pytest

from memory.embedder import ModelEmbedder


def test_it_embeds_on_the_gpu_where_there_is_one_as_the_processor_would(tmp_path):
    import torch
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "knife", "red", "apple"]
    tokenizer = transformers.BertTokenizer(vocab={word: number for number, word in enumerate(words)})
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(1)
    network = transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).eval()
    for part in tokenizer, network:
        part.save_pretrained(tmp_path)

    embedder, texts = ModelEmbedder(str(tmp_path)), ["a red apple", "knife"]
    for text, vector in zip(texts, embedder.embed(texts), strict=True):
        states = network(**tokenizer(text, return_tensors="pt")).last_hidden_state
        expected = states[0].mean(0).detach().numpy()
        assert vector == pytest.approx(expected / np.linalg.norm(expected), abs=1e-3)
    if torch.cuda.is_available():
        assert embedder._model._network.device.type == "cuda"
