"""A pretrained summarizer as a model."""

import math
import os
from collections.abc import Callable, Sequence
from functools import cache

from polysumm.abstractive.length import most_words, number_within
from polysumm.abstractive.pretrained.framing import Frame, Framing
from polysumm.abstractive.pretrained.search import best_outputs
from polysumm.abstractive.pretrained.settings import Settings, require_summarizer
from polysumm.abstractive.support import written_summary
from polysumm.abstractive.window import Window
from polysumm.errors import PolysummError
from polysumm.request import Model, Request, Runtime
from polysumm.seq2seq.folders import CONFIG, JSON_TOKENIZER, ORIGINAL_CONFIG, read_settings
from polysumm.seq2seq.network import Network, Task
from polysumm.seq2seq.opening import require_runtime
from polysumm.seq2seq.pieces import JsonPieces
from polysumm.seq2seq.published import converted_folder
from polysumm.text.document import Document
from polysumm.text.languages import language_of
from polysumm.text.sentences import split_sentences
from polysumm.text.summary import Summary
from polysumm.text.words import words

# Beyond a limit in words, the room to finish a sentence, so that none has to be broken off.
_SPARE_TOKENS = 48
# Only texts with the same least length share a batch, so a computed one is rounded down to a multiple.
_LENGTH_STEP = 8
# Of a text's letters, the share that the model's vocabulary has to cover.
_LEAST_KNOWN = 0.5


class PretrainedModel:
    def __init__(self, name: str, runtime: Runtime, open_extractor: Callable[[], Model]) -> None:
        """`name` is a hub name or a folder. The extractive model chooses what to read of a long text."""
        # Without it, CTranslate2 spends a sixth of its time on getting the same large buffers anew.
        os.environ.setdefault("CT2_CPU_ALLOCATOR_CACHE_MB", "512")
        require_runtime(runtime)
        folder = converted_folder(
            name, runtime.precision, lambda source: require_summarizer(name, read_settings(source / CONFIG))
        )
        require_summarizer(name, read_settings(folder / ORIGINAL_CONFIG))
        self._pieces = JsonPieces(folder / JSON_TOKENIZER)
        self._settings = Settings.read(folder, self._pieces)
        self._framing = Framing(folder, self._pieces, self._settings)
        self._network = Network(folder, runtime)
        self._room = self._settings.window - self._framing.size
        size = self._room - self._count(self._settings.prefix.strip())
        self._window = Window(size, self._count, cache(open_extractor))

    def summarize(self, documents: Sequence[Document], request: Request) -> list[Summary]:
        request.allow_only("beam")
        return self.summarize_texts(documents, self._window.fill(documents, request), request)

    def summarize_texts(
        self, documents: Sequence[Document], texts: Sequence[str], request: Request
    ) -> list[Summary]:
        """Summarize each document by its text in `texts`, which is cut where the window ends."""
        frames = [self._framing.frame(language_of(each), each.origin) for each in documents]
        limits = [most_words(request.length, each) for each in documents]
        tasks = list(map(self._task, documents, texts, frames, limits))
        search = self._settings.search | ({"beam_size": request.beam} if request.beam else {})
        summaries = []
        for document, frame, limit, tokens in zip(
            documents, frames, limits, best_outputs(self._network, tasks, search), strict=True
        ):
            text = self._settings.tidy(self._pieces.decode(tokens))
            text = _within(text, frame.language, request.length.sentences, limit)
            query = request.query_for(document)
            summaries.append(written_summary(document, text, frame.language, query, self._is_common))
        return summaries

    def _task(self, document: Document, text: str, frame: Frame, limit: int | None) -> Task:
        settings = self._settings
        own = self._pieces.encode(text)
        if _letters(self._pieces.decode(own)) < _LEAST_KNOWN * _letters(text):
            raise PolysummError(
                f"{document.origin}: the model's vocabulary lacks the letters of this text, "
                f"which is in {language_of(document)}"
            )
        shortest, longest = settings.shortest, settings.longest
        if limit:
            wanted = limit * len(own) / max(len(words(text)), 1)
            # A model that is made to write more than it has read can only invent it.
            least = min(wanted * settings.shortest / settings.longest, len(own) / 2)
            shortest, longest = int(least) // _LENGTH_STEP * _LENGTH_STEP, math.ceil(wanted) + _SPARE_TOKENS
        longest = min(longest, (settings.positions or settings.window) - 1)
        tokens = self._pieces.encode(settings.prefix + text)[: self._room]
        return Task([*frame.before, *tokens, *frame.after], frame.start, min(shortest, longest), longest)

    def _count(self, text: str) -> int:
        return len(self._pieces.encode(text))

    def _is_common(self, word: str) -> bool:
        return self._count(f" {word}") == 1


def _within(text: str, language: str, most_sentences: int | None, limit: int | None) -> str:
    sentences = [each.text for line in text.splitlines() for each in split_sentences(line, language)]
    return "\n".join(sentences[: number_within(sentences, most_sentences, limit)])


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))
