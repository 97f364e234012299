"""How likely a causal language model finds given endings of given sentences."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from memory.encoders import pretrained
from memory.extras import require

_SENTENCES_A_PASS = 200


class ContinuationScorer:
    def __init__(self, name: str) -> None:
        self._torch = torch = require("torch", "models")
        # bfloat16 is far quicker where a processor has it, and far slower where it must be emulated.
        has_bfloat16 = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
        dtype = torch.bfloat16 if has_bfloat16 else torch.float32
        self._tokenizer, self._network = pretrained(name, "AutoModelForCausalLM", dtype)

    def log_likelihoods(self, sentences: Sequence[tuple[str, str]]) -> list[float]:
        """Of each ending, given its beginning."""
        ordered = sorted(set(sentences))
        found: dict[tuple[str, str], float] = {}
        for start in range(0, len(ordered), _SENTENCES_A_PASS):
            batch = ordered[start : start + _SENTENCES_A_PASS]
            found.update(zip(batch, self._in_one_pass(batch), strict=True))
        return [found[sentence] for sentence in sentences]

    def _in_one_pass(self, sentences: list[tuple[str, str]]) -> list[float]:
        tree = _PrefixTree()
        asked: list[tuple[int, int, int]] = []
        for number, parts in enumerate(sentences):
            beginning, ending = (self._tokenizer.encode(part, add_special_tokens=False) for part in parts)
            nodes = tree.add([*beginning, *ending[:-1]])[len(beginning) - 1 :]
            asked += [(number, node, token) for node, token in zip(nodes, ending, strict=True)]
        numbers, before, tokens = zip(*asked, strict=True)
        kept, rows = np.unique(before, return_inverse=True)
        torch, device = self._torch, self._network.device
        with torch.inference_mode():
            logits = self._network(
                input_ids=torch.tensor([tree.tokens], device=device),
                position_ids=torch.tensor([[len(path) - 1 for path in tree.paths]], device=device),
                attention_mask=torch.tensor(tree.ancestry(), device=device)[None, None],
                logits_to_keep=torch.tensor(kept, device=device),
                use_cache=False,
            ).logits[0]
            chosen = logits.float().log_softmax(-1)[rows.tolist(), list(tokens)]
        return list(np.bincount(numbers, chosen.cpu().numpy()))


class _PrefixTree:
    """Sentences as one sequence, in which shared beginnings stand once and a token sees only its own."""

    def __init__(self) -> None:
        self.tokens: list[int] = []
        self.paths: list[list[int]] = []
        """For each node, the nodes from its sentence's start up to itself."""
        self._nodes: dict[tuple[int, int], int] = {}

    def add(self, tokens: list[int]) -> list[int]:
        path: list[int] = []
        for token in tokens:
            node = self._nodes.setdefault((path[-1] if path else -1, token), len(self.tokens))
            path = [*path, node]
            if node == len(self.tokens):
                self.tokens.append(token)
                self.paths.append(path)
        return path

    def ancestry(self) -> np.typing.NDArray[np.bool_]:
        sees = np.zeros((len(self.paths),) * 2, np.bool_)
        for row, path in zip(sees, self.paths, strict=True):
            row[path] = True
        return sees
