"""BERTScore (Zhang et al. 2020): each token is matched with the most similar token of the other text.

It follows the bert-score package at its defaults: no idf weights, and no rescaling.
"""

import argparse
import logging
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

import numpy as np

from polysumm.evaluation.examples import GoldExample, Run
from polysumm.evaluation.metrics.base import SummaryMetric
from polysumm.support.console import counted, positive_int
from polysumm.support.parallel import bounded_chunks

if TYPE_CHECKING:
    from polysumm.encoders.bert import TokenEncoder

logger = logging.getLogger(__name__)

# bert-score's choice for the multilingual encoders of 12 layers that it knows.
DEFAULT_LAYER = 9
# The vectors of this much text are in memory at a time.
_CHUNK_EXAMPLES, _CHUNK_CHARACTERS = 1024, 200_000


class _Tokens(NamedTuple):
    vectors: np.ndarray  # (token, width), of length 1
    # False for the marks that open and close a text: others may match them, but they seek no match.
    is_counted: np.ndarray


class BertScore(SummaryMetric):
    option, help = "bertscore", "add BERTScore, which compares meanings rather than words"
    titles: ClassVar = {"bertscore": "BERTScore"}

    def __init__(self, model: str | None = None, layer: int = DEFAULT_LAYER) -> None:
        self._model, self._layer = model, layer

    @classmethod
    def add_arguments(cls, parser: argparse.ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--bertscore-model",
            metavar="NAME",
            help="a BERT or XLM-R encoder, on the hub or in a folder (default: multilingual MiniLM)",
        )
        parser.add_argument(
            "--bertscore-layer",
            type=positive_int,
            metavar="N",
            help=f"the encoder's layer whose output is compared (default: {DEFAULT_LAYER})",
        )

    @classmethod
    def from_args(cls, args: argparse.Namespace) -> Self | None:
        if not (args.bertscore or args.bertscore_model or args.bertscore_layer):
            return None
        return cls(args.bertscore_model, args.bertscore_layer or DEFAULT_LAYER)

    @cached_property
    def _encoder(self) -> "TokenEncoder":
        from polysumm.encoders.bert import TokenEncoder
        from polysumm.encoders.pretrained import MINILM

        return TokenEncoder(self._model or MINILM, self._layer)

    def signature(self, examples: Sequence[GoldExample]) -> list[str]:
        encoder = self._encoder
        return [f"bertscore:{encoder.version()}", f"layer:{self._layer}", f"tokens:{encoder.most_tokens}"]

    def scores(self, examples: Sequence[GoldExample], runs: Sequence[Run]) -> np.ndarray:
        all_summaries = zip(*(run.summaries for run in runs), strict=True)
        rows = zip(all_summaries, (example.references for example in examples), strict=True)
        scores, cut = [], 0
        for chunk in bounded_chunks(
            counted(rows, len(examples), "BERTScore"), _CHUNK_EXAMPLES, _CHUNK_CHARACTERS, _characters
        ):
            texts = {text for summaries, references in chunk for text in (*summaries, *references)}
            tokens, cut_here = self._encode(sorted(texts))
            cut += cut_here
            for summaries, references in chunk:
                scores.append([_best_match(summary, references, tokens) for summary in summaries])
        if cut:
            message = "BERTScore read only the first %d tokens of %d longer texts; ROUGE read them whole"
            logger.warning(message, self._encoder.most_tokens, cut)
        return 100 * np.array(scores)[:, :, None]

    def _encode(self, texts: list[str]) -> tuple[dict[str, _Tokens], int]:
        """Each text's tokens, and how many of the texts were too long for the encoder."""
        encodings = self._encoder.tokenize([text.strip() for text in texts])
        all_ids = [np.array(encoding.ids) for encoding in encodings]
        tokens = {}
        for text, ids, vectors in zip(texts, all_ids, self._encoder.vectors(all_ids), strict=True):
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
            tokens[text] = _Tokens(vectors, (ids != ids[0]) & (ids != ids[-1]))
        return tokens, sum(bool(encoding.overflowing) for encoding in encodings)


def _characters(row: tuple[Sequence[str], Sequence[str]]) -> int:
    summaries, references = row
    return sum(map(len, summaries)) + sum(map(len, references))


def _best_match(summary: str, references: Sequence[str], tokens: dict[str, _Tokens]) -> np.ndarray:
    """As in the package, precision, recall and F1 each take their own best reference."""
    return np.max([_match(tokens[summary], tokens[reference]) for reference in references], axis=0)


def _match(summary: _Tokens, reference: _Tokens) -> tuple[float, float, float]:
    if not summary.is_counted.any() or not reference.is_counted.any():
        return 0.0, 0.0, 0.0
    cosines = summary.vectors @ reference.vectors.T
    precision = float(cosines.max(axis=1)[summary.is_counted].mean())
    recall = float(cosines.max(axis=0)[reference.is_counted].mean())
    return precision, recall, 2 * precision * recall / (precision + recall)
