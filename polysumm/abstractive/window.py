"""What an abstractive model reads of a document: all of it, or what an extractive model picks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from polysumm.request import Length, Model, Request
from polysumm.text.document import ADDED_KINDS, Document
from polysumm.text.marks import unwrap
from polysumm.text.summary import ScoredSentence, Summary

# No tokenizer's tokens are this long on average, so a longer text need not be counted.
_MOST_CHARACTERS_IN_A_TOKEN = 12
# A word has at least one token, but in Chinese and Japanese, where each letter counts as a word.
_MOST_WORDS_IN_A_TOKEN = 2
# A model that takes no query learns of it only by what is left out.
_SHARE_FOR_A_QUERY = 1 / 3


@dataclass(frozen=True)
class Window:
    # The tokens that the model has room for, besides its prefix and special tokens.
    size: int
    count_tokens: Callable[[str], int]
    # Gives the extractive model. It is not called for documents that fit.
    extractor: Callable[[], Model]

    def fill(self, documents: Sequence[Document], request: Request) -> list[str]:
        """One line for each document or group. It exceeds the window only if a single sentence does."""
        texts = [self._whole(document, request) for document in documents]
        others = [document for document, text in zip(documents, texts, strict=True) if text is None]
        length = Length(words=self.size * _MOST_WORDS_IN_A_TOKEN)
        extracts = iter(self.extractor().summarize(others, Request(length, request.query)) if others else [])
        return [
            self._best(next(extracts), bool(request.query_for(document))) if text is None else text
            for document, text in zip(documents, texts, strict=True)
        ]

    def _whole(self, document: Document, request: Request) -> str | None:
        if document.documents or request.query_for(document):
            return None
        text = _one_line(text_proper(document))
        fits = len(text) <= self.size * _MOST_CHARACTERS_IN_A_TOKEN and self.count_tokens(text) <= self.size
        return text if fits else None

    def _best(self, extract: Summary, has_query: bool) -> str:
        """In the document's order; but for a query the best first, since models draw most on the start."""
        usable = set(map(_place, extract.sentences))
        characters = len(extract.document.text) * (_SHARE_FOR_A_QUERY if has_query else 1)
        taken: list[ScoredSentence] = []
        room = self.size
        for sentence in extract.ranking:
            if _place(sentence) in usable:
                room -= self.count_tokens(f" {_one_line(sentence.text)}")
                if taken and (room < 0 or characters <= 0):
                    break
                taken.append(sentence)
                characters -= len(sentence.text)
        return _one_line("\n".join(each.text for each in (taken if has_query else sorted(taken, key=_place))))


def text_proper(document: Document) -> str:
    """Without its signatures, quoted replies, notices and totals, unless it has nothing else."""
    kept = [block for block in document.blocks if block.kind not in ADDED_KINDS]
    if not kept or len(kept) == len(document.blocks):
        return document.text
    return "\n\n".join(document.text[block.start : block.end] for block in kept)


def _place(sentence: ScoredSentence) -> tuple[int, int]:
    return sentence.document, sentence.index


def _one_line(text: str) -> str:
    """Models were trained on such lines, and the way that a file is wrapped should change nothing."""
    return " ".join(unwrap(text).split())
