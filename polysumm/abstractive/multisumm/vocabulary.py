"""The subword vocabulary that all of a MultiSumm model's languages share, and its file."""

import base64
import io
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import regex

from polysumm.errors import PolysummError
from polysumm.manifest import Format

FORMAT = Format("polysumm-multisumm-vocabulary")

# The first four stand where fairseq expects them.
SPECIALS = ("<s>", "<pad>", "</s>", "<unk>", "<mask>")
PAD, EOS, MASK = 1, 2, 4
# A character that no piece holds is spelled in bytes, so no text is ever unknown.
BYTES = tuple(f"<0x{value:02X}>" for value in range(256))
SPACE = "▁"
LONGEST_PIECE = 33
# subword-nmt remembers every word, and in a script without spaces nearly every clause is a new one.
CACHED_WORDS = 200_000

# Unlike re's, this \w includes combining marks, such as the vowels of Hindi and Thai.
_CHUNK = regex.compile(rf"{SPACE}?(?:\w{{1,{LONGEST_PIECE - 1}}}|[^\w{SPACE}])")


def normalize(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.replace(SPACE, " ").split()))


def chunks(normalized: str) -> list[str]:
    """Words and punctuation for subword-nmt, which needs a tokenizer. Each keeps the space before it."""
    return _CHUNK.findall(SPACE + normalized.replace(" ", SPACE))


@dataclass(frozen=True)
class Vocabulary:
    """Tokens are numbered: specials, one for each language, bytes, pieces."""

    method: str
    # subword-nmt's codes, or sentencepiece's model in base 64.
    model: str
    languages: tuple[str, ...]
    pieces: tuple[str, ...]

    @classmethod
    def from_content(cls, content: dict[str, Any]) -> "Vocabulary":
        return cls(content["method"], content["model"], tuple(content["languages"]), tuple(content["pieces"]))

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
        }

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        return (*SPECIALS, *(f"<to:{language}>" for language in self.languages), *BYTES, *self.pieces)

    @property
    def first_text_token(self) -> int:
        return len(SPECIALS) + len(self.languages)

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
        if self.method == "sentencepiece":
            from sentencepiece import SentencePieceProcessor

            processor = SentencePieceProcessor(model_proto=base64.b64decode(self.model))
            return lambda text: processor.encode(text, out_type=str)
        from subword_nmt.apply_bpe import BPE

        merges = BPE(io.StringIO(self.model), separator="")

        def segment(text: str) -> list[str]:
            if len(merges.cache) > CACHED_WORDS:
                merges.cache.clear()
            return merges.segment_tokens(chunks(text))

        return segment


def require_language(language: str, known: Sequence[str], owner: str = "the model") -> None:
    if language not in known:
        raise PolysummError(f"{owner} has no language {language!r}; its languages are {', '.join(known)}")
