import shutil

import numpy as np
import pytest

from polysumm import PolysummError
from polysumm.translation.ctranslate import CTranslate2
from polysumm.translation.marian import Marian
from tests.translation.wrapping import wrap_marian


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('real "$@" | sed 1d', "wrote 2 lines for 3 sentences"),
        ('real "$@"; echo', "wrote 4 lines for 3 sentences"),
        ('real "$@"; printf cut', "wrote 3 lines and part of another"),
        ('real "$@" --models nowhere.npz', "Marian failed: .*nowhere.npz"),
    ],
)
def test_marians_faults_are_errors(toy_marian, tmp_path, monkeypatch, script, message):
    monkeypatch.setenv("PATH", wrap_marian(tmp_path, script)["PATH"])
    with pytest.raises(PolysummError, match=message):
        Marian.load(str(toy_marian), "de", 1, "cpu").translate(["one", "two", "three"], "en")


@pytest.mark.parametrize(
    ("config", "message"),
    [("beam-size: 4", "not a Marian decoder's"), ("{models: [m.npz], vocabs: [v.spm]}", "names m.npz")],
)
def test_a_bad_marian_configuration(tmp_path, config, message):
    (tmp_path / "decoder.yml").write_text(config)
    with pytest.raises(PolysummError, match=message):
        Marian.load(str(tmp_path / "decoder.yml"), "de", 1, "cpu")


@pytest.fixture(scope="module")
def opus(toy_marian, tmp_path_factory):
    """The toy model laid out as OPUS-MT's are: SentencePiece outside Marian, and a vocabulary of pieces."""
    from sentencepiece import SentencePieceProcessor

    folder = tmp_path_factory.mktemp("opus")
    weights = dict(np.load(toy_marian.parent / "model.npz"))
    # Newer Marians pad the stored settings with zeros; CTranslate2's converter expects exactly one.
    weights["special:model.yml"] = np.append(np.trim_zeros(weights["special:model.yml"]), np.int8(0))
    np.savez(folder / "model.npz", **weights)
    for name in ("source.spm", "target.spm"):
        shutil.copy(toy_marian.parent / "both.spm", folder / name)
    pieces = SentencePieceProcessor(str(folder / "source.spm"))
    vocabulary = "".join(f'"{pieces.id_to_piece(index)}": {index}\n' for index in range(len(pieces)))
    (folder / "vocab.yml").write_text(vocabulary, "utf-8")
    (folder / "decoder.yml").write_text(
        "relative-paths: true\nmodels: [model.npz]\nvocabs: [vocab.yml, vocab.yml]"
    )
    return folder


def test_an_opus_model_in_marian(opus):
    engine = Marian.load(str(opus / "decoder.yml"), "de", 2, "cpu")
    assert engine.translate(["two five one", "three"], "en") == ["zwei fünf eins", "drei"]


def test_an_opus_model_in_ctranslate2(opus, tmp_path):
    from ctranslate2.converters import OpusMTConverter

    folder = tmp_path / "converted"
    OpusMTConverter(str(opus)).convert(str(folder))
    with pytest.raises(PolysummError, match=r"source\.spm and target\.spm"):
        CTranslate2.load(str(folder), "de", 1, "cpu")
    for path in opus.glob("*.spm"):
        shutil.copy(path, folder)
    (folder / "tokenizer_config.json").write_text('{"source_lang": "en", "target_lang": "de"}')
    engine = CTranslate2.load(str(folder), "de", 2, "cpu")
    assert engine.translate(["two five one", "three"], "en") == ["zwei fünf eins", "drei"]
    with pytest.raises(PolysummError, match="into de, not fr"):
        CTranslate2.load(str(folder), "fr", 1, "cpu")


def test_marian_gets_the_target_token_and_plain_punctuation(opus, tmp_path, monkeypatch):
    folder = shutil.copytree(opus, tmp_path / "several")
    with (folder / "vocab.yml").open("a") as vocabulary:
        vocabulary.write('">>deu<<": 98\n">>nld<<": 99\n')
    monkeypatch.setenv("PATH", wrap_marian(tmp_path, f'tee "{tmp_path}/given"')["PATH"])
    engine = Marian.load(str(folder / "decoder.yml"), "de", 1, "cpu")
    assert engine.translate(["“one”。two\u200bfour"], "en") == ['"one". two four']
    assert (tmp_path / "given").read_text("utf-8").startswith(">>deu<< ▁")
    with pytest.raises(PolysummError, match="into de, nl, not fr"):
        Marian.load(str(folder / "decoder.yml"), "fr", 1, "cpu")


@pytest.mark.parametrize(
    ("entry", "message"),
    [("ca@@: 2", "BPE codes"), ('"ca@@": 2', "BPE codes"), ("▁ca: 2", "source.spm and target.spm must lie")],
)
def test_a_release_whose_text_cannot_be_cut_is_refused(tmp_path, entry, message):
    (tmp_path / "model.npz").touch()
    (tmp_path / "vocab.yml").write_text(f"</s>: 0\n<unk>: 1\n{entry}\nsa: 3\n", "utf-8")
    (tmp_path / "decoder.yml").write_text("models: [model.npz]\nvocabs: [vocab.yml, vocab.yml]")
    with pytest.raises(PolysummError, match=message):
        Marian.load(str(tmp_path / "decoder.yml"), "es", 1, "cpu")
