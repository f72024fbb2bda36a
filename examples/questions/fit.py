"""Fit the linear models that weigh the evidence for an answer, and write them into the package.

It prints each model's figures from cross-validation by document.
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from labelled import Question, read_labelled
from scipy.optimize import minimize
from scipy.special import expit

from polysumm.encoders.embedding import Retriever
from polysumm.encoders.tokenizer import load_tokenizer
from polysumm.extractive import BUNDLED_MODEL
from polysumm.extractive.answers.passages import Passages
from polysumm.extractive.answers.search import (
    CANDIDATES,
    MeaningSearch,
    WordSearch,
    answered_features,
    query_features,
)
from polysumm.extractive.answers.weights import WEIGHTS, Features
from polysumm.extractive.split import split_document
from polysumm.extractive.terms import WordAnalyzer
from polysumm.readers import read_documents, read_lines
from polysumm.support.parallel import thread_share

FOLDS = 5
# On the squared weights of standardized features: a single number's, and each of a vector's in a model that
# chooses a sentence and in one that decides about a query.
PENALTY, CHOICE_PENALTY, DECISION_PENALTY = 0.001, 0.05, 0.01
# Queries that ask for a summary of a subject, for one of whatever the text is about, and for one fact.
BROAD, GENERAL, NARROW = (
    list(read_lines(Path(__file__).with_name(f"{name}_queries.txt")))
    for name in ("broad", "general", "narrow")
)
# The shares of real questions that may be called unanswered, or be taken for such queries.
FALSE_ALARMS, FALSELY_BROAD, FALSELY_GENERAL = 0.04, 0.04, 0.01

# From the logits of all rows, the loss and its gradient.
Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]


class Asked(NamedTuple):
    fold: int
    query: str
    passages: Passages
    is_answer: np.ndarray  # (sentences,)
    is_off_topic: bool


class Fitted(NamedTuple):
    weights: Features
    # For each case, from the weights that were fitted without its fold.
    held_out_logits: list[np.ndarray]


def matrix(features: Features) -> np.ndarray:
    return np.column_stack(list(features.values())).astype(np.float32)


def fit(cases: Sequence[Features], loss: Loss, vector_penalty: float) -> np.ndarray:
    rows = np.concatenate(list(map(matrix, cases)))
    widths = [np.size(values[0]) for values in cases[0].values()]
    spreads = [own.std(0).mean() or 1.0 for own in np.split(rows, np.cumsum(widths)[:-1], axis=1)]
    scales = np.repeat(spreads, widths)
    penalties = np.repeat([PENALTY if width == 1 else vector_penalty for width in widths], widths)
    means = np.where(rows.std(0) > 0, rows.mean(0), 0)
    rows = ((rows - means) / scales).astype(np.float32)

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss((rows @ weights.astype(np.float32)).astype(float))
        return value + penalties @ weights**2, gradient.astype(np.float32) @ rows + 2 * penalties * weights

    weights = minimize(objective, np.zeros(len(scales)), jac=True, method="L-BFGS-B").x / scales
    if "bias" in cases[0]:  # it comes first
        weights[0] -= means @ weights
    return weights


def choice_loss(labels: Sequence[np.ndarray]) -> Loss:
    """For a softmax over each case's rows, of which any that is labelled is right."""
    case = np.repeat(np.arange(len(labels)), list(map(len, labels)))
    is_right, has_answer = np.concatenate(labels), np.array([own.any() for own in labels])

    def loss(logits: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(logits - logits.max())
        total, right = np.bincount(case, odds), np.bincount(case, odds * is_right) + 1e-300
        gradient = odds * (1 / total[case] - is_right / right[case]) * has_answer[case]
        return np.log(total / right)[has_answer].mean(), gradient / has_answer.sum()

    return loss


def logistic_loss(labels: Sequence[np.ndarray]) -> Loss:
    truth = np.concatenate(labels)
    return lambda logits: (
        np.logaddexp(0, np.where(truth, -logits, logits)).mean(),
        (expit(logits) - truth) / len(truth),
    )


def cross_validated(
    cases: Sequence[Features],
    labels: Sequence[np.ndarray],
    folds: Sequence[int],
    loss_for: Callable[[Sequence[np.ndarray]], Loss],
    vector_penalty: float,
) -> Fitted:
    def without(fold: int | None) -> np.ndarray:
        kept = [number for number, own in enumerate(folds) if own != fold]
        return fit([cases[n] for n in kept], loss_for([labels[n] for n in kept]), vector_penalty)

    by_fold = list(map(without, range(FOLDS)))
    ends = np.cumsum([np.size(values[0]) for values in cases[0].values()])
    return Fitted(
        dict(zip(cases[0], np.split(without(None), ends[:-1]), strict=True)),
        [matrix(case) @ by_fold[fold] for case, fold in zip(cases, folds, strict=True)],
    )


def fit_choice(
    name: str, cases: Sequence[Features], labels: Sequence[np.ndarray], asked: Sequence[Asked]
) -> Fitted:
    fitted = cross_validated(cases, labels, [each.fold for each in asked], choice_loss, CHOICE_PENALTY)
    ranked = [
        own[np.argsort(-logits, kind="stable")]
        for own, logits, each in zip(labels, fitted.held_out_logits, asked, strict=True)
        if each.is_answer.any()
    ]
    found = (f"{np.mean([own[:n].any() for own in ranked]):.1%} among {n}" for n in (1, 3, CANDIDATES))
    print(f"{name}: of {len(ranked)} answers,", ", ".join(found), flush=True)
    return fitted


def fit_decision(
    name: str, cases: Sequence[Features], truth: Sequence[bool], folds: Sequence[int], mistaken: float
) -> Fitted:
    """The bias is set so that the share `mistaken` of the false cases are taken for true."""
    fitted = cross_validated(cases, np.array(truth)[:, None], folds, logistic_loss, DECISION_PENALTY)
    logits, is_true = np.concatenate(fitted.held_out_logits), np.array(truth)
    threshold = np.quantile(logits[~is_true], 1 - mistaken)
    fitted.weights["bias"][0] -= threshold
    print(f"{name}: {np.mean(logits[is_true] > threshold):.1%} of {is_true.sum()} found", flush=True)
    return fitted


def read_asked(path: Path) -> list[Asked]:
    asked = []
    for number, labelled in enumerate(read_labelled(path)):
        passages = Passages(split_document(labelled.document).text)
        for question in [*labelled.questions, *(Question(text, []) for text in labelled.off_topic)]:
            query, is_answer = question.text, list(map(question.is_answered_by, passages.text.sentences))
            asked.append(
                Asked(number % FOLDS, query, passages, np.array(is_answer), query in labelled.off_topic)
            )
    return asked


def fit_kind(name: str, queries: list[str], others: list[str], mistaken: float) -> Fitted:
    """Tells `queries` from `others` by their vectors."""
    everything = queries + others
    cases = [query_features(vector[None]) for vector in Retriever(thread_share()).vectors(everything)]
    truth = [True] * len(queries) + [False] * len(others)
    folds = [crc32(query.encode()) % FOLDS for query in everything]
    return fit_decision(name, cases, truth, folds, mistaken)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="questions, as docs/research/measurements.md says")
    parser.add_argument("corpora", type=Path)
    args = parser.parse_args()
    analyzer, asked = WordAnalyzer(load_tokenizer(BUNDLED_MODEL)), read_asked(args.labels)

    # XQuAD's questions take their words from the text, as those that are put to `fast` should.
    both = asked + [
        each for path in sorted(args.corpora.glob("answers/*.valid.*")) for each in read_asked(path)
    ]
    features = [WordSearch(analyzer).features(each.passages, each.query) for each in both]
    models = {"words": fit_choice("words", features, [each.is_answer for each in both], both)}

    search = MeaningSearch(analyzer, thread_share())
    retrievals = [search.retrieve(each.passages, each.query) for each in asked]
    features, labels = [each.features for each in retrievals], [each.is_answer for each in asked]
    models["retrieval"] = fit_choice("retrieval", features, labels, asked)

    read, labels, chosen = [], [], []
    for each, retrieval, logits in zip(asked, retrievals, models["retrieval"].held_out_logits, strict=True):
        candidates = np.array(each.passages.best_first(logits)[:CANDIDATES])
        read.append(search.read(each.passages, each.query, retrieval, candidates))
        labels.append(each.is_answer[candidates])
        chosen.append(candidates)
    models["reranking"] = fit_choice("reranking", read, labels, asked)

    cases = list(map(answered_features, retrievals, chosen, models["reranking"].held_out_logits))
    truth = [each.is_off_topic for each in asked]
    folds = [each.fold for each in asked]
    models["unanswered"] = fit_decision("unanswered", cases, truth, folds, FALSE_ALARMS)

    questions = [each.query for each in asked if not each.is_off_topic] + 4 * NARROW
    of_corpora = [
        each.query for each in read_documents(sorted(args.corpora.glob("query-*/*.train.jsonl.gz")))
    ]
    # The corpora's queries are all in English and on meetings or stories, so the listed ones count for more.
    models["broad"] = fit_kind("broad", of_corpora + 6 * (BROAD + GENERAL), questions, FALSELY_BROAD)
    models["general"] = fit_kind("general", 6 * GENERAL, questions + 6 * BROAD, FALSELY_GENERAL)
    with WEIGHTS.open("w", encoding="utf-8") as file:
        for model, fitted in models.items():
            for feature, weights in fitted.weights.items():
                print(model, feature, *(f"{weight:.4g}" for weight in weights), file=file)


if __name__ == "__main__":
    main()
