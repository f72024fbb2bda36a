from collections import Counter

import numpy as np
import pytest
from omegaconf import OmegaConf

from fairseq_ext.data.multisumm_dataset import tempered_counts
from fairseq_ext.data.multisumm_noise import Noise
from fairseq_ext.tasks.multisumm import MultiSummConfig, MultiSummTask
from fairseq_ext.tasks.multisumm_pretrain import MultiSummPretrainConfig, MultiSummPretrainTask
from polysumm.abstractive.multisumm.description import Architecture
from polysumm.abstractive.multisumm.vocabulary import EOS, MASK, PAD, Vocabulary
from polysumm.errors import PolysummError

# Twenty words of two pieces each.
VOCABULARY = Vocabulary("", "", ("en",), tuple(f"{start}w{n}" for n in range(20) for start in ("▁", "")))
SENTENCE = np.array([*VOCABULARY.tokens_of(VOCABULARY.pieces), EOS])


def load(task_class, config, data, **settings):
    task = task_class(OmegaConf.structured(config(data=str(data), seed=1, train_subset="train", **settings)))
    task.network = Architecture("full", 1, 1, True, 12, 12)
    task.load_dataset("train")
    return task


def pretraining(data, **settings):
    return load(MultiSummPretrainTask, MultiSummPretrainConfig, data, **settings)


def examples(task, epoch):
    task.dataset("train").set_epoch(epoch)
    return [task.dataset("train")[index] for index in range(len(task.dataset("train")))]


def test_masking_follows_the_papers_rates():
    noise, rng = Noise(VOCABULARY, 0.15, 3), np.random.default_rng(0)
    masked, target = map(np.array, zip(*(noise.mask(SENTENCE, rng) for _ in range(1000)), strict=True))
    original, chosen = np.broadcast_to(SENTENCE, masked.shape), target != PAD
    assert chosen[:, :-1].mean() == pytest.approx(0.15, abs=0.005)
    assert (masked[chosen] == MASK).mean() == pytest.approx(0.8, abs=0.015)
    assert (masked[chosen] == original[chosen]).mean() == pytest.approx(0.1, abs=0.015)
    assert (target[chosen] == original[chosen]).all() and (masked[~chosen] == original[~chosen]).all()


def test_shuffling_moves_whole_words_up_to_three_places():
    noise, rng, moves = Noise(VOCABULARY, 0.15, 3), np.random.default_rng(0), set()
    for _ in range(300):
        shuffled, target = noise.shuffle(SENTENCE, rng)
        assert target is SENTENCE and shuffled[-1] == EOS and sorted(shuffled) == sorted(SENTENCE)
        assert (shuffled[1::2] == shuffled[:-1:2] + 1).all()
        moves |= set((shuffled[:-1:2] - SENTENCE[:-1:2]) // 2)
    assert moves == {-3, -2, -1, 0, 1, 2, 3}


def test_chinese_is_shuffled_although_it_has_no_spaces():
    vocabulary = Vocabulary("", "", ("zh",), tuple("斯里兰卡政府关闭学校"))
    sentence = np.array([*vocabulary.tokens_of(vocabulary.pieces), EOS])
    assert (Noise(vocabulary, 0.15, 3).shuffle(sentence, np.random.default_rng(0))[0] != sentence).any()


@pytest.mark.parametrize(("temperature", "counts"), [(1, [90, 10]), (0.5, [75, 25]), (0, [50, 50])])
def test_temperature_evens_out_languages(temperature, counts):
    assert tempered_counts([900, 100], temperature, 100) == counts


def test_stage_two_samples_languages_and_draws_anew_each_epoch(toy_data):
    task = load(MultiSummTask, MultiSummConfig, toy_data, epoch_size=300)
    first, second, first_again = (examples(task, epoch) for epoch in (1, 2, 1))
    assert Counter(example.stream.source_language for example in first) == {0: 200, 1: 100}
    texts = [[example.source.tolist() for example in epoch] for epoch in (first, second, first_again)]
    assert texts[0] == texts[2] != texts[1]


def test_monolingual_text_is_split_40_to_60_with_validation_held_out(toy_data):
    task = pretraining(toy_data)
    task.load_dataset("valid")
    rows = {
        (split, stream.objective): set(stream.rows)
        for split in ("train", "valid")
        for stream in task.dataset(split).streams
        if stream.target_language == 0
    }
    assert (len(rows["train", "lm"]), len(rows["train", "autoencoder"])) == (152, 228)
    assert len(rows["train", "lm"] | rows["train", "autoencoder"] | rows["valid", "translation"]) == 400


@pytest.mark.parametrize(
    ("settings", "schedule"),
    [
        ({"objectives": "autoencoder,translation"}, [{"autoencoder"}, {"autoencoder", "translation"}]),
        ({"objectives": "lm,translation", "lm_epochs": 2}, [{"lm"}, {"lm"}, {"lm", "translation"}]),
        ({"objectives": "lm,autoencoder", "languages": "FR", "lm_epochs": 0}, [{"lm", "autoencoder"}]),
    ],
)
def test_objectives_can_be_switched_off(toy_data, settings, schedule):
    task = pretraining(toy_data, **settings)
    for epoch, objectives in enumerate(schedule, 1):
        assert {example.stream.objective for example in examples(task, epoch)} == objectives
    assert task.model_languages == ({"fr"} if "languages" in settings else {"de", "fr"})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"objectives": "mlm"}, "'mlm' is not NAME"),
        ({"languages": "de"}, "no train data for translation"),
        ({"languages": "de,hr"}, "no language 'hr'; its languages are de, fr"),
    ],
)
def test_impossible_settings_are_refused(toy_data, settings, message):
    with pytest.raises(PolysummError, match=message):
        pretraining(toy_data, **settings)


def test_an_example_longer_than_a_batch_is_a_batch_of_its_own(toy_data):
    dataset = load(MultiSummTask, MultiSummConfig, toy_data).dataset("train")
    batches = dataset.batch_by_size(dataset.ordered_indices(), max_tokens=3, required_batch_size_multiple=8)
    assert sorted(batch.tolist() for batch in batches) == [[index] for index in range(len(dataset))]


@pytest.mark.parametrize("option", ["source_lang", "target_lang"])
def test_training_refuses_the_options_for_generating(option, toy_data):
    for stage in ((MultiSummTask, MultiSummConfig), (MultiSummPretrainTask, MultiSummPretrainConfig)):
        with pytest.raises(PolysummError, match="to train, use --languages"):
            load(*stage, toy_data, **{option: "de"})
