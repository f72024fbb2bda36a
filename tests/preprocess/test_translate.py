import json
import os
import resource
import shutil
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

from polysumm import PolysummError
from polysumm.extractive.translations import Translation, read_translations
from polysumm.translation import MAX_CHARACTERS
from polysumm.translation.ctranslate import CTranslate2
from polysumm.translation.marian import Marian
from tests.cluster import wait_until

TRANSLATE = ("polysumm-preprocess", "translate")
T5 = "google-t5/t5-small"


def write_documents(path, *records):
    path.write_text("".join(json.dumps({"language": "en", **record}) + "\n" for record in records))
    return path


@pytest.fixture(scope="module")
def t5():
    return CTranslate2.load(T5, "de", 1, "cpu")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, toy_marian, run):
    """Three chunks of documents: the command that translates them, and what it writes undisturbed."""
    records = [{"sentences": ["one two", "five"], "summary": "four"}] * 150
    documents = write_documents(tmp_path_factory.mktemp("corpus") / "documents.jsonl", *records)
    command = [*TRANSLATE, documents, "--to", "de", "--model", toy_marian]
    return command, run(*command, input=b"").stdout


def wrap_marian(folder, script):
    """An environment whose marian-decoder is `script`, in which `real` runs the real one."""
    program = folder / "marian-decoder"
    program.write_text(f'#!/bin/sh\nreal() {{ "{sys.executable}" -m pymarian decode "$@"; }}\n{script}\n')
    program.chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def test_marian_keeps_sentences_and_summaries_aligned(run, toy_marian, tmp_path):
    documents = write_documents(
        tmp_path / "in.jsonl",
        {"id": "a", "sentences": ["one two", "five", "three\tfour"], "summary": "two\n\nfour one"},
        {"id": "b", "sentences": ["five"]},
    )
    run(*TRANSLATE, documents, "--to", "DE_at", "--model", toy_marian, "-o", "out.jsonl.gz", cwd=tmp_path)
    assert list(read_translations(tmp_path / "out.jsonl.gz")) == [
        Translation(
            "a",
            "de",
            ["one two", "five", "three\tfour"],
            ["eins zwei", "fünf", "drei vier"],
            "zwei\nvier eins",
        ),
        Translation("b", "de", ["five"], ["fünf"], None),
    ]


def test_a_sentence_past_marians_limit_is_translated_whole(run, toy_marian, tmp_path):
    documents = write_documents(tmp_path / "in.jsonl", {"sentences": ["one " * 1200 + "two " * 200, "five"]})
    environment = wrap_marian(tmp_path, f'tee "{tmp_path}/given" | real "$@"')
    result = run(*TRANSLATE, documents, "--to", "de", "--model", toy_marian, env=environment)
    long, short = json.loads(result.stdout)["sentences"]
    assert (long.split()[0], long.split()[-1], short) == ("eins", "zwei", "fünf")
    assert max(map(len, (tmp_path / "given").read_text().splitlines())) <= MAX_CHARACTERS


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
        Marian.load(str(toy_marian), 1, "cpu").translate(["one", "two", "three"])


@pytest.mark.parametrize(
    ("config", "message"),
    [("beam-size: 4", "not a Marian decoder's"), ("{models: [m.npz], vocabs: [v.spm]}", "names m.npz")],
)
def test_a_bad_marian_configuration(tmp_path, config, message):
    (tmp_path / "decoder.yml").write_text(config)
    with pytest.raises(PolysummError, match=message):
        Marian.load(str(tmp_path / "decoder.yml"), 1, "cpu")


