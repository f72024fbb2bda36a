"""The file of translations: JSON Lines, one record for each document, aligned sentence by sentence."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from polysumm.errors import PolysummError
from polysumm.readers import read_records
from polysumm.support.files import PathLike
from polysumm.support.manifest import Format
from polysumm.text.languages import normalize_language

FORMAT = Format("polysumm-translations")


@dataclass(frozen=True)
class Translation:
    id: str
    # The language translated into.
    language: str
    # The document's sentences in its own characters, so that a reader can tell that they still match.
    source_sentences: list[str]
    sentences: list[str]
    # One sentence a line; None where the document has no summary.
    summary: str | None

    def to_line(self) -> bytes:
        return json.dumps(FORMAT.stamp(vars(self)), ensure_ascii=False).encode() + b"\n"


def read_translations(path: PathLike) -> Iterator[Translation]:
    for origin, record in read_records(path, FORMAT):
        match FORMAT.check(record, origin):
            case {
                "id": str(id),
                "language": str(language),
                "source_sentences": list(source),
                "sentences": list(sentences),
                "summary": str() | None as summary,
            } if all(isinstance(sentence, str) for sentence in source + sentences):
                if len(source) != len(sentences):
                    raise PolysummError(f"{origin}: {len(sentences)} translations of {len(source)} sentences")
                yield Translation(id, normalize_language(language), source, sentences, summary)
            case _:
                raise PolysummError(f"{origin}: a field of the translation is missing or of the wrong type")
