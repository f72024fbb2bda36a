"""The real scripts, venv and pip, in a checkout whose package is a stand-in that installs in seconds."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.cluster import wait_until

PROJECT = """
[project]
name = "stand-in"
version = "1"
scripts = { polysumm = "echo:main", pytest = "echo:main" }
optional-dependencies = { dev = [] }
"""
ECHO = """
import json, os, sys

def main():
    piped = sys.stdin.buffer.read().hex()
    print(json.dumps({"arguments": sys.argv[1:], "folder": os.getcwd(), "input": piped}))
"""


@pytest.fixture(scope="module")
def clone(checkout, tmp_path_factory):
    """Set up by two runs at once, after a first one was killed."""
    clone = tmp_path_factory.mktemp("bin").resolve() / "a clone"
    shutil.copytree(checkout / "bin", clone / "bin")
    shutil.copy(checkout / "constraints.txt", clone)
    (clone / "tests").mkdir()
    (clone / "pyproject.toml").write_text(PROJECT)
    (clone / "setup.py").write_text("from setuptools import setup\nsetup(py_modules=['echo'])")
    (clone / "echo.py").write_text(ECHO)

    def start(program):
        return subprocess.Popen(
            [clone / "bin" / program, "first"],
            env=os.environ | {"PYTHON": sys.executable},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    with start("test") as killed:
        wait_until((clone / ".venv" / "bin" / "python").exists)
        os.killpg(killed.pid, signal.SIGKILL)
    (clone / ".venv" / "half-unpacked").touch()
    runs = [start("test"), start("test")]
    results = [(*process.communicate(), process.returncode) for process in runs]
    return clone, results


@pytest.fixture
def call(clone, run, tmp_path):
    def call_script(name, *arguments, input=b""):
        result = run(clone[0] / "bin" / name, *arguments, input=input, cwd=tmp_path)
        assert b"Setting up" not in result.stderr
        return json.loads(result.stdout)

    return call_script


def test_an_interrupted_set_up_is_redone_once_by_two_runs_that_both_succeed(clone):
    folder, results = clone
    for output, log, status in results:
        assert status == 0, log
        assert "first" in json.loads(output)["arguments"]  # and nothing else is on standard output
    assert sum("Setting up" in log for _, log, _ in results) == 1
    assert not (folder / ".venv" / "half-unpacked").exists()


def test_arguments_and_the_folder_stay_the_callers(call, tmp_path):
    assert call("summarize", "my file.txt", "-n", "1", input=b"x") == {
        "arguments": ["summarize", "my file.txt", "-n", "1"],
        "folder": str(tmp_path.resolve()),
        "input": b"x".hex(),
    }


@pytest.mark.parametrize("piped", [b"\nText.", "Text.".encode("utf-16-be"), gzip.compress(b"Text.", mtime=0)])
def test_what_is_piped_in_arrives_whole(call, piped):
    result = call("summarize", input=piped)
    assert (result["arguments"], result["input"]) == (["summarize"], piped.hex())


def test_no_input_means_the_samples(call, clone):
    assert call("summarize")["arguments"] == ["summarize", f"{clone[0]}/examples/sample/articles"]


def test_pytest_gets_the_whole_suite_unless_a_test_is_named(call, clone):
    tests = clone[0] / "tests"
    (tests / "test_one.py").touch()
    assert call("test", "-q")["arguments"][2:] == ["-n", "2", "--dist", "worksteal", "-q", str(tests)]
    assert call("test", f"{tests}/test_one.py::test")["arguments"][2:] == [f"{tests}/test_one.py::test"]


def test_a_failed_set_up_of_an_extra_harms_nothing(call, clone, run):
    project = clone[0] / "pyproject.toml"
    project.write_text(PROJECT.replace("dev = []", "dev = [], more = ['absent']"))
    try:
        result = run(clone[0] / "bin" / "setup", "more", status=1, env={"PIP_NO_INDEX": 1})
    finally:
        project.write_text(PROJECT)
    assert "the installation failed" in result.stderr
    assert not (clone[0] / ".venv" / "unfinished").exists()
    assert call("summarize", "x")["arguments"] == ["summarize", "x"]
