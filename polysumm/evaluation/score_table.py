"""The report of `polysumm score` as a table."""

from collections.abc import Mapping
from typing import Any

from polysumm.evaluation.metrics import METRICS, CorpusMetric, SummaryMetric
from polysumm.evaluation.report import MEAN, Row
from polysumm.evaluation.tables import as_json, table

_SIGNIFICANT = 0.05


def measures_in(row: Row) -> dict[str, str]:
    """The keys and titles of those of the row's measures that have an interval."""
    metrics = [metric for metric in METRICS if issubclass(metric, SummaryMetric)]
    return {key: title for metric in metrics for key, title in metric.titles.items() if key in row}


def score_table(report: Mapping[str, Any], format: str) -> str:
    if format == "json":
        return as_json(report)
    rows = report["systems"]
    is_compared = len({row["name"] for row in rows}) > 1
    has_runs = any("runs" in row for row in rows)
    legend = "F1 ± standard deviation over runs [95% interval]" if has_runs else "F1 [95% interval]"
    if is_compared:
        legend += f"; * differs from {rows[0]['name']}, p < {_SIGNIFICANT}"
    notes = [legend, f"Signature: {report['signature']}", *_own_signatures(rows)]
    by_language = sorted(rows, key=lambda row: (row["language"] == MEAN, row["language"]))
    return table([_cells(row, is_compared, has_runs) for row in by_language], notes, format, labels=2)


def _own_signatures(rows: list[Row]) -> list[str]:
    notes = [
        f"{title}: {row[key]['signature']}"
        for metric in METRICS
        for key, title in metric.titles.items()
        for row in rows
        if isinstance(row.get(key), dict) and "signature" in row[key]
    ]
    return list(dict.fromkeys(notes))


def _cells(row: Row, is_compared: bool, has_runs: bool) -> dict[str, str]:
    cells = {"System": row["name"], "Language": row["language"], "Docs": str(row["documents"])}
    if has_runs:
        cells["Runs"] = str(row.get("runs", 1))
    for metric in METRICS:
        for key, title in metric.titles.items():
            if key in row and issubclass(metric, CorpusMetric):
                cells[title] = _figure_cell(metric, row[key])
            elif key in row:
                cells[title] = _measure_cell(row[key], is_compared)
    return cells


def _measure_cell(measure: Row, is_compared: bool) -> str:
    no_star = " " if is_compared else ""
    star = "*" if measure.get("p_value", 1) < _SIGNIFICANT else no_star
    low, high = measure["f1_ci"]
    return f"{measure['f1']:.2f}{star}{_deviation(measure.get('f1_sd'))} [{low:.1f}, {high:.1f}]"


def _figure_cell(metric: type[CorpusMetric], figure: Any) -> str:
    if isinstance(figure, dict):
        return metric.cell(figure["score"]) + _deviation(figure.get("sd"))
    return metric.cell(figure)


def _deviation(value: float | None) -> str:
    return "" if value is None else f" ± {value:.2f}"
