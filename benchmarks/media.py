"""Reading recordings and scans, beside faster-whisper and Tesseract alone, with word error rates."""

import gzip
import os
import subprocess
import sys
import wave
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from unicodedata import normalize

import regex
from rapidfuzz.distance import Levenshtein

from benchmarks.harness import Comparison, run_command
from benchmarks.scanner import printed, scanned_pages, write_pages
from polysumm.readers import read_lines
from polysumm.readers.documents.recordings.transcriber import SETTINGS
from polysumm.seq2seq.published import converted_folder
from polysumm.support.parallel import chunks_of, thread_share

_SPOKEN_LINES, _PRINTED_LINES, _PROMPTS = 12, 120, 20
_TESSERACT_DATA = {"en": "eng", "de": "deu", "ru": "rus+eng"}
_BARE_WHISPER = f"""
import sys
from faster_whisper import WhisperModel
model = WhisperModel(sys.argv[2], "cpu", compute_type="int8", cpu_threads=int(sys.argv[3]))
segments, _ = model.transcribe(sys.argv[1], **{SETTINGS})
print(*(segment.text for segment in segments))
"""
_BARE_TESSERACT = """
import os, subprocess, sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    bitmap = page.render(300 / 72, grayscale=True)
    picture = b"P5 %d %d 255\\n" % (bitmap.width, bitmap.height) + bytes(bitmap.buffer)
    command = ["tesseract", "stdin", "stdout", "--psm", "1", "-l", sys.argv[2]]
    subprocess.run(command, input=picture, check=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"})
"""


def recording_comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    for language in "en", "es", "ru":
        recording = scratch / "prompts.wav"
        text = _write_prompts(language, recording)
        for size in "small", "base":
            yield _transcribed(f"a person in {language}", recording, text, size)
    for language in "en", "de", "ru":
        recording, text = scratch / "news.wav", " ".join(_news(corpora, language, _SPOKEN_LINES))
        subprocess.run(["espeak-ng", "-v", language, "-s", "150", "-w", recording, text], check=True)
        yield _transcribed(f"espeak-ng in {language}", recording, text, "small")


def scan_comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    for language, data in _TESSERACT_DATA.items():
        lines = _news(corpora, language, _PRINTED_LINES)
        original = printed([" ".join(some) for some in chunks_of(lines, 4)], scratch / "news.pdf")
        pages = list(scanned_pages(original))
        scan = write_pages(pages, scratch / "scan.pdf")
        peer = [sys.executable, "-c", _BARE_TESSERACT, scan, data]
        for how, options in ("stated", ["--language", language]), ("detected", []):
            work = f"`text`, {len(pages)} scanned pages in {language}, {how}"
            yield _compared(work, "Tesseract", ["polysumm", "text", scan, *options], peer, " ".join(lines))


def word_error_rate(reference: str, text: str) -> float:
    """In percent, without regard to case, accents or punctuation, in which the references are careless."""
    bare = (regex.sub(r"\p{M}", "", normalize("NFD", each.casefold())) for each in (reference, text))
    right, found = (regex.findall(r"\w+", each) for each in bare)
    return 100 * Levenshtein.distance(right, found) / len(right)


def _transcribed(voice: str, recording: Path, text: str, size: str) -> Comparison:
    folder = converted_folder(f"openai/whisper-{size}", "int8", lambda _: None)
    with wave.open(str(recording)) as sound:
        work = f"`text --transcriber {size}`, {sound.getnframes() / sound.getframerate():.0f} s of {voice}"
    ours = ["polysumm", "text", recording, "--transcriber", size]
    peer = [sys.executable, "-c", _BARE_WHISPER, recording, folder, thread_share()]
    return _compared(work, "faster-whisper", ours, peer, text)


def _compared(work: str, name: str, ours: Sequence[object], peer: Sequence[object], text: str) -> Comparison:
    runs, seconds = [], []
    for command in ours, peer:
        before = os.times()
        runs.append(run_command(command))
        after = os.times()
        seconds.append(
            after.children_user + after.children_system - before.children_user - before.children_system
        )
    errors = " / ".join(f"{word_error_rate(text, run.output):.1f}%" for run in runs)
    quality = f"word errors {errors} of {len(text.split())}; CPU seconds {seconds[0]:.1f} / {seconds[1]:.1f}"
    return Comparison(work, name, *runs, quality)


def _news(corpora: Path, language: str, count: int) -> list[str]:
    return list(islice(read_lines(corpora / f"ntrex/{language}.txt.gz"), count))


def _write_prompts(language: str, path: Path) -> str:
    """Telephone prompts from Debian's asterisk-core-sounds-LANGUAGE and its -g722, and what they say."""
    from faster_whisper import decode_audio

    listing = f"/usr/share/doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz"
    [folder] = Path("/usr/share/asterisk/sounds").glob(f"{language}_??_?_*")
    with gzip.open(listing, "rt", encoding="utf-8") as lines:
        prompts = [line.strip().split(": ", 1) for line in lines if ": " in line]
    # Digits and remarks in brackets are not written as they are spoken.
    plain = [
        (sound, text)
        for name, text in prompts
        if len(text.split()) >= 8
        and not regex.search(r"[\d(\[<*#]", text)
        and (sound := folder / f"{name}.g722").exists()
    ]
    # Many are variants of one sentence, and nobody says those in a row.
    by_opening = {tuple(regex.findall(r"\w+", text.lower())[:2]): (sound, text) for sound, text in plain}
    chosen = list(by_opening.values())[:_PROMPTS]
    with wave.open(str(path), "wb") as recording:
        recording.setparams((1, 2, 16_000, 0, "NONE", ""))
        for sound, _ in chosen:
            recording.writeframes((decode_audio(str(sound)) * 32767).astype("<i2").tobytes() + bytes(16_000))
    return " ".join(text for _, text in chosen)
