"""Several systems' scores on one test set: a row for each language, with intervals and significance."""

import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from polysumm.console import progress
from polysumm.errors import PolysummError
from polysumm.evaluation import extras
from polysumm.evaluation.inputs import Example, System
from polysumm.rouge import significance
from polysumm.rouge.scorer import MEASURES, Pair, score_all
from polysumm.rouge.variants import snowball, variant_named
from polysumm.text.words import UNICODE

MEAN = "mean"
Row = dict[str, Any]


@dataclass(frozen=True)
class Settings:
    variant: str = "unicode"
    stem: bool = False
    resamples: int = 1000
    seed: int = 0
    # Any of "bleu", "chrf" and "novelty".
    extras: Collection[str] = ()


class _Estimate(NamedTuple):
    """Each field's mean over languages is that field for the mean row."""

    means: np.ndarray  # (system, measure, precision recall F1)
    resampled: np.ndarray  # (resample, system × measure): F1
    swapped: np.ndarray  # (resample, later system × measure): F1 less the first system's


def evaluate(examples: Sequence[Example], systems: Sequence[System], settings: Settings) -> dict[str, Any]:
    """What `polysumm score --format json` prints."""
    if "novelty" in settings.extras and (bare := next((each for each in examples if not each.text), None)):
        raise PolysummError(f"{bare.origin}: novelty needs the document's text beside the reference")
    places: dict[str, list[int]] = {}
    for place, example in enumerate(examples):
        places.setdefault(example.group, []).append(place)
    groups = dict(sorted(places.items()))
    scores = np.stack([_score(system, examples, settings) for system in systems], axis=1)
    estimates = {group: _estimate(scores[own], group, settings) for group, own in groups.items()}
    if len(groups) > 1:
        estimates[MEAN] = _Estimate(*(np.mean(field, 0) for field in zip(*estimates.values(), strict=True)))
    measures = {group: _measures(estimate) for group, estimate in estimates.items()}

    rows = []
    for index, system in enumerate(systems):
        facts = {
            group: _facts([system.summaries[i] for i in own], [examples[i] for i in own], settings)
            for group, own in groups.items()
        }
        if len(groups) > 1:
            facts[MEAN] = _mean_facts(list(facts.values()))
        rows += [
            {"name": system.name, "language": key, **own, **measures[key][index]}
            for key, own in facts.items()
        ]
    return {"signature": signature(examples, settings), "systems": rows}


def signature(examples: Sequence[Example], settings: Settings) -> str:
    parts = [variant_named(settings.variant, settings.stem).signature()]
    stemmed = {each.language for each in examples} if settings.stem and settings.variant == "unicode" else ()
    if unstemmed := sorted(code for code in stemmed if not snowball(code)):
        parts.append(f"unstemmed:{','.join(unstemmed)}")
    counts = {len(example.references) for example in examples}
    parts.append(f"refs:{counts.pop() if len(counts) == 1 else 'var'}")
    return "|".join([*parts, f"resamples:{settings.resamples}", f"seed:{settings.seed}"])


def _score(system: System, examples: Sequence[Example], settings: Settings) -> np.ndarray:
    pairs = (
        Pair(summary, example.references, example.language, f"{origin} against {example.origin}")
        for summary, origin, example in zip(system.summaries, system.origins, examples, strict=True)
    )
    if sys.stderr.isatty():  # importing the bar takes as long as scoring a thousand summaries
        pairs = progress(pairs, total=len(examples), desc=system.name, unit=" summaries")
    return score_all(pairs, settings.variant, settings.stem)


def _estimate(scores: np.ndarray, language: str, settings: Settings) -> _Estimate:
    """`scores` is (document, system, measure, precision recall F1)."""
    f1 = scores[..., 2]
    # A language's draws depend on no other language, and on no system.
    bits = np.random.PCG64([settings.seed, *language.encode()])
    resampled = significance.bootstrap_means(f1.reshape(len(f1), -1).copy(), settings.resamples, bits)
    swapped = np.zeros((settings.resamples, 0))
    if f1.shape[1] > 1:
        differences = (f1[:, 1:] - f1[:, :1]).reshape(len(f1), -1)
        swapped = significance.swapped_means(differences, settings.resamples, bits)
    return _Estimate(scores.mean(0), resampled, swapped)


def _measures(estimate: _Estimate) -> list[Row]:
    """For each system, its four measures."""
    f1 = estimate.means[..., 2]
    intervals = significance.interval(estimate.resampled).reshape(*f1.shape, 2)
    p_values = significance.p_value((f1[1:] - f1[0]).ravel(), estimate.swapped).reshape(-1, len(MEASURES))
    rows: list[Row] = [{} for _ in f1]
    for system, index in np.ndindex(f1.shape):
        measure = dict(
            zip(("precision", "recall", "f1"), estimate.means[system, index].tolist(), strict=True)
        )
        measure["f1_ci"] = intervals[system, index].tolist()
        if system:
            measure["p_value"] = float(p_values[system - 1, index])
        rows[system][MEASURES[index]] = measure
    return rows


def _facts(summaries: list[str], examples: list[Example], settings: Settings) -> Row:
    lengths = UNICODE.count(summaries)
    facts: Row = {
        "documents": len(summaries),
        "empty": int((lengths == 0).sum()),
        "words": float(lengths.mean()),
    }
    if "novelty" in settings.extras:
        shares = extras.novelty(
            summaries, [each.text for each in examples], [each.language for each in examples]
        )
        facts |= {f"novel{n}": share for n, share in zip(extras.NOVELTY_ORDERS, shares, strict=True)}
    for metric in ("bleu", "chrf"):
        if metric in settings.extras:
            references = [example.references for example in examples]
            facts[metric] = extras.sacrebleu_score(metric, summaries, references, examples[0].group)
    return facts


def _mean_facts(languages: Sequence[Mapping[str, Any]]) -> Row:
    """Counts add up; in everything else each language weighs the same."""
    mean: Row = {}
    for key, first in languages[0].items():
        values = [facts[key] for facts in languages]
        if isinstance(first, dict):
            mean[key] = {"score": float(np.mean([value["score"] for value in values]))}
        else:
            mean[key] = sum(values) if isinstance(first, int) else float(np.mean(values))
    return mean
