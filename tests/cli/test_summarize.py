import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cluster import wait_until

TEXT = "The river rose overnight. Nobody was hurt. The school stays closed."


def test_jsonl_has_a_record_for_each_document_in_order(run, sample):
    paths = [sample / f"{language}.test.jsonl" for language in ("zh", "en", "ru")]
    documents = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    output = run("polysumm", "summarize", *paths, "-n", 2, "--format", "jsonl").stdout
    for document, record in zip(documents, map(json.loads, output.splitlines()), strict=True):
        assert (record["id"], record["language"]) == (document["id"], document["language"])
        assert [set(each) for each in record["sentences"]] == [
            {"index", "start", "end", "score", "text", "document"}
        ] * 2
        assert record["summary"] == "\n".join(
            document["text"][s["start"] : s["end"]] for s in record["sentences"]
        )


def test_standard_input_a_share_and_the_format_of_a_file_name(run, tmp_path):
    run(
        "polysumm", "summarize", "--model", "LEAD", "--ratio", "70%", "-o", tmp_path / "out.jsonl", input=TEXT
    )
    assert (
        json.loads((tmp_path / "out.jsonl").read_text())["summary"]
        == "The river rose overnight.\nNobody was hurt."
    )


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("gone.txt", None, [], "gone.txt"),
        ("empty.txt", " \n", [], "empty.txt"),
        ("bad.jsonl", '{"text": "Fine."}\n{"text": \n', [], "bad.jsonl:2"),
        ("a.jsonl", '{"text": "Fine."}\n', ["--model", "oracle"], "a.jsonl:1: the document has no summary"),
        ("a.txt", TEXT, ["--model", "nowhere"], "nowhere: no such model"),
        ("a.txt", TEXT, ["-o", "a.txt"], "would overwrite the input"),
        ("a.txt", TEXT, ["-o", "/dev/full"], "/dev/full: No space left"),
    ],
)
def test_a_failure_is_one_line_and_leaves_the_folder_as_it_was(
    refusal, tmp_path, name, content, options, message
):
    if content:
        (tmp_path / name).write_text(content)
    command = ["polysumm", "summarize", name, "--model", "lead", "-o", "out.txt", *options]
    assert message in refusal(*command, cwd=tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == [content] * bool(content)


def test_skipping_what_the_oracle_cannot_use_keeps_the_ids(run):
    records = '{"text": "One."}\n{"text": "Two.", "summary": "two"}\n'
    result = run("polysumm", "summarize", "--model=oracle", "--skip-bad", "--format=jsonl", input=records)
    assert json.loads(result.stdout)["id"] == "2"
    assert "skipped" in result.stderr


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_report_has_the_terminals_warnings_and_no_local_folder(run, save, tmp_path, format):
    files = [save("2023/a.txt", TEXT), save("2024/a.txt", TEXT), save("2024/bad.docx", "No zip.")]
    result = run("polysumm", "summarize", *files, "--model=lead", "--skip-bad", "--format", format)
    assert f"skipped {files[2]}: " in result.stderr
    assert all(text in result.stdout for text in ("2023/a.txt", "2024/a.txt", "skipped 2024/bad.docx: "))
    assert tmp_path.name not in result.stdout


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.jsonl").write_text((json.dumps({"text": TEXT}) + "\n") * 200_000)
    return ["polysumm", "summarize", tmp_path / "corpus.jsonl", "--model", "lead"]


def test_a_closed_pipe_ends_quietly(corpus):
    with subprocess.Popen(corpus, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_ends_quietly_and_leaves_no_output(corpus, tmp_path, number):
    def hear_ctrl_c():  # a background job's children would ignore it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*corpus, "-o", tmp_path / "out" / "all.txt"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c) as process:
        wait_until(lambda: any(path.stat().st_size for path in tmp_path.glob("out/.*")))
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"", 128 + number)
    assert not list((tmp_path / "out").iterdir())


def test_offline_and_uncached_the_error_says_what_to_fetch(run, tmp_path):
    env = {"XDG_CACHE_HOME": tmp_path, "HF_HUB_CACHE": tmp_path / "hub", "HF_HUB_OFFLINE": 1}
    error = run("polysumm", "summarize", "--query=Flut", input=TEXT, env=env, status=1).stderr
    assert re.search(r"hf download [\w./-]+ --include", error.splitlines()[-1])


def test_two_first_runs_both_succeed_and_later_ones_need_no_hub_or_torch(run, sample, tmp_path):
    from huggingface_hub.constants import HF_HUB_CACHE

    article = next((sample / "articles").glob("en*"))
    env = {"XDG_CACHE_HOME": str(tmp_path), "HF_HUB_CACHE": HF_HUB_CACHE}
    command = ["polysumm", "summarize", article]
    first = [subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE, text=True) for _ in "12"]
    outputs = [(process.communicate()[0], process.returncode) for process in first]
    script = """import sys; sys.modules.update(torch=None, huggingface_hub=None, onnx=None)
import polysumm.__main__"""
    later = run(sys.executable, "-c", script, "summarize", article, env=env).stdout
    assert len(later.splitlines()) == 3
    assert outputs == [(later, 0)] * 2
    shutil.rmtree(tmp_path)


def test_every_help_has_an_example_and_imports_no_torch(run):
    script = """import contextlib, io, sys
sys.modules["torch"] = None
from polysumm import cli
from polysumm_preprocess import cli as steps
for program in (cli, steps):
    for command in ([], *([name] for name in program.COMMANDS)):
        with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
            program.main([*command, "--help"])
        assert "example" in text.getvalue(), command
"""
    run(sys.executable, "-c", script)


def test_the_bundled_model_is_small(checkout):
    weights = Path(checkout, "polysumm/extractive/bundled/weights")
    assert sum(path.stat().st_size for path in weights.iterdir()) < 40e6


def test_fast_gives_many_documents_the_same_summaries_on_one_core_and_on_two(run):
    records = "".join(json.dumps({"text": f"{TEXT} It rose by {n} inches."}) + "\n" for n in range(300))
    command = ["polysumm", "summarize", "--model=fast", "--input-format=jsonl", "-n", 2, "--format=jsonl"]
    one, two = (run(*command, input=records, env={"OMP_NUM_THREADS": cores}).stdout for cores in (1, 2))
    assert one == two
    assert len(one.splitlines()) == 300
