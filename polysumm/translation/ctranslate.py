"""Translation by CTranslate2, with a model of the families M2M100, OPUS-MT and T5."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.request import Runtime
from polysumm.seq2seq.folders import CONFIG, OPUS_PIECES, T5_PIECES, WEIGHTS, family_of, read_settings
from polysumm.seq2seq.language_tokens import language_tokens
from polysumm.seq2seq.network import Network, Task
from polysumm.seq2seq.opening import AS_STORED, require_runtime
from polysumm.seq2seq.pieces import Pieces, load_pieces, piece_files
from polysumm.seq2seq.published import converted_folder
from polysumm.support.parallel import FileVersion, thread_share
from polysumm.translation import opus
from polysumm.translation.directions import Direction, marian_direction, multilingual_direction, t5_direction

BATCH_SIZE = 32
# OPUS-MT's models have this many positions, and CTranslate2 fails at one more.
MOST_TOKENS = 512
# They list their languages only once they are converted.
_MULTILINGUAL = ("m2m_100", "mbart")


@dataclass(frozen=True)
class CTranslate2:
    folder: FileVersion
    direction: Direction
    beam: int
    device: str
    threads: int | None

    @classmethod
    def load(cls, model: str, to: str, beam: int, device: str, threads: int | None = None) -> "CTranslate2":
        """`model` is a hub name or a folder, converted or not."""
        if Path(model).is_file():
            raise PolysummError(f"{model}: name the model's folder, or for Marian the decoder's .yml file")
        require_runtime(Runtime(device))

        def check_early(folder: Path) -> None:
            if family_of(folder) not in _MULTILINGUAL:
                _direction(model, to, folder)

        folder = converted_folder(model, "int8", check_early)
        return cls(FileVersion.of(folder), _direction(model, to, folder), beam, device, threads)

    def files(self) -> list[Path]:
        folder = self.folder.path
        return [folder / WEIGHTS, *piece_files(folder), *_vocabularies(folder)]

    def knows(self, character: str) -> bool:
        return _source_tokens(self.folder).issuperset(_pieces(self.folder).encode(character))

    def translate(self, lines: list[str], language: str) -> list[str]:
        network = _network(self.folder, Runtime(self.device, AS_STORED, self.threads or thread_share()))
        pieces = _pieces(self.folder)
        if _is_opus(self.folder.path):
            lines = list(map(opus.normalized, lines))
        before = self.direction.tokens_before(language)
        # A converted model says whether CTranslate2 adds the closing token itself.
        after = [] if read_settings(self.folder.path / CONFIG).get("add_source_eos") else ["</s>"]
        start = [self.direction.start] if self.direction.start else []
        tasks = []
        for line in lines:
            tokens = pieces.encode(self.direction.prompt + line)
            longest = min(2 * len(tokens) + 10, MOST_TOKENS)  # a model can repeat itself for ever
            tasks.append(Task([*before, *tokens, *after], start, 1 + len(start), longest))
        return [pieces.decode(best) for (best,) in network.write(tasks, BATCH_SIZE, beam_size=self.beam)]


@lru_cache(maxsize=1)
def _network(folder: FileVersion, runtime: Runtime) -> Network:
    return Network(folder.path, runtime)


@lru_cache(maxsize=1)
def _pieces(folder: FileVersion) -> Pieces:
    return load_pieces(folder.path)


@lru_cache(maxsize=1)
def _source_tokens(folder: FileVersion) -> frozenset[str]:
    """The model's own list, since M2M100's and OPUS-MT's tokenizers have pieces that it lacks."""
    path = min(folder.path.glob("s*_vocabulary.*"), default=None)  # shared or source
    if not path:
        raise PolysummError(f"{folder.path}: the model has no shared_vocabulary or source_vocabulary file")
    text = path.read_text("utf-8")
    tokens = json.loads(text) if path.suffix == ".json" else text.split("\n")
    return frozenset(tokens) - {"<unk>"}


def _direction(model: str, to: str, folder: Path) -> Direction:
    family = family_of(folder)
    if _is_opus(folder):
        return marian_direction(model, to, folder, _vocabularies(folder))
    if family in (None, "t5", "marian", *_MULTILINGUAL) and not piece_files(folder):
        raise PolysummError(
            f"{model}: lacks a tokenizer, such as T5's {T5_PIECES} or OPUS-MT's {' and '.join(OPUS_PIECES)}"
        )
    if family == "t5":
        return t5_direction(model, to)
    tokens = language_tokens(_vocabularies(folder))
    # The first mBART starts from a language's token, and was not taught to translate.
    if tokens and read_settings(folder / CONFIG).get("decoder_start_token"):
        return multilingual_direction(model, to, tokens)
    raise PolysummError(f"{model}: not a translation model of the families M2M100, NLLB, OPUS-MT or T5")


def _is_opus(folder: Path) -> bool:
    return all((folder / name).is_file() for name in OPUS_PIECES)


def _vocabularies(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*_vocabulary.*"), *folder.glob("vocab.json")])
