"""The word network on a batch, and the shortlists that its output gives."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.covering.coverage import Coverage, WordScores, sentence_weights
from polysumm.extractive.nlssum.network import NlsSumNetwork
from polysumm.extractive.nlssum.sections import Section
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.shortlist import short_windows, shortlist_of, shortlist_section
from polysumm.extractive.nlssum.word_network import opener_logits

from ..data.nls_word_dataset import WordTexts


class WordOutput(NamedTuple):
    """`WordScores` of all the documents in a row."""

    terms: Tensor
    sentences: Tensor
    openers: Tensor
    states: Tensor
    summary_openers: Tensor  # (documents,): of each reference's first words

    def by_document(self, texts: WordTexts) -> list[WordScores]:
        terms = [len(row.counts) for row in texts.rows]
        sentences = [len(row.indices) for row in texts.rows]
        sizes = terms, sentences, sentences, sentences
        parts = [each.detach().float().cpu().split(own) for each, own in zip(self, sizes, strict=False)]
        return [WordScores(*(part.numpy() for part in own)) for own in zip(*parts, strict=True)]


def run_word_network(network: NlsSumNetwork, sample: dict[str, Any]) -> WordOutput:
    terms, sentences, openers, states = network.words(**network.word_inputs(sample["texts"].signals))
    return WordOutput(
        terms, sentences, openers, states, opener_logits(network.piece_vectors(sample["summary_pieces"]))
    )


def shortlists(
    words: WordOutput, texts: WordTexts, tokenizer: Tokenizer, settings: NetworkSettings
) -> tuple[Tensor, list[Section]]:
    """The shortlisted sentences' indices among the batch's, and each document's as a section."""
    places, sections, offset = [], [], 0
    for row, sentences, scores in zip(texts.rows, texts.sentences, words.by_document(texts), strict=True):
        weights = sentence_weights(scores, row.relevance)
        densities = Coverage(row.entries, scores.terms, weights, row.costs).densities()
        chosen = shortlist_of(densities, row.summary_words, settings)
        windows = short_windows([sentences[index] for index in chosen], tokenizer, settings)
        sections.append(shortlist_section(windows, scores.states[chosen], densities[chosen]))
        places.append(offset + chosen)
        offset += len(sentences)
    return torch.from_numpy(np.concatenate(places)), sections
