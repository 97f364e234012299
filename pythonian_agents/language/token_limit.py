"""The limit on a reply's tokens: what a server calls it, and how much the server allows."""

from __future__ import annotations

import re

from pythonian_agents.language.model import REPLY_TOKENS

_REASONING_TOKENS = 8000
_FEWEST_TOKENS = 64
"""With less room than this, no answer fits."""
_CHARACTERS_A_TOKEN = 3
"""English has about four, so a prompt's size is guessed too high rather than too low."""
_MARGIN = 64

_NAMES_LIMIT = re.compile(r"max_\w*tokens")
_UNSUPPORTED = re.compile(r"unsupported|not (supported|permitted)|unknown|unrecogni[sz]ed", re.IGNORECASE)
_WINDOW = re.compile(r"(?:context (?:length|size|window)|max_model_len)\D{1,20}(\d{3,9})")
# Not vLLM's "at least N input tokens": it stops counting at the first token that doesn't fit.
_PROMPT_SIZE = re.compile(r"(?:\(|has |contains )(\d{1,9}) (?:in the messages|input tokens)")
_NUMBER = re.compile(r"\b\d{1,9}\b")


class TokenLimit:
    def __init__(self, chosen: int | None, *, at_openai: bool) -> None:
        """A limit that the user has `chosen` is lowered to fit a server, and never raised."""
        # OpenAI's reasoning models refuse the old name, and Ollama ignores the new one.
        self._names = ["max_tokens", "max_completion_tokens"][:: -1 if at_openai else 1]
        self._chosen, self._wanted = chosen, chosen or REPLY_TOKENS
        self._most: int | None = None
        self._window: int | None = None
        self._overhead = _MARGIN
        """A prompt's tokens beyond the guess from its length."""

    @property
    def name(self) -> str:
        return self._names[0]

    def tokens(self, prompt: str) -> int:
        tokens = min(self._wanted, self._most or self._wanted)
        if self._window is None:
            return tokens
        room = self._window - len(prompt) // _CHARACTERS_A_TOKEN - self._overhead
        return min(tokens, max(room, _FEWEST_TOKENS))

    def allow_reasoning(self) -> None:
        """A model's thoughts count against the limit on its reply."""
        self._wanted = self._chosen or _REASONING_TOKENS

    def fit(self, complaint: str, prompt: str) -> bool:
        """Learn from a server's refusal of a prompt. Tells whether the next request will differ."""
        if window := _WINDOW.search(complaint):
            return self._fit_window(int(window[1]), complaint, prompt)
        if not _NAMES_LIMIT.search(complaint):
            return False
        if not _UNSUPPORTED.search(complaint) and self._fit_maximum(complaint, self.tokens(prompt)):
            return True
        has_other_name = self.name in complaint and len(self._names) > 1
        if has_other_name:
            del self._names[0]
        return has_other_name

    def _fit_maximum(self, complaint: str, sent: int) -> bool:
        stated = [n for n in map(int, _NUMBER.findall(complaint)) if _FEWEST_TOKENS <= n < sent]
        fitted = max(stated, default=max(sent // 2, REPLY_TOKENS))
        if fitted < sent:
            self._most = fitted
        return fitted < sent

    def _fit_window(self, window: int, complaint: str, prompt: str) -> bool:
        sent, guess = self.tokens(prompt), len(prompt) // _CHARACTERS_A_TOKEN
        self._window = window
        if size := _PROMPT_SIZE.search(complaint):
            self._overhead = int(size[1]) - guess + _MARGIN
        elif self.tokens(prompt) >= sent:
            # The guess was too low, and the server doesn't say by how much.
            self._overhead = window - guess - sent // 2
        if self.tokens(prompt) < sent:
            return True
        # The prompt itself is too long, which says nothing of the next one.
        self._overhead = _MARGIN
        return False
