"""Where sentences end inside one unwrapped paragraph."""

import re
from functools import cached_property, lru_cache

from polysumm.text.marks import CLOSERS, HARD_STOPS, STOPS, ends_sentence
from polysumm.text.sentences.full_stops import DOTTED_ORDINALS, WORD, is_ordinary, leaves_open, word_before
from polysumm.text.sentences.glued import NEAR, OPENING, QUOTES, Glue
from polysumm.text.sentences.lists import item_starts
from polysumm.text.sentences.thai import UNPUNCTUATED, thai_ends

# Greek writes its question mark as a semicolon, and the Armenian full stop is mostly typed as a colon.
_OWN_STOPS = {"el": ";\u037e", "hy": ":"}
# Languages that close a quotation „so“ or »so«.
_REVERSED_QUOTES = frozenset("bs cs da de et hr hu is lb lt pl sk sl sr".split())  # noqa: SIM905
_QUOTES_THEN_SPACE = re.compile(rf"[{QUOTES}{re.escape(CLOSERS)}*_]*(?=\s)")
# A Japanese particle, or the Chinese for "said Lin", belongs with the quotation before it.
_AFTER_QUOTE = re.compile(r"[とのをがは，、]|って|など|\w{1,12}(?:说|表示|道|称)。")
# So does its source: '"Who pays?" (Smith 12).'
_SOURCE = re.compile(r"\s*[(\[][^()\[\]]{1,60}(?<![.!?])[)\]](?:[.,;]|$)")
_BRACKETED_MARKER = re.compile(r"\s*\(?\w{1,2}\)")
_NOTE_MARK = r"\[\d{1,3}\]|[⁰¹²³⁴-⁹]"
_BRACKETS = {")": "(", "）": "（", "》": "《"}
_ELLIPSES = ("...", "…", ". . .")


@lru_cache
def _stops_pattern(own: str) -> re.Pattern[str]:
    """A run of stops with what closes after it. The two usual cases, quickly settled, have groups."""
    stops = f"[{STOPS}{HARD_STOPS}{own}]"
    return re.compile(
        rf"{stops}(?!\Z|(?<=\.)[a-z0-9,])"  # not the last character, nor in "3.5", "example.org" or "Inc.,"
        rf"(?:(?<=\.)[\"”]?(?= [\"“]?(?P<letter>[^\W\d_]))"
        rf"|(?<=[{HARD_STOPS}])(?P<hard>)(?= ?\w)"
        rf"|(?:{stops}| \.(?!\w))*(?:[{re.escape(CLOSERS)}]|{_NOTE_MARK}|[ \xa0\u202f]?[»›”](?!\w))*)"
    )


