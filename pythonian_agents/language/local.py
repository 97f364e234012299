"""A causal model run in this process by transformers, on a GPU where there is one."""

from __future__ import annotations

import atexit
import json
from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from inspect import signature
from threading import Event, Lock
from typing import Any

from memory.extras import require
from pythonian_agents.language.model import (
    REPLY_TOKENS,
    ModelError,
    NoAnswer,
    Reply,
    Request,
    Stopped,
    one_line,
)

_OPENING = '{"'
"""Put in the model's mouth, so that it writes no preamble. After a bare brace it would indent every line."""
_CHUNK = 256
"""Prompt tokens read between two looks at `stop`."""
_LOOP_TOKENS = 24
"""A reply whose last so many tokens came twice before is going round in circles."""
_LONGEST_STUB = len(r"\ud83d\ude00")


class LocalModel:
    def __init__(self, source: str, reply_tokens: int = REPLY_TOKENS) -> None:
        """`source` is a name on the Hugging Face hub, or a folder."""
        self.name = f"hf:{source}"
        self._source, self._reply_tokens = source, reply_tokens
        self._busy, self._exiting = Lock(), Event()

    @cached_property
    def tokenizer(self) -> Any:
        return self._load(require("transformers", "models").AutoTokenizer)

    @cached_property
    def network(self) -> Any:
        torch = require("torch", "models")
        device = "cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu"
        # Most processors have to emulate the half precision that weights come in.
        dtype = torch.float32 if device == "cpu" else "auto"
        network = self._load(require("transformers", "models").AutoModelForCausalLM, dtype=dtype)
        atexit.register(self._finish)
        return network.to(device)

    @cached_property
    def _cache_name(self) -> str:
        """transformers renamed the argument in the course of version 5."""
        return "cache" if "cache" in signature(self.network.forward).parameters else "past_key_values"

    def complete(self, request: Request, stop: Event) -> Reply:
        def heed_stop() -> None:
            if stop.is_set() or self._exiting.is_set():
                raise Stopped

        torch = require("torch", "models")
        try:
            return self._complete(request, heed_stop)
        except torch.OutOfMemoryError:
            raise ModelError(f"{self.name} does not fit in the GPU's memory") from None

    def _complete(self, request: Request, heed_stop: Callable[[], None]) -> Reply:
        prompt = self._encode(request.prompt)
        commands = {command: self._encode_command(command) for command in request.commands}
        window = getattr(self.network.config, "max_position_embeddings", None)
        room = window - len(prompt) if window else self._reply_tokens
        if room <= max(map(len, commands.values()), default=0):
            raise NoAnswer(f"the prompt has {len(prompt)} tokens, and {self.name} reads {window}")
        with self._busy, require("torch", "models").inference_mode():
            cache = self._read(prompt[:-1], heed_stop)
            likelihoods = {}
            for command, tokens in commands.items():
                heed_stop()
                likelihoods[command] = self._likelihood(deepcopy(cache), prompt[-1], tokens)
            limit = min(self._reply_tokens, room)
            written = self._write(prompt, cache, limit, heed_stop)
        return Reply(
            self._decode(written),
            len(prompt),
            len(written),
            cut_off=len(written) == limit,
            ranking=tuple(sorted(likelihoods, key=likelihoods.__getitem__, reverse=True)),
        )

    def _load(self, kind: Any, **options: Any) -> Any:
        require("transformers", "models").logging.disable_progress_bar()
        try:
            return kind.from_pretrained(self._source, trust_remote_code=False, **options)
        # The hub, the file formats and each architecture have errors of their own.
        except Exception as error:
            raise ModelError(f"can't load the model {self.name}: {one_line(str(error))}") from error

    def _encode(self, prompt: str) -> list[int]:
        tokenizer = self.tokenizer
        # A game's text must not be able to end the user's turn.
        for special in tokenizer.added_tokens_decoder.values():
            if special.special:
                prompt = prompt.replace(special.content, " ")
        if not tokenizer.chat_template:
            return list(tokenizer.encode(f"{prompt}\n{_OPENING}"))
        chat = tokenizer.apply_chat_template(
            [{"role": "user", "content": prompt}],
            add_generation_prompt=True,
            tokenize=False,
            enable_thinking=False,
        )
        return list(tokenizer.encode(chat + _OPENING, add_special_tokens=False))

    def _encode_command(self, command: str) -> list[int]:
        member = f'command": {json.dumps(command, ensure_ascii=False)},'
        return list(self.tokenizer.encode(member, add_special_tokens=False))

    def _decode(self, written: list[int]) -> str:
        return _OPENING + str(self.tokenizer.decode(written, skip_special_tokens=True))

    def _tensor(self, tokens: list[int]) -> Any:
        return require("torch", "models").tensor([tokens], device=self.network.device)

    def _read(self, tokens: list[int], heed_stop: Callable[[], None]) -> Any:
        """The network's cache after the prompt, which the ranking and the reply share."""
        cache = None
        for start in range(0, len(tokens), _CHUNK):
            heed_stop()
            chunk = self._tensor(tokens[start : start + _CHUNK])
            output = self.network(chunk, use_cache=True, logits_to_keep=1, **{self._cache_name: cache})
            cache = output[self._cache_name]
        return cache

    def _likelihood(self, cache: Any, last: int, tokens: list[int]) -> float:
        logits = self.network(self._tensor([last, *tokens[:-1]]), **{self._cache_name: cache}).logits[0]
        return float(logits.float().log_softmax(-1).gather(1, self._tensor(tokens).T).sum())

    def _write(self, prompt: list[int], cache: Any, limit: int, heed_stop: Callable[[], None]) -> list[int]:
        def finished(tokens: Any, scores: Any, **_: Any) -> Any:
            heed_stop()
            written = tokens[0, len(prompt) :].tolist()
            text, tail = self._decode(written), self.tokenizer.decode(written[-_LOOP_TOKENS:])
            circling = len(written) > _LOOP_TOKENS and text.count(tail) > 2
            return self._tensor([circling or _is_over(text)])[0]

        tokens = self._tensor(prompt)
        output = self.network.generate(
            tokens,
            attention_mask=tokens.new_ones(tokens.shape),
            max_new_tokens=limit,
            do_sample=False,
            pad_token_id=self.tokenizer.eos_token_id,
            stopping_criteria=[finished],
            **{self._cache_name: cache},
        )
        return list(output[0, len(prompt) :].tolist())

    def _finish(self) -> None:
        """Python aborts if it exits while another thread is inside torch."""
        self._exiting.set()
        with self._busy:
            pass


def _is_over(text: str) -> bool:
    """Whether a reply is a whole JSON object, or can no longer become one."""
    try:
        json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        # An error near the end may only be an unfinished word, number or escape.
        return not error.msg.startswith("Unterminated string") and len(text) - error.pos > _LONGEST_STUB
    return True
