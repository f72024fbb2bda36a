"""The parts of examples/nlssum/experiment.sh. The whole needs a GPU."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from polysumm import Summarizer, rouge
from polysumm.text.document import Document


@pytest.fixture(scope="module")
def script(checkout):
    return lambda name: SimpleNamespace(**runpy.run_path(checkout / f"examples/nlssum/experiment/{name}.py"))


def test_an_article_is_cut_after_the_sentence_that_reaches_the_limit(script):
    paragraph = "It rained " + "and rained " * 49 + "today."
    text = "\n\n".join([paragraph] * 9)
    assert script("articles").opening(Document("1", text)) == "\n\n".join([paragraph] * 5)


def test_sentences_that_leave_a_batch_early_are_translated_as_transformers_does_alone(script):
    engine = script("translate").T5("google-t5/t5-small", "de")
    engine.network.float().cpu()
    lines = ["It rained.", "The old bridge over the river will be closed until the end of May.", "Who pays?"]
    expected = []
    for line in lines:
        source = engine.pieces.encode(f"translate English to German: {line}", add_eos=True)
        (written,) = engine.network.generate(torch.tensor([source]), num_beams=1, max_new_tokens=50)
        expected.append(engine.pieces.decode(written.tolist()))
    assert engine.translate(lines, "en") == expected
    assert expected[2] == "Wer bezahlt?"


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


def test_the_spread_of_vectors_on_a_worked_example(script):
    vectors = torch.tensor([[[4.0, 3], [4, -3], [0, 0]]])
    assert script("measure").spread(vectors, torch.tensor([[True, True, False]])) == pytest.approx(60)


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
    assert len(rows) == 5
    assert set(rows) <= set(page)
