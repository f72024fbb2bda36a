"""SmolLM2-135M, in this process and behind llama.cpp's server."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from polysumm import PolysummError, Summarizer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEXTS = ["The dam above the town held through three days of rain.", "Two roads are shut. The bridge is open."]


@pytest.fixture(scope="module")
def local():
    return Summarizer.load(MODEL, precision="fp32")


@pytest.fixture(scope="module")
def llama_server(run, smol_folder, tmp_path_factory):
    if not (program := shutil.which("llama-server")):
        pytest.skip("llama.cpp is not installed")
    from tests.abstractive.chat.gguf_file import write_gguf

    path = tmp_path_factory.mktemp("llama") / "smol.gguf"
    write_gguf(smol_folder, path)
    options = "--host 127.0.0.1 --port 0 --ctx-size 512 --threads 1 --no-warmup --api-key secret"
    with subprocess.Popen(
        [program, "--model", path, *options.split()], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(
                found[1] for line in server.stderr if (found := re.search(r"listening on (\S+)", line))
            )
            yield f"{address}/v1"
        finally:
            server.kill()
            path.unlink()


def test_a_batch_writes_what_transformers_writes_for_each_alone(run, local, smol_folder, monkeypatch):
    from transformers import pipeline

    from polysumm.abstractive.chat import exchange

    prompts, messages_for = [], exchange.messages_for
    monkeypatch.setattr(
        exchange, "messages_for", lambda *given: prompts.append(messages_for(*given)) or prompts[-1]
    )
    summaries = list(local.summarize_all(TEXTS, sentences=1))
    reference = pipeline("text-generation", str(smol_folder), dtype="float32")
    for summary, prompt in zip(summaries, prompts, strict=True):
        (output,) = reference(prompt, max_new_tokens=12, do_sample=False, return_full_text=False)
        assert len(summary.written) == 1
        assert summary.text[:30] in output["generated_text"]


def test_a_text_is_shortened_to_the_models_window(
    run, smol_folder, tmp_path, lead_selects, long_text, caplog
):
    folder = shutil.copytree(
        smol_folder, tmp_path / "model", copy_function=lambda a, b: Path(b).symlink_to(a)
    )
    config = (folder / "config.json").read_text().replace("8192", "300")
    (folder / "config.json").unlink()
    (folder / "config.json").write_text(config)
    assert Summarizer.load(folder).summarize(long_text, words=10)
    assert "too small for 3,000 words" in caplog.text


def test_llama_server(llama_server, lead_selects, long_text, monkeypatch, caplog):
    with pytest.raises(PolysummError, match="put your key in POLYSUMM_API_KEY"):
        Summarizer.load("any", server=llama_server).summarize(TEXTS[0])
    monkeypatch.setenv("POLYSUMM_API_KEY", "secret")
    dam, roads = Summarizer.load("any", server=llama_server).summarize_all([TEXTS[0], long_text], words=10)
    assert "dam" in dam.text
    assert dam.written[0].support
    assert roads.written
    assert "too small for 3,000 words" in caplog.text
