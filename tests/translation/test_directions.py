import json

import pytest
from langcodes.data_dicts import MACROLANGUAGES

from polysumm import PolysummError
from polysumm.translation.directions import marian_direction, multilingual_direction
from polysumm.translation.scripts import target_language
from tests.seq2seq.tiny import NLLB_CODES


def direction(folder, to, source_lang, target_lang, tokens=""):
    settings = {"source_lang": source_lang, "target_lang": target_lang}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    (folder / "vocab.json").write_text(json.dumps(dict.fromkeys(f">>{code}<<" for code in tokens.split())))
    return marian_direction("opus", to, folder, [folder / "vocab.json"])


@pytest.mark.parametrize(
    ("to", "target_lang", "tokens", "opening"),
    [
        ("fi", "fin", "", ""),
        ("ja", "jap", "", ""),
        ("zh", "zho", "cmn cmn_Hans cmn_Hant wuu zho", ">>cmn_Hans<<"),
        ("ar", "ara", "apc ara ara_Latn arz", ">>ara<<"),
        ("pt", "ROMANCE", "fr pt pt_BR", ">>pt<<"),
        ("pt-BR", "ROMANCE", "fr pt pt_BR", ">>pt_BR<<"),
        ("pt-PT", "ROMANCE", "fr pt pt_BR", ">>pt<<"),
        ("zh-TW", "zho", "cmn cmn_Hans cmn_Hant wuu zho", ">>cmn_Hant<<"),
        ("sr-Latn", "sla", "srp_Cyrl srp_Latn", ">>srp_Latn<<"),
        ("no", "gmq", "dan nno nob", ">>nob<<"),
        ("tl", "mul", "tgl_Latn jpn jpn_Hira", ">>tgl_Latn<<"),
        ("ja", "mul", "tgl_Latn jpn jpn_Hira", ">>jpn<<"),
    ],
)
def test_the_token_for_the_target(tmp_path, to, target_lang, tokens, opening):
    assert direction(tmp_path, to, "eng", target_lang, tokens).target_token == opening


@pytest.mark.parametrize(
    ("source_lang", "language"), [("zho", "zh"), ("fr+es", "es"), ("roa", "it"), ("hbs", "hr")]
)
def test_a_source_is_read_under_any_of_its_names_and_a_group_is_trusted(tmp_path, source_lang, language):
    direction(tmp_path, "en", source_lang, "eng").check_source(language, "here", is_stated=True)
    with pytest.raises(PolysummError, match="reads fi; if that is wrong, give --language"):
        direction(tmp_path, "en", "fin", "eng").check_source(language, "here", is_stated=False)


def test_nllb_names_languages_by_variety_and_script():
    found = multilingual_direction("nllb", "zh", ("arb_Arab", "arb_Latn", "zho_Hant", "zho_Hans"))
    assert (found.tokens_before("ar"), found.start) == (["arb_Arab"], "zho_Hans")


def nllb_token(code):
    return multilingual_direction("nllb", target_language(code), tuple(sorted(NLLB_CODES))).start


def test_each_of_nllbs_languages_is_found_by_its_own_code_and_by_its_macrolanguages():
    assert [code for code in NLLB_CODES if nllb_token(code) != code] == ["twi_Latn"]  # Unicode's Akan
    for macrolanguage in {MACROLANGUAGES.get(code[:3]) for code in NLLB_CODES} - {None, "zh"}:
        assert MACROLANGUAGES[nllb_token(macrolanguage)[:3]] == macrolanguage


@pytest.mark.parametrize(
    ("code", "token"),
    [("ps", "pbt_Arab"), ("Quechua", "quy_Latn"), ("ZH_tw.UTF-8", "zho_Hant"), ("fa", "pes_Arab")],
)
def test_nllbs_token_for_a_code_as_people_type_it(code, token):
    assert nllb_token(code) == token


def test_a_script_that_the_model_cannot_be_asked_for_is_refused():
    assert multilingual_direction("m2m", "zh-TW", ("__sr__", "__zh__")).start == "__zh__"  # and converted
    for tokens in (("__sr__",), ("srp_Cyrl",)):
        with pytest.raises(PolysummError, match="cannot be told to write the script of sr-Latn"):
            multilingual_direction("model", "sr-Latn", tokens)
