"""What a translation engine does, and which one runs a model."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # every summarizer imports this module, and most never translate
    from polysumm.translation.directions import Direction

ENGINES = ("marian", "ctranslate2")


class TranslationEngine(Protocol):
    """A model that is set to write one language. It holds only paths and settings, so a worker can get it."""

    @property
    def direction(self) -> "Direction": ...

    def files(self) -> list[Path]:
        """The model's files: if one changes, earlier translations are stale."""

    def knows(self, character: str) -> bool:
        """Whether the model's vocabulary can spell it."""

    def translate(self, lines: list[str], language: str) -> list[str]:
        """One translation for each of `lines`, which are in `language` and none of which is empty."""


def open_engine(
    model: str, to: str, beam: int, device: str, engine: str | None = None, threads: int | None = None
) -> TranslationEngine:
    """With no `threads`, each process that translates takes its share of the cores."""
    if engine == "marian" or (not engine and model.lower().endswith((".yml", ".yaml"))):
        from polysumm.translation.marian import Marian

        return Marian.load(model, to, beam, device, threads)
    from polysumm.translation.ctranslate import CTranslate2

    return CTranslate2.load(model, to, beam, device, threads)
