"""The parts of examples/nlssum/experiment.sh. The whole takes hours."""

import gzip
import json
import runpy
from types import SimpleNamespace

import numpy as np
import pytest

from polysumm.extractive.translations import Translation
from tests.fairseq_ext.nlssum import toy


@pytest.fixture(scope="module")
def script(checkout):
    return lambda name: SimpleNamespace(**runpy.run_path(checkout / f"examples/nlssum/experiment/{name}.py"))


def test_kept_runs_are_reported_without_any_corpus(run, checkout, tmp_path):
    near = {"de": {"cosine": 0.5, "found": 50}}
    weights = {"de": {"pairs": {"agreed": 4, "agreed_followed": 3}, "beta": dict.fromkeys("abcd", 0.6)}}
    for seed in (1, 2):
        (tmp_path / f"seed{seed}").mkdir()
        for system, score in {"Lead": 10, "XLMRSum": 11, "XLMRSum-WR": 11, "NLSSum": 11 + seed}.items():
            scores = dict.fromkeys(["equal_length", "rougeLsum"], [score] * 30)
            figures = {"tests": dict.fromkeys(["news-fr", "headlines-de", "news-en"], scores)}
            figures |= {"alignment": near, "untrained_alignment": near, "weights": weights}
            (tmp_path / f"seed{seed}/{system}.json").write_text(json.dumps(figures))
    env = {"FIGURES": tmp_path, "SEEDS": "1 2"}
    tables = run(checkout / "examples/nlssum/experiment.sh", "absent", tmp_path / "out", env=env).stdout
    assert "| NLSSum | 12.5 | 12.5 | 12.0, 13.0 |" in tables
    assert "| Summaries | NLSSum | XLMRSum | +1.50 | +1.00 to +2.00 | 0.000 |" in tables
    assert "| Summaries | XLMRSum-WR | XLMRSum | +0.00 | +0.00 to +0.00 | 1.000 |" in tables
    assert "| de | 75.0 of 4 |" in tables


def test_a_test_document_is_scored_at_both_lengths(script, tmp_path):
    (tmp_path / "news.labels").write_bytes(toy.document(1, key=0).to_line())
    measure = script("measure")
    scores = measure.scores(measure.Summarizer.load("lead"), tmp_path / "news.labels")
    # Four of the twelve words in three sentences are the reference's four.
    assert scores == {"equal_length": [100], "rougeLsum": [50]}


def test_pairs_are_counted_by_whether_the_two_languages_agree(script):
    weight, english, target = np.array([[3, 2, 1, 1], [9, 5, 7, 7], [9, 7, 5, 8]])
    counts = script("diagnostics").count_pairs(weight, english, target)
    assert counts == {"agreed": 4, "agreed_followed": 3, "disputed": 1, "disputed_followed": 1}


def test_the_diagnostics_read_a_checkpoint(script, trained, data, tmp_path):
    diagnostics = script("diagnostics")
    for language in ("en", *diagnostics.ALIGNED_LANGUAGES):
        lines = ["red river", "blue stone"] if language != "de" else ["blue stone", "red river"]
        (tmp_path / f"{language}.txt.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    found = diagnostics.alignment(trained.checkpoint, tmp_path, "cpu")
    assert (found["fr"], found["de"]) == ({"cosine": 1, "found": 100}, {"cosine": -1, "found": 0})

    (tmp_path / "data").symlink_to(data)
    documents = [toy.document(f"seed {seed}") for seed in range(5)]
    translations = [each.targets["de"] for each in documents]
    (tmp_path / "en.de.jsonl").write_bytes(
        b"".join(
            Translation(each.id, "de", each.sentences, own.sentences, own.sentences[each.a[0]]).to_line()
            for each, own in zip(documents, translations, strict=True)
        )
    )
    pairs = diagnostics.weights(trained.checkpoint, tmp_path / "data", "cpu", ["de"])["de"]["pairs"]
    # Each document has two labelled sentences, and the key sentence is the better one in both languages.
    assert pairs["agreed"] == 5 and not pairs["disputed"]
