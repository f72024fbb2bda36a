import socket
import subprocess

import pytest
import torch

from polysumm import PolysummError, Summarizer
from tests.cluster import wait_until
from tests.fairseq_ext.multisumm.toy import logged, weights
from tests.fairseq_ext.nlssum import toy


def test_it_learns_and_validation_logs_the_rouge_that_the_checkpoint_gives(trained):
    epochs = logged(trained.log, "valid")
    assert epochs[0]["rouge1"] < 90
    assert epochs[-1]["best_rougeLsum"] == 100
    assert all(0 < epoch["spread"] < 100 for epoch in epochs)
    summarizer = Summarizer.load(trained.checkpoint)
    documents = [toy.document(f"seed {seed}") for seed in range(-21, 0)]
    assert [summarizer.summarize(each.sentences, 1) for each in documents] == [d.summary for d in documents]


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ("--label-search none --replacement-rate 0 --encoder-layers 1", {"hard"}),
        ("--label-search none --translated-input --label-set b --max-tokens 30", {"hard"}),
        ("--label-search sentence --target-languages de --section-sentences 4", {"hard", "soft", "alpha"}),
        ("--label-search fixed --num-workers 1", {"hard", "soft"}),
        (
            "--arch nlssum_small --encoder-layers 2 --ranking-weight 1",
            {"hard", "soft", "alpha", "beta", "ranking"},
        ),
    ],
)
def test_each_system_trains_on_every_document(data, tmp_path, options, terms):
    (epoch,) = logged(toy.train(data, tmp_path, "--max-epoch", 1, *options.split()), "train")
    assert {key.removeprefix("loss_") for key in epoch if key.startswith("loss_")} == terms
    assert epoch["loss"] == pytest.approx(sum(epoch[f"loss_{term}"] for term in terms), abs=0.01)
    assert epoch["bsz"] * epoch["num_updates"] == pytest.approx(160)


def test_killed_and_resumed_training_equals_uninterrupted_training(data, bert, tmp_path):
    options = ["--max-update", 45, "--save-interval-updates", 7, "--keep-interval-updates", 1]
    toy.train(data, tmp_path / "whole", *options)
    command = ["env", "OMP_NUM_THREADS=1", *toy.command(data, tmp_path / "killed", *options)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        wait_until((tmp_path / "killed" / "checkpoint_last.pt").exists)
        process.kill()
    assert len(logged(toy.train(data, tmp_path / "killed", *options), "train")) > 1
    torch.testing.assert_close(weights(tmp_path / "killed"), weights(tmp_path / "whole"), rtol=0, atol=0)
    with pytest.raises(PolysummError, match="trained with --pooling first"):
        toy.train(data, tmp_path / "killed", "--pooling", "mean")
    with pytest.raises(PolysummError, match="other replacement rate"):
        toy.train(data, tmp_path / "killed", "--replacement-rate", 0.1)
    with pytest.raises(PolysummError, match="other data"):
        toy.train(toy.binarize(tmp_path, bert, documents=9), tmp_path / "killed")


def test_two_processes_equal_one_with_the_same_total_batch(data, run, tmp_path):
    options = ["--max-update", 12, "--dropout", 0, "--adam-eps", 1e-4]
    one = toy.train(data, tmp_path / "one", *options, "--update-freq", 2)
    launcher = ["torchrun", "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={free_port()}"]
    two = run(*launcher, "--no-python", *toy.command(data, tmp_path / "two", *options))
    log = two.stdout + two.stderr
    assert "training on 2 devices" in log
    torch.testing.assert_close(weights(tmp_path / "two"), weights(tmp_path / "one"), rtol=0, atol=1e-4)
    for key in ("loss", "rougeLsum"):
        assert logged(log, "valid")[-1][key] == pytest.approx(logged(one, "valid")[-1][key], abs=0.01)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def test_a_warm_vector_cache_spares_the_encoder_and_changes_nothing(data, tmp_path, monkeypatch):
    options = ["--max-update", 25, "--frozen-layers", 2, "--vector-cache", tmp_path / "cache"]
    toy.train(data, tmp_path / "cold", *options)
    monkeypatch.setattr("polysumm.extractive.nlssum.encoder.SentenceEncoder.encode", None)
    toy.train(data, tmp_path / "warm", *options)
    torch.testing.assert_close(weights(tmp_path / "warm"), weights(tmp_path / "cold"), rtol=0, atol=0)
    assert not any("sentences." in name for name in weights(tmp_path / "warm"))
    with pytest.raises(TypeError, match="not callable"):  # other vectors: it must ask the encoder
        toy.train(data, tmp_path / "other", *options, "--pooling", "mean")
