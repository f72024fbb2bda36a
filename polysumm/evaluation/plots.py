"""Figures: systems with their intervals, and the density of oracle positions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from polysumm.errors import PolysummError
from polysumm.evaluation.oracle_positions import Positions
from polysumm.evaluation.score_table import measures_in
from polysumm.support.console import printable_line
from polysumm.support.files import PathLike, output_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# No dates in the files, so that the same figures give the same bytes.
_METADATA: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_STYLE = {
    "text.parse_math": False,  # a name with $ in it stays a name
    "svg.hashsalt": "polysumm",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "legend.frameon": False,
}
_LABEL_SETS = {
    "Ua": "Ua: document, summary",
    "Ub": "Ub: both translated",
    "Uc": "Uc: translated, word-replaced summary",
    "Ud": "Ud: document, back-translated summary",
}


@contextmanager
def figure_file(path: PathLike, inputs: Iterable[PathLike]) -> Iterator["Figure"]:
    """A figure to draw on, saved to `path` on success. Anything wrong with `path` is found first."""
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in _METADATA:
        raise PolysummError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ModuleNotFoundError:
        raise PolysummError("plots need matplotlib; install Polysumm's plots extra") from None
    with rc_context(_STYLE), output_file(path, inputs) as stream:  # type: ignore[arg-type]
        figure = Figure(layout="constrained", dpi=150)
        yield figure
        figure.savefig(stream, format=format, metadata=_METADATA[format])


def draw_systems(figure: "Figure", report: Mapping[str, Any]) -> None:
    """A panel for each measure, a band for each language, and in it a dot and a bar for each system."""
    rows = report["systems"]
    names = list(dict.fromkeys(row["name"] for row in rows))
    languages = list(dict.fromkeys(row["language"] for row in rows))
    figure.set_size_inches(11, 1.5 + len(languages) * (0.2 + 0.14 * len(names)))
    titles = measures_in(rows[0])
    panels = figure.subplots(1, len(titles), sharey=True)
    for panel, (measure, title) in zip(panels, titles.items(), strict=True):
        dots = []
        for index, name in enumerate(names):
            values = [row[measure] for row in rows if row["name"] == name]
            heights = np.arange(len(languages)) + (index + 1) / (len(names) + 1) - 0.5
            panel.hlines(heights, *zip(*(value["f1_ci"] for value in values), strict=True), color=f"C{index}")
            marker = "osD^vPX"[index % 7]
            dots += panel.plot([value["f1"] for value in values], heights, marker, color=f"C{index}", ms=4)
        for band in range(1, len(languages), 2):
            panel.axhspan(band - 0.5, band + 0.5, color="0.95", zorder=0)
        panel.set(xlabel=f"{title} F1", yticks=range(len(languages)), yticklabels=languages)
        panel.set_ylim(len(languages) - 0.5, -0.5)
        panel.grid(axis="x", color="0.88")
    figure.legend(
        dots, list(map(printable_line, names)), loc="outside upper center", ncols=min(len(names), 5)
    )
    note = f"Bars are 95% bootstrap intervals.\n{printable_line(report['signature'])}"
    figure.supxlabel(note, size="x-small", color="0.35")


def draw_positions(figure: "Figure", series: Sequence[Positions]) -> None:
    """A panel for each label set and a line for each language, with the translated documents' Ua dashed."""
    label_sets = sorted({own.label_set for own in series})
    languages = sorted({own.language for own in series})
    originals = [own for own in series if own.label_set == "Ua"]
    figure.set_size_inches(max(6, 3.2 * len(label_sets)), 3.4)
    panels = figure.subplots(1, len(label_sets), sharey=True, squeeze=False)[0]
    grid = np.linspace(0, 1, 201)
    for panel, label_set in zip(panels, label_sets, strict=True):
        for own in series:
            if own.label_set == label_set:
                color = f"C{languages.index(own.language)}"
                panel.plot(grid, own.density(grid), color=color, label=own.language)
        if label_set != "Ua" and len(originals) == 1:
            label = f"{originals[0].language} (Ua)"
            panel.plot(grid, originals[0].density(grid), "--", color="0.5", lw=1, label=label)
        panel.set(title=_LABEL_SETS[label_set], xlabel="Position in the document", xlim=(0, 1))
        panel.legend()
    panels[0].set(ylabel="Density of oracle sentences", ylim=(0, None))
