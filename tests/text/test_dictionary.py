import random
from collections import Counter

import pytest

from polysumm import PolysummError
from polysumm.readers.dictionaries import read_dictionary
from polysumm.text.dictionary import invert, replace_words

PAIRS = [("the", "der"), ("The", "die"), ("street", "straße"), ("the", "der"), ("green", "grün")]


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ("{} {}\n", "utf-8"),
        ("{}\t{}\r\n", "utf-16"),
        ("  {}   {} \n\n", "utf-8-sig"),
        ("{};{};\r\n;;\r\n", "cp1252"),
        ('"{}", "{}"\n', "utf-8"),
    ],
)
def test_a_dictionary_as_people_save_it(tmp_path, line, encoding):
    path = tmp_path / "en-de.txt"
    path.write_bytes("".join(line.format(*pair) for pair in PAIRS).encode(encoding))
    assert read_dictionary(path) == {"the": ["der", "die"], "street": ["straße"], "green": ["grün"]}


def test_a_line_that_is_no_pair_costs_only_itself(tmp_path, caplog):
    (tmp_path / "en-de.txt").write_text("house haus\nice cream eis\nlone\ncat katze\ndog hund\n")
    assert read_dictionary(tmp_path / "en-de.txt") == {"house": ["haus"], "cat": ["katze"], "dog": ["hund"]}
    assert "en-de.txt:2" in caplog.text and "left out 2 such of 5 lines" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"), [("Title here\nThis is prose.\nSo is this.\n", ":2: expected"), ("\n", "empty")]
)
def test_a_bad_dictionary_is_named(tmp_path, content, message):
    (tmp_path / "bad.txt").write_text(content)
    with pytest.raises(PolysummError, match=f"bad.txt.*{message}"):
        read_dictionary(tmp_path / "bad.txt")


def test_punctuation_spacing_and_capitals_stay():
    dictionary = {"the": ["die"], "cat": ["katze"], "दुनिया": ["welt"]}
    text = 'The  "cat",\nTHE cats; दुनिया.'
    assert replace_words(text, [dictionary], 1, random.Random(0)) == 'Die  "katze",\nDie cats; welt.'
    assert replace_words(text, [dictionary], 0, random.Random(0)) == text


def test_a_dictionary_is_drawn_first_and_then_a_translation():
    dictionaries = [{"a": ["x"]}, {"b": ["unused"]}, {"a": ["y", "z"]}]
    counts = Counter(replace_words("a " * 10_000, dictionaries, 0.4, random.Random(0)).split())
    assert counts == pytest.approx({"a": 6000, "x": 2000, "y": 1000, "z": 1000}, abs=150)


def test_text_without_spaces_is_cut_at_the_longest_entries():
    back = invert({"north": ["北"], "beijing": ["北京"], "welcome": ["欢迎"], "ok": ["o"]})
    assert replace_words("北京欢迎你们Tom。", [back], 1, random.Random(0)) == "beijing welcome 你们Tom。"
