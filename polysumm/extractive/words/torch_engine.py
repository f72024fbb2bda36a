"""The word network in torch, with the embeddings that it reads."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.tokenizer import Tokenizer
from polysumm.encoders.weights import WORD_EMBEDDINGS, PublishedWeights
from polysumm.extractive.words.inputs import PIECE_INPUTS, WordInput, WordScores
from polysumm.extractive.words.network import PieceReader, WordNetwork
from polysumm.extractive.words.settings import WordSettings


class WordOutput(NamedTuple):
    """`WordScores` of a batch's documents in a row."""

    terms: Tensor
    sentences: Tensor
    independence: Tensor
    states: Tensor
    key: Tensor


class WordModel(nn.Module):
    embeddings: Tensor

    def __init__(self, settings: WordSettings, dropout: float = 0.0) -> None:
        super().__init__()
        self.settings = settings
        table = PublishedWeights(Pretrained(settings.encoder, settings.encoder_revision))[WORD_EMBEDDINGS]
        self.register_buffer("embeddings", torch.from_numpy(table), persistent=False)
        self.pieces = PieceReader(table.shape[1])
        self.words = WordNetwork(settings.feature_names, dropout)

    def forward(self, inputs: WordInput) -> WordOutput:
        return WordOutput(*self.words(**self.arguments(inputs)))

    def arguments(self, inputs: WordInput) -> dict[str, Tensor]:
        """Those of the network, on its device and in its precision."""
        like = self.pieces.meaning.weight
        tensors = {}
        for name, array in inputs._asdict().items():
            tensor = torch.from_numpy(array)
            tensors[name] = tensor.to(like.device, like.dtype if tensor.is_floating_point() else torch.long)
        return tensors | {name: self.piece_vectors(tensors[name]) for name in PIECE_INPUTS}

    def piece_vectors(self, pieces: Tensor) -> Tensor:
        """(..., width), from ids (...). Id 0 stands for no piece, and gets zeros."""
        distinct, places = pieces.unique(return_inverse=True)
        vectors = self.pieces(self.embeddings[distinct]) * (distinct > 0)[:, None]
        return vectors.index_select(0, places.flatten()).view(*pieces.shape, -1)


class TorchWords:
    def __init__(self, model: WordModel, tokenizer: Tokenizer) -> None:
        self.model, self.settings, self.tokenizer = model, model.settings, tokenizer

    @torch.inference_mode()
    def scores(self, inputs: WordInput) -> WordScores:
        return WordScores(*(output.float().cpu().numpy() for output in self.model(inputs)))
