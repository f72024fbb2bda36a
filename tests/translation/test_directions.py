import json

import pytest

from polysumm import PolysummError
from polysumm.translation.directions import marian_direction, multilingual_direction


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
        ("no", "gmq", "dan nno nob", ">>nob<<"),
        ("tl", "mul", "tgl_Latn jpn jpn_Hira", ">>tgl_Latn<<"),
        ("ja", "mul", "tgl_Latn jpn jpn_Hira", ">>jpn<<"),
    ],
)
def test_the_token_for_the_target(tmp_path, to, target_lang, tokens, opening):
    assert direction(tmp_path, to, "eng", target_lang, tokens).opening == opening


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
