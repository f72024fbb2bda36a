import sys

import pytest

from polysumm.support.console import printable

LEAD = "polysumm summarize --model lead"


def test_printable_leaves_text_and_nothing_that_a_terminal_obeys():
    text = "\x1b[1;32ma\x1b[2J\x9b1m\x07\rb \u202egpj.exe\u202c\u2067!\n\tمی\u200cروم\u200f"
    assert printable(text) == "a\ufffd[2J\ufffd1m\ufffd b gpj.exe!\n\tمی\u200cروم\u200f"


def test_errors_and_notes_carry_no_control_characters(run, tmp_path):
    (tmp_path / "a\x1b[2J\n.txt").touch()
    lines = run(*LEAD.split(), tmp_path, "--skip-bad", status=1).stderr.splitlines()
    assert len(lines) == 2
    assert "a\ufffd[2J .txt: " in lines[0]
    assert "\x1b" not in run(*LEAD.split(), "--\x1b[2J", status=2).stderr


@pytest.mark.parametrize(
    ("redirection", "message"),
    [(">&-", "output is closed"), ("<&-", "input or output is closed"), ("> /dev/full", "free some space")],
)
def test_a_stream_that_cannot_be_used_is_one_line(refusal, redirection, message):
    assert message in refusal("sh", "-c", f"{LEAD} {redirection}", input="It rained.")


def test_closed_streams_that_are_not_needed_do_no_harm(run, tmp_path):
    run("sh", "-c", f"{LEAD} -o out.txt >&- 2>&-", input="It rained.", cwd=tmp_path)
    assert (tmp_path / "out.txt").read_text() == "It rained.\n"


@pytest.mark.parametrize(
    ("module", "advice"),
    [("torch", "convert extra"), ("fairseq.tasks", "train extra"), ("lxml", "install Polysumm again")],
)
def test_a_missing_module_names_what_brings_it(refusal, module, advice):
    script = f"""import sys; from polysumm.support.console import run_program
sys.modules["{module.partition(".")[0]}"] = None
sys.exit(run_program("polysumm", "", {{"go": ("{module}", "")}}, ["go"]))"""
    assert advice in refusal(sys.executable, "-c", script)


def test_results_are_utf_8_whatever_the_local_code_page(run, save):
    """`rank` and `positions` print through the same stream."""
    summaries = save("out.txt", "a cat sat")
    command = "polysumm", "score", f"系统é={summaries}", "-r", summaries
    assert "系统é" in run(*command, env={"PYTHONIOENCODING": "cp1252"}).stdout
