"""Interrupted and distributed runs end with the weights of a plain one."""

import multiprocessing
import os
import socket
import subprocess

import pytest
import torch

from polysumm.errors import PolysummError
from tests.cluster import wait_until
from tests.fairseq_ext.multisumm import toy


def command(data, folder, task, *options):
    arguments = [data, "--task", task, "--arch", "multisumm_partial_small", "--save-dir", folder]
    return [str(word) for word in (*arguments, *toy.TINY, *options)]


def test_killed_and_resumed_pretraining_equals_uninterrupted(toy_data, tmp_path):
    """The kill falls inside an epoch, whose back-translations come from a model that no longer exists."""
    options = [*toy.ALL_AT_ONCE, "--objectives", "lm=64,autoencoder=64,translation=320,back_translation=320"]
    options += ["--max-update", 32, "--save-interval-updates", 5, "--dropout", 0.1, "--disable-validation"]
    options += ["--num-workers", 1]
    toy.train(toy_data, tmp_path / "plain", "multisumm_pretrain", "partial", *options)
    arguments = command(toy_data, tmp_path / "killed", "multisumm_pretrain", *options, "--num-workers", 0)
    with subprocess.Popen(
        ["fairseq-train", "--user-dir", toy.PLUGIN, *arguments],
        stdout=subprocess.DEVNULL,
        env=os.environ | {"OMP_NUM_THREADS": "1"},
    ) as process:
        wait_until(lambda: (tmp_path / "killed/checkpoint_last.pt").exists() or process.poll() is not None)
        process.kill()
    assert torch.load(tmp_path / "killed/checkpoint_last.pt")["extra_state"]["train_iterator"]["epoch"] == 1
    for _ in ("resume", "rerun the finished run"):
        toy.train(toy_data, tmp_path / "killed", "multisumm_pretrain", "partial", *options)
        torch.testing.assert_close(
            toy.weights(tmp_path / "killed"), toy.weights(tmp_path / "plain"), rtol=0, atol=0
        )


@pytest.fixture
def spawning():
    """As on macOS, and in each process of a run on several GPUs."""
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("spawn", force=True)
    yield
    multiprocessing.set_start_method(before, force=True)


@pytest.mark.parametrize("task", ["multisumm", "multisumm_pretrain"])
def test_a_spawned_loader_gives_the_same_weights_as_none(task, toy_data, tmp_path, spawning):
    options = ["--max-update", 8, "--disable-validation", *(toy.ALL_AT_ONCE if "pretrain" in task else [])]
    for workers in (0, 1):
        toy.train(toy_data, tmp_path / str(workers), task, "full", *options, "--num-workers", workers)
    torch.testing.assert_close(toy.weights(tmp_path / "1"), toy.weights(tmp_path / "0"), rtol=0, atol=0)


def test_a_run_does_not_resume_on_other_data(toy_data, tmp_path):
    toy.train(toy_data, tmp_path, "multisumm", "full", "--max-update", 1, "--disable-validation")
    with pytest.raises(PolysummError, match="other data"):
        toy.train(toy.binarize(tmp_path, train=40), tmp_path, "multisumm", "full", "--max-update", 2)


@pytest.fixture
def slurm(run, checkout, tmp_path):
    """Run examples/slurm.sh with stand-ins for Slurm's two commands: one node, on loopback."""
    for name, script in {"scontrol": "echo 127.0.0.1", "srun": 'SLURM_NODEID=0 exec "$@"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    env = {"SLURM_JOB_NODELIST": "node", "SLURM_JOB_NUM_NODES": 1, "PROCESSES": 2, "MASTER_PORT": port}
    env |= {
        "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}",
        "GLOO_SOCKET_IFNAME": socket.if_indextoname(1),
    }
    return lambda arguments: run(checkout / "examples/slurm.sh", *arguments, env=env).stdout


@pytest.mark.parametrize(
    ("task", "options"),
    [
        ("multisumm", ["--epoch-size", 7]),
        (
            "multisumm_pretrain",
            [*toy.ALL_AT_ONCE, "--objectives", "lm=2,autoencoder=2,translation=2,back_translation=4"],
        ),
    ],
)
def test_two_processes_equal_one_with_the_same_total_batch(task, options, toy_data, slurm, tmp_path):
    """The pair resumes a run. With one example a batch, steps leave layers unused and epochs end unevenly."""
    options = [*options, "--batch-size", 1, "--batch-size-valid", 4, "--adam-eps", 1e-4, "--max-update", 12]
    options += ["--validate-interval", 100, "--clip-norm", 0]  # clipping would hide a wrong scale
    alone = [*options, "--update-freq", 4]
    one = toy.train(toy_data, tmp_path / "one", task, "partial", *alone)
    toy.train(toy_data, tmp_path / "two", task, "partial", *alone, "--max-epoch", 1)
    two = slurm(command(toy_data, tmp_path / "two", task, *options, "--update-freq", 2))
    assert "training on 2 devices" in two
    torch.testing.assert_close(
        toy.weights(tmp_path / "two"), toy.weights(tmp_path / "one"), rtol=0, atol=1e-5
    )
    valid_one, valid_two = (toy.logged(log, "valid")[-1] for log in (one, two))
    for key in (key for key in valid_one if key.endswith("_loss") or key.startswith("rouge")):
        assert valid_two[key] == pytest.approx(valid_one[key], abs=0.011), key
