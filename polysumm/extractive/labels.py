"""The file of label sets: JSON Lines, one record for each document. Labels are indices of sentences."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import starmap
from typing import Any

import orjson

from polysumm.errors import PolysummError
from polysumm.extractive.split import Place, SplitText
from polysumm.readers import read_records
from polysumm.support.files import PathLike
from polysumm.support.manifest import Format
from polysumm.text.document import Kind

# Version 2 adds `places`, `title` and `query`, and version 3 `marked` and the fields after it. An earlier
# record simply lacks them.
FORMAT = Format("polysumm-labels", (dict, dict))


@dataclass(frozen=True)
class TargetLabels:
    """NLSSum's label sets Ub, Uc and Ud for one target language, and the sentences in that language."""

    b: list[int]
    c: list[int]
    d: list[int]
    sentences: list[str]


@dataclass(frozen=True)
class LabelledDocument:
    id: str
    language: str
    sentences: list[str]
    summary: str
    # Ua. Every label set is in the oracle's order of choice, and may be empty.
    a: list[int]
    # How well each sentence alone matches the summary (and the title, if there is one), from 0 to 1.
    gains: list[float]
    targets: dict[str, TargetLabels] = field(default_factory=dict)
    # For each sentence; empty where the blocks are not known.
    places: list[Place] = field(default_factory=list)
    title: str | None = None
    query: str | None = None
    # Whether Ua is the sentences that the record marked as key. If so, those that it marked as second best
    # follow, and the oracle's if it has a reference too.
    marked: bool = False
    also: list[int] = field(default_factory=list)
    oracle: list[int] = field(default_factory=list)
    # Which of `a` and `also` cannot be read without the sentence before; None if nobody judged that.
    dependent: list[int] | None = None

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "LabelledDocument":
        targets = {language: TargetLabels(**own) for language, own in fields["targets"].items()}
        places = list(starmap(_place, fields.get("places", ())))
        parsed: dict[str, Any] = {"targets": targets, "places": places}
        return cls(**fields | parsed)

    def fields(self) -> dict[str, Any]:
        return vars(self) | {"places": list(map(tuple, self.places))}

    def split_text(self) -> SplitText:
        places = self.places or [Place(index) for index in range(len(self.sentences))]
        languages = [self.language] * (places[-1].source + 1)
        return SplitText(self.sentences, places, languages, self.title, self.query, self.summary)

    def to_line(self) -> bytes:
        return orjson.dumps(FORMAT.stamp(self.fields()), option=orjson.OPT_APPEND_NEWLINE)


@lru_cache(maxsize=1 << 12)  # the same few recur in every document
def _place(block: int, kind: str, source: int, speaker: str | None) -> Place:
    return Place(block, Kind(kind), source, speaker)


def read_labelled(path: PathLike) -> Iterator[LabelledDocument]:
    for origin, record in read_records(path, FORMAT):
        fields = FORMAT.check(record, origin)
        try:
            document = LabelledDocument.from_fields(fields)
            aligned = _is_aligned(document)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise PolysummError(f"{origin}: a field of the labels is missing or of the wrong type") from None
        if not aligned:
            raise PolysummError(f"{origin}: the labels do not fit the {len(document.sentences)} sentences")
        yield document


def _is_aligned(document: LabelledDocument) -> bool:
    places = range(len(document.sentences))
    indices = [*document.a, *document.also, *document.oracle, *(document.dependent or ())]
    lists = [len(document.gains), len(document.places or places)]
    for target in document.targets.values():
        indices += target.b + target.c + target.d
        lists.append(len(target.sentences))
    return all(index in places for index in indices) and all(length == len(places) for length in lists)
