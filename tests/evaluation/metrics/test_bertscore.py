"""BERTScore against the bert-score package, on small random encoders of both kinds."""

import json
import sys

import numpy as np
import pytest

from polysumm.evaluation.examples import GoldExample, Run
from polysumm.evaluation.metrics.bertscore import BertScore

MOST_TOKENS = 40
SUMMARIES = ["the cat sat on a mat", " a dog ran\nfar ", "кот спит <unk> [SEP] </s>", "cat", "the dog " * 30]
REFERENCES = [["a cat sat"], ["dog", "a dog ran far off"], ["кот ест"], ["cat"], ["a dog ran " * 20]]


@pytest.fixture(scope="module", params=["bert", "xlm-roberta"])
def encoder(request, tmp_path_factory):
    torch, transformers = map(pytest.importorskip, ("torch", "transformers"))
    letters = sorted(set("".join(SUMMARIES + [text for own in REFERENCES for text in own])) - set(" \n"))
    if request.param == "bert":
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{each}" for each in letters)]
        vocabulary = {piece: index for index, piece in enumerate(pieces)}
        tokenizer = transformers.BertTokenizer(vocabulary, model_max_length=MOST_TOKENS)
    else:
        pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *letters, "<mask>"]
        vocabulary = [(piece, -1.0) for piece in pieces]
        tokenizer = transformers.XLMRobertaTokenizer(vocabulary, model_max_length=MOST_TOKENS)
    config = transformers.AutoConfig.for_model(
        request.param,
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=48,
        num_attention_heads=4,
        num_hidden_layers=3,
        max_position_embeddings=MOST_TOKENS + 2 * (request.param == "xlm-roberta"),
    )
    torch.manual_seed(0)
    model = transformers.AutoModelForMaskedLM.from_config(config)
    for weight in model.parameters():  # biases and norms start out trivial, and would hide a mix-up
        weight.data += 0.2 * torch.randn_like(weight)
    folder = tmp_path_factory.mktemp("encoder")
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def scores(encoder, summaries, references, layer=2):
    examples = [GoldExample("", own, "") for own in references]
    return BertScore(encoder, layer).scores(examples, [Run(summaries, [])])[:, 0, 0] / 100


@pytest.mark.parametrize("layer", [1, 3])
def test_equals_the_package(encoder, layer, caplog):
    bert_score = pytest.importorskip("bert_score")
    expected = np.array(bert_score.score(SUMMARIES, REFERENCES, model_type=encoder, num_layers=layer)).T
    assert np.ptp(expected) > 0.02
    np.testing.assert_allclose(scores(encoder, SUMMARIES, REFERENCES, layer), expected, rtol=0, atol=1e-5)
    assert f"only the first {MOST_TOKENS} tokens of 2 longer texts" in caplog.text


def test_the_default_encoder_gives_the_packages_numbers():
    """The expected values are those of bert-score 0.3.13 with the same encoder and layer."""
    summaries = ["The train was an hour late.", "Поезд опоздал на час.", "火车晚点了。"]
    references = ["The train had a delay of sixty minutes.", "Ночью выпал снег.", "列车延误了一个小时。"]
    examples = [GoldExample("", [reference], "") for reference in references]
    f1 = BertScore().scores(examples, [Run(summaries, [])])[:, 0, 0, 2]
    assert f1 == pytest.approx([71.7499, 35.7263, 75.8289], abs=0.01)


def test_an_empty_summary_scores_0(encoder):
    assert not scores(encoder, ["", " \n"], [["a cat"], ["a cat"]]).any()


def test_the_command_gives_intervals_and_a_test_without_torch(encoder, write, run):
    write("gold.txt", [f"a cat {'a' * size}" for size in range(1, 21)])
    write("other.txt", ["the dog ran far"] * 20)
    command = (
        "-X importtime -m polysumm score other.txt gold.txt -r gold.txt --format json --bertscore-layer 2"
    )
    result = run(sys.executable, *command.split(), "--bertscore-model", encoder)
    report = json.loads(result.stdout)
    other, gold = (row["bertscore"] for row in report["systems"])
    assert other["f1_ci"][0] < other["f1"] < other["f1_ci"][1] < 99
    assert (gold["f1"], gold["p_value"]) == pytest.approx((100, 1 / 1001))
    assert "|bertscore:encoder" in report["signature"] and "|layer:2|" in report["signature"]
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "onnxruntime" in imported and not imported & {"torch", "transformers"}


def test_a_missing_layer_and_another_kind_of_model_are_refused(encoder, write, score):
    write("a.txt", ["a cat"])
    assert "no layer 9; it has 3" in score(f"a.txt -r a.txt --bertscore-model {encoder}", status=1)
    write("config.json", [{"model_type": "t5"}])
    assert "not a standard BERT" in score("a.txt -r a.txt --bertscore-model .", status=1)
