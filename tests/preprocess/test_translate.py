import json
import os
import resource
import signal
import subprocess

import psutil
import pytest

from polysumm import PolysummError
from polysumm.extractive.translations import Translation, read_translations
from polysumm.translation.ctranslate import CTranslate2
from polysumm.translation.sentences import MAX_CHARACTERS
from tests.cluster import wait_until
from tests.translation.wrapping import wrap_marian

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


def test_t5_from_the_hub_works_offline_once_converted(run, t5, tmp_path):
    record = {"text": "The house is very small and old. Thank you.", "summary": "The house is small."}
    documents = write_documents(tmp_path / "in.jsonl", record)
    result = run(*TRANSLATE, documents, "--to", "fr", "--model", T5, env={"HF_HUB_OFFLINE": 1})
    translation = json.loads(result.stdout)
    assert translation["sentences"][0].startswith("La maison est très petite")
    assert "merci" in translation["sentences"][1].lower()
    assert translation["summary"] == "La maison est petite."
    assert result.stderr == ""


def test_languages_that_t5_lacks_are_refused(refusal, t5, sample):
    options = ("--model", t5.folder.path, "--to")
    assert "into de, fr, ro, not ru" in refusal(*TRANSLATE, sample / "en.test.jsonl", *options, "ru")
    error = refusal(*TRANSLATE, sample / "fr.test.jsonl", *options, "de")
    assert "fr.test.jsonl:1: the text is in fr, but the translation model reads en" in error


def test_skip_bad_skips_a_document_in_another_language(run, refusal, t5, tmp_path):
    records = {"id": "a", "text": "Merci.", "language": "fr"}, {"id": "b", "text": "The house is small."}
    command = (*TRANSLATE, "--to", "de", "--model", T5, "--skip-bad")
    result = run(*command, write_documents(tmp_path / "in.jsonl", *records))
    assert json.loads(result.stdout)["sentences"] == ["Das Haus ist klein."]
    assert "skipped" in result.stderr and "in.jsonl:1: the text is in fr" in result.stderr
    assert "no document" in run(*command, write_documents(tmp_path / "fr.jsonl", records[0]), status=1).stderr


def test_a_model_that_cannot_be_had(refusal, sample):
    command = (*TRANSLATE, sample / "en.test.jsonl", "--to", "de", "--model", "no/model")
    assert "no/model: it is not downloaded" in refusal(*command, env={"HF_HUB_OFFLINE": 1})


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
