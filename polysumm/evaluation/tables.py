"""Results as tables for the terminal, Markdown and LaTeX, or as JSON."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from polysumm.evaluation.extras import NOVELTY_ORDERS

FORMATS = ("table", "markdown", "latex", "json")
TITLES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "rougeLsum": "ROUGE-Lsum"}
_LATEX = {mark: f"\\{mark}" for mark in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def as_json(result: Mapping[str, Any]) -> str:
    return json.dumps(result, indent=2, ensure_ascii=False) + "\n"


def table(rows: Sequence[Mapping[str, str]], notes: Sequence[str], format: str, labels: int) -> str:
    """`rows` map column titles to cells. The first `labels` columns align left, and the others right."""
    cells = [list(rows[0]), *(list(row.values()) for row in rows)]
    cells = [[_escaped(cell, format) for cell in row] for row in cells]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    header, *body = [
        [cell.ljust(widths[i]) if i < labels else cell.rjust(widths[i]) for i, cell in enumerate(row)]
        for row in cells
    ]
    if format == "latex":
        columns = "l" * labels + "r" * (len(widths) - labels)
        first, *others = [" & ".join(row) + r" \\" for row in (header, *body)]
        lines = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", first, r"\hline", *others, r"\hline"]
        lines += [r"\end{tabular}", *(f"% {note}" for note in notes)]
    elif format == "markdown":
        rule = ["-" * (width - 1) + ("-" if i < labels else ":") for i, width in enumerate(widths)]
        lines = [f"| {' | '.join(row)} |" for row in (header, rule, *body)]
        lines += [f"\n{_escaped(note, format)}" for note in notes]
    else:
        lines = ["  ".join(row).rstrip() for row in (header, ["-" * width for width in widths], *body)]
        lines += ["", *notes] if notes else []
    return "\n".join(lines) + "\n"


def _escaped(text: str, format: str) -> str:
    text = re.sub(r"[\x00-\x1f\x7f]", " ", text)
    if format == "latex":
        guard = "{}" if text.startswith(("*", "[")) else ""  # or the row above takes it as an argument
        return guard + "".join(_LATEX.get(mark, mark) for mark in text)
    return re.sub(r"[\\`*_|<>&~$]|\](?=\()", r"\\\g<0>", text) if format == "markdown" else text


def score_table(report: Mapping[str, Any], format: str) -> str:
    if format == "json":
        return as_json(report)
    rows = report["systems"]
    compared = any("p_value" in row["rouge1"] for row in rows)
    notes = ["F1 [95% interval]" + (f"; * differs from {rows[0]['name']}, p < 0.05" if compared else "")]
    notes.append(f"Signature: {report['signature']}")
    for metric, title in (("bleu", "BLEU"), ("chrf", "chrF")):
        signatures = [row.get(metric, {}).get("signature") for row in rows]
        notes += [f"{title}: {signature}" for signature in dict.fromkeys(signatures) if signature]
    by_language = sorted(rows, key=lambda row: (row["language"] == "mean", row["language"]))
    return table(
        [_cells(row, compared) for row in by_language], [" ".join(n.split()) for n in notes], format, 2
    )


def _cells(row: Mapping[str, Any], compared: bool) -> dict[str, str]:
    cells = {"System": row["name"], "Language": row["language"], "Docs": str(row["documents"])}
    for measure, title in TITLES.items():
        value = row[measure]
        star = "*" if value.get("p_value", 1) < 0.05 else " " * compared
        cells[title] = "{:.2f}{} [{:.1f}, {:.1f}]".format(value["f1"], star, *value["f1_ci"])
    cells |= {"Words": f"{row['words']:.1f}", "Empty": str(row["empty"])}
    cells |= {f"Novel {n}-grams": f"{row[f'novel{n}']:.1f}%" for n in NOVELTY_ORDERS if f"novel{n}" in row}
    return cells | {
        title: f"{row[title.lower()]['score']:.2f}" for title in ("BLEU", "chrF") if title.lower() in row
    }
