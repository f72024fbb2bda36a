import tracemalloc
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polysumm.abstractive.multisumm.vocabulary import EOS, Vocabulary, normalize
from polysumm_preprocess.cli import main


@pytest.fixture(scope="module", params=["subword-nmt", "sentencepiece"])
def vocabulary(request, sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("bpe") / "vocabulary.json"
    inputs = [f"{sample}/en.train.jsonl", f"{sample}/zh.test.jsonl", f"DE-at={sample}/parallel/train.de.txt"]
    assert main(["bpe", *inputs, "--method", request.param, "--size", "900", "-o", str(path)]) == 0
    return Vocabulary.read(path)


def test_one_vocabulary_serves_all_languages(vocabulary):
    assert vocabulary.languages == ("de", "en", "zh")
    assert 600 < len(vocabulary.pieces) <= 900
    assert len(set(vocabulary.symbols)) == len(vocabulary.symbols)
    assert [vocabulary.symbols[token] for token in vocabulary.encode("the und")] == ["▁the", "▁und", "</s>"]


@pytest.mark.parametrize(
    "text",
    [
        "斯里兰卡政府关闭学校。",
        "Über 3,5 % – „so“ sagt's McGregor!",
        "a@@ b @@ </s> <to:de> <0x41>",
        "नमस्ते 🙂",
        "",
    ],
)
def test_decoding_gives_back_ordinary_text(vocabulary, text):
    *tokens, last = vocabulary.encode(text)
    assert last == EOS and all(token >= vocabulary.first_text_token for token in tokens)
    assert vocabulary.decode([vocabulary.language_token("de"), *tokens, last]) == text


@settings(derandomize=True, deadline=None)
@given(text=st.text())
def test_any_text_survives(vocabulary, text):
    assert vocabulary.decode(vocabulary.encode(text)) == normalize(text)


@pytest.mark.parametrize("text", ["the " * 7, "the " * 8, "the  \n" * 5000, "x" * 100_000])
def test_the_start_of_a_text_is_encoded_as_in_the_whole(vocabulary, text):
    whole = vocabulary.encode(text[:2000])
    assert vocabulary.encode_start(text, 8) == ([*whole[:7], EOS], len(whole) > 8)


@pytest.mark.parametrize("method", ["subword-nmt", "sentencepiece"])
def test_a_size_below_the_alphabet_is_refused(method, sample, refusal, tmp_path):
    options = ["--method", method, "--size", 20, "-o", tmp_path / "vocabulary.json"]
    assert "--size 20 is too small" in refusal(
        "polysumm-preprocess", "bpe", sample / "zh.test.jsonl", *options
    )
    assert not list(tmp_path.iterdir())


def test_a_piece_can_hold_vowel_signs(tmp_path):
    (tmp_path / "hi.txt").write_text("नमस्ते दुनिया\n" * 3, "utf-8")
    assert main(["bpe", f"hi={tmp_path}/hi.txt", "-o", f"{tmp_path}/hi.json"]) == 0
    vocabulary = Vocabulary.read(tmp_path / "hi.json")
    assert [vocabulary.symbols[token] for token in vocabulary.encode("नमस्ते")] == ["▁नमस्ते", "</s>"]


def test_memory_does_not_grow_with_the_words_seen(vocabulary, monkeypatch):
    monkeypatch.setattr("polysumm.abstractive.multisumm.subwords.CACHED_WORDS", 10)
    vocabulary.encode("政府")
    tracemalloc.start()
    for clause in permutations("政府关闭学校"):
        vocabulary.encode("".join(clause))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 100_000
