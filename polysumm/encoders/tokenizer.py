"""An encoder's tokenizer. Text that looks like a special token, such as </s> or [SEP], stays text."""

import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from polysumm.encoders.pretrained import Pretrained
from polysumm.errors import PolysummError
from polysumm.files import file_digest


class Tokenizer(ABC):
    file_name: str
    # The ids that open and close a sentence.
    first: int
    last: int

    def __init__(self, path: Path) -> None:
        self.path = path

    @abstractmethod
    def encode(self, sentences: Sequence[str]) -> list[np.ndarray]:
        """Each sentence's ids, without `first` and `last`."""

    def save(self, directory: Path) -> None:
        shutil.copyfile(self.path, directory / self.file_name)


class XlmRobertaTokenizer(Tokenizer):
    """sentencepiece itself loads and runs this vocabulary several times faster than tokenizers does."""

    file_name = "sentencepiece.bpe.model"
    first, last = 0, 2
    _UNKNOWN = 3

    def __init__(self, path: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        super().__init__(path)
        self._model = SentencePieceProcessor(model_file=str(path))

    def encode(self, sentences: Sequence[str]) -> list[np.ndarray]:
        # XLM-R's ids are sentencepiece's plus one, but for the unknown piece.
        return [
            np.array([piece + 1 if piece else self._UNKNOWN for piece in self._model.encode(text)], np.int32)
            for text in sentences
        ]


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

    def encode(self, sentences: Sequence[str]) -> list[np.ndarray]:
        return [
            np.array(self._model.encode(text, add_special_tokens=False).ids, np.int32) for text in sentences
        ]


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
