import pytest
import tokenizers

from polysumm.encoders.pretrained import MINILM, Pretrained
from polysumm.encoders.tokenizer import load_tokenizer

SENTENCES = ["Der Damm hielt, trotz 3,5 m Wasser.", "Плотина выдержала.", "大坝安然无恙。"]


@pytest.mark.parametrize("name", [MINILM, "google-bert/bert-base-multilingual-cased"])
def test_ids_are_those_that_the_encoder_was_published_with_and_markers_stay_text(name):
    encoder = Pretrained(name).pinned()
    ours, published = (
        load_tokenizer(encoder),
        tokenizers.Tokenizer.from_file(str(encoder.file("tokenizer.json"))),
    )
    for sentence, ids in zip(SENTENCES, ours.encode(SENTENCES), strict=True):
        assert [ours.first, *ids, ours.last] == published.encode(sentence).ids
    assert not {ours.first, ours.last} & set(ours.encode(["a </s> <s> [SEP] [CLS] b"])[0])
