"""Each family writes, in fp32, what transformers writes."""

from functools import partial

import ctranslate2
import pytest

from polysumm import Summarizer
from polysumm.models import open_model
from polysumm.request import Request, Runtime
from polysumm.support.cache import cache_path
from polysumm.text.document import Document
from tests.seq2seq import tiny

ENGLISH = "A project to replant seagrass in the bay has restored the meadow, and fish are returning."
GERMAN = "Die Stadt führt einen Nachtbus ein."
DE = tiny.PIECES + 3
SEARCH = {"max_length": 14, "num_beams": 3, "length_penalty": 0.6, "early_stopping": True}
GREEDY = {"max_length": 24, "min_length": 20, "no_repeat_ngram_size": 2}


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


def written(folder, *documents):
    model = open_model(str(folder), Runtime(precision="fp32"))
    return model.summarize([Document("1", text, language) for text, language in documents], Request())


def unspaced(text):
    """Random weights write junk, which the splitter may break anywhere."""
    return "".join(text.replace("<n>", "").split())


@pytest.mark.parametrize("settings", [SEARCH, GREEDY], ids=["beam", "greedy"])
@pytest.mark.parametrize("family", [tiny.bart, tiny.mt5, tiny.pegasus])
def test_with_its_own_prefix_and_settings(family, settings, tmp_path):
    folder = family(tmp_path, prefix="summarize: ", **settings)
    summaries = written(folder, (ENGLISH, "en"), (GERMAN, "de"))
    expected = [unspaced(tiny.generated(folder, f"summarize: {text}")) for text in (ENGLISH, GERMAN)]
    assert [unspaced(summary.text) for summary in summaries] == expected
    assert expected[0] != expected[1]


def test_a_beam_that_would_end_too_early_pays_for_going_on(tmp_path):
    folder = tiny.bart(tmp_path, **SEARCH | {"min_length": 8, "max_length": 40})
    model = tiny.transformers.BartForConditionalGeneration.from_pretrained(folder)
    model.final_logits_bias[0, model.config.eos_token_id] = 6
    model.save_pretrained(folder)
    lines = [line[:100].strip() for line in tiny.LINES if line][:8]
    summaries = written(folder, *((line, "en") for line in lines))
    assert [unspaced(each.text) for each in summaries] == [unspaced(tiny.generated(folder, x)) for x in lines]


@pytest.mark.parametrize(
    ("family", "expected"), [(tiny.bart, "float16"), (tiny.mt5, "float32"), (tiny.pegasus, "float32")]
)
def test_on_a_gpu_a_family_that_overflows_in_fp16_computes_in_fp32(family, expected, tmp_path, monkeypatch):
    asked, translator = [], ctranslate2.Translator

    def on_the_cpu(folder, device, compute_type, **options):
        asked.append((device, compute_type))
        return translator(folder, compute_type="float32")

    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(ctranslate2, "Translator", on_the_cpu)
    assert Summarizer.load(family(tmp_path, **GREEDY), device="cuda").summarize(ENGLISH)
    assert asked == [("cuda", expected)]


def test_bart_in_8_bits_keeps_its_fragile_layers_exact(tmp_path):
    model = open_model(str(tiny.bart(tmp_path, **GREEDY)), Runtime())
    assert model.summarize([Document("1", ENGLISH, "en")], Request())[0].text
    (weights,) = cache_path().glob("*-int8/model.bin")
    assert b"decoder/layer_0/ffn/linear_1/weight_scale" in weights.read_bytes()
    assert b"decoder/layer_0/ffn/linear_0/weight_scale" not in weights.read_bytes()


@pytest.mark.parametrize(
    ("languages", "own", "option"),
    [(25, {}, "decoder_start_token_id"), (52, {"decoder_start_token_id": 2}, "forced_bos_token_id")],
)
def test_mbart_reads_and_writes_each_documents_language(languages, own, option, tmp_path):
    folder = tiny.mbart(tmp_path, languages, **own, **SEARCH)
    english, german = written(folder, (ENGLISH, "en"), (GERMAN, "de"))
    generated = partial(tiny.generated, folder)
    assert unspaced(english.text) == unspaced(generated(ENGLISH, {"src_lang": "en_XX"}, **{option: DE + 1}))
    assert unspaced(german.text) == unspaced(generated(GERMAN, {"src_lang": "de_DE"}, **{option: DE}))
    assert (english.language, german.language) == ("en", "de")


@pytest.mark.parametrize(
    ("languages", "own"),
    [(25, {"decoder_start_token_id": DE}), (52, {"decoder_start_token_id": 2, "forced_bos_token_id": DE})],
)
def test_mbart_that_was_trained_to_write_one_language(languages, own, tmp_path):
    folder = tiny.mbart(tmp_path, languages, **own, **GREEDY)
    (summary,) = written(folder, (ENGLISH, "en"))
    assert unspaced(summary.text) == unspaced(tiny.generated(folder, ENGLISH, {"src_lang": "en_XX"}))
    assert summary.language == "de"
