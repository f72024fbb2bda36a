"""A task in which one label set is right.

`pytest -s` prints the figures of docs/research/nlssum-results.md.
"""

import random
import re

import numpy as np
import pytest

from polysumm import Summarizer
from polysumm.extractive.labels import LabelledDocument, TargetLabels
from polysumm_preprocess.cli import main as preprocess
from tests.fairseq_ext.nlssum import toy

SENTENCES = 16
# Ub is right: it holds the sentences that have the first three cues. The other cues mark decoys.
CUES = toy.WORDS["de"][:6]
OPTIONS = """--encoder-layers 1 --document-layers 1 --context sentence --pooling mean --dropout 0 --lr 0.01
    --max-epoch 1 --log-interval 50 --disable-validation"""


def document(seed, errors):
    """Ua, Uc and Ud are drawn at random, or are biased: each swaps one right sentence for its own decoy."""
    rng = random.Random(seed)
    rows = [rng.sample(toy.WORDS["en"] + toy.WORDS["fr"], 4) for _ in range(SENTENCES)]
    cued = rng.sample(range(SENTENCES), len(CUES))
    for index, cue in zip(cued, CUES, strict=True):
        rows[index][rng.randrange(4)] = cue
    right, decoys = cued[:3], cued[3:]
    if errors == "random":
        a, c, d = (rng.sample(range(SENTENCES), 3) for _ in range(3))
    else:
        a, c, d = ([*right[:turn], decoys[turn], *right[turn + 1 :]] for turn in range(3))
    text = [" ".join(row) for row in rows]
    targets = {"de": TargetLabels(right, c, d, text)}
    return LabelledDocument(str(seed), "en", text, text[right[0]], a, [0] * SENTENCES, targets)


def learn(bert, folder, errors, options):
    """The share of right sentences in the summaries of new documents, and each set's last mean beta."""
    (folder / "labels").write_bytes(b"".join(document(seed, errors).to_line() for seed in range(1600)))
    binarizing = ["--train", folder / "labels", "--encoder", bert, "-o", folder / "data"]
    assert preprocess(["binarize", "nlssum", *map(str, binarizing)]) == 0
    log = toy.train(folder / "data", folder, *OPTIONS.split(), *options.split())
    betas = {name: float(value) for name, value in re.findall(r'"beta_(\w)": "([\d.]+)"', log)}

    unseen = [document(seed, errors) for seed in range(2000, 2100)]
    summarizer = Summarizer.load(folder / "checkpoint_last.pt")
    summaries = summarizer.summarize_all([each.sentences for each in unseen], 3, language="en")
    right = np.mean(
        [
            sentence.index in each.targets["de"].b
            for each, summary in zip(unseen, summaries, strict=True)
            for sentence in summary.sentences
        ]
    )
    print(f"\n{errors} errors, {options}: {right:.0%} right; beta {betas}")
    return right, betas


def test_label_search_finds_the_right_set_among_random_ones(bert, tmp_path):
    right, betas = learn(bert, tmp_path, "random", "--label-search full")
    assert right > 0.95
    assert betas.pop("b") > max(betas.values()) + 0.2


def test_label_search_cannot_tell_the_right_set_from_biased_ones(bert, tmp_path):
    right, betas = learn(bert, tmp_path, "biased", "--label-search full")
    assert right == pytest.approx(2 / 3, abs=0.03)  # as many as Ua has
    assert min(betas.values()) > 0.95


@pytest.mark.parametrize("errors", ["random", "biased"])
def test_the_mean_of_the_sets_finds_the_right_sentences(bert, tmp_path, errors):
    right, _ = learn(bert, tmp_path, errors, "--label-search none --label-set abcd")
    assert right > 0.95
