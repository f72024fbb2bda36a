"""The special tokens around a model's input and at the start of its output, with mBART's for languages."""

from pathlib import Path
from typing import NamedTuple

from polysumm.abstractive.pretrained.settings import Settings
from polysumm.errors import PolysummError
from polysumm.seq2seq.language_tokens import is_language_token, language_tokens, name_among, plain_code
from polysumm.seq2seq.pieces import JsonPieces


class Frame(NamedTuple):
    before: list[str]
    after: list[str]
    # What the decoder is given to begin with.
    start: list[str]
    # The language that the summary will be in.
    language: str


class Framing:
    def __init__(self, folder: Path, pieces: JsonPieces, settings: Settings) -> None:
        self._settings = settings
        self._before, self._after = pieces.frame()
        names_languages = any(map(is_language_token, self._before + self._after))
        self._languages = language_tokens(folder.glob("*_vocabulary.*")) if names_languages else ()
        self.size = len(self._before + self._after)

    def frame(self, language: str, origin: str) -> Frame:
        settings = self._settings
        if not self._languages:
            start = [settings.forced_start] if settings.forced_start else []
            return Frame(self._before, self._after, start, language)
        source = name_among(language, self._languages)
        if not source:
            raise PolysummError(f"{origin}: the text is in {language}, for which the model has no token")
        before, after = (
            [source if token in self._languages else token for token in side]
            for side in (self._before, self._after)
        )
        fixed = settings.decoder_start, settings.forced_start, settings.target_language
        target = next((token for token in fixed if token and token in self._languages), source)
        return Frame(before, after, self._start(target), plain_code(target))

    def _start(self, target: str) -> list[str]:
        """mBART-25's decoder starts from the language's token; mBART-50's is made to write it first."""
        settings = self._settings
        forced = [settings.forced_start] if settings.forced_start else []
        if settings.decoder_start is None or settings.decoder_start in self._languages:
            return [target, *forced]
        return forced or ([target] if self._before else [])
