import pytest

from polysumm.errors import PolysummError
from polysumm.readers.documents.builder import Piece, build
from polysumm.readers.objects import documents_from
from polysumm.text.document import Document, Kind
from polysumm.text.layout import MOST_PIECES, blocks_of, without_label
from polysumm.text.sentences import sentences_in_blocks, sentences_of

PROSE = "The council voted on Monday to rebuild the old stone bridge over the river."


def found(text):
    return [(block, text[block.start : block.end]) for block in blocks_of(Document("1", text))]


@pytest.mark.parametrize(
    ("line", "kind", "level"),
    [
        ("What comes next", Kind.HEADING, 0),
        ("2. Method", Kind.HEADING, 1),
        ("2.1 The data", Kind.HEADING, 2),
        ("### Costs", Kind.HEADING, 3),
        ("== Costs", Kind.HEADING, 2),
        ("Hotel limit: 120 euros a night", Kind.PARAGRAPH, 0),
        ("- Cut 400 jobs", Kind.LIST_ITEM, 0),
        ("| Deck | 4.5 |", Kind.TABLE_ROW, 0),
        ("Deck\t4.5\t2", Kind.TABLE_ROW, 0),
        ("Deck 4.5 2.0 13%", Kind.TABLE_ROW, 0),
        ("Figure 2: The crossing from the north.", Kind.CAPTION, 0),
        ("Рис. 3. Схема моста.", Kind.CAPTION, 0),
        ("y = 2x + b", Kind.FORMULA, 0),
        ("Costs ........ 12", Kind.CONTENTS, 0),
        ("By Ann Example", Kind.ASIDE, 0),
        ("Copyright 2020 Harbour Press. All rights reserved.", Kind.ASIDE, 0),
    ],
)
def test_kinds(line, kind, level):
    blocks = [(block.kind, block.level) for block, _ in found(f"{PROSE}\n\n{line}\n\n{PROSE}")]
    assert blocks == [(Kind.PARAGRAPH, 0), (kind, level), (Kind.PARAGRAPH, 0)]


@pytest.mark.parametrize(
    "line",
    [
        "Note: the bridge is closed.",
        "Figure 2 shows the crossing.",
        "By Monday the river had fallen.",
        "Copyright law does not cover bridges.",
        "We set the load to k = 4 in every trial.",
        "Prices rose 4%, 5% and 6% in 2019, 2020 and 2021.",
        "[12] The court finds that the bridge was closed in 2019.",
        "It rained.",
        "It opened in 1993. Ann Lee writes:",
    ],
)
def test_sentences_stay_prose(line):
    assert {block.kind for block, _ in found(f"{PROSE}\n{line}\n{PROSE}")} == {Kind.PARAGRAPH}


def test_a_numbered_list_has_no_headings():
    kinds = [block.kind for block, _ in found(f"{PROSE}\n1. Paint the rails\n2. Mend the deck\n{PROSE}")]
    assert kinds == [Kind.PARAGRAPH, Kind.LIST_ITEM, Kind.LIST_ITEM, Kind.PARAGRAPH]


def test_references_lie_under_their_heading():
    text = f"{PROSE}\n\nReferences\n\nExample, A. (2020). Old bridges.\n\nAppendix\n\nIt opened in 1920."
    kinds = [block.kind for block, _ in found(text)]
    assert kinds == [Kind.PARAGRAPH, Kind.HEADING, Kind.REFERENCE, Kind.HEADING, Kind.PARAGRAPH]


@pytest.mark.parametrize(
    "form",
    [
        "{}: {}",
        "[00:05] {}: {}",
        "12/03/2024, 10:15 - {}: {}",
        "{} (Re: why? The budget): {}",
        "**{}:** {}",
        "{}  0:05\n{}",
        "{}：{}",
    ],
)
def test_a_turn_has_its_speaker_and_is_a_sentence(form):
    speakers = ["Dr. Ann Lee", "Ben", "Dr. Ann Lee", "Ben"]
    turns = [form.format(speaker, "we need to talk about the budget for next year,") for speaker in speakers]
    sentences, blocks = sentences_in_blocks(Document("1", "\n".join(turns)), "en")
    assert [sentence.text for sentence in sentences] == turns
    assert [(block.kind, block.speaker) for block in blocks] == [(Kind.TURN, name) for name in speakers]


def test_times_count_only_from_the_start_of_a_recording():
    assert [block.time for block, _ in found("[00:01] Ann: Hello\n[01:05] Ben: Hello")] == [1, 65]
    assert [block.time for block, _ in found("[10:01] Ann: Hello\n[10:05] Ben: Hello")] == [None, None]


