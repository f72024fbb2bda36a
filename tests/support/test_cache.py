import errno
import os
import shutil

import pytest

from polysumm import PolysummError
from polysumm.support.cache import cached_directory


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "polysumm"


def fill(folder):
    (folder / "weights").write_text("sound")


def never(folder):
    pytest.fail("it was prepared again")


def altered(path):
    path.write_text("wrong")
    os.utime(path, (1, 1))


@pytest.mark.parametrize("damage", [os.unlink, lambda path: path.write_text("so"), altered])
def test_a_damaged_folder_is_prepared_again(damage, caplog):
    damage(cached_directory("model", fill) / "weights")
    assert (cached_directory("model", fill) / "weights").read_text() == "sound"
    assert "is damaged" in caplog.text


def test_a_copied_or_older_folder_is_used_as_it_is(cache):
    shutil.copytree(cached_directory("model", fill), cache / "copied", copy_function=shutil.copyfile)
    (cache / "older").mkdir()
    fill(cache / "older")
    for name in "model", "copied", "older":
        assert cached_directory(name, never) == cache / name


def test_a_rerun_clears_what_a_kill_left(cache):
    if not (child := os.fork()):
        cached_directory("model", lambda folder: (fill(folder), os._exit(9)))
    os.waitpid(child, 0)
    assert list(cache.glob(".model.*.partial"))
    cached_directory("model", fill)
    assert {path.name for path in cache.iterdir()} <= {"model", "model.lock"}


@pytest.mark.parametrize(
    "error", [OSError(errno.ENOSPC, "No space left on device"), OSError("96 requested and 8 written")]
)
def test_a_full_disk_is_one_line_and_leaves_nothing(cache, error):
    def fail(folder):
        fill(folder)
        raise error

    with pytest.raises(PolysummError, match=r"cannot be stored there .*free some space"):
        cached_directory("model", fail)
    assert {path.name for path in cache.iterdir()} <= {"model.lock"}
