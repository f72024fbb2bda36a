"""The tables and the plot of experiment.sh. usage: experiment_report.py FOLDER TEST_FILES..."""

import json
import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure

from polysumm import Summarizer, rouge
from polysumm.checkpoints import read_checkpoint
from polysumm.extractive.labels import read_labelled
from polysumm.extractive.nlssum.model import NlsSum
from polysumm.extractive.nlssum.torch_engine import TorchEngine
from polysumm.extractive.nlssum.windows import Window
from polysumm.text.document import Document
from polysumm.text.reading import read_documents

BASELINE = "XLMRSum"
DOCUMENTS_EACH = 400
RESAMPLES = 2000

# Every run has the same frozen encoder, so each test document is encoded once.
_encoded: dict[bytes, list[torch.Tensor]] = {}


def load_run(folder: Path) -> Summarizer:
    engine = TorchEngine(read_checkpoint(folder / "checkpoint_last.pt"))
    encode = engine.network.sentences.encode

    def encode_once(windows: Sequence[Window]) -> list[torch.Tensor]:
        key = b"".join(ids.tobytes() for window in windows for ids in window)
        if key not in _encoded:
            _encoded[key] = encode(windows)
        return _encoded[key]

    engine.network.sentences.encode = encode_once
    return Summarizer(NlsSum(engine))


def lsum(summarizer: Summarizer, documents: list[Document]) -> np.ndarray:
    summaries = summarizer.summarize_all(documents, sentences=1)
    scores = rouge.score_all([(each.text, each.document.summary, each.language) for each in summaries])
    return scores[:, rouge.MEASURES.index("rougeLsum"), 2]


def gain_interval(system: np.ndarray, baseline: np.ndarray, languages: np.ndarray) -> np.ndarray:
    """95% bounds on the gain in the mean over languages. Both axes of (seeds, documents) are resampled."""
    rng = np.random.default_rng(0)
    groups = [np.flatnonzero(languages == language) for language in np.unique(languages)]
    gains = []
    for _ in range(RESAMPLES):
        ours, theirs = (rng.choice(runs, len(runs)).mean(0) for runs in (system, baseline))
        gains.append(np.mean([(ours - theirs)[rng.choice(group, len(group))].mean() for group in groups]))
    return np.percentile(gains, [2.5, 97.5])


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|")


def report_systems(folder: Path, documents: list[Document]) -> None:
    systems = {name.title(): lsum(Summarizer.load(name), documents)[None] for name in ("lead", "oracle")}
    for system in sorted((folder / "runs").iterdir(), key=lambda path: path.stat().st_mtime):
        systems[system.name] = np.stack([lsum(load_run(run), documents) for run in sorted(system.iterdir())])
    languages = np.array([document.language for document in documents])
    codes = list(dict.fromkeys(languages))
    header = ["System", "Seeds", *codes, "Mean", "Range over seeds", f"Gain over {BASELINE}"]
    print_row(*header)
    print_row(*["---"] * len(header))
    figure = Figure(figsize=(7, 5), layout="constrained")
    axes = figure.subplots()
    for name, scores in systems.items():
        by_language = np.stack([scores[:, languages == code].mean(1) for code in codes], 1)
        means = by_language.mean(1)
        low, high = gain_interval(scores, systems[BASELINE], languages)
        spread = f"{means.min():.1f} to {means.max():.1f}" if len(means) > 1 else ""
        gain = f"{low:+.1f} to {high:+.1f}" if name != BASELINE else ""
        print_row(name, len(means), *by_language.mean(0), means.mean(), spread, gain)
        if name not in ("Oracle", BASELINE):
            axes.plot([low, high], [name, name], color="C0", linewidth=5)
    axes.axvline(0, color="black", linewidth=1)
    axes.set_xlabel(f"Gain in ROUGE-Lsum over {BASELINE} (95% interval)")
    axes.invert_yaxis()
    figure.savefig(folder / "systems.png", dpi=110)


def report_label_sets(folder: Path) -> None:
    pairs = [
        (each.a, target)
        for each in read_labelled(folder / "train.labels")
        for target in each.targets.values()
    ]
    epochs = [
        json.loads(
            [line for line in log.read_text().splitlines() if '"train_beta_a"' in line][-1].split(" | ")[-1]
        )
        for log in (folder / "runs" / "NLSSum").glob("*/log")
    ]
    print()
    print_row("Set", "Size", "Equal to Ua, %", "Sentences also in Ua, %", "Mean learned beta")
    print_row(*["---"] * 5)
    for name in "abcd":
        sets = [(set(a), set(getattr(target, name, a))) for a, target in pairs]
        size = np.mean([len(own) for _, own in sets])
        equal = 100 * np.mean([a == own for a, own in sets])
        shared = 100 * np.mean([len(a & own) for a, own in sets]) / size
        beta = np.mean([float(epoch[f"train_beta_{name}"]) for epoch in epochs])
        print_row(f"U{name}", size, equal, shared, f"{beta:.2f}")


if __name__ == "__main__":
    folder, *tests = map(Path, sys.argv[1:])
    report_systems(
        folder, [each for path in tests for each in islice(read_documents([path]), DOCUMENTS_EACH)]
    )
    report_label_sets(folder)
