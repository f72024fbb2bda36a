"""A recording's sound as Whisper takes it, a few minutes at a time."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import av
import numpy as np

from polysumm.errors import PolysummError
from polysumm.readers.source import NoSpeech, Source
from polysumm.text.printing import clock

logger = logging.getLogger(__name__)

# Samples in a second.
RATE = 16_000
_STRETCH = 300 * RATE
# A stretch ends at the quietest moment, of this length, in its last half minute.
_PAUSE, _LAST_PART = RATE // 2, 30 * RATE
# In seconds. A jump in the time stamps that is longer is a gap, and a loss that is longer is damage.
_TOLERANCE = 2
# FFmpeg would also follow a playlist to other files and addresses.
_CONTAINERS = "aac,aiff,amr,asf,avi,caf,flac,matroska,mov,mp3,mpeg,mpegts,ogg,wav"
# In bytes. A program that writes to a pipe states about the largest size there is.
_UNKNOWN_SIZE = 2_000_000_000
_NAMED_PLACES = 5


class Sound:
    """Decodes the whole file at once, so that damage is reported before hours of transcribing."""

    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._source = source
        self.seconds = 0.0
        gaps = []
        for time, frame in self._frames():
            if self.seconds and time - self.seconds > _TOLERANCE:
                gaps.append(f"from {clock(self.seconds)} to {clock(time)}")
            self.seconds = time + frame.samples / frame.rate
        if gaps:  # the file does not say whether it was paused there or is damaged
            logger.warning("%s: the sound is missing %s", self.name, first_few(gaps))

    def stretches(self) -> Iterator[tuple[float, np.ndarray]]:
        """Each one's start in seconds, and its samples (n,) from -1 to 1."""
        held: list[np.ndarray] = []
        start, size = 0.0, 0
        for time, samples in self._samples():
            if held and abs(time - (start + size / RATE)) > _TOLERANCE:
                yield start, np.concatenate(held)
                held, size = [], 0
            start = start if held else time
            held.append(samples)
            if (size := size + len(samples)) > _STRETCH:
                whole = np.concatenate(held)
                end = _last_pause(whole)
                yield start, whole[:end]
                start, held, size = start + end / RATE, [whole[end:]], size - end
        if held:
            yield start, np.concatenate(held)

    def _samples(self) -> Iterator[tuple[float, np.ndarray]]:
        # Files that were joined may differ in these, and a resampler takes only one kind.
        for _, run in groupby(self._frames(), lambda it: (it[1].rate, it[1].layout.name, it[1].format.name)):
            resampler = av.AudioResampler("s16", "mono", RATE)
            for time, frame in run:
                for resampled in resampler.resample(frame):
                    yield time, resampled.to_ndarray()[0] / np.float32(2**15)

    def _frames(self) -> Iterator[tuple[float, Any]]:
        """Each with its time as a player shows it."""
        with self._opened() as container:
            if not container.streams.audio:
                raise NoSpeech(f"{self.name}: the video has no sound")
            stream = container.streams.audio[0]
            zero = (container.start_time or 0) / av.time_base
            time = reached = lost = 0.0
            size, first_fault = 0, None
            for packet in container.demux():
                length = float((packet.duration or 0) * (packet.time_base or 0))
                if packet.pts is not None:
                    reached = max(reached, float(packet.pts * packet.time_base) + length - zero)
                if packet.stream is not stream:
                    continue
                try:
                    frames, size = packet.decode(), size + packet.size
                except av.InvalidDataError:
                    frames, lost, first_fault = [], lost + length, first_fault or time
                for frame in frames:
                    time = time if frame.time is None else max(time, frame.time - zero)
                    yield time, frame
                    time += frame.samples / frame.rate
            if lost > _TOLERANCE or self._is_short(container, zero + reached, size):
                raise PolysummError(
                    f"{self.name}: the recording is damaged or cut short at {clock(first_fault or time)}; "
                    "to read what is left, first convert it with a program such as FFmpeg"
                )

    def _is_short(self, container: Any, reached: float, size: int) -> bool:
        """Whether the file promises more than its last time stamp, or than `size` bytes of sound."""
        if self._source.head.startswith(b"RIFF"):  # WAV or AVI, whose stated size FFmpeg overrules
            return container.size < 0.99 * int.from_bytes(self._source.head[4:8], "little") < _UNKNOWN_SIZE
        seconds = (container.duration or 0) / av.time_base
        if container.format.name in ("mp3", "aac"):  # their length may be a mere guess from their size
            return 8 * size < (0.99 * seconds - _TOLERANCE) * (container.streams.audio[0].bit_rate or 0)
        return seconds - reached > _TOLERANCE

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        path = self._source.path
        with path.open("rb") if path else io.BytesIO(self._source.whole_bytes()) as stream:
            try:
                options = {"format_whitelist": _CONTAINERS}
                with av.open(stream, "r", container_options=options, metadata_errors="ignore") as container:
                    yield container
            except av.FFmpegError as error:
                raise PolysummError(f"{self.name}: damaged, or not a recording ({error.strerror})") from None


def first_few(places: list[str]) -> str:
    more = len(places) - _NAMED_PLACES
    return ", ".join(places[:_NAMED_PLACES]) + (f" and in {more} more places" if more > 0 else "")


def _last_pause(samples: np.ndarray) -> int:
    loudness = np.abs(samples[-_LAST_PART:]).reshape(-1, _PAUSE).sum(axis=1)
    return len(samples) - _LAST_PART + int(loudness.argmin()) * _PAUSE + _PAUSE // 2
