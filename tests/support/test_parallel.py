import itertools
import socket
import time

import psutil
import pytest

from polysumm import PolysummError
from polysumm.support.parallel import BACKLOG, Workers, thread_share
from tests import jobs


@pytest.fixture(params=["alone", "processes", "dask"])
def workers(request):
    if request.param == "dask":
        return Workers(scheduler=request.getfixturevalue("cluster").address)
    return Workers(2 if request.param == "processes" else 1)


def test_results_keep_their_order_their_types_and_their_chunks(workers):
    results = list(workers.map(jobs.describe, range(10), chunk_size=3))
    assert results == [(number, [str(number)], 3 if number < 9 else 1) for number in range(10)]


def test_no_items(workers):
    assert list(workers.map(jobs.describe, [])) == []


def test_an_endless_input_is_read_only_a_little_ahead(workers):
    numbers = itertools.count()
    assert len(list(itertools.islice(workers.map(jobs.describe, numbers, chunk_size=1), 20))) == 20
    assert next(numbers) <= 20 + 2 * BACKLOG


def test_a_workers_error_reaches_the_caller(workers):
    with pytest.raises(PolysummError) as caught:
        list(workers.map(jobs.refuse_seven, range(100), chunk_size=2))
    assert str(caught.value) == "numbers:8: seven"


def test_workers_share_the_cores(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "7")
    assert thread_share() == 7
    assert set(Workers(2).map(jobs.threads, range(4), chunk_size=1)) == {(3, "3")}


def test_the_work_of_a_killed_worker_is_redone(tmp_path):
    assert list(Workers(2).map(jobs.DieOnce(tmp_path / "died"), range(50), chunk_size=4)) == list(range(50))
    assert (tmp_path / "died").exists()


def test_work_that_kills_every_worker_is_given_up():
    with pytest.raises(PolysummError, match="killed 3 workers"):
        list(Workers(2).map(jobs.die, range(1)))


def test_an_error_in_the_input_stops_busy_workers_at_once():
    def failing():
        yield 1
        time.sleep(0.3)
        raise PolysummError("bad record")

    before = set(psutil.Process().children())
    with pytest.raises(PolysummError, match="bad record"):
        list(Workers(2).map(jobs.sleep, failing(), chunk_size=1))
    assert set(psutil.Process().children()) <= before


def test_a_scheduler_that_is_not_there():
    import dask

    with socket.socket() as closed, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(PolysummError, match=f"{address}: cannot reach a Dask scheduler"):
            list(Workers(scheduler=address).map(jobs.describe, range(3)))


@pytest.mark.parametrize("address", ["127.0.0.1:port", "http://127.0.0.1:1"])
def test_a_malformed_address_is_one_line(refusal, sample, address):
    command = ("polysumm-preprocess", "label", sample / "en.test.jsonl", "--scheduler", address)
    assert f"{address}: cannot reach" in refusal(*command, timeout=50)
