"""Several systems' scores on one test set: a row for each language, with intervals and significance."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from polysumm.errors import PolysummError
from polysumm.evaluation.examples import GoldExample, System
from polysumm.evaluation.metrics import CorpusMetric, Metric, SummaryMetric
from polysumm.rouge import significance

MEAN = "mean"
Row = dict[str, Any]


class Resampling(NamedTuple):
    resamples: int = 1000
    seed: int = 0


class _Estimate(NamedTuple):
    """Each field's mean over languages is that field for the mean row."""

    means: np.ndarray  # (run, measure, precision recall F1)
    resampled: np.ndarray  # (resample, system × measure): F1
    swapped: np.ndarray  # (resample, later system × measure): F1 less the first system's


def evaluate(
    examples: Sequence[GoldExample],
    systems: Sequence[System],
    metrics: Sequence[Metric],
    resampling: Resampling,
) -> dict[str, Any]:
    """What `polysumm score --format json` prints."""
    for metric in metrics:
        if metric.needs_text and (bare := next((each for each in examples if not each.text), None)):
            raise PolysummError(
                f"{bare.origin}: {metric.option} needs the document's text beside the reference"
            )
    signature = _signature(examples, metrics, resampling)
    places: dict[str, list[int]] = {}
    for place, example in enumerate(examples):
        places.setdefault(example.group, []).append(place)
    groups = dict(sorted(places.items()))
    by_summary = [metric for metric in metrics if isinstance(metric, SummaryMetric)]
    by_corpus = [metric for metric in metrics if isinstance(metric, CorpusMetric)]
    measures = _measures(examples, groups, systems, by_summary, resampling)

    rows = []
    for index, system in enumerate(systems):
        by_run = [_figures(examples, groups, run.summaries, by_corpus) for run in system.runs]
        for language, measured in measures.items():
            figures = _over_runs([run[language] for run in by_run])
            rows.append({"name": system.name, "language": language, **figures, **measured[index]})
    return {"signature": signature, "systems": rows}


def _signature(examples: Sequence[GoldExample], metrics: Sequence[Metric], resampling: Resampling) -> str:
    parts = [part for metric in metrics for part in metric.signature(examples)]
    counts = {len(example.references) for example in examples}
    parts.append(f"refs:{counts.pop() if len(counts) == 1 else 'var'}")
    return "|".join([*parts, f"resamples:{resampling.resamples}", f"seed:{resampling.seed}"])


def _measures(
    examples: Sequence[GoldExample],
    groups: Mapping[str, list[int]],
    systems: Sequence[System],
    metrics: Sequence[SummaryMetric],
    resampling: Resampling,
) -> dict[str, list[Row]]:
    """For each language and system, its measures with their intervals and tests."""
    runs = [run for system in systems for run in system.runs]
    ends = np.cumsum([len(system.runs) for system in systems])
    runs_of = np.split(np.arange(len(runs)), ends[:-1])
    scores = np.concatenate([metric.scores(examples, runs) for metric in metrics], axis=2)
    estimates = {group: _estimate(scores[own], runs_of, group, resampling) for group, own in groups.items()}
    if len(groups) > 1:
        estimates[MEAN] = _Estimate(*(np.mean(field, 0) for field in zip(*estimates.values(), strict=True)))
    keys = [key for metric in metrics for key in metric.titles]
    return {group: _described(estimate, runs_of, keys) for group, estimate in estimates.items()}


def _estimate(
    scores: np.ndarray, runs_of: list[np.ndarray], language: str, resampling: Resampling
) -> _Estimate:
    """`scores` is (document, run, measure, precision recall F1). `runs_of` lists each system's runs."""
    documents, resamples = len(scores), resampling.resamples
    run_f1 = scores[..., 2]
    f1 = np.stack([run_f1[:, own].mean(1) for own in runs_of], axis=1)  # (document, system, measure)
    # A language's draws depend on no other language, and on no system.
    bits = np.random.PCG64([resampling.seed, *language.encode()])
    resampled = significance.bootstrap_means(f1.reshape(documents, -1), resamples, bits)
    swapped = np.zeros((resamples, 0))
    if len(runs_of) > 1:
        differences = f1[:, 1:] - f1[:, :1]
        swapped = significance.swapped_means(differences.reshape(documents, -1), resamples, bits)
    return _Estimate(scores.mean(0), resampled, swapped)


def _described(estimate: _Estimate, runs_of: list[np.ndarray], keys: list[str]) -> list[Row]:
    means = np.stack([estimate.means[own].mean(0) for own in runs_of])
    f1 = means[..., 2]  # (system, measure)
    intervals = significance.interval(estimate.resampled).reshape(*f1.shape, 2)
    p_values = significance.p_value((f1[1:] - f1[0]).ravel(), estimate.swapped).reshape(-1, len(keys))
    rows: list[Row] = [{} for _ in runs_of]
    for system, index in np.ndindex(f1.shape):
        measure = dict(zip(("precision", "recall", "f1"), means[system, index].tolist(), strict=True))
        measure["f1_ci"] = intervals[system, index].tolist()
        if len(runs_of[system]) > 1:
            by_run = estimate.means[runs_of[system], index, 2]
            measure |= {"f1_sd": float(by_run.std(ddof=1)), "f1_runs": by_run.tolist()}
        if system:
            measure["p_value"] = float(p_values[system - 1, index])
        rows[system][keys[index]] = measure
    return rows


def _figures(
    examples: Sequence[GoldExample],
    groups: Mapping[str, list[int]],
    summaries: Sequence[str],
    metrics: Sequence[CorpusMetric],
) -> dict[str, Row]:
    """One run's figures for each language."""
    rows: dict[str, Row] = {}
    for group, own in groups.items():
        rows[group] = {"documents": len(own)}
        for metric in metrics:
            rows[group] |= metric.figures([examples[i] for i in own], [summaries[i] for i in own])
    if len(groups) > 1:
        rows[MEAN] = _over_languages(list(rows.values()))
    return rows


def _over_languages(languages: Sequence[Row]) -> Row:
    """Counts add up; in everything else each language weighs the same."""
    mean: Row = {}
    for key, first in languages[0].items():
        values = [figures[key] for figures in languages]
        if isinstance(first, dict):
            mean[key] = {"score": _mean([value["score"] for value in values])}
        else:
            mean[key] = sum(values) if isinstance(first, int) else _mean(values)
    return mean


def _over_runs(runs: Sequence[Row]) -> Row:
    if len(runs) == 1:
        return runs[0]
    mean: Row = {"runs": len(runs)}
    for key, first in runs[0].items():
        values = [figures[key] for figures in runs]
        if isinstance(first, dict):
            scores = [value["score"] for value in values]
            mean[key] = first | {"score": _mean(scores), "sd": float(np.std(scores, ddof=1))}
        else:
            mean[key] = first if len(set(values)) == 1 else _mean(values)
    return mean


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)
