from statistics import stdev

import numpy as np
import pytest

from polysumm.evaluation.examples import GoldExample, Run, System
from polysumm.evaluation.metrics.rouge import Rouge
from polysumm.evaluation.report import Resampling, evaluate


def test_two_equal_systems_differ_about_5_percent_of_the_time():
    """Through the whole report: in each trial, both systems draw their words in the same way."""
    rng = np.random.default_rng(0)

    def texts():
        return [" ".join(rng.choice(list("abcdefgh"), size)) + "\n." for size in rng.integers(4, 20, 24)]

    examples = [
        GoldExample(str(i), [text], "", language="en", group="en" if i < 8 else "de")
        for i, text in enumerate(texts())
    ]
    rejections = []
    for seed in range(600):
        systems = [System(name, [Run(texts(), [""] * 24)]) for name in "ab"]
        rows = evaluate(examples, systems, [Rouge()], Resampling(200, seed))["systems"]
        assert (rows[3]["language"], rows[5]["language"]) == ("de", "mean")
        rejections.append([rows[index]["rougeL"]["p_value"] < 0.05 for index in (3, 5)])
    assert np.mean(rejections, 0) == pytest.approx([0.05, 0.05], abs=0.025)


@pytest.fixture
def seeds(write):
    """Three runs, whose ROUGE-1 is 100, 50 and 25 in English, and 50, 50 and 100 in German."""
    write("gold.jsonl", [{"id": code, "language": code, "summary": "a b c d"} for code in ("en", "de")])
    texts = [("a b c d", "a b x y"), ("a b x y", "a b x y"), ("a x y z", "a b c d")]
    for seed, (en, de) in enumerate(texts):
        records = [{"id": "en", "summary": en}, {"id": "de", "summary": de}]
        write(f"{seed}.jsonl", records)
        write(f"{seed}.txt", [en, de])
        write(f"{seed}.en", records[:1])
        write(f"{seed}.de", records[1:])


@pytest.mark.parametrize(
    "files", ["0.jsonl 1.jsonl 2.jsonl", "0.txt 1.txt 2.txt", "0.en 1.en 2.en 0.de 1.de 2.de"]
)
def test_runs_of_one_system_give_their_mean_and_deviation(seeds, rows, files):
    de, en, mean = rows(" ".join(f"ours={file}" for file in files.split()) + " -r gold.jsonl --chrf")
    for row, by_run in ((en, [100, 50, 25]), (de, [50, 50, 100]), (mean, [75, 50, 62.5])):
        assert row["rouge1"]["f1_runs"] == by_run
        assert (row["rouge1"]["f1"], row["rouge1"]["f1_sd"]) == pytest.approx(
            (np.mean(by_run), stdev(by_run))
        )
    assert (mean["runs"], mean["documents"], mean["words"]) == (3, 2, 4)
    alone = [rows(f"{seed}.jsonl -r gold.jsonl --chrf")[1]["chrf"]["score"] for seed in range(3)]
    assert (en["chrf"]["score"], en["chrf"]["sd"]) == pytest.approx((np.mean(alone), stdev(alone)))


def test_the_table_shows_runs_beside_a_system_that_has_one(seeds, score):
    arguments = "1.jsonl ours=0.jsonl ours=2.jsonl -r gold.jsonl"
    assert "68.75  ± 8.84 [68.8, 68.8]" in score(arguments)
    assert r"68.75  $\pm$ 8.84" in score(f"{arguments} --format latex")


def test_an_incomplete_or_repeated_run_is_refused(seeds, score):
    assert "1.en: no summary for the id 'de'" in score("a=0.jsonl a=1.en -r gold.jsonl", status=1)
    assert "given twice" in score("a=0.jsonl a=./0.jsonl -r gold.jsonl", status=1)
    assert "0.txt: its summaries have no ids" in score("a=0.jsonl a=0.txt -r gold.jsonl", status=1)
