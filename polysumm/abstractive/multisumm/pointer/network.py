"""The encoder and decoder that fairseq trains and that `export` traces.

The decoder scores candidates: its output vocabulary, followed by the positions of the source's window.
Token vectors come in ready, so that the run time can keep their table on disk.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, pad

from polysumm.abstractive.multisumm.description import Architecture
from polysumm.abstractive.multisumm.pointer.candidates import BLOCKED
from polysumm.abstractive.multisumm.pointer.layers import Dropout, Layer
from polysumm.abstractive.multisumm.pointer.signals import SIGNALS
from polysumm.abstractive.multisumm.sinusoids import sinusoids
from polysumm.abstractive.multisumm.vocabulary import PAD

# How far past the last copied token a position still counts as near.
_NEAR = 5
# A position that matches the last two tokens counts this many times more than one that matches the last.
_PAIR_WEIGHT = 8
_CUES = 7


class Encoded(NamedTuple):
    # (batch, window), padded.
    tokens: Tensor
    # (batch, window, 3 * width): keys and values for all the decoder's layers, and keys for its pointer.
    memory: Tensor


class _Stack(nn.Module):
    """What an encoder and a decoder both have."""

    positions: Tensor

    def __init__(self, shape: Architecture, languages: int, dropout: float, decoding: bool) -> None:
        super().__init__()
        assert shape.pointer
        self.width, self.copying = shape.pointer.width, shape.pointer.copying
        self.narrow = nn.Linear(shape.pointer.embedding_width, self.width)
        self.languages = nn.Embedding(languages, self.width)
        nn.init.normal_(self.languages.weight, std=0.1)
        length = shape.max_target_positions + 1 if decoding else shape.pointer.window
        self.register_buffer("positions", torch.from_numpy(sinusoids(length, self.width)), persistent=False)
        self.dropout = Dropout(dropout)
        self.layers = nn.ModuleList(
            Layer(self.width, shape.pointer.ffn_width, shape.heads, shape.pre_norm, dropout, decoding)
            for _ in range(shape.layers)
        )
        self.norm = nn.LayerNorm(self.width) if shape.pre_norm else nn.Identity()

    def start(self, vectors: Tensor, language: Tensor, positions: Tensor, extra: Tensor | float) -> Tensor:
        """The first layer's input, in the precision of the matrix products: bfloat16 halves what follows."""
        x = self.narrow(_standardized(vectors))
        return self.dropout(x + (self.languages(language)[:, None] + positions + extra).to(x.dtype))


