"""A prompt with its reply, and the one interface of whatever runs a chat model."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from polysumm.abstractive.chat.prompts import Message, Task, messages_for
from polysumm.abstractive.chat.reading import Reading
from polysumm.abstractive.chat.replies import Section, before_loop, sections_of, without_reasoning
from polysumm.abstractive.length import number_within
from polysumm.errors import PolysummError
from polysumm.text.document import Kind
from polysumm.text.marks import ends_sentence
from polysumm.text.words import words
from polysumm.translation.scripts import converted

# Sentences differ in their tokens for each word, so a shorter text aims a little below what would fit.
_MARGIN = 0.97
# A reply rambles if it has this many times the words that were asked for, and at least so many.
_RAMBLING_FACTOR, _RAMBLING_WORDS = 4, 400


class ReplyError(PolysummError):
    """The model gave nothing usable for one document. It may well do for the next."""


class Ending(Enum):
    FINISHED = auto()
    # The model was stopped at a limit on its tokens.
    CUT = auto()
    LOOPING = auto()
    FILTERED = auto()


@dataclass(eq=False)
class Exchange:
    task: Task
    reading: Reading
    # All that the model has written so far, its reasoning too.
    written: str = ""
    ending: Ending | None = None
    # The model's window had no room for all that was to be read.
    is_shortened: bool = False

    @property
    def messages(self) -> list[Message]:
        return messages_for(self.task, self.reading.text, self.reading.is_whole)

    @property
    def size(self) -> int:
        """Of the prompt, in bytes."""
        return sum(len(message["content"].encode()) for message in self.messages)

    @property
    def reply(self) -> str:
        return converted(without_reasoning(self.written), self.task.language)

    def sections(self) -> list[Section]:
        """The reply's whole sentences, as far as they keep to the limits."""
        sections = self._all_sections()
        last = sections[-1].sentences if sections else []
        if last and self.ending != Ending.FINISHED and not ends_sentence(last[-1].text):
            last.pop()
        return self._within_limits(sections)

    def draft(self) -> str:
        """The reply as it stands, with the sentence that is being written."""
        pieces = []
        for section in self._within_limits(self._all_sections()):
            pieces += [f"\n# {section.heading}"] if section.heading else []
            for sentence in section.sentences:
                opening = "\n- " if sentence.kind == Kind.LIST_ITEM else "\n"
                pieces += " " if sentence.continues else opening, sentence.text
        return "".join(pieces).strip()

    def has_enough(self) -> bool:
        """Whether the limits would cut whatever follows. Minutes have to reach their last heading."""
        sections = self._all_sections()
        return self.task.style != "minutes" and self._within_limits(sections) != sections

    def rambles(self) -> bool:
        return len(words(self.reply)) > max(_RAMBLING_FACTOR * self.task.words, _RAMBLING_WORDS)

    def shorten(self, share: float) -> None:
        """Start again, since the window has room for only this share of the prompt."""
        excess = (1 - share) * self.size / len(self.reading.text.encode())
        if not self.reading.shorten(_MARGIN * (1 - excess)):
            raise PolysummError(
                f"{self.reading.origin}: the model's window is too small for the instructions, a sentence "
                "of the text and the summary; ask for a shorter summary, or give the model a larger window"
            )
        self.written, self.ending, self.is_shortened = "", None, True

    def update(self, written: str) -> None:
        """It ends the exchange if the model has begun to repeat itself."""
        self.written = written
        if (start := before_loop(written)) is not None:
            self.written, self.ending = start, Ending.LOOPING

    def end(self, ending: Ending) -> None:
        self.ending = self.ending or ending

    def _all_sections(self) -> list[Section]:
        return sections_of(self.reply, self.task.language, self.task.style)

    def _within_limits(self, sections: list[Section]) -> list[Section]:
        """Those of minutes take turns, so that the last does not lose all. Headings count as words."""
        task = self.task
        turns = [
            (turn, number, f"{'' if turn else section.heading or ''} {sentence.text}")
            for number, section in enumerate(sections)
            for turn, sentence in enumerate(section.sentences)
        ]
        if task.style == "minutes":
            turns.sort()
        count = number_within([text for _, _, text in turns], task.most_sentences, task.most_words)
        kept = Counter(number for _, number, _ in turns[:count])
        return [Section(sections[n].heading, sections[n].sentences[: kept[n]]) for n in sorted(kept)]


class Engine(Protocol):
    def answer(self, exchanges: Iterable[Exchange], on_progress: Callable[[], None]) -> Iterator[Exchange]:
        """Each exchange when it has ended, in order. One that does not fit the window is shortened first.

        `on_progress` is called in the caller's thread while replies grow.
        """
