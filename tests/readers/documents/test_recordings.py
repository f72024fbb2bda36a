import shutil
import sys
import tracemalloc
import wave

import numpy as np
import pytest
from rapidfuzz import fuzz

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, read_documents
from polysumm.readers.source import open_source
from polysumm.text.sentences import sentences_in_blocks

av = pytest.importorskip("av")
from polysumm.readers.documents.recordings import sound  # noqa: E402

RATE = sound.RATE
SAID = ["The city will build a new bridge next year.", "The work will cost four million dollars."]
CODECS = {"mp3": "mp3", "m4a": "aac", "wav": "pcm_s16le", "ogg": "libopus", "flac": "flac"}
CODECS |= {"mp4": "aac", "webm": "libopus", "mov": "aac"}


def music(seconds):
    """Plucked chords, two a second."""
    time = np.arange(RATE // 2) / RATE
    roots = np.random.default_rng(0).choice([220, 247, 262, 294, 330], 2 * seconds)
    chords = [sum(np.sin(2 * np.pi * root * step * time) for step in (1, 1.25, 1.5, 2)) for root in roots]
    return np.concatenate([0.1 * chord * np.exp(-4 * time) for chord in chords])


def record(path, samples):
    with av.open(path, "w") as container:
        stream = container.add_stream(CODECS[path.suffix[1:]], RATE, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
        frame.rate, frame.pts = RATE, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def read(path, **options):
    [document] = read_documents(path, ReadOptions(transcriber="tiny", **options))
    return document


def stretches(path):
    with open_source(path) as source:
        yield from sound.Sound(source).stretches()


@pytest.fixture(scope="module")
def spoken(run, tmp_path_factory):
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng is not installed")

    def speak(text, voice="en-us"):
        path = tmp_path_factory.mktemp("speech") / "a.wav"
        run("espeak-ng", "-v", voice, "-s", 140, "-w", path, text)
        return next(stretches(path))[1]

    return speak


@pytest.fixture(scope="module")
def talk(spoken, tmp_path_factory):
    """Music, a sentence at 0:10, silence, and another at 0:20."""
    first, second = (np.pad(samples, (0, 10 * RATE - len(samples))) for samples in map(spoken, SAID))
    return record(tmp_path_factory.mktemp("talk") / "talk.mp3", np.concatenate([music(10), first, second]))


@pytest.mark.parametrize("stretch", [300, 18])
def test_each_sentence_has_its_time(talk, monkeypatch, stretch):
    monkeypatch.setattr(sound, "_STRETCH", stretch * RATE)
    monkeypatch.setattr(sound, "_LAST_PART", 3 * RATE)
    sentences, blocks = sentences_in_blocks(read(talk), "en")
    assert all(fuzz.ratio(found.text, said) > 75 for found, said in zip(sentences, SAID, strict=True))
    assert [block.time for block in blocks] == pytest.approx([10, 20], abs=0.7)


def test_a_saved_transcript_is_the_same_document(talk, run, tmp_path):
    run("polysumm", "text", talk, "--transcriber", "openai/whisper-tiny", "-o", tmp_path / "talk.vtt")
    heard, saved = read(talk), read(tmp_path / "talk.vtt")
    assert (saved.text, saved.blocks) == (heard.text, heard.blocks)


def test_the_language_is_detected_or_stated(spoken, tmp_path):
    said = "Buenos días a todos. La ciudad va a construir un puente nuevo el próximo año."
    path = record(tmp_path / "a.wav", spoken(said, "es"))
    assert fuzz.ratio(read(path).text, said) > 75
    with pytest.raises(PolysummError, match="does not know the language zu"):
        read(path, language="zu")


def test_music_and_silence_have_no_words(spoken, tmp_path):
    with pytest.raises(PolysummError, match="has no speech"):
        read(record(tmp_path / "a.wav", np.pad(music(10), 10 * RATE)))


@pytest.mark.parametrize("suffix", CODECS)
def test_each_format_is_decoded_and_its_damage_is_found(tmp_path, suffix):
    path = record(tmp_path / f"a.{suffix}", music(8))
    [(start, samples)] = stretches(path)
    assert (start, len(samples) / RATE) == pytest.approx((0, 8), abs=0.2)
    assert samples.std() == pytest.approx(music(8).std(), rel=0.1)
    # Ogg states no length, so only a cut in its header shows.
    path.write_bytes(path.read_bytes()[: 40 if suffix == "ogg" else path.stat().st_size // 2])
    with pytest.raises(PolysummError, match=f"a.{suffix}: .*damaged"):
        read(path)


def test_a_video_without_sound_is_an_error(tmp_path):
    with av.open(tmp_path / "a.mp4", "w") as container:
        stream = container.add_stream("mpeg4", 1, width=16, height=16)
        container.mux([*stream.encode(av.VideoFrame(16, 16, "yuv420p")), *stream.encode(None)])
    with pytest.raises(PolysummError, match="has no sound"):
        read(tmp_path / "a.mp4")


def test_a_playlist_is_not_followed(save, tmp_path):
    record(tmp_path / "other.mp3", music(1))
    with pytest.raises(PolysummError, match="not a recording"):
        read(save("a.mp3", "ffconcat version 1.0\nfile other.mp3\n"))


def test_a_long_recording_is_held_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(sound, "_STRETCH", 40 * RATE)
    with wave.open(str(tmp_path / "a.wav"), "wb") as recording:
        recording.setparams((1, 2, RATE, 0, "NONE", ""))
        recording.writeframes(bytes(2 * 600 * RATE))
    tracemalloc.start()
    size = sum(len(samples) for _, samples in stretches(tmp_path / "a.wav"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size == 600 * RATE
    assert peak < 4 * size / 3


def test_a_folder_without_the_extra_or_with_subtitles(save, tmp_path, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "faster_whisper", None)
    for name in "a.mp3", "b.mp3", "c.wav":
        save(name, b"")
    save("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nIt held.")
    assert read(tmp_path).text == "It held."
    assert "left out 1 of the recordings, whose subtitles are read instead" in caplog.text
    assert "left out 2 of a kind that needs Polysumm's audio extra" in caplog.text
    with pytest.raises(PolysummError, match="install Polysumm's audio extra"):
        read(tmp_path / "b.mp3")