class Boundaries:
    """Finds sentence ends in the paragraphs of one text. The whole text settles the doubtful cases."""

    def __init__(self, text: str, language: str) -> None:
        self._text = text
        self._language = language
        self._stops = _stops_pattern(_OWN_STOPS.get(language, ""))

    def ends(self, paragraph: str, start: int = 0) -> list[int]:
        """The offsets after `start` at which a sentence ends and another follows, rising."""
        items = item_starts(paragraph, start, self._language in DOTTED_ORDINALS)
        if not items:
            return self._ends_in_prose(paragraph, start)
        ends = []
        for first, last in zip([start, *items], [*items, len(paragraph)], strict=True):
            ends += [first + end for end in self._ends_in_prose(paragraph[first:last], 0)]
            ends.append(last)
        return ends[:-1]

    def _ends_in_prose(self, paragraph: str, start: int) -> list[int]:
        ends: list[int] = []
        has_glued = False
        last_closing = max(map(paragraph.rfind, _BRACKETS))
        for run in self._stops.finditer(paragraph, start):
            stop, end = run.span()
            if end == len(paragraph) or (end <= last_closing and _is_in_short_aside(paragraph, stop, end)):
                continue
            if self._is_plain_end(paragraph, start, run):
                ends.append(start := end)
                continue
            spaced = _QUOTES_THEN_SPACE.match(paragraph, end, end + NEAR)
            end = spaced.end() if spaced else self._past_closing_quote(paragraph, end, ends)
            if end <= start or end == len(paragraph):
                continue
            if paragraph[stop] in HARD_STOPS or _is_han(paragraph[stop - 1], paragraph[end]):
                is_quoted = paragraph[end - 1] not in HARD_STOPS + STOPS
                is_end = not (is_quoted and _AFTER_QUOTE.match(paragraph, end))
            elif spaced:
                is_end = self._ends_before_space(paragraph, start, run, end)
            else:
                is_end = self._glue.ends_at(paragraph, start, run, end)
                has_glued |= is_end
            if is_end:
                ends.append(start := end)
        if has_glued:
            ends = sorted({*ends, *self._glue.headings(paragraph)})
        if self._language in UNPUNCTUATED:
            ends = sorted({*ends, *thai_ends(paragraph)})
        return ends

    def _is_plain_end(self, paragraph: str, start: int, run: re.Match[str]) -> bool:
        """A shortcut for most stops: one that always ends, or a full stop between a word and a capital."""
        if run.lastgroup != "letter":
            return run.lastgroup == "hard"
        stop = run.start()
        space = paragraph.rfind(" ", start, stop)
        if space <= start or paragraph[space - 1] == "." or run["letter"].islower():
            return False
        return is_ordinary(paragraph[space + 1 : stop], self._language)

    def _past_closing_quote(self, paragraph: str, at: int, ends: list[int]) -> int:
        """With no space to tell, a quotation mark after a stop may close this sentence or open the next."""
        if paragraph.startswith('"', at):
            last = paragraph.rfind('"', max(0, at - 2000), at)
            is_open = last == 0 or (
                last > 0 and (paragraph[last - 1] in " \xa0('’:：，" or last in ends[-20:])
            )
            return at + 1 if is_open else at
        marks = ("“", "«") if self._language in _REVERSED_QUOTES else ("»", " »", "\xa0»")
        return at + next((len(mark) for mark in marks if paragraph.startswith(mark, at)), 0)

    def _ends_before_space(self, paragraph: str, start: int, run: re.Match[str], end: int) -> bool:
        after = paragraph[end : end + NEAR].lstrip().lstrip(OPENING)
        if not after or after[0] in ",;:":
            return False
        stop = run.start()
        marks = paragraph[stop:end]
        word, next_word = word_before(paragraph, start, stop), WORD.match(after)[0]
        if next_word[:1].islower() and next_word.islower():
            is_detached = not word and marks == "." and paragraph[stop - 1] == " "
            is_bare_stop = not marks.strip(".!?") and not marks.startswith("..")
            if not is_detached and not (is_bare_stop and self._is_uncased):
                return False
        if marks in _ELLIPSES:  # a pause, unless a capital shows a new start; "I" always has one
            return not after.lstrip("$€£¥")[:1].isdigit() and next_word != "I"
        if marks[:-1] in _ELLIPSES and paragraph[stop - 1] in "[(":  # words left out of a quotation
            return ends_sentence(paragraph[start : stop - 1])
        if marks[-1] in QUOTES + "”’" and _SOURCE.match(paragraph, end):
            return False
        if marks == ".)":  # "1.)"
            return not (word.isalnum() and len(paragraph[start:stop].strip()) <= 2)
        if marks != ".":
            return True
        if not word:
            is_marker = _BRACKETED_MARKER.fullmatch(paragraph, start, stop)
            return not is_marker and not paragraph.endswith(("N°", "n°"), 0, stop)
        return not leaves_open(
            paragraph[max(start, stop - NEAR) : stop - len(word)], word, after, self._language
        )

    @cached_property
    def _glue(self) -> Glue:
        return Glue(self._text, self._language)

    @cached_property
    def _is_uncased(self) -> bool:
        """Whether the writer starts sentences in lower case."""
        if self._text.lstrip()[:1].isupper():
            return False
        starts = re.findall(r"[.!?](?<=[^\W\d]{4}.)\s+([^\W\d])", self._text)
        return sum(map(str.islower, starts)) > len(starts) / 2


def _is_han(before: str, after: str) -> bool:
    """Chinese and Japanese typed with Western stops."""
    return "\u3040" <= before <= "\u9fff" and "\u3040" <= after <= "\u9fff"


def _is_in_short_aside(paragraph: str, stop: int, end: int) -> bool:
    """Whether the stop is inside a short bracket or title that goes on after it."""
    before = paragraph[max(0, stop - NEAR // 2) : stop]
    for closing, opening in _BRACKETS.items():
        if opening in before and before.rfind(opening) > before.rfind(closing):
            after = paragraph[end : end + NEAR // 2].partition(opening)[0]
            return closing not in paragraph[stop:end] and closing in after
    return False
