import json
import shutil

import numpy as np
import pytest

from polysumm import PolysummError
from polysumm.extractive.nlssum.binarized import Split
from tests.fairseq_ext.nlssum import toy


def epoch_of(data, epoch, *options):
    """The language of every word that the encoder would read, and each document's label sets."""
    task, *_ = toy.build(data, *options)
    dataset = task.dataset("train")
    dataset.set_epoch(epoch)
    rows = [dataset[number] for number in range(len(dataset))]
    ids = np.concatenate([ids for _, (section,), _ in rows for window in section.windows for ids in window])
    return (ids[ids >= 5] - 5) // len(toy.WORDS["en"]), [labels.sets for _, _, (labels,) in rows]


def test_replacement_is_drawn_afresh_each_epoch_at_its_rate_and_follows_the_seed(data):
    first, again, second, reseeded = (
        epoch_of(data, epoch, "--replacement-rate", 0.3, "--seed", seed)[0]
        for epoch, seed in ((1, 1), (1, 1), (2, 1), (1, 2))
    )
    assert np.bincount(first) / len(first) == pytest.approx([0.7, 0.15, 0.15], abs=0.02)
    assert (first == again).all()
    assert (first != second).mean() > 0.4 < (first != reseeded).mean()


def test_one_target_language_gives_its_words_and_its_labels_alone(data):
    languages, sets = epoch_of(data, 1, "--target-languages", "FR")
    assert set(languages) == {0, 2}
    assert {tuple(own.sum(1)) for own in sets} == {(1, 2, 0, 1)}


def test_translated_input_comes_with_the_labels_of_its_language(data):
    languages, sets = epoch_of(data, 1, "--translated-input")
    starts = np.cumsum([0, *(4 * own.shape[1] for own in sets)])[:-1]
    assert set(languages) == {1, 2}
    assert [own[1].sum() for own in sets] == languages[starts].tolist()  # Ub has 1 in German, 2 in French


def test_binarized_data_gives_back_what_went_in(data):
    split = Split(data, "train")
    assert len(split) == 160
    assert split.document(159) == toy.document("seed 159")
    words = [[toy.WORDS["en"][number - 5] for number in ids[:-1]] for ids in split.sentences(159)]
    assert words == [sentence.split()[:-1] for sentence in toy.document("seed 159").sentences]


def test_damaged_or_newer_data_is_refused(data, tmp_path):
    copy = shutil.copytree(data, tmp_path / "copy")
    (copy / "train.tokens").write_bytes((copy / "train.tokens").read_bytes()[:-8])
    with pytest.raises(PolysummError, match="cut short"):
        Split(copy, "train")
    (copy / "data.json").write_text(
        json.dumps(json.loads((copy / "data.json").read_text()) | {"version": 99})
    )
    with pytest.raises(PolysummError, match=r"version 99.*upgrade"):
        Split(copy, "valid")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--target-languages", "ru"], "no translation or dictionary for ru; it has de, fr"),
        (["--pooling", "max"], "--pooling must be one of first, mean"),
        (["--window", 25], "--window must be from 3 to 24"),
        (["--document-heads", 3], "--document-heads"),
        (["--fixed-weights", "1,2"], "four numbers"),
        (["--vector-cache", "unused"], "needs --frozen-layers"),
    ],
)
def test_bad_options_are_named(data, options, message):
    with pytest.raises(PolysummError, match=message):
        toy.build(data, *options)


def test_data_from_another_tokenizer_is_refused(data, xlm_roberta):
    with pytest.raises(PolysummError, match="binarized with the tokenizer of"):
        toy.build(data, "--encoder", xlm_roberta)
