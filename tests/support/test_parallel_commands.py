"""Each long command writes the same bytes alone, with --workers and on Dask, even if a worker is killed."""

import json
import subprocess
from contextlib import suppress
from itertools import cycle, islice

import psutil
import pytest

from polysumm.extractive.translations import Translation
from tests.cluster import wait_until

STEP = "polysumm-preprocess"
LABEL = (STEP, "label", "long.jsonl", "--translation", "de=long.de.jsonl", "--dictionary", "de=en-de.txt")
COMMANDS = {
    "translate": (STEP, "translate", "short.jsonl", "--to", "de", "--model", "marian/model.npz.decoder.yml"),
    "label": LABEL,
    "binarize": (STEP, "binarize", "nlssum", "--train", "labels.jsonl", "--dictionary", "de=en-de.txt"),
    "binarize multisumm": (STEP, "binarize", "multisumm", "--vocabulary=bpe.json", "--train", "long.jsonl"),
    "summarize": ("polysumm", "summarize", "medium.jsonl", "--format", "jsonl"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, run, sample, toy_marian):
    """Inputs of several chunks. The commands name them by relative paths, which workers must find too."""
    folder = tmp_path_factory.mktemp("commands")
    (folder / "marian").symlink_to(toy_marian.parent)
    (folder / "en-de.txt").symlink_to(sample / "dictionaries" / "en-de.txt")
    sides = ((sample / "parallel" / f"train.{code}.txt").read_text("utf-8") for code in ("en", "de"))
    pairs = cycle(zip(*(side.splitlines() for side in sides), strict=True))
    documents, translations = [], []
    for number in range(1600):
        english, german = map(list, zip(*islice(pairs, 5), strict=True))
        record = {"id": str(number), "language": "en", "sentences": english[1:], "summary": english[0]}
        documents.append(json.dumps(record) + "\n")
        translations.append(Translation(str(number), "de", english[1:], german[1:], german[0]).to_line())
    (folder / "short.jsonl").write_text("".join(documents[:140]))
    (folder / "medium.jsonl").write_text("".join(documents[:520]))
    (folder / "long.jsonl").write_text("".join(documents))
    (folder / "long.de.jsonl").write_bytes(b"".join(translations))
    run(*LABEL, "-o", "labels.jsonl", cwd=folder)
    run(STEP, "bpe", "short.jsonl", "--size=100", "-o", "bpe.json", cwd=folder)
    return folder


def contents(path):
    return {file.name: file.read_bytes() for file in path.iterdir()} if path.is_dir() else path.read_bytes()


def start(*command, cwd):
    return subprocess.Popen(command, cwd=cwd, stderr=subprocess.PIPE, text=True)


def finish(process):
    log = process.communicate(timeout=300)[1]
    assert process.returncode == 0, log
    return log


def local_worker(process):
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.Error):
            if "polysumm.support.processes" in child.cmdline():
                return child
    assert process.poll() is None, process.stderr.read()
    return None


@pytest.mark.parametrize("name", COMMANDS)
def test_workers_change_nothing_even_if_one_is_killed(name, run, folder, cluster, tmp_path):
    command = COMMANDS[name]
    run(*command, "-o", tmp_path / "alone", cwd=folder, env={"OMP_NUM_THREADS": 2})
    expected = contents(tmp_path / "alone")
    assert expected

    process = start(*command, "--workers", "2", "-o", tmp_path / "local", cwd=folder)
    wait_until(lambda: local_worker(process)).kill()
    assert "a worker died" in finish(process)
    assert contents(tmp_path / "local") == expected

    with cluster.losing_a_worker():
        process = start(*command, "--scheduler", cluster.address, "-o", tmp_path / "dask", cwd=folder)
    finish(process)
    assert contents(tmp_path / "dask") == expected
