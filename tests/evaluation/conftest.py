import json
from pathlib import Path

import pytest

from polysumm.cli import main


@pytest.fixture
def write(tmp_path, monkeypatch):
    """`write(name, lines)`, in a new working folder. A line that is no string is written as JSON."""
    monkeypatch.chdir(tmp_path)

    def write_lines(name, lines):
        text = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)
        Path(name).write_text(text, "utf-8")

    return write_lines


@pytest.fixture
def score(capsys):
    def printed(arguments, status=0):
        assert main(["score", *arguments.split()]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return printed


@pytest.fixture
def rows(score):
    return lambda arguments: json.loads(score(f"{arguments} --format json"))["systems"]
