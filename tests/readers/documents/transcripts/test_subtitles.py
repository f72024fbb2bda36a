import pytest

from polysumm.errors import PolysummError
from polysumm.text.sentences import sentences_in_blocks, sentences_of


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


def test_a_file_of_sounds(document):
    with pytest.raises(PolysummError, match="has no text"):
        document("a.srt", srt("[music]"))


def test_a_word_before_a_dash_is_no_speaker(document):
    cues = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\nWell - day {n} it is.\n\n" for n in (1, 2))
    assert document("a.srt", cues).text == "Well - day 1 it is. Well - day 2 it is."


def said(document):
    found, blocks = sentences_in_blocks(document, "en")
    return [(block.speaker, sentence.text) for sentence, block in zip(found, blocks, strict=True)]


FERRY, BUS = "The ferry stops in May.", "A bus runs."
CUES = {
    "a name for one cue": (["JOHN: Is it you?", "It is."], [("JOHN", "Is it you?"), (None, "It is.")]),
    "a name at each change": (
        [">> ANN: The ferry stops", "in May.", BUS, ">> BEN: Good.", "Very good.", ">> Is it?"],
        [("ANN", FERRY), ("ANN", BUS), ("BEN", "Good."), ("BEN", "Very good."), (None, "Is it?")],
    ),
    "a name on every cue but one": (
        [f"Ann: {FERRY}", f"Ann: {BUS}", "Why?", "Ben: Repairs."],
        [("Ann", FERRY), ("Ann", BUS), (None, "Why?"), ("Ben", "Repairs.")],
    ),
    "a name above its words": (["ANN:\nThe ferry stops\nin May."], [("ANN", FERRY)]),
    "an acronym": (["We use\nTCP: it resends.", BUS], [(None, "We use TCP: it resends."), (None, BUS)]),
    "names in brackets": ([f"[Ann] {FERRY}", f"- [Bob] {BUS}"], [("Ann", FERRY), ("Bob", BUS)]),
    "sounds in brackets": ([f"[Music] {FERRY}", f"[DOOR SLAMS] {BUS}"], [(None, FERRY), (None, BUS)]),
    "WhisperX": (["[SPEAKER_00]: The ferry stops", "[SPEAKER_00]: in May."], [("SPEAKER_00", FERRY)]),
    "a sound on two lines": (["[a door slams\nfar away]", "(a phone\nrings)", BUS], [(None, BUS)]),
    "direction marks": (["&lrm;(ringing)", f"&lrm;- {FERRY}\n&rlm;- {BUS}"], [(None, FERRY), (None, BUS)]),
    "growing": (["The", "The ferry stops", FERRY, "A", BUS], [(None, FERRY), (None, BUS)]),
    "growing Chinese": (["渡船", "渡船五月", "渡船五月停航。"], [(None, "渡船五月停航。")]),
    "the same words of another": (
        ["<v Bob>No.</v>", "<v Carl>No.</v>"], [("Bob", "No."), ("Carl", "No.")],
    ),
    "an interjection": (
        ["<v Lee, Ann>The ferry stops</v>", "<v Bo>Yeah.</v>", "<v Lee, Ann>in May.</v>"],
        [("Lee, Ann", FERRY), ("Bo", "Yeah.")],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", CUES)
def test_who_says_what(document, name):
    cues, expected = CUES[name]
    assert said(document("a.srt", srt(*cues))) == expected


@pytest.mark.parametrize(
    "name",
    [
        "Raj kumar",
        "Maria de la Cruz",
        "14155550123",
        "Tom’s iPhone",
        "王伟",
        "Dr. Ed Park, PhD | Water Board",
    ],
)
def test_any_name_in_zoom(document, name):
    found = document("a.vtt", "WEBVTT\n\n" + srt("Ann: Hello.", f"{name}: I pay.", "Ann (she/her): Good."))
    assert said(found) == [("Ann", "Hello."), (name, "I pay."), ("Ann", "Good.")]


def test_a_name_does_not_outlast_a_long_pause(document):
    found = document("a.srt", srt("ANN: Hello.", "BEN: Hello.", BUS, step=20))
    assert said(found)[-1] == (None, BUS)


@pytest.mark.parametrize("name", ["a.vtt", "a.txt"])
def test_webex(document, name):
    content = f'1 "Ann Lee" (123)\n00:00:01.000 --> 00:00:02.000\n{FERRY}\n\n2 "Ben" (45)\n'
    found = document(name, f"{content}00:00:03.000 --> 00:00:04.000\n{BUS}\n")
    assert said(found) == [("Ann Lee", FERRY), ("Ben", BUS)]


def test_youtubes_own_format(document):
    found = document("a.sbv", "0:00:01.000,0:00:02.000\nThe ferry stops\n\n0:00:02.000,0:00:03.000\nin May.")
    assert found.text == FERRY
