"""Audio and video files: `sound` decodes them, and `transcriber` finds the words."""

from importlib.util import find_spec

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
from polysumm.readers.documents.builder import build
from polysumm.readers.documents.transcripts.speech import speech_pieces
from polysumm.readers.source import NoSpeech, Source
from polysumm.text.document import Document


def read_recording(source: Source, options: ReadOptions) -> Document:
    if not find_spec("faster_whisper"):
        raise PolysummError(f"{source.name}: to read a recording, install Polysumm's audio extra")
    from polysumm.readers.documents.recordings.sound import Sound
    from polysumm.readers.documents.recordings.transcriber import transcribe

    pieces = speech_pieces(transcribe(Sound(source), options.transcriber, options.language))
    if not pieces:
        raise NoSpeech(f"{source.name}: the recording has no speech")
    return build(pieces, source.name)
