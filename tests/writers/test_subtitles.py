import pytest

from polysumm.errors import PolysummError
from polysumm.readers import read_documents
from polysumm.writers.subtitles import webvtt

SRT = """1\n01:00:01,000 --> 01:00:02,500\n<v Ann>Is 3 &lt; 4 &amp; 5 --&gt; 6,\n
2\n01:00:02,500 --> 01:00:04,000\n<v Ann>or not?\n
3\n01:00:09,000 --> 01:00:10,000\n<v Ben>It is.\n"""


def test_times_speakers_and_marks_survive(save):
    [original] = read_documents(save("a.srt", SRT))
    written = "".join(webvtt(original))
    assert "\n01:00:01.000 --> 01:00:02.500\n<v Ann>Is 3 &lt; 4 &amp; 5 --&gt; 6,\n" in written
    [saved] = read_documents(save("a.vtt", written))
    assert (saved.text, saved.blocks) == (original.text, original.blocks)


def test_a_text_without_times_is_refused(save):
    with pytest.raises(PolysummError, match="only a recording or a timed transcript"):
        list(webvtt(next(read_documents(save("a.md", "It held.")))))
