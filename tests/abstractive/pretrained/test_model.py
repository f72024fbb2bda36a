import json
import subprocess
import sys

import pytest

from polysumm import PolysummError, Summarizer
from polysumm.abstractive.pretrained.model import PretrainedModel
from polysumm.models import open_model
from polysumm.request import Request, Runtime
from polysumm.text.document import Document
from polysumm.text.words import words
from tests.seq2seq import tiny

T5 = "google-t5/t5-small"
ARTICLE = " ".join((tiny.ARTICLES / "en-seagrass.txt").read_text("utf-8").split())
WITHOUT_TORCH = """
import sys
sys.modules["torch"] = sys.modules["transformers"] = sys.modules["huggingface_hub"] = None
from polysumm.cli import main
sys.exit(main())
"""


@pytest.fixture(scope="module")
def t5():
    return Summarizer.load(T5)


@pytest.fixture(scope="module")
def summary(t5):
    return next(t5.summarize_all([ARTICLE]))


def without_torch(*arguments):
    command = [sys.executable, "-c", WITHOUT_TORCH, "summarize", *map(str, arguments)]
    return subprocess.run(command, input=ARTICLE, capture_output=True, encoding="utf-8")


def test_a_published_model_writes_what_transformers_writes_with_its_summarization_settings():
    settings = {"max_length": 200, "min_length": 30, "no_repeat_ngram_size": 3}
    written = Summarizer.load(T5, precision="fp32").summarize(ARTICLE, beam=1)
    assert " ".join(written.split()) == tiny.generated(T5, f"summarize: {ARTICLE}", **settings)


def test_each_line_points_to_its_source(summary):
    assert len(summary.written) == len(summary.text.splitlines()) > 1
    for line in summary.written:
        assert ". " not in line.text
        best = line.support[0]
        assert ARTICLE[best.start : best.end] == best.text
        assert best.score > 0.5


def test_once_converted_it_needs_neither_torch_nor_the_hub(summary):
    result = without_torch("--model", T5, "--format", "jsonl")
    assert (json.loads(result.stdout)["summary"], result.stderr) == (summary.text, "")


def test_the_conversion_names_its_extra(tmp_path):
    assert "install Polysumm's convert extra" in without_torch("--model", tiny.bart(tmp_path)).stderr


def test_limits_override_the_models_own_lengths(t5, summary):
    short, long = (t5.summarize(ARTICLE, words=limit, beam=1) for limit in (25, 400))
    assert len(words(short)) <= 25 < len(words(summary.text))
    assert len(words(t5.summarize(ARTICLE, beam=1))) <= len(words(long)) <= 400
    assert len(t5.summarize(ARTICLE, 1, beam=1).splitlines()) == 1


def test_a_long_document_is_read_where_the_extractive_model_points():
    filler = "Nothing else of any note took place on day {} of the long and quiet spring. "
    text = "".join(map(filler.format, range(60))) + ARTICLE
    model = PretrainedModel(T5, Runtime(), lambda: open_model("oracle", Runtime()))
    (summary,) = model.summarize([Document("1", text, "en", summary=ARTICLE)], Request(beam=1))
    assert "seagrass" in summary.text


def test_a_script_that_the_model_lacks_is_refused(t5):
    with pytest.raises(PolysummError, match="lacks the letters of this text, which is in zh"):
        t5.summarize((tiny.ARTICLES / "zh-shidi.txt").read_text("utf-8"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"auto_map": {"AutoModel": "own.Model"}}, "runs no code from a model"),
        ({"model_type": "bert"}, "a bert model, not a summarizer"),
        ({"architectures": ["BartForSequenceClassification"]}, "not a summarizer"),
        ({"encoder_layers": 2}, "its weights lack model.encoder.layers.1"),
        ({"vocab.json": None, "merges.txt": None}, "tokenizer's files are missing"),
        ({"model.safetensors": None}, "cannot convert it"),
    ],
)
def test_a_folder_that_is_no_usable_summarizer(change, message, tmp_path):
    folder = tiny.bart(tmp_path, **{name: value for name, value in change.items() if value})
    for name in (name for name, value in change.items() if not value):
        (folder / name).unlink()
    with pytest.raises(PolysummError, match=message):
        Summarizer.load(folder)


@pytest.mark.parametrize("name", ["models/bart", "./owner/name", "runs/best.pt", "a/b/c", "bart"])
def test_a_mistyped_path_is_not_sent_to_the_hub(name, tmp_path, monkeypatch):
    (tmp_path / "models").mkdir()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PolysummError, match="no such model; name a model's folder"):
        Summarizer.load(name)


def test_a_name_that_is_neither_a_folder_nor_on_the_hub(refusal):
    error = refusal("polysumm", "summarize", "--model", "no/model", input="Hi.", env={"HF_HUB_OFFLINE": 1})
    assert "no/model: it is not downloaded, and HF_HUB_OFFLINE is set" in error
