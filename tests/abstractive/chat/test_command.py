"""The command with a chat model: on a terminal, in a page, and when it is stopped."""

import json
import os
import re
import signal
import subprocess
import threading

import pytest

TEXT = "The dam above the town held through three days of rain."


@pytest.fixture
def corpus(save):
    return save("three.jsonl", "".join(json.dumps({"id": id, "text": TEXT}) + "\n" for id in "abc"))


def screen(output):
    """The rows that a terminal shows after this output."""
    rows = [""]
    for up, erase, text in re.findall(r"\x1b\[(\d+)A|(\r\x1b\[J)|\x1b\[\?7[hl]|\r|([^\x1b\r]+)", output):
        if up:
            del rows[-int(up) :]
        elif erase:
            rows[-1] = ""
        else:
            rows[-1:] = (rows[-1] + text).split("\n")
    return rows


def test_a_terminal_shows_the_draft_and_then_only_the_summary(run, server, save):
    pty = pytest.importorskip("pty")
    is_shown = threading.Event()

    def slowly(request):
        request.begin()
        request.add("<think>Secret.</think>The dam above the town held\x1b[2J through")
        is_shown.wait(60)
        request.add(" 9 days. It is too much.")
        request.end()

    server.script = [slowly]
    ours, theirs = pty.openpty()
    command = [*server.command, save("dam.txt", TEXT), "-n", "1"]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "20"}
    with subprocess.Popen(command, stdout=theirs, env=environment), open(ours, "rb", 0) as terminal:  # noqa: PTH123
        os.close(theirs)
        output = b""
        while b"through" not in output:
            output += terminal.read(1000)
        assert screen(output.decode(errors="ignore")) == ["The dam above the", "town held�[2J", "through"]
        is_shown.set()
        while not output.endswith(b"]\r\n"):
            output += terminal.read(1000)
    assert screen(output.decode()) == [
        "The dam above the town held�[2J through 9 days. [not in the source: 2, 9]",
        "",
    ]
    assert b"Secret" not in output


def test_an_interrupted_run_keeps_its_finished_summaries(run, server, corpus, tmp_path):
    has_stalled = threading.Event()
    server.script = [
        "It held.",
        "It rained.",
        lambda request: (has_stalled.set(), request.wait_for_hang_up()),
    ]
    output = tmp_path / "out.json"
    with subprocess.Popen([*server.command, corpus, "--workers", "1", "-o", output]) as process:
        assert has_stalled.wait(60)
        process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 128 + signal.SIGTERM
    assert [each["summary"] for each in json.loads(output.read_bytes())] == ["It held.", "It rained."]


def test_a_failed_run_keeps_them_too_but_replaces_no_earlier_output(run, server, corpus, save):
    output = save("out.txt", "earlier")
    server.script = ["It held.", ""]
    result = run(*server.command, corpus, "--workers", 1, "-o", output, status=1)
    assert "three.jsonl:2: the model gave an empty reply" in result.stderr
    assert output.read_text() == "earlier"
    assert output.with_name("unfinished-1-out.txt").read_text() == "==> a <==\nIt held.\n"


def test_a_reply_stays_text_in_the_page(run, server):
    server.script = ["It held <script>alert(1)</script>, ![x](http://localhost/x)."]
    page = run(*server.command, "--format", "html", input=TEXT).stdout
    assert "&lt;script&gt;alert(" in page
    assert "<script>alert" not in page
    assert "<img" not in page
