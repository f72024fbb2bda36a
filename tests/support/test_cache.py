import errno
import os

import pytest

from polysumm import PolysummError
from polysumm.support.cache import cached_directory


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSUMM_CACHE", str(tmp_path / "elsewhere"))
    return tmp_path / "elsewhere"


def fill(folder):
    (folder / "weights").write_text("sound")


def test_a_folder_is_prepared_once_and_where_the_user_says(cache):
    assert (cached_directory("model", fill) / "weights").read_text() == "sound"
    assert cached_directory("model", lambda folder: pytest.fail("it was prepared again")) == cache / "model"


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

    with pytest.raises(
        PolysummError, match=r"cannot be stored there .*free some space, or set POLYSUMM_CACHE"
    ):
        cached_directory("model", fail)
    assert {path.name for path in cache.iterdir()} <= {"model.lock"}
