"""NLSSum's training data: a folder of memory-mapped files.

data.json             the encoder, the splits, the dictionaries' languages
dictionary.LANG.json  what word replacement draws from; the tokenizer's file lies beside it
SPLIT.tokens          int32; for each document, its sentences' lengths and then their ids
SPLIT.records         for each document, its text and label sets as JSON
SPLIT.index           int64; for each document, its ends in those two files and its number of sentences
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from polysumm.errors import PolysummError
from polysumm.extractive.labels import LabelledDocument
from polysumm.support.files import file_digest
from polysumm.support.manifest import Format
from polysumm.text.dictionary import Dictionary

# Each version holds label sets of the same version.
FORMAT = Format("polysumm-nlssum-data", (dict, dict))
MANIFEST = "data.json"


@dataclass(frozen=True)
class DataDescription:
    encoder: str
    encoder_revision: str
    # The language that the dictionaries translate from, and those that they translate to.
    source_language: str
    dictionaries: list[str]
    # The languages that some training document was translated into.
    translations: list[str]
    # Each split's number of documents.
    splits: dict[str, int]
    # Of the files beside this one, so that training resumes only on the same data.
    digest: str

    def write(self, directory: Path) -> None:
        FORMAT.write(directory / MANIFEST, asdict(self))

    @classmethod
    def read(cls, directory: Path) -> "DataDescription":
        return cls(**FORMAT.read(directory / MANIFEST))


def digest_files(directory: Path) -> str:
    return hashlib.sha256(bytes.fromhex("".join(map(file_digest, sorted(directory.iterdir()))))).hexdigest()


class PackedDocument(NamedTuple):
    tokens: bytes
    record: bytes
    sentence_count: int
    translations: tuple[str, ...]


def pack_document(document: LabelledDocument, sentences: Sequence[np.ndarray]) -> PackedDocument:
    tokens = np.concatenate([[len(ids) for ids in sentences], *sentences]).astype("<i4")
    return PackedDocument(
        tokens.tobytes(), orjson.dumps(document.fields()), len(sentences), tuple(document.targets)
    )


def write_split(directory: Path, name: str, documents: Iterable[PackedDocument]) -> tuple[int, list[str]]:
    """Returns the number of documents, and the languages of their translations."""
    count = 0
    translations: set[str] = set()
    with (
        (directory / f"{name}.tokens").open("wb") as tokens,
        (directory / f"{name}.records").open("wb") as records,
        (directory / f"{name}.index").open("wb") as index,
    ):
        for document in documents:
            tokens.write(document.tokens)
            records.write(document.record)
            ends = [tokens.tell() // 4, records.tell(), document.sentence_count]
            index.write(np.array(ends, "<i8").tobytes())
            translations.update(document.translations)
            count += 1
    return count, sorted(translations)


class Split:
    def __init__(self, directory: Path, name: str) -> None:
        splits = DataDescription.read(directory).splits
        if name not in splits:
            raise PolysummError(f"{directory}: no split named {name}; it has {', '.join(splits)}")
        self._location = directory, name
        damaged = PolysummError(f"{directory / name}.*: cut short or damaged; binarize again")
        try:
            index = np.fromfile(directory / f"{name}.index", "<i8").reshape(splits[name], 3)
            self._tokens = np.asarray(np.memmap(directory / f"{name}.tokens", "<i4", "r"))
            self._records = np.asarray(np.memmap(directory / f"{name}.records", np.uint8, "r"))
        except ValueError:
            raise damaged from None
        if (len(self._tokens), len(self._records)) != tuple(index[-1, :2]):
            raise damaged
        self._token_ends, self._record_ends = np.vstack([[0, 0], index[:, :2]]).T
        self.sentence_counts = index[:, 2]
        self.token_counts = np.diff(self._token_ends) - self.sentence_counts

    def __reduce__(self) -> tuple[type, tuple[Path, str]]:
        return Split, self._location  # a loader process maps the files anew

    def __len__(self) -> int:
        return len(self.sentence_counts)

    def sentences(self, number: int) -> list[np.ndarray]:
        """Each sentence's token ids."""
        stored = self._tokens[self._token_ends[number] : self._token_ends[number + 1]]
        count = self.sentence_counts[number]
        return np.split(stored[count:], stored[: count - 1].cumsum())

    def document(self, number: int) -> LabelledDocument:
        record = orjson.loads(self._records[self._record_ends[number] : self._record_ends[number + 1]].data)
        return LabelledDocument.from_fields(record)


def write_dictionary(directory: Path, language: str, dictionary: Mapping[str, list[str]]) -> None:
    (directory / f"dictionary.{language}.json").write_bytes(orjson.dumps(dictionary))


def load_dictionary(directory: Path, language: str) -> Dictionary:
    return orjson.loads((directory / f"dictionary.{language}.json").read_bytes())
