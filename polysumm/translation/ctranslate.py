"""Translation by CTranslate2, with a T5 or an OPUS-MT model."""

import hashlib
import json
import logging
import re
import shutil
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from polysumm.cache import cached_directory
from polysumm.console import progress
from polysumm.errors import PolysummError
from polysumm.parallel import chunks_of, thread_share
from polysumm.translation import OPUS_PIECES

logger = logging.getLogger(__name__)

BATCH_SIZE = 32
# OPUS-MT's models have this many positions, and CTranslate2 fails at one more.
MOST_TOKENS = 512
WEIGHTS = "model.bin"
T5_PIECES = "spiece.model"
TOKENIZER_SETTINGS = "tokenizer_config.json"
# T5 was taught these from English. Asked for another language, it answers in German.
T5_LANGUAGES = {"de": "German", "fr": "French", "ro": "Romanian"}
NOT_TEXT = re.compile(r"<(unk|pad|extra_id_\d+)>")


@dataclass(frozen=True)
class CTranslate2:
    folder: Path
    source_language: str | None
    # What the model must be told before each sentence.
    prompt: str
    beam: int
    device: str

    @classmethod
    def load(cls, model: str, language: str, beam: int, device: str) -> "CTranslate2":
        """`model` is a hub name or a folder, converted or not."""
        if Path(model).is_file():
            raise PolysummError(f"{model}: name the model's folder, or for Marian the decoder's .yml file")
        folder = Path(model).resolve() if Path(model).is_dir() else _download_description(model)
        source_language, prompt = _direction(folder, model, language)
        if not (folder / WEIGHTS).is_file():
            folder = _converted(folder, model)
        return cls(folder, source_language, prompt, beam, device)

    def files(self) -> list[Path]:
        return sorted({self.folder / WEIGHTS, *_piece_files(self.folder), *self.folder.glob("*vocabulary.*")})

    def translate(self, lines: list[str]) -> list[str]:
        # The date is in the key because a cluster's workers outlive a model that is replaced.
        translator, source, target = _runtime(
            self.folder, self.device, (self.folder / WEIGHTS).stat().st_mtime
        )
        tokens = source.encode([self.prompt + line for line in lines], out_type=str, num_threads=1)
        # A converted model says whether CTranslate2 adds the closing token itself.
        closing = [] if _settings(self.folder / "config.json").get("add_source_eos") else ["</s>"]
        order = sorted(range(len(lines)), key=lambda index: len(tokens[index]))
        results: dict[int, Any] = {}
        for batch in chunks_of(order, BATCH_SIZE):
            pending = translator.translate_batch(
                [tokens[index] + closing for index in batch],
                beam_size=self.beam,
                # A model can repeat itself for ever.
                max_decoding_length=min(2 * len(tokens[batch[-1]]) + 10, MOST_TOKENS),
                asynchronous=True,
            )
            results.update(zip(batch, pending, strict=True))
        best = (results[index].result().hypotheses[0] for index in range(len(lines)))
        return [target.decode_pieces([t for t in pieces if not NOT_TEXT.fullmatch(t)]) for pieces in best]


@lru_cache(maxsize=1)
def _runtime(folder: Path, device: str, modified: float) -> tuple[Any, Any, Any]:
    from ctranslate2 import Translator
    from sentencepiece import SentencePieceProcessor

    try:
        # One thread for each batch: faster than sharing a batch, and the same result on any number of cores.
        replicas = thread_share() if device == "cpu" else 1
        translator = Translator(str(folder), device, inter_threads=replicas, intra_threads=1)
        source, target = (SentencePieceProcessor(str(path)) for path in _piece_files(folder))
    except (RuntimeError, ValueError) as error:
        raise PolysummError(f"{folder}: cannot load the model: {error}") from None
    return translator, source, target


def _piece_files(folder: Path) -> list[Path]:
    """The SentencePiece models of the source and of the target."""
    return [folder / name for name in ((T5_PIECES,) * 2 if (folder / T5_PIECES).exists() else OPUS_PIECES)]


def _settings(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError) as error:
        raise PolysummError(f"{path}: damaged ({error})") from None


def _direction(folder: Path, model: str, language: str) -> tuple[str | None, str]:
    """The language that the model reads and its prompt, if it can write `language`."""
    if not all(path.is_file() for path in _piece_files(folder)):
        raise PolysummError(
            f"{model}: has neither T5's {T5_PIECES} nor OPUS-MT's {' and '.join(OPUS_PIECES)}"
        )
    if (folder / T5_PIECES).exists():
        if language not in T5_LANGUAGES:
            raise PolysummError(f"{model}: translates into {', '.join(T5_LANGUAGES)}, not {language}")
        return "en", f"translate English to {T5_LANGUAGES[language]}: "
    settings = _settings(folder / TOKENIZER_SETTINGS)
    source, target = settings.get("source_lang"), settings.get("target_lang")
    if target and target != language:
        raise PolysummError(f"{model}: translates into {target}, not {language}")
    return source if source and len(source) == 2 else None, ""  # a longer code names a group of languages


def _download_description(model: str) -> Path:
    """All of a hub model but unconverted weights, which are not worth fetching for the wrong language."""
    from huggingface_hub import snapshot_download

    wanted = ["*.json", "*vocabulary.txt", *OPUS_PIECES, T5_PIECES, WEIGHTS]
    try:
        return Path(snapshot_download(model, allow_patterns=wanted, tqdm_class=cast(Any, progress)))
    except (OSError, ValueError) as error:
        cause = _first_line(error)
        raise PolysummError(f"{model}: no such folder, and it cannot be had from the hub: {cause}") from None


def _converted(folder: Path, model: str) -> Path:
    """The model in CTranslate2's format with 8-bit weights, made once and kept in the user's cache."""
    local = Path(model).is_dir()
    stamps = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in sorted(folder.iterdir())]
    revision = hashlib.sha256(repr(stamps).encode()).hexdigest()[:40] if local else folder.name

    def convert(target: Path) -> None:
        import transformers
        from ctranslate2.converters import TransformersConverter

        logger.info("converting %s for CTranslate2; this is done once", model)
        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        converter = TransformersConverter(model, revision=None if local else revision)
        try:
            converter.convert(str(target), quantization="int8", force=True)
        except (OSError, ValueError) as error:
            raise PolysummError(f"{model}: cannot convert it: {_first_line(error)}") from None
        for path in {*_piece_files(folder), *folder.glob(TOKENIZER_SETTINGS)}:
            shutil.copyfile(path, target / path.name)

    return cached_directory(f"translation-{Path(model).name}-{revision}", convert)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
