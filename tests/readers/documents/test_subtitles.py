import pytest

from polysumm.errors import PolysummError
from polysumm.text.sentences import sentences_of


def srt(*texts, step=2):
    return "".join(
        f"{n + 1}\n00:00:{step * n:02},000 --> 00:00:{step * n + 2:02},000\n{text}\n\n"
        for n, text in enumerate(texts)
    )


def sentences(document):
    return [sentence.text for sentence in sentences_of(document, "en")]


@pytest.mark.parametrize("name", ["a.srt", "a.txt"])
@pytest.mark.parametrize(
    "form", [str, lambda text: text.replace("\n\n", "\n"), lambda text: text.replace("\n", "\r\n")]
)
def test_cues_join_into_sentences(document, name, form):
    content = srt(
        "{\\an8}The dam <i>held</i>\nin", "2019", "[applause]", "as planned. It was...", "...very old."
    )
    found = document(name, form(content))
    assert sentences(found) == ["The dam held in 2019 as planned.", "It was very old."]
    assert [block.time for block in found.blocks] == [0, 2, 6, 8]


def test_webvtt_with_voices(document):
    content = """WEBVTT - A talk\n\nSTYLE\n::cue { color: red }\n\nintro
01:00.500 --> 01:02.000 align:start\n<v Ann Lee>Salt &amp; <c.loud>stone</c></v>\n\nNOTE check this\nagain\n
01:02.000 --> 01:03.000\n<v Ann Lee>and 5 &lt; 6\n\nlast
1:01:03.000 --> 1:01:04.000\n<v.calm Ben>is wrong."""
    found = document("a.vtt", content)
    assert sentences(found) == ["Salt & stone and 5 < 6", "is wrong."]
    assert [(block.kind, block.speaker, block.time) for block in found.blocks] == [
        ("turn", "Ann Lee", 60.5), ("turn", "Ann Lee", 62), ("turn", "Ben", 3663),
    ]  # fmt: skip


def test_a_new_speaker_starts_a_block(document):
    dialogue = srt("- I thought\n- No, it was", "-5 outside.")
    assert sentences(document("a.srt", dialogue)) == ["I thought", "No, it was -5 outside."]
    found = document("a.srt", srt("Ann Lee: It was", "Ann Lee: old.", "Ben: Yes."))
    assert (found.text, found.blocks[-1].speaker) == ("It was old.\n\nYes.", "Ben")


def test_scrolling_captions_are_read_once_and_cut_at_pauses(document):
    scrolling = srt("the dam<00:00:01.000><c> held</c>", "the dam held\nall night", "all night\nlong")
    assert document("a.srt", scrolling).text == "the dam held all night long"
    assert sentences(document("a.srt", srt("it held", "it held", step=4))) == ["it held", "it held"]


def test_chinese_cues_join_without_a_space(document):
    assert document("a.srt", srt("大坝挺过了", "三天的大雨。")).text == "大坝挺过了三天的大雨。"


def test_a_file_without_cues(document):
    with pytest.raises(PolysummError, match="no cue with times"):
        document("a.srt", "It held.")


def test_a_word_before_a_dash_is_no_speaker(document):
    cues = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\nWell - day {n} it is.\n\n" for n in (1, 2))
    assert document("a.srt", cues).text == "Well - day 1 it is. Well - day 2 it is."
