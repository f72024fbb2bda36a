"""Write summaries as text, JSON Lines or a page, as they come."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from polysumm.text.layout import unwrap
from polysumm.text.summary import Summary
from polysumm.text.writing.page import page


def write_summaries(summaries: Iterable[Summary], format: str, stream: IO[bytes]) -> None:
    """Write UTF-8 in one of `FORMATS`."""
    for piece in FORMATS[format](iter(summaries)):
        stream.write(piece.encode(errors="replace"))


def _text(summaries: Iterator[Summary]) -> Iterator[str]:
    first = list(islice(summaries, 2))
    if len(first) == 1:
        yield f"{first[0].text}\n"
        return
    for index, summary in enumerate(chain(first, summaries)):
        yield "\n" * (index > 0) + f"==> {unwrap(summary.document.id)} <==\n{summary.text}\n"


def _json_lines(summaries: Iterator[Summary]) -> Iterator[str]:
    for summary in summaries:
        record = {
            "id": summary.document.id,
            "language": summary.language,
            "summary": summary.text,
            "sentences": [
                {k: v for k, v in vars(each).items() if v is not None and k != "document"}
                for each in summary.sentences
            ],
        }
        line = json.dumps(record, ensure_ascii=False)
        for character in "\x85\u2028\u2029":  # valid in JSON, but some readers end a line there
            line = line.replace(character, f"\\u{ord(character):04x}")
        yield line + "\n"


FORMATS = {"text": _text, "jsonl": _json_lines, "html": page}
