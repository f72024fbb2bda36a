"""Speech as timed cues, by a Whisper model in faster-whisper."""

import logging
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
from faster_whisper import WhisperModel

from polysumm.errors import PolysummError
from polysumm.readers.documents.recordings.sound import Sound, first_few
from polysumm.readers.documents.transcripts.utterances import Cue
from polysumm.seq2seq.folders import JSON_TOKENIZER, family_of
from polysumm.seq2seq.opening import one_line_errors
from polysumm.seq2seq.published import converted_folder
from polysumm.support.console import progress
from polysumm.support.parallel import thread_share
from polysumm.text.marks import ends_sentence
from polysumm.text.printing import clock

logger = logging.getLogger(__name__)

DEFAULT_TRANSCRIBER = "openai/whisper-small"
_SIZES = ("tiny", "base", "small", "medium", "large-v3", "large-v3-turbo")
# Whisper's own codes, where they are not ours.
_CODES = {"jv": "jw", "nb": "no"}
# Signs of a failure: a mean log-probability below this, and text that zlib packs better than this.
# Whisper's own 2.4 would reject most sound text in Hindi or Thai, whose letters take three bytes.
_LEAST_LOG_PROBABILITY, _MOST_COMPRESSION = -1.0, 3.4
SETTINGS = {
    # Whisper makes up words for silence and music, so it hears only what a detector takes for speech.
    "vad_filter": True,
    "word_timestamps": True,
    "beam_size": 1,
    "best_of": 1,
    "log_prob_threshold": _LEAST_LOG_PROBABILITY,
    "compression_ratio_threshold": _MOST_COMPRESSION,
    # Or one passage that goes wrong would be repeated in the next.
    "condition_on_previous_text": False,
}


def transcribe(sound: Sound, transcriber: str | None, language: str | None) -> list[Cue]:
    name = f"openai/whisper-{transcriber}" if transcriber in _SIZES else transcriber or DEFAULT_TRANSCRIBER
    model = _open_model(name)
    code = _CODES.get(language or "", language)
    if code and code not in model.supported_languages:
        raise PolysummError(f"{sound.name}: {name} does not know the language {language}")
    # The library then detects the language of each half minute, at no cost, and ignores the one given.
    detects = not code and len(model.supported_languages) > 1
    cues: list[Cue] = []
    unsure: dict[tuple[float, int], float] = {}
    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with progress(total=sound.seconds, desc="transcribing", bar_format=layout) as bar:
        for start, samples in sound.stretches():
            segments, _ = model.transcribe(samples, code or "en", multilingual=detects, **SETTINGS)
            for segment in segments:
                is_loop = segment.compression_ratio > _MOST_COMPRESSION
                if is_loop or segment.avg_logprob < _LEAST_LOG_PROBABILITY:
                    unsure.setdefault((start, segment.seek), start + segment.start)
                cues += _cues(segment.words, start)
                bar.update(min(start + segment.end, sound.seconds) - bar.n)
    if unsure:
        places = first_few([f"after {clock(time)}" for time in unsure.values()])
        logger.warning("%s: the speech is unclear %s; expect wrong or missing words", sound.name, places)
    return cues


def _cues(words: list[Any], offset: float) -> Iterator[Cue]:
    """A sentence starts a cue, so that it has a time of its own."""
    first = 0
    for count, word in enumerate(words, 1):
        if count == len(words) or ends_sentence(word.word):
            text = "".join(each.word for each in words[first:count])
            yield Cue(round(float(offset + words[first].start), 2), round(float(offset + word.end), 2), text)
            first = count


@lru_cache(maxsize=1)
def _open_model(name: str) -> WhisperModel:
    def check(folder: Path) -> None:
        if family_of(folder) not in ("whisper", None) or not (folder / JSON_TOKENIZER).is_file():
            raise PolysummError(f"{name}: a transcriber must be a Whisper model with a {JSON_TOKENIZER}")

    folder = converted_folder(name, "int8", check)
    check(folder)
    ctranslate2.set_random_seed(1)  # a passage that fails is tried again by sampling
    with one_line_errors(f"{name}: cannot load the model"):
        return WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=thread_share())
