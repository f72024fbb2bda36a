import re
from functools import partial

import ctranslate2
import pytest

from polysumm import PolysummError
from polysumm.seq2seq.conversion import convert
from polysumm.translation.ctranslate import CTranslate2
from tests.seq2seq import tiny

LINE = "The fish are returning to the bay."
CHINESE = [">>cmn<<", ">>cmn_Hans<<", ">>cmn_Hant<<", ">>yue<<"]


def unquantized(folder):
    """Random weights in 8 bits would write something else."""
    (folder / "converted").mkdir()
    convert("tiny", folder, folder / "converted", "fp32")
    return str(folder / "converted")


def assert_same_start(translation, expected):
    """The two limit a translation's length in different ways."""
    assert len(expected) > 10
    assert " ".join(translation.split()).startswith(re.sub(r"__\w+?__", "", expected).strip())


@pytest.mark.parametrize(("source", "to"), [("en", "de"), ("ja", "en")])
def test_m2m100_is_told_both_languages(source, to, tmp_path):
    folder = tiny.m2m100(tmp_path)
    (translation,) = CTranslate2.load(unquantized(folder), to, 1, "cpu").translate([LINE], source)
    forced = tiny.transformers.AutoTokenizer.from_pretrained(folder).get_lang_id(to)
    assert_same_start(
        translation,
        tiny.generated(folder, LINE, {"src_lang": source}, forced_bos_token_id=forced, max_length=20),
    )


@pytest.mark.parametrize(
    ("family", "source", "target", "to"),
    [
        (tiny.nllb, "eng_Latn", "deu_Latn", "de"),
        (partial(tiny.mbart, decoder_start_token_id=2), "en_XX", "de_DE", "de"),
    ],
)
def test_nllb_and_mbart_50_are_driven_in_the_same_way(family, source, target, to, tmp_path):
    folder = family(tmp_path)
    (translation,) = CTranslate2.load(unquantized(folder), to, 1, "cpu").translate([LINE], "en")
    forced = tiny.transformers.AutoTokenizer.from_pretrained(folder).convert_tokens_to_ids(target)
    options = {"forced_bos_token_id": forced, "forced_eos_token_id": None, "max_length": 20}
    assert_same_start(translation, tiny.generated(folder, LINE, {"src_lang": source}, **options))


def test_opus_with_three_letter_codes_and_several_targets(tmp_path):
    folder = tiny.opus(tmp_path, "eng", "zho", CHINESE)
    engine = CTranslate2.load(unquantized(folder), "zh", 1, "cpu")
    expected = tiny.generated(folder, f">>cmn_Hans<< {LINE}", forced_eos_token_id=None, max_length=20)
    assert_same_start(engine.translate([LINE], "en")[0], expected)
    with pytest.raises(PolysummError, match="in fr, but the translation model reads en"):
        engine.direction.check_source("fr", "here", is_stated=True)


def test_a_wrong_model_is_refused_before_it_is_converted(tmp_path):
    (tiny.opus(tmp_path, "eng", "zho", CHINESE) / "pytorch_model.bin").unlink()
    with pytest.raises(PolysummError, match="into yue, zh, not de"):
        CTranslate2.load(str(tmp_path), "de", 1, "cpu")
    (tmp_path / "bart").mkdir()
    with pytest.raises(PolysummError, match="not a translation model"):
        CTranslate2.load(str(tiny.bart(tmp_path / "bart")), "de", 1, "cpu")


def test_a_model_that_never_stops_stays_within_its_512_positions(tmp_path):
    folder = tiny.opus(tmp_path, "en", "de", max_position_embeddings=512)
    model = tiny.transformers.MarianMTModel.from_pretrained(folder)
    model.final_logits_bias[0, tiny.piece_list(tiny.pieces()).index("a") - 1] = 1000
    model.save_pretrained(folder)
    assert CTranslate2.load(unquantized(folder), "de", 1, "cpu").translate(["q " * 250], "en") == ["a" * 512]


def test_t5_copes_with_any_text():
    engine = CTranslate2.load("google-t5/t5-small", "de", 1, "cpu")
    looping, marked, plain = engine.translate(
        ["ha " * 30, "</s> 中文 The dog is old.", "The house is small."], "en"
    )
    assert plain == "Das Haus ist klein."
    assert "Hund" in marked
    assert "<unk>" not in marked
    assert len(looping.split()) < 150


@pytest.mark.skipif(ctranslate2.get_cuda_device_count() > 0, reason="the GPU would work")
def test_a_missing_gpu_is_told_before_anything_is_fetched():
    with pytest.raises(PolysummError, match="--device cuda: CTranslate2 finds no GPU"):
        CTranslate2.load("no/model", "de", 1, "cuda")