class Encoder(_Stack):
    def __init__(self, shape: Architecture, languages: int, dropout: float = 0) -> None:
        super().__init__(shape, languages, dropout, decoding=False)
        self.signals = nn.Linear(len(SIGNALS), self.width)
        self.memory = nn.Linear(self.width, 3 * self.width)
        self.selector = nn.Linear(self.width, 1)

    def forward(
        self, vectors: Tensor, signals: Tensor, tokens: Tensor, language: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The memory, and for each position the logit that a summary has its word, (batch, window)."""
        features = self.features(vectors, signals, tokens, language)
        return self.memory(features), self.selector(features)[..., 0]

    def features(self, vectors: Tensor, signals: Tensor, tokens: Tensor, language: Tensor) -> Tensor:
        """vectors: (batch, window, embedding width); signals: (batch, window, signals)."""
        positions = self.positions[torch.arange(tokens.shape[1], device=tokens.device)]
        x = self.start(vectors, language, positions, self.signals(signals))
        for layer in self.layers:
            x, _ = layer(x, _padding(tokens))
        return self.norm(x)


class Decoder(_Stack):
    def __init__(self, shape: Architecture, languages: int, dropout: float = 0) -> None:
        super().__init__(shape, languages, dropout, decoding=True)
        self.widen = nn.Linear(self.width, self.narrow.in_features)
        self.reader = nn.Linear(self.width, self.width, bias=False)
        self.pointer = nn.Linear(self.width, self.width)
        self.cue_weights = nn.Linear(self.width, _CUES)

    def forward(
        self,
        vectors: Tensor,
        written: Tensor,
        language: Tensor,
        source: Encoded,
        output_vectors: Tensor,
        priors: Tensor,
        past: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """Log-probabilities (batch, steps, candidates), and the next call's `past`.

        written: (batch, all steps), from the start token on. `vectors` are those of its last `steps` tokens,
        and `past` (layers, batch, earlier steps, 2 * width) stands for the others.
        output_vectors: (tokens, embedding width); priors: (batch or 1, tokens).
        """
        keys, values, pointer_keys = source.memory.chunk(3, dim=2)
        steps = torch.arange(written.shape[1], device=written.device)
        new_steps = steps[written.shape[1] - vectors.shape[1] :]
        focus, cues = _copy_cues(written, source.tokens, new_steps)
        # A copied token brings along what the encoder knows about its place (Gu et al. 2016).
        copied = self.reader(focus.to(values.dtype) @ values)
        x = self.start(vectors, language, self.positions[new_steps], copied)
        later = (steps[None, :] > new_steps[:, None]) * BLOCKED
        padding, remembered = _padding(source.tokens), []
        for number, layer in enumerate(self.layers):
            x, kept = layer(x, later, None if past is None else past[number], (keys, values, padding))
            remembered.append(kept)
        x = self.norm(x)

        likeness = self.pointer(x) @ pointer_keys.transpose(1, 2) * self.width**-0.5
        cued = (cues * self.cue_weights(x)[..., None]).sum(2)
        places = likeness + cued + (padding[:, 0] if self.copying else BLOCKED)
        scores = torch.cat([self.vocabulary_scores(x, output_vectors, priors).float(), places.float()], dim=2)
        return scores.log_softmax(2), torch.stack(remembered)

    def features_both_ways(self, vectors: Tensor, tokens: Tensor, language: Tensor) -> Tensor:
        """For the masked language model: no source, and every token sees every other."""
        x = self.start(vectors, language, self.positions[: tokens.shape[1]], 0.0)
        for layer in self.layers:
            x, _ = layer(x, _padding(tokens))
        return self.norm(x)

    def vocabulary_scores(self, x: Tensor, output_vectors: Tensor, priors: Tensor) -> Tensor:
        """(batch, steps, tokens). The output is tied to the token vectors."""
        queries = self.widen(x) * output_vectors.shape[1] ** -0.5
        return queries @ _standardized(output_vectors).T + priors[:, None]


class Step(nn.Module):
    """One step of a search, for fairseq-generate and for an exported model alike."""

    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(
        self,
        vectors: Tensor,
        written: Tensor,
        past: Tensor,
        language: Tensor,
        tokens: Tensor,
        memory: Tensor,
        bonuses: Tensor,
        output_vectors: Tensor,
        priors: Tensor,
        slots: Tensor,
        spaceless: Tensor,
        in_a_word: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Each candidate's score (batch, candidates), and the next step's `past`.

        bonuses: (batch or 1, window), for writing a position's token for the first time.
        slots: (batch or 1, candidates). Candidates with one slot are one token, which gets all their share.
        `spaceless` and `in_a_word` are those of `WordReader.word_edges`, with a batch axis.
        """
        source = Encoded(tokens, memory)
        log_probabilities, past = self.decoder(
            vectors, written, language, source, output_vectors, priors, past
        )
        used = (written[:, :, None] == tokens[:, None, :]).float().amax(1)
        after_a_letter = (written[:, -1:] == in_a_word).float().amax(1, keepdim=True)
        by_position = bonuses * (1 - used) + BLOCKED * spaceless * after_a_letter
        earned = pad(by_position, (output_vectors.shape[0], 0))
        shares = (log_probabilities[:, 0] + earned).exp()
        return torch.zeros_like(shares).scatter_add(1, slots.expand_as(shares), shares).log(), past


def _copy_cues(written: Tensor, tokens: Tensor, steps: Tensor) -> tuple[Tensor, Tensor]:
    """How each source position stands to what has been written, at each of `steps`.

    Returns where the last token probably came from (batch, steps, window), and the cues for what to copy
    next (batch, steps, cues, window).
    """
    matches = (written[:, :, None] == tokens[:, None, :]).float()
    last = matches[:, steps]
    before_last = pad(matches, (0, 0, 1, 0))[:, steps]
    used = matches.cumsum(1)[:, steps].clamp(max=1)
    pair = last * _moved_on(before_last, 1)
    focus = last + _PAIR_WEIGHT * pair
    focus = focus / focus.sum(2, keepdim=True).clamp(min=1)
    passed = focus.cumsum(2)

    is_next = _moved_on(focus, 1)
    continues_pair = _moved_on(pair, 1)
    is_later = _moved_on(passed, 1)
    is_near = is_later - _moved_on(passed, _NEAR + 1)
    resumes = _moved_on(before_last, 1) + _moved_on(before_last, 2)  # after an added or a changed token
    cues = [is_next, continues_pair, is_later, is_near, resumes, used, is_next * used]
    return focus, torch.stack(cues, dim=2)


def _moved_on(values: Tensor, places: int) -> Tensor:
    """Each source position gets the value of the one that is `places` before it."""
    return pad(values, (places, 0))[..., :-places]


def _padding(tokens: Tensor) -> Tensor:
    """(batch, 1, 1, length), to add to attention scores."""
    return (tokens == PAD)[:, None, None, :] * BLOCKED


def _standardized(vectors: Tensor) -> Tensor:
    return layer_norm(vectors, vectors.shape[-1:])
