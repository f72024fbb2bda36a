import gzip
from dataclasses import dataclass, field

import pytest

from polysumm import PolysummError
from polysumm.support.parallel import Workers
from polysumm_preprocess.resumable import write_resumably

WORDS = list("abcdefgh")


@dataclass(frozen=True)
class Repeat:
    times: int = 2
    fail_at: str = field(default="", repr=False)
    seen: list = field(default_factory=list, repr=False)

    def __call__(self, words):
        if self.fail_at in words:
            raise KeyboardInterrupt
        self.seen.extend(words)
        return [f"{word * self.times}\n".encode() for word in words]


def write(output, function, words=WORDS, resources=()):
    write_resumably(output, function, words, Workers(), inputs=[], resources=resources, chunk_size=2)


@pytest.fixture
def resource(tmp_path_factory):
    path = tmp_path_factory.mktemp("resources") / "dictionary"
    path.write_text("old")
    return path


@pytest.fixture
def interrupted(tmp_path, resource):
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "out", Repeat(fail_at="f"), resources=[resource])
    assert not (tmp_path / "out").exists()
    return tmp_path / "out"


def test_a_rerun_does_only_what_is_left_and_tidies_up(interrupted, resource):
    write(interrupted, function := Repeat(), resources=[resource])
    assert function.seen == list("efgh")
    assert interrupted.read_text().split() == [word * 2 for word in WORDS]
    assert list(interrupted.parent.iterdir()) == [interrupted]


def test_changed_input_is_redone(interrupted, resource):
    write(interrupted, function := Repeat(), list("aXcdef"), [resource])
    assert function.seen == list("aXef")
    assert interrupted.read_text().split() == ["aa", "XX", "cc", "dd", "ee", "ff"]


def test_changed_settings_redo_everything(interrupted, resource):
    write(interrupted, Repeat(times=3), resources=[resource])
    assert interrupted.read_text().split() == [word * 3 for word in WORDS]


def test_a_changed_resource_redoes_everything(interrupted, resource):
    resource.write_text("new")
    write(interrupted, function := Repeat(), resources=[resource])
    assert function.seen == WORDS


def test_equal_chunks_are_each_written(tmp_path):
    write(tmp_path / "out.gz", Repeat(), list("ababab"))
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == b"aa\nbb\n" * 3


def test_an_earlier_output_survives_a_failure_and_nothing_is_left_behind(tmp_path):
    (tmp_path / "out").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "out", Repeat(fail_at="a"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_resource_is_never_overwritten(resource):
    with pytest.raises(PolysummError, match="would overwrite"):
        write(resource, function := Repeat(), resources=[resource])
    assert function.seen == []


def test_a_log_that_the_shell_appends_to_is_written_straight(tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    with (tmp_path / "log").open("a") as log:
        write(f"/dev/fd/{log.fileno()}", Repeat(), list("ab"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier\naa\nbb\n"]
