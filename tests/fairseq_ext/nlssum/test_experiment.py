"""The parts of examples/nlssum/experiment.sh. The whole takes hours."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest

from polysumm import Summarizer, rouge
from polysumm.text.document import Document


@pytest.fixture(scope="module")
def script(checkout):
    return lambda name: SimpleNamespace(**runpy.run_path(checkout / f"examples/nlssum/experiment/{name}.py"))


def test_an_article_is_cut_after_the_sentence_that_reaches_the_limit(script):
    paragraph = "It rained " + "and rained " * 49 + "today."
    text = "\n\n".join([paragraph] * 9)
    assert script("articles").opening(Document("1", text)) == "\n\n".join([paragraph] * 5)


def test_a_run_is_measured_on_the_summaries_that_summarize_gives(script, trained, data):
    measure = script("measure")
    model, task = measure.load(trained.checkpoint)
    results = list(measure.results_of(model, task, data))
    figures, lead = measure.figures_of(results, task)
    documents = [result.document for result in results]
    assert len(documents) == 160  # so the groups differ in size
    for name, own in ((trained.checkpoint, figures), ("lead", lead)):
        summaries = Summarizer.load(name).summarize_all(
            [each.sentences for each in documents], 1, language="en"
        )
        pairs = [
            (summary.text, each.summary, "en") for summary, each in zip(summaries, documents, strict=True)
        ]
        expected = rouge.score_all(pairs)[:, rouge.MEASURES.index("rougeLsum"), 2].mean()
        assert np.mean(own["rougeLsum"]) == pytest.approx(expected, abs=0.01)


def test_an_interval_covers_both_the_seeds_and_the_documents(script):
    def gain(*seeds):
        runs = [{"sets": {"news": {"score": groups}}} for groups in ([0] * 50, *seeds)]
        return script("report").gain(runs[1:], runs[:1], ["news"], "score")

    assert gain([1] * 50, [2] * 50) == "+1.50 [+1.00, +2.00]"
    # The mean of 50 fair coins is from 18 to 32 fiftieths in 95% of draws.
    assert gain([0, 1] * 25) == "+0.50 [+0.36, +0.64]"


def test_the_results_page_has_the_gains_of_the_kept_figures(script, checkout, capsys):
    report = script("report")
    report.report_gains(report.read_runs(checkout / "examples/nlssum/experiment/figures"))
    rows = [line for line in capsys.readouterr().out.splitlines() if " over " in line]
    page = (checkout / "docs/research/nlssum-results.md").read_text("utf-8").splitlines()
    assert len(rows) == 11
    assert set(rows) <= set(page)