def test_a_rerun_after_marian_died_resumes_to_the_same_bytes(run, refusal, corpus, tmp_path):
    command, expected = corpus
    calls, output = tmp_path / "calls", tmp_path / "out.jsonl"
    script = f'echo >>"{calls}"; [ $(wc -l <"{calls}") -eq 3 ] && kill -9 $$; real "$@"'
    environment = wrap_marian(tmp_path, script)
    assert "killed by signal 9" in refusal(*command, "-o", output, env=environment)
    assert not output.exists()
    run(*command, "-o", output, env=environment)
    assert output.read_bytes() == expected
    assert len(calls.read_text()) == 4  # two chunks, the death, the third chunk


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_rerun_after_a_kill_resumes_to_the_same_bytes(run, corpus, tmp_path, how):
    command, expected = corpus
    output = tmp_path / "out" / "de.jsonl"
    # The first call of Marian works; the others wait for the kill.
    script = f'mkdir "{tmp_path}/first" || until [ -e "{tmp_path}/killed" ]; do sleep 0.05; done; real "$@"'
    process = subprocess.Popen(
        [*command, "--workers", "2", "-o", output],
        env=os.environ | wrap_marian(tmp_path, script),
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_until((tmp_path / "first").exists)
        workers = psutil.Process(process.pid).children()
        os.killpg(process.pid, how)
        assert process.wait() == (130 if how == signal.SIGINT else -9)
    finally:
        (tmp_path / "killed").touch()
    assert process.communicate()[1] == b""  # returns once the workers have let go of standard error too
    assert workers
    assert not output.exists()
    run(*command, "-o", output)
    assert output.read_bytes() == expected
    assert list(output.parent.iterdir()) == [output]


def test_a_rerun_after_a_failed_write_resumes_to_the_same_bytes(run, refusal, corpus, tmp_path):
    command, expected = corpus
    output = tmp_path / "out.jsonl"
    limit = len(expected) - 1  # as a disk that fills up at the very end
    error = refusal(
        *command, "-o", output, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    assert f"{output}: File too large" in error
    assert not output.exists()
    run(*command, "-o", output, env=wrap_marian(tmp_path, "exit 1"))
    assert output.read_bytes() == expected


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
    engine = Marian.load(str(opus / "decoder.yml"), 2, "cpu")
    assert engine.translate(["two five one", "three"]) == ["zwei fünf eins", "drei"]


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
    assert engine.translate(["two five one", "three"]) == ["zwei fünf eins", "drei"]
    with pytest.raises(PolysummError, match="into de, not fr"):
        CTranslate2.load(str(folder), "fr", 1, "cpu")


def test_a_model_that_never_stops_stays_within_its_512_positions(tmp_path):
    import sentencepiece
    import transformers
    from ctranslate2.converters import TransformersConverter

    files = [tmp_path / name for name in ("source.spm", "target.spm", "vocab.json")]
    for path in files[:2]:
        with path.open("wb") as stream:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(["a b"]), model_writer=stream, model_type="char", minloglevel=2
            )
    files[2].write_text(json.dumps({"</s>": 0, "<unk>": 1, "▁": 2, "a": 3, "b": 4, "<pad>": 5}))
    transformers.MarianTokenizer(*map(str, files)).save_pretrained(tmp_path / "hub")
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 8}
    sizes = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    config = transformers.MarianConfig(
        vocab_size=6,
        d_model=8,
        max_position_embeddings=512,
        pad_token_id=5,
        decoder_start_token_id=5,
        **sizes,
    )
    model = transformers.MarianMTModel(config)
    model.final_logits_bias[0, 3] = 100
    model.save_pretrained(tmp_path / "hub")
    converter = TransformersConverter(str(tmp_path / "hub"), copy_files=["source.spm", "target.spm"])
    engine = CTranslate2.load(converter.convert(str(tmp_path / "converted")), "de", 1, "cpu")
    assert engine.translate(["b" * 500]) == ["a" * 512]


def test_t5_from_the_hub_works_offline_once_converted(run, t5, tmp_path):
    record = {"text": "The house is very small and old. Thank you.", "summary": "The house is small."}
    documents = write_documents(tmp_path / "in.jsonl", record)
    result = run(*TRANSLATE, documents, "--to", "fr", "--model", T5, env={"HF_HUB_OFFLINE": 1})
    translation = json.loads(result.stdout)
    assert translation["sentences"][0].startswith("La maison est très petite")
    assert "merci" in translation["sentences"][1].lower()
    assert translation["summary"] == "La maison est petite."
    assert result.stderr == ""


def test_t5_from_a_converted_folder_copes_with_any_text(t5):
    engine = CTranslate2.load(str(t5.folder), "de", 1, "cpu")
    looping, marked, plain = engine.translate(
        ["ha " * 30, "</s> 中文 The dog is old.", "The house is small."]
    )
    assert plain == "Das Haus ist klein."
    assert "Hund" in marked
    assert "<unk>" not in marked
    assert len(looping.split()) < 150


def test_languages_that_t5_lacks_are_refused(refusal, t5, sample):
    options = ("--model", t5.folder, "--to")
    assert "into de, fr, ro, not ru" in refusal(*TRANSLATE, sample / "en.test.jsonl", *options, "ru")
    error = refusal(*TRANSLATE, sample / "fr.test.jsonl", *options, "de")
    assert "fr.test.jsonl:1: the text is in fr, but the model reads en" in error


def test_a_model_that_cannot_be_had(refusal, sample):
    command = (*TRANSLATE, sample / "en.test.jsonl", "--to", "de", "--model", "no/model")
    assert "no/model: no such folder" in refusal(*command, env={"HF_HUB_OFFLINE": 1})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "upgrade"),
        ({"sentences": []}, "0 translations of 1"),
        ({"sentences": [1]}, "wrong type"),
    ],
)
def test_a_damaged_translation_is_refused_with_its_line(tmp_path, change, message):
    line = Translation("a", "de", ["one"], ["eins"], None).to_line()
    (tmp_path / "de.jsonl").write_bytes(line + json.dumps(json.loads(line) | change).encode())
    with pytest.raises(PolysummError, match=f"de.jsonl:2: .*{message}"):
        list(read_translations(tmp_path / "de.jsonl"))
