"""The folder that `binarize multisumm` writes and both MultiSumm tasks read.

Beside the two JSON files, each name below is a pair of files in fairseq's indexed format (.bin, .idx).
"""

from dataclasses import dataclass
from pathlib import Path

from polysumm.abstractive.multisumm import vocabulary as vocabulary_file
from polysumm.abstractive.multisumm.vocabulary import Vocabulary
from polysumm.support.manifest import Format

FORMAT = Format("polysumm-multisumm-data")
MANIFEST = "data.json"
VOCABULARY = "vocabulary.json"


def summary_names(split: str, language: str) -> tuple[str, str]:
    return f"{split}.{language}.source", f"{split}.{language}.target"


def monolingual_name(language: str) -> str:
    return f"monolingual.{language}"


def parallel_name(corpus: int, language: str) -> str:
    return f"parallel{corpus}.{language}"


@dataclass(frozen=True)
class BinarizedData:
    folder: Path
    vocabulary: Vocabulary
    # The languages of each split, of the monolingual text, and of each parallel corpus.
    summaries: dict[str, list[str]]
    monolingual: list[str]
    parallel: list[list[str]]

    @classmethod
    def read(cls, folder: Path) -> "BinarizedData":
        content = FORMAT.read(folder / MANIFEST)
        return cls(folder, Vocabulary.read(folder / VOCABULARY), **content)

    def write(self) -> None:
        vocabulary_file.FORMAT.write(self.folder / VOCABULARY, self.vocabulary.content())
        content = {"summaries": self.summaries, "monolingual": self.monolingual, "parallel": self.parallel}
        FORMAT.write(self.folder / MANIFEST, content)
