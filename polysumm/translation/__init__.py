"""Translation engines."""

from pathlib import Path
from typing import Protocol

# No engine is given a longer line. It is within every model's window, so nothing is cropped.
MAX_CHARACTERS = 500
# The SentencePiece models that come with an OPUS-MT model.
OPUS_PIECES = ("source.spm", "target.spm")


class Engine(Protocol):
    """A frozen dataclass of paths and settings, so that it can be sent to a worker."""

    @property
    def source_language(self) -> str | None:
        """The one language that the model reads, where it tells."""

    def files(self) -> list[Path]:
        """The model's files: if one changes, earlier translations are stale."""

    def translate(self, lines: list[str]) -> list[str]:
        """One translation for each of `lines`, none of which is empty."""
