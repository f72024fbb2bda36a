"""A transcript as WebVTT, from which the reader of subtitles makes the same document again."""

from collections.abc import Iterator
from html import escape

from polysumm.errors import PolysummError
from polysumm.text.document import Document


def webvtt(document: Document) -> Iterator[str]:
    """What has no time, such as a transcript's heading, becomes a comment."""
    if all(block.end_time is None for block in document.blocks):
        raise PolysummError(
            f"{document.origin}: only a recording or a timed transcript can be written as .vtt"
        )
    yield "WEBVTT\n"
    for block in sorted(document.blocks, key=lambda block: block.time or 0):
        text = escape(" ".join(document.text[block.start : block.end].split()), quote=False)
        if block.time is None or block.end_time is None:
            yield f"\nNOTE {text}\n"
        else:
            voice = f"<v {escape(block.speaker, quote=False)}>" if block.speaker else ""
            yield f"\n{_stamp(block.time)} --> {_stamp(block.end_time)}\n{voice}{text}\n"


def _stamp(time: float) -> str:
    seconds, milliseconds = divmod(round(time * 1000), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{milliseconds:03}"
