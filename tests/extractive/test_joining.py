import numpy as np

from polysumm.extractive.bundled.joining import sentences_to_read


def test_the_encoder_reads_all_of_a_report_and_the_best_of_every_part_of_a_book():
    assert sentences_to_read(np.full(500, 20), np.zeros(500)).tolist() == list(range(500))
    logits = -np.arange(10_000) / 100.0
    logits[7777] = 0
    read = sentences_to_read(np.full(10_000, 20), logits)
    assert 7777 in read
    assert 1600 <= len(read) < 1800
    assert np.diff([0, *read, 10_000]).max() < 70


def test_a_book_whose_best_sentences_are_long_is_read_no_further_for_that():
    lengths = np.tile([10, 10, 10, 50], 2_500)
    assert 32_000 <= lengths[sentences_to_read(lengths, lengths / 10)].sum() <= 42_000


def test_a_chapter_gets_its_share_of_what_is_read_of_its_book():
    assert 160 <= len(sentences_to_read(np.full(1000, 20), np.zeros(1000), share_of_whole=0.1)) < 180
