"""An encoder's tokenizer. Text that looks like a special token, such as </s> or [SEP], stays text."""

import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from polysumm.encoders.pretrained import Pretrained
from polysumm.errors import PolysummError
from polysumm.support.files import PathLike, file_digest


def open_sentencepiece(path: Path) -> Any:
    return _loading(path.read_bytes()).result()


def preload_tokenizer(directory: Path) -> None:
    """Start on XLM-R's vocabulary in another thread, since it takes as long as all our imports."""
    _loading((directory / XlmRobertaTokenizer.file_name).read_bytes())


@lru_cache(maxsize=1)  # the models that answer a question each have a copy of XLM-R's
def _loading(model: bytes) -> Future[Any]:
    return ThreadPoolExecutor(1).submit(_processor_of, model)


def _processor_of(model: bytes) -> Any:
    from sentencepiece import SentencePieceProcessor

    processor = SentencePieceProcessor()
    processor.LoadFromSerializedProto(model)  # the constructor would take an empty file for none
    return processor


def load_sentencepiece(processor: Any, path: PathLike) -> None:
    """From bytes, since on Windows SentencePiece opens no path with a letter outside ASCII."""
    processor.LoadFromSerializedProto(Path(path).read_bytes())


class Tokenizer(ABC):
    file_name: str
    # The ids that open and close a sentence.
    first: int
    last: int
    # The ids of an unknown piece and of a masked one, and the number of ids.
    unknown: int
    mask: int
    size: int

    def __init__(self, path: Path) -> None:
        self.path = path

    @abstractmethod
    def ids(self, text: str) -> list[int]:
        """Without `first` and `last`."""

    def encode(self, sentences: Sequence[str]) -> list[np.ndarray]:
        """Each sentence's ids."""
        return [np.array(self.ids(text), np.int32) for text in sentences]

    @abstractmethod
    def decode(self, ids: Sequence[int]) -> str:
        """The text, as nearly as the ids tell it."""

    @abstractmethod
    def spelling(self, token: int) -> str:
        """What an id adds to a text, with any space before it."""

    def save(self, directory: Path) -> None:
        shutil.copyfile(self.path, directory / self.file_name)


class XlmRobertaTokenizer(Tokenizer):
    """sentencepiece itself loads and runs this vocabulary several times faster than tokenizers does."""

    file_name = "sentencepiece.bpe.model"
    first, last, unknown = 0, 2, 3

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._model = open_sentencepiece(path)
        self.mask = len(self._model) + 1
        self.size = self.mask + 1

    def ids(self, text: str) -> list[int]:
        # XLM-R's ids are sentencepiece's plus one, but for the unknown piece.
        return [piece + 1 if piece else self.unknown for piece in self._model.encode(text)]

    def decode(self, ids: Sequence[int]) -> str:
        return "".join(map(self.spelling, ids)).strip()

    def spelling(self, token: int) -> str:
        is_text = self.unknown < token < self.mask
        return self._model.id_to_piece(token - 1).replace("▁", " ") if is_text else ""


class JsonTokenizer(Tokenizer):
    file_name = "tokenizer.json"

    def __init__(self, path: Path) -> None:
        import tokenizers

        super().__init__(path)
        self._model = tokenizers.Tokenizer.from_file(str(path))
        self._model.no_padding()
        self._model.no_truncation()
        self._model.encode_special_tokens = True
        self.first, self.last = self._model.encode("").ids
        self.unknown, self.mask = self._special("[UNK]", "<unk>"), self._special("[MASK]", "<mask>")
        self.size = self._model.get_vocab_size()

    def ids(self, text: str) -> list[int]:
        return self._model.encode(text, add_special_tokens=False).ids

    def decode(self, ids: Sequence[int]) -> str:
        return self._model.decode(ids)

    def spelling(self, token: int) -> str:
        # A text's first token loses its space, so another one goes before it.
        opening = self._model.decode([self.first], skip_special_tokens=False)
        return self._model.decode([self.first, token], skip_special_tokens=False).removeprefix(opening)

    def _special(self, *names: str) -> int:
        """`first`, which `encode` never gives, stands in where the vocabulary has none of the names."""
        ids = map(self._model.token_to_id, names)
        return next((token for token in ids if token is not None), self.first)


_XLM_ROBERTA_PIECES = 250_002
_KINDS = {kind.file_name: kind for kind in (XlmRobertaTokenizer, JsonTokenizer)}


def load_tokenizer(source: Pretrained | Path) -> Tokenizer:
    """The tokenizer of an encoder, or the one saved in a folder."""
    path = _tokenizer_file(source)
    try:
        return _KINDS[path.name](path)  # type: ignore[abstract]
    except ImportError:
        raise
    except Exception as error:  # tokenizers raises nothing narrower
        raise PolysummError(f"{path}: damaged ({error})") from None


def tokenizer_fingerprint(source: Pretrained | Path) -> str:
    return file_digest(_tokenizer_file(source))


def _tokenizer_file(source: Pretrained | Path) -> Path:
    if isinstance(source, Path):
        return Pretrained(str(source)).file(*_KINDS)
    # Judged by the configuration, since a hub's mirror cannot always say that a file is absent.
    config = json.loads(source.file("config.json").read_bytes())
    if config.get("model_type") == "xlm-roberta" or config.get("vocab_size", 0) >= _XLM_ROBERTA_PIECES:
        return source.file(*_KINDS)
    return source.file(JsonTokenizer.file_name)
