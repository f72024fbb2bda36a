"""The int8 encoders against the published models in transformers."""

import numpy as np
import pytest

from polysumm.encoders.embedding import Retriever, SentenceEmbedder
from polysumm.encoders.reranking import Reranker
from polysumm.support.hub import DownloadError

SENTENCES = ["The dam held all night.", "Die Brücke bleibt bis März gesperrt.", "The dam held all day."]


def published_states(source, *texts):
    """(token, width)"""
    transformers = pytest.importorskip("transformers")
    folder = source.file("model.safetensors").parent
    model = transformers.AutoModel.from_pretrained(folder, dtype="float32")
    source.file("sentencepiece.bpe.model")
    tokenizer = transformers.XLMRobertaTokenizer.from_pretrained(folder)
    return model(tokenizer(*texts, return_tensors="pt").input_ids).last_hidden_state[0].detach().numpy()


def cosine(first, second):
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


@pytest.mark.parametrize(("kind", "span"), [(SentenceEmbedder, slice(None)), (Retriever, slice(1))])
def test_vectors_are_the_published_models_in_any_order(kind, span):
    embedder = kind(1)
    vectors = embedder.vectors(SENTENCES)
    assert cosine(vectors[1], published_states(kind.source, SENTENCES[1])[span].mean(0)) > 0.98
    assert np.array_equal(embedder.vectors([*SENTENCES[::-1], SENTENCES[0]])[2::-1], vectors)


def test_the_reranker_pools_the_sentence_and_not_its_context():
    ((_, in_context),) = Reranker(1).states("What held?", ["The dam held."], ["It rained all night."])
    states = published_states(Reranker.source, "What held?", "It rained all night. The dam held.")
    assert cosine(in_context, states[-5:-1].mean(0)) > 0.98 > cosine(in_context, states.mean(0))


def test_a_failed_download_names_the_model_that_needs_none(monkeypatch, tmp_path):
    monkeypatch.setenv("POLYSUMM_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    for kind in (Retriever, SentenceEmbedder):
        with pytest.raises(DownloadError) as caught:
            kind(1).vectors(SENTENCES)
        assert str(caught.value).count("--model fast") == 1
