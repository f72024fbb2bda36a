"""Every network learns its toy task on a GPU, in each precision, and its checkpoint then runs on a CPU."""

from operator import attrgetter

import pytest
import torch

from polysumm import Summarizer
from tests.fairseq_ext.multisumm import toy as multisumm
from tests.fairseq_ext.multisumm.conftest import one_thread  # noqa: F401
from tests.fairseq_ext.nlssum import toy as nlssum

pytestmark = [
    pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU"),
    pytest.mark.parametrize("precision", [[], ["--fp16"], ["--amp"]], ids=["fp32", "fp16", "amp"]),
]

EXTRACTIVE = {
    "paper": ["--dropout", 0, "--max-epoch", 12],
    "small": ["--arch", "nlssum_small", "--encoder-layers", 2, "--max-epoch", 5],
    "words": ["--arch", "word_network", "--criterion", "word_network", "--max-epoch", 5],
    "joined": ["--arch", "nlssum_words", "--encoder-layers", 2, "--max-epoch", 5],
}
ABSTRACTIVE = {
    "transformer": [],
    "copying": ["--copying"],
    "pretrained": ["--copying", "--pretrained-layers", 1],
}


@pytest.mark.parametrize("network", EXTRACTIVE)
def test_nlssum(network, precision, tmp_path):
    data = nlssum.binarize(tmp_path, nlssum.bert(tmp_path / "encoder"))
    cache = [] if network in ("paper", "words") else ["--vector-cache", tmp_path / "vectors"]
    log = nlssum.train(data, tmp_path, *EXTRACTIVE[network], *cache, *precision)
    assert multisumm.logged(log, "valid")[-1]["equal_length"] > 85

    documents = [nlssum.document(seed).sentences for seed in range(20)]
    scores = {}
    for device in ("cpu", "cuda"):
        summaries = Summarizer.load(tmp_path / "checkpoint_last.pt", device).summarize_all(documents)
        scores[device] = [
            sentence.score for each in summaries for sentence in sorted(each.ranking, key=attrgetter("index"))
        ]
    assert scores["cuda"] == pytest.approx(scores["cpu"], abs=0.02)


@pytest.mark.parametrize("network", ABSTRACTIVE)
def test_multisumm(network, precision, tmp_path):
    encoder = multisumm.bert(tmp_path / "encoder") if network == "pretrained" else None
    data = multisumm.binarize(tmp_path, encoder=encoder)
    options = [*ABSTRACTIVE[network], *precision]
    if encoder:
        options += ["--vector-cache", tmp_path / "vectors"]
    objectives = ["--objectives", "lm=160,autoencoder=320,translation=320,back_translation=96"]
    first = [*options, *objectives, *multisumm.ALL_AT_ONCE, "--max-epoch", 1]
    multisumm.train(data, tmp_path / "first", "multisumm_pretrain", "partial", *first)
    second = [*options, "--finetune-from-model", tmp_path / "first/checkpoint_last.pt", "--epoch-size", 3200]
    for epochs in (1, 3):  # the second run resumes the first
        multisumm.train(data, tmp_path, "multisumm", "partial", *second, "--max-epoch", epochs)

    checkpoint, references = tmp_path / "checkpoint_last.pt", multisumm.column("de", "summary")
    on_gpu = multisumm.printed(multisumm.generate(data, checkpoint, "-s", "de", *precision))
    on_cpu = Summarizer.load(checkpoint).summarize_all(multisumm.TEST["de"])
    assert multisumm.share_right(on_gpu, references) > 0.9
    assert multisumm.share_right([each.text for each in on_cpu], references) > 0.9
