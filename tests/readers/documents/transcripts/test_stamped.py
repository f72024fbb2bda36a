import io

import docx
import pytest

from polysumm.readers import read_documents
from polysumm.text.sentences import sentences_in_blocks

FERRY, BUS, FARES = "The ferry stops in May.", "A bus runs until spring.", "Fares stay the same."
GUEST = "That is slower."


def as_word(text):
    """A paragraph for each part between empty lines, with line breaks inside it, as Teams writes them."""
    written = docx.Document()
    for paragraph in text.split("\n\n"):
        written.add_paragraph(paragraph)
    written.save(content := io.BytesIO())
    return content.getvalue()


@pytest.fixture(params=["txt", "docx", "md"])
def said(request, document):
    def read(text):
        content = as_word(text) if request.param == "docx" else text
        sentences, blocks = sentences_in_blocks(document(f"a.{request.param}", content), "en")
        return [
            (block.speaker, block.time, sentence.text)
            for sentence, block in zip(sentences, blocks, strict=True)
            if block.kind in ("paragraph", "turn")
        ]

    return read


MEETINGS = {
    "Teams": "\n{name}   0:{second}\n{words}",
    "older Teams": "0:0:{second}.0 --> 0:0:{second}.900\n{name}\n{words}",
    "Teams' window": "{name}\n0:{second}\n{words}",
    "Webex": "{name} 00:{second}\n{words}",
    "Word's Transcribe": "00:00:{second} {name}\n\n{words}",
    "Zoom": "[{name}] 00:00:{second}\n{words}",
    "Zoom's chat": "00:00:{second} From {name} to Everyone:\n{words}",
    "Rev": "{name} (00:{second}):\n{words}",
    "a podcast": "{name}: [00:{second}] {words}",
    "a stamp first": "[00:{second}] {name}: {words}",
}


@pytest.mark.parametrize("program", MEETINGS)
def test_each_sentence_has_its_speaker_and_time(said, program):
    turns = [("Ada Example", 10, f"{FERRY}\n{BUS}"), ("Cy Doe", 20, GUEST), ("Ada Example", 30, FARES)]
    text = "\n\n".join(MEETINGS[program].format(name=n, second=s, words=w) for n, s, w in turns)
    assert said(text) == [
        ("Ada Example", 10, FERRY), ("Ada Example", 10, BUS), ("Cy Doe", 20, GUEST),
        ("Ada Example", 30, FARES),
    ]  # fmt: skip


def test_teams_with_its_title_guests_and_notices(said):
    text = f"""Weekly call-20270104_100000-Meeting Recording\n\nJanuary 4, 2027, 10:00AM\n\n31m 5s
\nAda Example started transcription\n\nAda Example   1:03\n{FERRY}\n\nCy Doe (Guest)   1:15\n{GUEST}
\nraj kumar   1:01:20\n{FARES}\n\nAda Example stopped transcription"""
    assert said(text) == [("Ada Example", 63, FERRY), ("Cy Doe", 75, GUEST), ("raj kumar", 3680, FARES)]


@pytest.mark.parametrize(
    "form",
    [
        "[00:{0:02}.000 --> 00:{1:02}.000]  {2}",
        "[00:00:{0:02}.000 --> 00:00:{1:02}.000]   {2}",
        "[{0}.00s -> {1}.00s] {2}",
        "[00:{0:02}] {2}",
        "0:{0:02} {2}",
        "0:{0:02}\n{2}",
        "0:{0:02}{0} seconds{2}",
    ],
)
def test_no_stamp_is_left_in_a_sentence(said, form):
    lines = ["The ferry stops", "in May. A bus runs", "until spring."]
    text = "\n".join(form.format(4 * n, 4 * n + 4, line) for n, line in enumerate(lines))
    assert said(text) == [(None, 0, FERRY), (None, 4, BUS)]


def test_the_time_of_day_is_no_time_in_a_recording(said):
    text = "[Ada] 14:02:03\nThe ferry stops\n\n[Ada] 14:02:05\nin May.\n\n[Cy] 14:02:09\n" + GUEST
    assert said(text) == [("Ada", None, FERRY), ("Cy", None, GUEST)]


def test_an_excerpt(said):
    assert said("12:03\nThe ferry stops\n12:06\nin May.") == [(None, 723, FERRY)]


def test_meet(said):
    text = f"""Transcript\n\nThis editable transcript was computer generated and might contain errors.
\nAda: {FERRY}\n\nCy: {GUEST}\n\n00:05:00\n\nAda: {FARES}\n\nMeeting ended after 00:06:10 👋"""
    assert said(text) == [
        ("Ada", None, f"Ada: {FERRY}"),
        ("Cy", None, f"Cy: {GUEST}"),
        ("Ada", None, f"Ada: {FARES}"),
    ]


def test_headings_stay(blocks):
    assert blocks("a.md", f"## Ferry\n\n[00:01] {FERRY}\n\n## Bus\n\n[00:05] {BUS}") == [
        ("heading", "Ferry"), ("paragraph", FERRY), ("heading", "Bus"), ("paragraph", BUS),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "9:00 Welcome\n9:30 The ferry\n10:15 Lunch",
        "1:00 - 1:30 Lunch\n1:30 - 2:00 The ferry",
        "0:03\n0:04\n0:09",
        "10:02:03 server started\n10:02:04 disk full\n10:02:09 server stopped",
        "10:15 ann: are you there\n10:16 ben: yes.\n10:17 ann: good.",
        f"{FERRY} {BUS}\n" * 12 + "00:05 The alarm rang.\n00:20 The pump was stopped.",
        "00:05 The alarm rang.\n00:20 The pump was stopped.",
    ],
    ids=["agenda", "spans", "times", "log", "chat", "timeline", "night"],
)
def test_other_times_stay_in_the_text(save, text):
    assert next(read_documents(save("a.txt", text))).text == text
