"""A run's figures: each test document's scores and the diagnostics, without any text.

usage: measure.py keep FOLDER FIGURES/seedN/SYSTEM.json NTREX      measure the run FOLDER/seedN/SYSTEM
       measure.py is-kept FOLDER FIGURES/seedN/SYSTEM.json         succeed if that need not be done again
"""

import hashlib
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from polysumm import Summarizer, rouge
from polysumm.evaluation.equal_length import Ranked, equal_length_scores
from polysumm.extractive.labels import read_labelled
from polysumm.support.files import output_file
from polysumm.text.summary import Summary

# The paper takes three sentences, but a headline is less than one.
SENTENCES = 3
HEADLINE_SENTENCES = 1


def test_files(folder: Path) -> list[Path]:
    return sorted((folder / "tests").glob("*.labels"))


def sentences_digest(folder: Path) -> str:
    """Another version of the splitter gives other sentences, and a seed's runs must share theirs."""
    sentences = [document.sentences for path in test_files(folder) for document in read_labelled(path)]
    return hashlib.sha256(json.dumps(sentences).encode()).hexdigest()[:16]


def ranked(summary: Summary) -> Ranked:
    order = [sentence.index for sentence in summary.ranking]
    return Ranked(summary.document.sentences, order, summary.document.summary, summary.language)


def scores(summarizer: Summarizer, path: Path) -> dict[str, list[float]]:
    records = [
        {"text": each.sentences, "summary": each.summary, "language": each.language}
        for each in read_labelled(path)
    ]
    count = HEADLINE_SENTENCES if path.stem.startswith("headlines") else SENTENCES
    summaries = list(summarizer.summarize_all(records, count))
    fixed = rouge.score_all((each.text, each.document.summary, each.language) for each in summaries)
    return {
        "equal_length": equal_length_scores(map(ranked, summaries)).round(1).tolist(),
        "rougeLsum": fixed[:, rouge.MEASURES.index("rougeLsum"), 2].round(1).tolist(),
    }


def write(path: Path, figures: Any) -> None:
    with output_file(path) as stream:
        stream.write(json.dumps(figures, separators=(",", ":")).encode() + b"\n")


def once(run: Path, name: str, compute: Callable[[], Any]) -> Any:
    """Each part takes up to some minutes, so an interrupted measurement keeps those that it has."""
    path = run / "parts" / f"{name}.json"
    if not path.exists():
        write(path, compute())
    return json.loads(path.read_bytes())


def keep(folder: Path, output: Path, ntrex: str) -> None:
    import torch

    system = output.stem
    run = folder / output.parent.name / system
    checkpoint = run / "checkpoint_best.pt"
    device = "cuda" if torch.cuda.is_available() else "cpu"
    summarizer = Summarizer.load("lead" if system == "Lead" else checkpoint, device)
    tests = {
        path.stem: once(run, path.stem, partial(scores, summarizer, path)) for path in test_files(folder)
    }
    figures = {"sentences": sentences_digest(folder), "tests": tests}
    if system != "Lead":
        import diagnostics

        alignment = partial(diagnostics.alignment, checkpoint, Path(ntrex), device)
        figures["alignment"] = once(run, "alignment", alignment)
        if system == "XLMRSum":
            figures["untrained_alignment"] = once(run, "untrained", partial(alignment, trained=False))
        if system == "NLSSum":
            figures["weights"] = once(
                run, "weights", partial(diagnostics.weights, checkpoint, folder / "data", device)
            )
    write(output, figures)


def is_kept(folder: Path, output: Path) -> bool:
    return output.exists() and json.loads(output.read_bytes())["sentences"] == sentences_digest(folder)


if __name__ == "__main__":
    action, folder, output, *rest = sys.argv[1:]
    if action == "is-kept":
        sys.exit(not is_kept(Path(folder), Path(output)))
    keep(Path(folder), Path(output), *rest)
