"""Translation by Marian's decoder, in a process of its own."""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from polysumm.encoders.tokenizer import open_sentencepiece
from polysumm.errors import PolysummError
from polysumm.seq2seq.folders import OPUS_PIECES
from polysumm.seq2seq.pieces import SentencePieces
from polysumm.support.parallel import FileVersion, thread_share
from polysumm.translation import opus
from polysumm.translation.directions import Direction, marian_direction

# Our lines are shorter than --max-length. Without the crop, a longer one would silently end the input.
OPTIONS = "--mini-batch 32 --maxi-batch 100 --maxi-batch-sort src --max-length 1000 --max-length-crop"
# In a vocabulary, the end of a subword that BPE codes have cut off.
_BPE_ENTRY = re.compile(rb"""\w@@["']?(:|\r?$)""", re.MULTILINE)


@dataclass(frozen=True)
class Marian:
    config: Path
    # Where the configuration's relative paths start.
    base: Path
    model_files: tuple[Path, ...]
    # OPUS-MT's models expect text that SentencePiece has already cut, and answer in kind.
    piece_files: tuple[Path, ...]
    direction: Direction
    beam: int
    device: str
    threads: int | None

    @classmethod
    def load(cls, model: str, to: str, beam: int, device: str, threads: int | None = None) -> "Marian":
        """`model` is a decoder's configuration, such as the model.npz.decoder.yml that training leaves."""
        import yaml

        config = Path(model).expanduser().absolute()
        try:
            settings = yaml.safe_load(config.read_bytes())
            names = [Path(name) for name in settings["models"] + settings["vocabs"]]
        except (yaml.YAMLError, KeyError, TypeError):
            raise PolysummError(
                f"{model}: not a Marian decoder's .yml file, with models and vocabs"
            ) from None
        beside = settings.get("relative-paths") or all((config.parent / name).exists() for name in names)
        base = config.parent if beside else Path.cwd()
        if missing := [name for name in names if not (base / name).is_file()]:
            raise PolysummError(f"{model}: names {missing[0]}, which is missing")
        pieces = tuple(config.parent / name for name in OPUS_PIECES)
        if any(name.suffix == ".spm" for name in names) or not all(path.is_file() for path in pieces):
            pieces = ()
        vocabularies = [base / name for name in settings["vocabs"]]
        if any(path.suffix != ".spm" and _BPE_ENTRY.search(path.read_bytes()) for path in vocabularies):
            raise PolysummError(
                f"{model}: expects text that Moses and BPE codes have cut, which Polysumm cannot give it; "
                "use a release with SentencePiece"
            )
        if not pieces and (cut := [path for path in vocabularies if _lists_pieces(path)]):
            raise PolysummError(
                f"{model}: {cut[0].name} lists SentencePiece's pieces, "
                f"so {' and '.join(OPUS_PIECES)} must lie beside the configuration"
            )
        direction = marian_direction(model, to, config.parent, vocabularies[:1])
        return cls(
            config, base, tuple(base / name for name in names), pieces, direction, beam, device, threads
        )

    def files(self) -> list[Path]:
        return [self.config, *self.model_files, *self.piece_files]

    def knows(self, character: str) -> bool:
        """A vocabulary of whole words says nothing about characters."""
        cutters = [path for path in (*self.piece_files, *self.model_files) if path.suffix == ".spm"]
        if not cutters:
            return True
        source = _sentencepiece(FileVersion.of(cutters[0]))
        return source.unk_id() not in source.encode(character)

    def translate(self, lines: list[str], language: str) -> list[str]:
        before = self.direction.tokens_before(language)
        if not self.piece_files:
            return self._decode([" ".join([*before, line]) for line in lines])
        pieces = SentencePieces(*self.piece_files)
        cut = [" ".join([*before, *pieces.encode(opus.normalized(line))]) for line in lines]
        return [pieces.decode(line.split()) for line in self._decode(cut)]

    def _decode(self, lines: list[str]) -> list[str]:
        command = [*_decoder(), "--config", str(self.config), "--beam-size", str(self.beam), *OPTIONS.split()]
        if self.device == "cpu":
            command += ["--cpu-threads", str(self.threads or thread_share()), "--workspace", "128"]
        text = "".join(f"{line}\n" for line in lines)
        result = subprocess.run(
            [*command, "--quiet-translation"],
            input=text.encode(),
            capture_output=True,
            cwd=self.base,
            check=False,
        )
        if result.returncode:
            raise PolysummError(f"{self.config}: Marian failed: {_cause(result)}")
        # Marian exits with 0 even when it has dropped lines.
        *translations, unfinished = result.stdout.decode(errors="replace").split("\n")
        if unfinished or len(translations) != len(lines):
            count = f"{len(translations)} lines{' and part of another' if unfinished else ''}"
            raise PolysummError(f"{self.config}: Marian wrote {count} for {len(lines)} sentences")
        return translations


@lru_cache(maxsize=1)
def _sentencepiece(file: FileVersion) -> Any:
    try:
        return open_sentencepiece(file.path)
    except RuntimeError as error:
        raise PolysummError(f"{file.path}: damaged ({error})") from None


def _lists_pieces(vocabulary: Path) -> bool:
    return vocabulary.suffix != ".spm" and "▁".encode() in vocabulary.read_bytes()


def _decoder() -> list[str]:
    if program := shutil.which("marian-decoder"):
        return [str(Path(program).absolute())]
    if find_spec("pymarian"):
        return [sys.executable, "-P", "-m", "pymarian", "decode"]
    raise PolysummError("Marian is missing: put marian-decoder on PATH, or install Polysumm's marian extra")


def _cause(result: "subprocess.CompletedProcess[bytes]") -> str:
    log = result.stderr.decode(errors="replace").splitlines()
    ending = (
        f"killed by signal {-result.returncode}"
        if result.returncode < 0
        else f"exit status {result.returncode}"
    )
    return next((line.partition("Error: ")[2] for line in log if "Error: " in line), ending)
