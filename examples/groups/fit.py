"""Fit the logistic regression that tells praise, complaints and formulas, and write it into the package.

The three lists beside this file are model-written.
"""

import argparse
import random
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.groups.tones import WEIGHTS
from polysumm.extractive.split import split_document
from polysumm.readers import read_documents, read_lines
from polysumm.support.parallel import thread_share

# Their sentences neither praise nor complain, even where the news is good or bad.
PLAIN_SETS = "news/en news/fr wiki/de wiki/ja papers/en proposals/en headlines/es headlines/ru"
PLAIN_DOCUMENTS, PLAIN_SENTENCES, PLAIN_WEIGHT = 60, 100, 0.3
PENALTY = 0.05


def listed(name: str) -> list[str]:
    return list(read_lines(Path(__file__).with_name(f"{name}.txt")))


def plain_sentences(corpora: Path) -> list[str]:
    chosen, sample = [], random.Random(0).sample
    for name in PLAIN_SETS.split():
        documents = islice(read_documents([corpora / f"{name}.train.jsonl.gz"]), PLAIN_DOCUMENTS)
        sentences = [each for document in documents for each in split_document(document).text.sentences]
        chosen += sample([each for each in sentences if len(each.encode()) > 60], PLAIN_SENTENCES)
    return chosen


def regression(vectors: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """(width + 1, classes), with the biases last. `targets` is (cases, classes), times each case's weight."""
    inputs = np.column_stack([vectors, np.ones(len(vectors))])
    penalties = np.append(np.full(vectors.shape[1], PENALTY), 0)[:, None]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(inputs.shape[1], -1)
        logs = log_softmax(inputs @ weights, 1)
        errors = np.exp(logs) * targets.sum(1, keepdims=True) - targets
        gradient = inputs.T @ errors + 2 * penalties * weights
        return (penalties * weights**2).sum() - (targets * logs).sum(), gradient.ravel()

    start = np.zeros(inputs.shape[1] * targets.shape[1])
    return minimize(loss, start, jac=True, method="L-BFGS-B").x.reshape(inputs.shape[1], -1)


def write_weights(embedder: SentenceEmbedder, corpora: Path) -> None:
    praise, complaints = zip(*(line.split(" | ") for line in listed("opinions")), strict=True)
    sets = [praise, complaints, listed("formulas"), listed("remarks"), plain_sentences(corpora)]
    classes = np.eye(4)
    targets = np.repeat([*classes, PLAIN_WEIGHT * classes[-1]], list(map(len, sets)), 0)
    vectors = embedder.vectors([sentence for own in sets for sentence in own])
    np.savetxt(WEIGHTS, regression(vectors, targets), "%.3f")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    write_weights(SentenceEmbedder(thread_share()), parser.parse_args().corpora)


if __name__ == "__main__":
    main()
