"""Between text and the tokens of a published model. Text never becomes a special token, such as </s>."""

import re
from pathlib import Path
from typing import Protocol

from polysumm.encoders.tokenizer import open_sentencepiece
from polysumm.errors import PolysummError
from polysumm.seq2seq.folders import JSON_TOKENIZER, OPUS_PIECES, T5_PIECES
from polysumm.seq2seq.language_tokens import is_language_token

_LAYOUTS = (OPUS_PIECES, (JSON_TOKENIZER,), (T5_PIECES,), ("sentencepiece.bpe.model",))
_NOT_TEXT = re.compile(r"<(unk|pad|/?s|(extra_id|spare)_\d+)>|madeupword\d+")


class Pieces(Protocol):
    def encode(self, text: str) -> list[str]: ...

    def decode(self, tokens: list[str]) -> str: ...


class SentencePieces:
    def __init__(self, source: Path, target: Path) -> None:
        try:
            self._source = open_sentencepiece(source)
            self._target = self._source if target == source else open_sentencepiece(target)
        except (OSError, RuntimeError) as error:
            raise PolysummError(f"{source.parent}: a damaged tokenizer ({error})") from None

    def encode(self, text: str) -> list[str]:
        return self._source.encode(text, out_type=str)

    def decode(self, tokens: list[str]) -> str:
        pieces = [token for token in tokens if not (_NOT_TEXT.fullmatch(token) or is_language_token(token))]
        # A piece that only the source's model has keeps its mark of a space.
        return self._target.decode_pieces(pieces).replace("▁", " ").strip()


class JsonPieces:
    def __init__(self, path: Path) -> None:
        from tokenizers import Tokenizer

        try:
            self._model = Tokenizer.from_file(str(path))
        except Exception as error:  # tokenizers raises nothing narrower
            raise PolysummError(f"{path}: damaged ({error})") from None
        self._model.no_padding()
        self._model.no_truncation()
        self._model.encode_special_tokens = True
        added = self._model.get_added_tokens_decoder().values()
        self._special = {token.content for token in added if token.special} - {"<unk>"}

    def encode(self, text: str) -> list[str]:
        tokens = map(self.token, self._model.encode(text, add_special_tokens=False).ids)
        return [token for token in tokens if token not in self._special]

    def decode(self, tokens: list[str]) -> str:
        ids = [self._model.token_to_id(token) for token in tokens if not _NOT_TEXT.fullmatch(token)]
        return self._model.decode([number for number in ids if number is not None]).strip()

    def token(self, number: int) -> str:
        return self._model.id_to_token(number) or f"<spare_{number}>"

    def frame(self) -> tuple[list[str], list[str]]:
        """The special tokens that go before a text, and those that go after it."""
        encoded = self._model.encode("a")
        inner = [place for place, sequence in enumerate(encoded.sequence_ids) if sequence is not None]
        return encoded.tokens[: inner[0]], encoded.tokens[inner[-1] + 1 :]


def piece_files(folder: Path) -> list[Path]:
    """The tokenizer's files; none if the folder has no tokenizer."""
    layouts = ([folder / name for name in names] for names in _LAYOUTS)
    return next((paths for paths in layouts if all(map(Path.is_file, paths))), [])


def load_pieces(folder: Path) -> Pieces:
    paths = piece_files(folder)
    return JsonPieces(paths[0]) if paths[0].name == JSON_TOKENIZER else SentencePieces(paths[0], paths[-1])
