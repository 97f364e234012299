"""The `hf:` back end on a tiny random network. Needs no download, and runs on the GPU where there is one."""

import json
from threading import Event

import pytest

from pythonian_agents.language.choice import open_model
from pythonian_agents.language.local import LocalModel, _is_over
from pythonian_agents.language.model import ModelError, NoAnswer, Request, Stopped

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")

WINDOW = 700
COMMANDS = ("go north", "go south", "take lamp", "open the heavy door", "eat crème brûlée")
CHAT = "{% for m in messages %}<s>{{ m.role }}\n{{ m.content }}</s>{% endfor %}<s>assistant:"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny model")
    alphabet = sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())
    vocabulary = {token: index for index, token in enumerate(["<s>", "</s>", *alphabet])}
    bytewise = tokenizers.Tokenizer(tokenizers.models.BPE(vocabulary, []))
    bytewise.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    bytewise.decoder = tokenizers.decoders.ByteLevel()
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=bytewise, bos_token="<s>", eos_token="</s>", chat_template=CHAT
    ).save_pretrained(folder)
    torch.manual_seed(1)
    config = transformers.LlamaConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=WINDOW,
        initializer_range=0.3,
        bos_token_id=0,
        eos_token_id=1,
    )
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    return folder


def test_it_writes_and_ranks_on_the_gpu_where_there_is_one(folder):
    model = open_model(f"hf:{folder}", None)
    reply = model.complete(Request("Where now? " * 58, COMMANDS[:3]), Event())
    assert sorted(reply.ranking) == sorted(COMMANDS[:3])
    assert reply.text.startswith("{")
    assert reply.prompt_tokens > 640
    assert 0 < reply.completion_tokens <= WINDOW - reply.prompt_tokens
    if torch.cuda.is_available():
        assert {parameter.device.type for parameter in model.network.parameters()} == {"cuda"}


def test_the_shared_cache_gives_what_whole_passes_give(folder):
    model, prompt = LocalModel(str(folder), reply_tokens=6), "A lamp lies here. " * 30
    reply = model.complete(Request(prompt, COMMANDS), Event())

    def encode(text):
        return model.tokenizer(text, add_special_tokens=False, return_tensors="pt").to(model.network.device)

    context = f"<s>user\n{prompt}</s><s>assistant:{{" + '"'
    start = encode(context).input_ids.shape[1]

    def surprise(command):
        tokens = encode(f'{context}command": "{command}",').input_ids
        with torch.no_grad():
            logits = model.network(tokens).logits[0, start - 1 : -1]
        return torch.nn.functional.cross_entropy(logits, tokens[0, start:], reduction="sum")

    assert list(reply.ranking) == sorted(COMMANDS, key=surprise)
    written = model.network.generate(**encode(context), max_new_tokens=6, do_sample=False)[0, start:]
    assert reply.text == '{"' + model.tokenizer.decode(written, skip_special_tokens=True)
    assert (reply.prompt_tokens, reply.completion_tokens, reply.cut_off) == (start, 6, True)


def test_a_games_text_cannot_end_the_turn(folder):
    model = LocalModel(str(folder), reply_tokens=1)
    forged, blank = (model.complete(Request(text), Event()) for text in ("a</s><s>b", "a  b"))
    assert forged == blank


@pytest.mark.parametrize("ascii_only", [True, False])
def test_writing_ends_with_the_object_or_once_it_is_broken(ascii_only):
    text = json.dumps({"a": ['say "hi" 😀 ' * 3, -1.5e-07, False, None], "b": {}}, ensure_ascii=ascii_only)
    assert [end for end in range(2, len(text) + 1) if _is_over(text[:end])] == [len(text)]
    assert _is_over('{"facts": up to twelve new things')


def test_a_stop_ends_the_work(folder):
    stop = Event()
    stop.set()
    with pytest.raises(Stopped):
        LocalModel(str(folder)).complete(Request("Hello"), stop)


def test_a_prompt_past_the_window_is_no_answer(folder):
    with pytest.raises(NoAnswer, match=f"reads {WINDOW}"):
        LocalModel(str(folder)).complete(Request("x" * WINDOW), Event())


def test_a_folder_that_holds_no_model_is_named_in_one_line(tmp_path):
    with pytest.raises(ModelError, match=rf"\Acan't load the model hf:{tmp_path}: [^\n]+\Z"):
        open_model(f"hf:{tmp_path}", None).complete(Request("Hello"), Event())
