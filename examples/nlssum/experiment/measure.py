"""Write a run's figures, and Lead's beside them.

usage: measure.py RUN OUTPUT SET...      RUN has a checkpoint and its log, and each SET is binarized.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from fairseq.checkpoint_utils import load_model_ensemble_and_task
from fairseq.utils import apply_to_sample

from fairseq_ext.data.nls_dataset import Augmentation, NlsDataset
from polysumm.extractive.labels import LabelledDocument
from polysumm.extractive.nlssum.binarized import Split
from polysumm.extractive.ranking import Ranking
from polysumm.support.files import output_file

MEASURES = ("equal_length", "rougeLsum")
# A set's documents are dealt into this many groups. Their scores are small to keep, and enough to resample.
GROUPS = 50
BATCH = 64


class Result(NamedTuple):
    document: LabelledDocument
    ranking: Ranking


def load(checkpoint: Path) -> tuple[Any, Any]:
    (model,), _, task = load_model_ensemble_and_task([str(checkpoint)])
    return model.eval().half().cuda() if torch.cuda.is_available() else model.eval(), task


@torch.inference_mode()
def results_of(model: Any, task: Any, folder: Path) -> Iterator[Result]:
    """As in validation. `summarize` gives the same rankings, but reads one document at a time."""
    dataset = NlsDataset(Split(folder, "train"), task.tokenizer, model.network.settings, Augmentation())
    device = next(model.parameters()).device
    for start in range(0, len(dataset), BATCH):
        sample = dataset.collater([dataset[number] for number in range(len(dataset))[start : start + BATCH]])
        sample = apply_to_sample(lambda tensor: tensor.to(device), sample)
        for document, ranking in zip(sample["texts"].documents, model(sample).rankings(), strict=True):
            yield Result(document, ranking)


def figures_of(results: list[Result], task: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """The run's and Lead's. The groups' sums are scaled so that their mean is the documents' mean."""
    groups = [results[first::GROUPS] for first in range(min(GROUPS, len(results)))]
    sums = [
        task.score_sums([each.document for each in group], [each.ranking for each in group])
        for group in groups
    ]
    scale = len(groups) / len(results)
    run, lead = (
        {name: [round(scale * each[prefix + name], 2) for each in sums] for name in MEASURES}
        for prefix in ("", "lead_")
    )
    opening = [index < 3 for each in results for index in each.ranking.order[:3]]
    run["opening"] = round(100 * np.mean(opening), 1)
    return run, lead


def last_betas(log: Path) -> dict[str, float]:
    """Each label set's mean weight over the last updates. Empty without T_beta."""
    return {name: float(value) for name, value in re.findall(r'"beta_(\w)": "([\d.]+)"', log.read_text())}


def write(path: Path, figures: dict[str, Any]) -> None:
    with output_file(path) as stream:
        stream.write(json.dumps(figures, separators=(",", ":")).encode() + b"\n")


def main(run: Path, output: Path, *sets: Path) -> None:
    model, task = load(run / "checkpoint_last.pt")
    own, lead = {}, {}
    for folder in sets:
        own[folder.name], lead[folder.name] = figures_of(list(results_of(model, task, folder)), task)
    write(output.with_name("Lead.json"), {"sets": lead})
    write(output, {"sets": own, "beta": last_betas(run / "train.log")})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
