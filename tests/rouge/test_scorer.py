import random
import unicodedata

import numpy as np
import pytest

from polysumm import PolysummError, rouge
from polysumm.readers import read_lines
from polysumm.rouge.scorer import MAX_WORDS
from polysumm.text.words import words


def f1(summary, reference, language=None, **options):
    return [round(score.f1, 6) for score in rouge.score(summary, reference, language, **options).values()]


def test_a_worked_example():
    scores = rouge.score("the cat sat on the mat", "the mat had the cat", "en")
    assert scores["rouge1"] == pytest.approx((400 / 6, 400 / 5, 800 / 11))
    assert scores["rouge2"] == pytest.approx((200 / 5, 200 / 4, 400 / 9))
    assert scores["rougeL"] == scores["rougeLsum"] == pytest.approx((200 / 6, 200 / 5, 400 / 11))


@pytest.mark.parametrize(
    ("language", "text", "other"),
    [
        ("ar", "وصل القطار متأخرا. انتظر الركاب ساعة.", "تشرق الشمس كل صباح"),
        ("de", "Der Zug kam später. Alle mußten warten.", "Über Nacht fiel Schnee"),
        ("en", "The train was late. Everyone had to wait.", "Snow fell overnight"),
        ("fr", "Le train était en retard. On a dû attendre.", "Il neige déjà"),
        ("hi", "गाड़ी देर से आई। सबको रुकना पड़ा।", "रात में बर्फ़ गिरी"),
        ("hr", "Vlak je kasnio. Svi su čekali.", "Noću pada snijeg"),
        ("ja", "電車が遅れた。みんな待った。", "夜に雪"),
        ("ko", "기차가 늦었다. 모두 기다렸다.", "밤새 눈이 내렸다"),
        ("ru", "Поезд опоздал. Всем пришлось ждать.", "Ночью выпал снег"),
        ("th", "รถไฟมาช้า ทุกคนต้องรอ", "ฝุ่นปลิว"),
        ("tr", "İlk tren gecikti. Işıklar söndü.", "Gece kar yağdı"),
        ("zh", "火车晚点了。大家只好等。", "夜里下雪"),
    ],
)
def test_identical_texts_score_100_and_unrelated_ones_share_no_bigram(language, text, other):
    assert f1(text, unicodedata.normalize("NFD", text), language) == [100] * 4
    assert f1(text, text) == [100] * 4
    assert f1(text, other, language)[1] == 0


@pytest.mark.parametrize("code", "ar bs de en es fr hi hr ja ru th tr zh".split())  # noqa: SIM905
def test_identical_news_scores_100_and_different_news_little(corpora, code):
    # One word makes no bigram.
    lines = [line for line in read_lines(corpora / "ntrex" / f"{code}.txt.gz") if len(words(line)) > 1]
    assert len(lines) > 1980
    decomposed = [unicodedata.normalize("NFD", line) for line in lines]
    same = rouge.score_all((a, b, code) for a, b in zip(lines, decomposed, strict=True))
    assert (same == 100).all()
    assert rouge.score_all((a, b, code) for a, b in zip(lines, lines[-300:], strict=False))[:, 1].mean() < 15


@pytest.mark.parametrize(
    ("summary", "reference", "language"),
    [
        ("Café déjà vu", "cafe\u0301 de\u0301ja\u0300 vu", "fr"),
        ("IŞIK İÇİN", "ışık için", "tr"),
        ("IŞIK I\u0307ÇI\u0307N", "ışık için", "TR_tr"),
        ("KIRMIZI IŞIK İÇİN", "kırmızı ışık için", None),
        ("ISLAND IN İZMİR", "island in izmir", "en"),
        ("GROSSE STRASSE", "große Straße", "de"),
        ("ΟΔΟΣ ΣΟΦΟΣ", "οδος σοφος", "el"),
        ("كَتَبَ الطَّالِـــبُ", "كتب الطالب", "ar"),
        ("\u06a9تاب فارس\u06cc", "\u0643تاب فارس\u064a", "fa"),
        ("２０２４年", "2024 年", "zh"),
        (unicodedata.normalize("NFD", "한국 사람"), "한국 사람", "ko"),
    ],
)
def test_spellings_of_the_same_words_agree(summary, reference, language):
    assert f1(summary, reference, language) == [100] * 4


