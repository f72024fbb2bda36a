"""The inputs of `bpe` and `binarize multisumm`: [LANGUAGE=]FILE."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from polysumm.readers import ReadOptions, read_documents, read_lines
from polysumm.readers.formats import FORMAT_BY_SUFFIX
from polysumm.support.files import suffix_of
from polysumm.support.named_paths import named_path
from polysumm.text.document import Document
from polysumm.text.languages import language_of

from .arguments import language_code


@dataclass(frozen=True)
class Input:
    path: str
    # In place of the stated or detected one.
    language: str | None = None

    @property
    def is_lines(self) -> bool:
        """Plain text that is given with its language has one sentence a line."""
        is_text = FORMAT_BY_SUFFIX.get(suffix_of(self.path), "text") == "text"
        return bool(self.language) and is_text and not Path(self.path).is_dir()

    def lines(self, options: ReadOptions) -> Iterator[str]:
        return read_lines(self.path, options.encoding)

    def documents(self, options: ReadOptions) -> Iterator[tuple[str, Document]]:
        for document in read_documents([self.path], options):
            yield self.language or language_of(document), document


def input_argument(value: str) -> Input:
    """An argparse type."""
    code, path = named_path(value)
    return Input(path, code and language_code(code))
