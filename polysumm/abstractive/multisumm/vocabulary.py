"""The subword vocabulary that all of a MultiSumm model's languages share, and its file."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from polysumm.abstractive.multisumm.subwords import LONGEST_PIECE, SPACE, segmenter
from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.tokenizer import Tokenizer, load_tokenizer, tokenizer_fingerprint
from polysumm.errors import PolysummError
from polysumm.support.manifest import Format
from polysumm.text.languages import normalize_language


def add_no_encoder(content: dict[str, Any]) -> dict[str, Any]:
    """In version 1, every vocabulary was learned."""
    return content | {"encoder": None}


FORMAT = Format("polysumm-multisumm-vocabulary", (add_no_encoder,))

# The first four stand where fairseq expects them.
SPECIALS = ("<s>", "<pad>", "</s>", "<unk>", "<mask>")
START, PAD, EOS, UNK, MASK = range(len(SPECIALS))
# A character that no piece holds is spelled in bytes, so no text is ever unknown.
BYTES = tuple(f"<0x{value:02X}>" for value in range(256))


def normalize(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.replace(SPACE, " ").split()))


@dataclass(frozen=True)
class Vocabulary:
    """Tokens are numbered: specials, one for each language, bytes, pieces."""

    method: str
    # subword-nmt's codes, or sentencepiece's model in base 64.
    model: str
    languages: tuple[str, ...]
    pieces: tuple[str, ...]
    # Only an EncoderVocabulary has one.
    encoder: Pretrained | None = None

    @classmethod
    def from_content(cls, content: dict[str, Any]) -> "Vocabulary":
        fields = content["method"], content["model"], tuple(content["languages"]), tuple(content["pieces"])
        if content["encoder"]:
            return EncoderVocabulary(*fields, Pretrained(**content["encoder"]))
        return Vocabulary(*fields)

    @classmethod
    def read(cls, path: Path) -> "Vocabulary":
        path.stat()  # a missing file is reported as such, not as a folder without its manifest
        return cls.from_content(FORMAT.read(path))

    def content(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "languages": list(self.languages),
            "pieces": list(self.pieces),
            "model": self.model,
            "encoder": self.encoder and asdict(self.encoder),
        }

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        return (*SPECIALS, *(f"<to:{language}>" for language in self.languages), *BYTES, *self.pieces)

    @property
    def first_text_token(self) -> int:
        return len(SPECIALS) + len(self.languages)

    @property
    def first_piece(self) -> int:
        return self.first_text_token + len(BYTES)

    @property
    def never_written(self) -> list[int]:
        """The tokens that a decoder must not choose."""
        return [token for token in range(self.first_text_token) if token != EOS]

    def language_token(self, language: str) -> int:
        return len(SPECIALS) + self.languages.index(language)

    def encode(self, text: str) -> list[int]:
        """The tokens of `text`, and EOS."""
        tokens = []
        for piece in self._segment(normalize(text)):
            if piece in self._tokens:
                tokens.append(self._tokens[piece])
            else:
                tokens += [token for character in piece for token in self._spell(character)]
        return [*tokens, EOS]

    def encode_start(self, text: str, limit: int) -> tuple[list[int], bool]:
        """At most `limit` tokens, EOS among them, and whether `text` had more."""
        tokens = self.encode(normalize(text)[: (limit + 1) * LONGEST_PIECE])
        return [*tokens[:-1][: limit - 1], EOS], len(tokens) > limit

    def decode(self, tokens: Iterable[int]) -> str:
        """Ordinary text, on one line."""
        return normalize(b"".join(self._spellings[token] for token in tokens).decode(errors="ignore"))

    def spelling(self, token: int) -> str:
        """What a token adds to a text, with any space before it."""
        return self._spellings[token].decode(errors="replace").replace(SPACE, " ")

    def tokens_of(self, symbols: Iterable[str]) -> list[int]:
        """Specials and language tokens are left out."""
        return [self._tokens[symbol] for symbol in symbols if symbol in self._tokens]

    def _spell(self, character: str) -> list[int]:
        if character in self._tokens:
            return [self._tokens[character]]
        return [self.first_text_token + value for value in character.encode(errors="ignore")]

    @cached_property
    def _tokens(self) -> dict[str, int]:
        return {symbol: token for token, symbol in enumerate(self.symbols) if token >= self.first_text_token}

    @cached_property
    def _spellings(self) -> list[bytes]:
        single_bytes = [bytes([value]) for value in range(256)]
        return [b""] * self.first_text_token + single_bytes + [piece.encode() for piece in self.pieces]

    @cached_property
    def _segment(self) -> Callable[[str], list[str]]:
        return segmenter(self.method, self.model)


@dataclass(frozen=True)
class EncoderVocabulary(Vocabulary):
    """A pretrained encoder's own. Tokens are numbered: specials, one for each language, the encoder's ids.

    `model` is a digest of the tokenizer's file, and there are no `pieces`.
    """

    encoder: Pretrained = field()
    # Where an export has its copy of the tokenizer.
    tokenizer_folder: Path | None = field(default=None, compare=False)

    @classmethod
    def of(cls, encoder: Pretrained, languages: Iterable[str]) -> "EncoderVocabulary":
        return cls("encoder", tokenizer_fingerprint(encoder), tuple(languages), (), encoder)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        source = self.tokenizer_folder or self.encoder
        if tokenizer_fingerprint(source) != self.model:
            name = self.tokenizer_folder or self.encoder.name
            raise PolysummError(f"{name}: its tokenizer is not the one that the vocabulary was made from")
        return load_tokenizer(source)

    @cached_property
    def encoder_ids(self) -> np.ndarray:
        """For each token, the row of the encoder's embeddings that stands for it."""
        own = self.tokenizer
        specials = [own.first, own.last, own.last, own.unknown, own.mask]
        return np.concatenate([specials, [own.first] * len(self.languages), np.arange(own.size)])

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        languages = (f"<to:{language}>" for language in self.languages)
        return (*SPECIALS, *languages, *map(str, range(self.tokenizer.size)))

    @property
    def first_piece(self) -> int:
        return self.first_text_token

    def encode(self, text: str) -> list[int]:
        (ids,) = self.tokenizer.encode([normalize(text)])
        return [*np.where(ids == self.tokenizer.unknown, UNK, ids + self.first_piece).tolist(), EOS]

    def decode(self, tokens: Iterable[int]) -> str:
        ids = [token - self.first_piece for token in tokens if token >= self.first_piece]
        return normalize(self.tokenizer.decode(ids))

    def spelling(self, token: int) -> str:
        return self.tokenizer.spelling(token - self.first_piece) if token >= self.first_piece else ""


def as_stored(language: str, known: Sequence[str]) -> str:
    """The code under which `known` has the language. An earlier release stored "swe" as it was given."""
    code = normalize_language(language)
    if code in known:
        return code
    return next((each for each in known if normalize_language(each) == code), code)


def require_language(language: str, known: Sequence[str], owner: str = "the model") -> None:
    if language not in known:
        raise PolysummError(f"{owner} has no language {language!r}; its languages are {', '.join(known)}")
