"""On Windows, SentencePiece opens no path with a letter outside ASCII."""

from functools import partial

import pytest
from sentencepiece import SentencePieceProcessor

from polysumm.encoders.tokenizer import load_tokenizer
from polysumm.errors import PolysummError
from polysumm.translation.ctranslate import CTranslate2
from tests.seq2seq import tiny


@pytest.fixture
def home(tmp_path, monkeypatch):
    def refuse(processor, path):
        raise OSError(f"Not found: {path}")

    monkeypatch.setattr(SentencePieceProcessor, "LoadFromFile", refuse)
    monkeypatch.setenv("POLYSUMM_CACHE", str(tmp_path / "José" / "cache"))
    (tmp_path / "José").mkdir()
    return tmp_path / "José"


def test_an_encoders_tokenizer_opens(home):
    (home / "sentencepiece.bpe.model").write_bytes(tiny.pieces())
    tokenizer = load_tokenizer(home)
    assert tokenizer.decode(tokenizer.encode(["The fish"])[0].tolist()) == "The fish"
    (home / "sentencepiece.bpe.model").write_bytes(b"")
    with pytest.raises(PolysummError, match="damaged"):
        load_tokenizer(home)


@pytest.mark.parametrize("family", [tiny.m2m100, partial(tiny.opus, source="en", target="de")])
def test_a_translator_is_converted_and_runs(home, family):
    assert CTranslate2.load(str(family(home)), "de", 1, "cpu").translate(["The fish"], "en")[0]
