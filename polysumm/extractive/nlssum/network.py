"""The NLSSum network: sentence vectors in, each sentence's chance of being in the summary out."""

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, normalize

from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.encoder import SentenceEncoder
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.signals import SIGNAL_COUNT

_LIKENESS_COUNT = 3


class Classifier(nn.Module):
    """A small transformer and a linear layer: the form that T_D, T_alpha and T_beta share."""

    def __init__(self, input_width: int, width: int, settings: NetworkSettings, outputs: int = 1) -> None:
        super().__init__()
        if width % settings.document_heads or width % 2:
            raise PolysummError(f"the width, {width}, must be even and a multiple of --document-heads")
        self.project = nn.Identity() if input_width == width else nn.Linear(input_width, width)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(
                width, settings.document_heads, 2 * width, settings.dropout, batch_first=True, norm_first=True
            )
            for _ in range(settings.document_layers)
        )
        self.norm = nn.LayerNorm(width)
        self.output = nn.Linear(width, outputs)

    def forward(self, inputs: Tensor, real: Tensor | None = None, extra: Tensor | None = None) -> Tensor:
        """Logits (batch, items), with a last axis if there are several outputs.

        inputs: (batch, items, input_width); real: (batch, items), False at padding;
        extra: (batch, items, width), added after the projection.
        """
        hidden = self.project(inputs) if extra is None else self.project(inputs) + extra
        for layer in self.layers:
            hidden = layer(hidden, src_key_padding_mask=None if real is None else ~real)
        logits = self.output(self.norm(hidden))
        return logits[..., 0] if self.output.out_features == 1 else logits


class DocumentScorer(nn.Module):
    """Equations 2 and 3, up to the sigmoid."""

    def __init__(self, input_width: int, settings: NetworkSettings, signal_count: int, outputs: int) -> None:
        super().__init__()
        self.width = settings.document_dim or input_width
        self.classifier = Classifier(input_width, self.width, settings, outputs)
        self.dropout = nn.Dropout(settings.dropout)
        self._centres = settings.document_input != "vectors"
        self.signal_count = 0
        self.signals = None
        if settings.document_input == "signals":
            self.signal_count = signal_count
            self.signals = nn.Linear(signal_count + _LIKENESS_COUNT, self.width)

    def forward(self, vectors: Tensor, signals: Tensor, real: Tensor | None = None) -> Tensor:
        """Logits (sections, sentences), with a last axis if there are several outputs.

        vectors: (sections, sentences, width); signals: (sections, sentences, signals);
        real: (sections, sentences), False at padding.
        """
        own = self.prepared(vectors, real)
        if self.signals is None:
            extra = self._positions(vectors)
        else:
            extra = self.signals(torch.cat([signals, _likeness(vectors, own, real).to(signals)], -1))
        return self.classifier(self.dropout(own), real, extra)

    def prepared(self, vectors: Tensor, real: Tensor | None) -> Tensor:
        """The vectors (sections, sentences, width) as T_D, T_alpha and T_beta read them.

        Most of an XLM-R vector is the same for all of a document's sentences. Left in, that part drowns their
        differences, and an encoder that is being trained soon makes them all alike.
        """
        if not self._centres:
            return vectors
        exact = vectors.float()
        return layer_norm(exact - _centre(exact, real), exact.shape[-1:], eps=1e-3).to(vectors.dtype)

    def _positions(self, vectors: Tensor) -> Tensor:
        """Sinusoids (sentences, width), as in PreSumm's inter-sentence transformer."""
        steps = torch.arange(vectors.shape[1], device=vectors.device)[:, None]
        angles = steps * 1e-4 ** (torch.arange(0, self.width, 2, device=vectors.device) / self.width)
        return torch.cat([angles.sin(), angles.cos()], -1).to(vectors.dtype)


def spread(vectors: Tensor, real: Tensor) -> Tensor:
    """(sections,): how far the sentences' vectors lie from their mean, as a share of their length.

    vectors: (sections, sentences, width), zeros at padding; real: (sections, sentences).
    """
    vectors = vectors.float()
    differences = (vectors - _centre(vectors, real)) * real[..., None]
    return differences.norm(dim=(1, 2)) / vectors.norm(dim=(1, 2))


def _weights(vectors: Tensor, real: Tensor | None) -> Tensor:
    """(sections, sentences, 1): 1 for a sentence and 0 at padding."""
    return torch.ones_like(vectors[..., :1]) if real is None else real[..., None].float()


def _centre(vectors: Tensor, real: Tensor | None) -> Tensor:
    """(sections, 1, width): each section's mean vector."""
    weights = _weights(vectors, real)
    return (vectors * weights).sum(1, keepdim=True) / weights.sum(1, keepdim=True)


def _likeness(vectors: Tensor, own: Tensor, real: Tensor | None) -> Tensor:
    """(sections, sentences, 3): likeness to the whole section, to its first sentence and to what follows."""
    vectors, own = vectors.float(), own.float()  # in half precision a zero row would be normalized to NaN
    weights = _weights(vectors, real)
    own = normalize(own, dim=-1) * weights
    later = own.sum(1, keepdim=True) - own.cumsum(1)
    pairs = [(vectors, _centre(vectors, real)), (own, own[:, :1]), (own, later)]
    cosines = torch.stack(
        [(normalize(a, dim=-1) * normalize(b, dim=-1, eps=1e-2)).sum(-1) for a, b in pairs], -1
    )
    deviations = (cosines - _centre(cosines, real)) * weights
    return deviations / (_centre(deviations.square(), real) + 1e-4).sqrt()


class NlsSumNetwork(nn.Module):
    def __init__(self, settings: NetworkSettings, signal_count: int = SIGNAL_COUNT, outputs: int = 1) -> None:
        super().__init__()
        self.settings = settings
        self.sentences = SentenceEncoder(settings)
        self.document = DocumentScorer(self.sentences.width, settings, signal_count, outputs)

    def frozen_weights(self) -> dict[str, Tensor]:
        """What checkpoints leave out, since it is the pretrained encoder's as it was published."""
        return {name: weight for name, weight in self.named_parameters() if not weight.requires_grad}