@pytest.mark.parametrize(
    ("a", "b", "language"), [("kış", "köş", "tr"), ("SIK", "sik", "tr"), ("कील", "काल", "hi")]
)
def test_different_words_differ(a, b, language):
    assert f1(a, b, language) == [0] * 4


def test_chinese_scores_by_character():
    assert f1("我爱北京", "他爱北京", "zh")[:2] == pytest.approx([75, 200 / 3])


@pytest.mark.parametrize(
    ("first", "second", "gap", "language"),
    [("The cat sat down.", "Dogs bark loudly today.", " ", "en"), ("今天下雨。", "我们回家。", "", "zh")],
)
def test_lsum_finds_sentences_without_newlines(first, second, gap, language):
    assert f1(f"{first}{gap}{second}\n", f"{second}{gap}{first}", language)[2:] == [50, 100]


def test_newlines_where_there_are_any_decide_the_sentences():
    assert f1("A cat sat. The dog ran.\nNo.", "The dog ran. A cat sat.\nNo.", "en")[3] == pytest.approx(
        400 / 7
    )


def test_each_measure_takes_its_best_reference():
    assert f1("a b c d", ["d c b a", "a b x y"], "en") == pytest.approx([100, 100 / 3, 50, 50])


def test_stemming_is_optional_and_by_language():
    assert f1("кошки бегали", "кошка бегала", "ru") == [0] * 4
    assert f1("кошки бегали", "кошка бегала", "ru", stem=True) == [100] * 4
    assert f1("我爱北京", "我爱北京", "zh", stem=True) == [100] * 4


@pytest.mark.parametrize("variant", ["unicode", "rouge-score", "mlsum"])
def test_an_empty_text_scores_0(variant):
    assert not rouge.score_all([("", "a cat"), ("a cat", ""), ("", ""), (" \n", "a. ")], variant).any()
    assert rouge.score_all([], variant).shape == (0, 4, 3)


def test_long_texts_score_as_their_parts_do_and_longer_ones_are_refused():
    rng = random.Random(0)
    lines = [" ".join(f"w{rng.randrange(3000)}" for _ in range(20)) for _ in range(400)]
    scores = rouge.score("\n".join(reversed(lines[:200])), "\n".join(lines), "en")
    assert scores["rougeLsum"][:2] == (100, 50)
    assert scores["rougeL"].precision < 20
    with pytest.raises(PolysummError, match="too long"):
        rouge.score("a\n" * (MAX_WORDS + 1), "a", "en")


def test_too_many_sentences_on_both_sides_are_refused():
    lines = "\n".join(f"w{number}" for number in range(20_000))
    with pytest.raises(PolysummError, match="20,000 sentences against 20,000 are too many"):
        rouge.score(lines, lines, "en")
    assert rouge.score(lines, "w7 w3\nw5 x" + "\n" * 20_000, "en")["rougeLsum"].recall == 75


def test_a_score_does_not_depend_on_its_neighbours():
    rng = random.Random(0)
    texts = ["".join(rng.choices("aßb猫é \n\0", k=rng.randrange(60))) for _ in range(2000)]
    pairs = [(a, b, "de") for a, b in zip(texts[::2], texts[1::2], strict=True)]
    assert np.array_equal(rouge.score_all(pairs), rouge.score_all(pairs[::-1])[::-1])


def test_bad_settings_are_named():
    with pytest.raises(PolysummError, match="choose from unicode"):
        rouge.score("a", "a", variant="perl")
    with pytest.raises(PolysummError, match="no stemming"):
        rouge.score("a", "a", variant="mlsum", stem=True)
    with pytest.raises(PolysummError, match="no reference"):
        rouge.score("a", [])