def test_fields_are_no_turns():
    text = "Background: Bridges decay.\nMethods: We looked at ten.\nResults: Two had shifted."
    assert [block.kind for block, _ in found(text)] == [Kind.PARAGRAPH] * 3


def test_given_sentences_have_kinds():
    _, blocks = sentences_in_blocks(next(documents_from([["Costs", PROSE, "- Paint the rails"]])), "en")
    assert [block.kind for block in blocks] == [Kind.HEADING, Kind.PARAGRAPH, Kind.LIST_ITEM]


def test_a_sentence_crosses_only_a_joint_that_continues():
    pieces = [Piece("The dam", page=1), Piece("held. It is", page=2, continues=True), Piece("old.", page=2)]
    sentences, blocks = sentences_in_blocks(build(pieces, "a"), "en")
    assert [sentence.text for sentence in sentences] == ["The dam held.", "It is", "old."]
    assert [block.page for block in blocks] == [1, 2, 2]


def test_too_many_lines_are_refused():
    with pytest.raises(PolysummError, match=r"a\.txt: more than 500,000 lines"):
        sentences_of(Document("1", "1\n" * (MOST_PIECES + 1), origin="a.txt"), "en")


@pytest.mark.parametrize("label", ["{}> ", "[{}] ", "{} - "])
def test_turns_without_a_colon(label):
    names = ["ann", "ben", "ann"]
    text = "\n".join(f"{label.format(name)}we need to talk about the budget" for name in names)
    assert [block.speaker for block in blocks_of(Document("", text))] == names


def test_a_sentence_of_short_words_is_no_formula():
    assert [block.kind for block in blocks_of(Document("", "It is safe if p ≤ 4."))] == ["paragraph"]


def speakers(text):
    return [block.speaker for block, _ in found(text)]


def test_a_turns_later_paragraphs_keep_their_speaker():
    turns = f"Ann: {PROSE}\n\n{PROSE}\n\n(Applause.)\n\nBen: {PROSE}\n\nAnn: {PROSE}\n\n{PROSE}"
    assert speakers(turns) == ["Ann", "Ann", None, "Ben", "Ann", "Ann"]


def test_a_name_that_is_not_recognized_ends_the_turn():
    turns = [
        f"Ann: {PROSE}",
        PROSE,
        f"Ben: {PROSE}",
        PROSE,
        f"Ann: {PROSE}",
        *[PROSE] * 20,
        "the chair: No.",
        PROSE,
    ]
    assert speakers("\n\n".join(turns))[-3:] == ["Ann", None, None]


def test_minutes_have_no_speaker_between_their_remarks():
    part = f"The bridge\n\n{PROSE}\n\n{PROSE}\n\nAnn: It is old.\n\nBen: It is.\n\nAnn: Yes.\n\n{PROSE}\n\n"
    assert speakers(part * 2) == [None, None, None, "Ann", "Ben", "Ann", None] * 2


def test_fields_under_each_heading_are_no_speakers():
    assert set(speakers(f"Steel\n\n{PROSE}\n\nPros: It lasts.\n\nCons: It rusts.\n\n{PROSE}\n\n" * 3)) == {
        None
    }


@pytest.mark.parametrize("heading", ["", "PET (1): Polyester\n"])
def test_fields_that_recur_in_order_are_no_speakers(heading):
    record = f"{heading}Properties: light, rigid\nSafety: good\nCommon uses: bottles, jars\n"
    assert set(speakers(record * 3)) == {None}
    talk = "Ann: It is light.\nBen: Is it safe?\nCem: I think so.\n"
    assert set(speakers(talk * 3)) == {"Ann", "Ben", "Cem"}


def test_a_name_above_its_words_is_not_printed_twice():
    assert without_label("Ann Lee (Guest)  10:05 It held.", "Ann Lee") == "It held."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The council voted on Monday to rebuild the\n\nold bridge. It is old.", 2),
        ("　　镇议会决定重建港口的旧桥，因为桥墩已经出现了裂缝，工程师认为它撑不\n过下一个冬天。", 1),
        ("•\nPaint the rails\n•\nMend the deck", 2),
    ],
)
def test_a_break_in_mid_sentence(text, expected):
    assert len(sentences_of(Document("1", text), "und")) == expected


def test_the_headers_in_a_thread_are_no_prose():
    text = f"From: Ann\nDate: 4 Jan 2027 10:00\nSubject: Open?\n\n{PROSE}\n\nben wrote in 2027:\n\n{PROSE}"
    assert [part for block, part in found(text) if block.kind == Kind.PARAGRAPH] == [PROSE, PROSE]
