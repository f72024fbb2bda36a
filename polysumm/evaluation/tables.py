"""Results as tables for the terminal, Markdown and LaTeX, or as JSON."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from polysumm.support.console import CONTROL_CHARACTER, printable_line

FORMATS = ("table", "markdown", "latex", "json")
_LATEX = {mark: f"\\{mark}" for mark in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
}


def as_json(result: Mapping[str, Any]) -> str:
    text = json.dumps(result, indent=2, ensure_ascii=False)
    # JSON itself escapes only the lowest of the characters that a terminal obeys.
    return CONTROL_CHARACTER.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def table(rows: Sequence[Mapping[str, str]], notes: Sequence[str], format: str, labels: int) -> str:
    """`rows` map column titles to cells. The first `labels` columns align left, and the others right."""
    cells = [list(rows[0]), *(list(row.values()) for row in rows)]
    cells = [[_escaped(cell, format) for cell in row] for row in cells]
    notes = list(map(printable_line, notes))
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
    text = printable_line(text).replace("\t", " ")
    if format == "latex":
        guard = "{}" if text.startswith(("*", "[")) else ""  # or the row above takes it as an argument
        return guard + "".join(_LATEX.get(mark, mark) for mark in text)
    return re.sub(r"[\\`*_|<>&~$]|\](?=\()", r"\\\g<0>", text) if format == "markdown" else text
