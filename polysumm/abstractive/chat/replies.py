"""What a chat model writes, as bare sentences in paragraphs, bullets and sections."""

import re
from dataclasses import dataclass, field

from polysumm.text.document import Kind
from polysumm.text.marks import BULLETS
from polysumm.text.sentences import split_sentences
from polysumm.text.summary import WrittenSentence

NO_ANSWER = "NO ANSWER"
SAYS_NO_ANSWER = re.compile(rf"\W*(?:{NO_ANSWER}\b|(?i:{NO_ANSWER})\W*\Z)")

# A chat template may write the opening tag itself, and a reply that is still growing lacks the closing one.
_THINK = r"(?:think|thinking|reasoning|thought)"
_REASONING = re.compile(
    rf"(?is)\A.*(?:</{_THINK}>|\[/THINK\])|\A\s*(?:<{_THINK}>|\[THINK\]).*|\A\s*[<\[]\w*\Z"
)
_NUMBER = re.compile(r"(?m)^[ \t]*\d{1,3}[.)][ \t]+")
_BULLET = re.compile(rf"[-*+–]\s+|[{BULLETS}]\s*")
_HEADING = re.compile(r"#{1,6}\s+(.*)|\*\*([^*.!?。]+)\*\*[:：]?")
_LABEL = re.compile(r"((?:[^\s.!?。]{1,15} ?){1,3})[:：]")
_EMPHASIS = re.compile(r"\*\*(?=\S)(.+?)\*\*|(?<![\w*])\*(?=[^\s*])([^*]+)(?<=\S)\*(?!\w)")
_DECORATION = re.compile(r"```\w*|[-*_=#\s]*|</?(?:document|summary)>")
_PREAMBLE = re.compile(r"(?i)(?:sure|certainly|here(?:['’]s| is| are))\b.*:|summary:?")
# In characters: a loop says the same three times over, and goes on for at least this long.
_SHORTEST_LOOP, _LOOP_TAIL = 160, 30


@dataclass
class Section:
    heading: str | None = None
    sentences: list[WrittenSentence] = field(default_factory=list)


def without_reasoning(written: str) -> str:
    return _REASONING.sub("", written).strip()


def before_loop(written: str) -> str | None:
    """If the text ends in a loop, its start with one round of it. A list's numbers may go on counting."""
    text = _NUMBER.sub("- ", written)
    period = len(text) - _LOOP_TAIL - text.rfind(text[-_LOOP_TAIL:], 0, len(text) - 1)
    loop = text[-max(3 * period, _SHORTEST_LOOP) :]
    if len(loop) < max(3 * period, _SHORTEST_LOOP) or loop[period:] != loop[:-period]:
        return None
    while text[-2 * period : -period] == text[-period:]:
        text = text[:-period]
    return text


def sections_of(reply: str, language: str, style: str) -> list[Section]:
    """Without Markdown's marks, a preamble, a title and any sentence that its section has already."""
    if len(_NUMBER.findall(reply)) > 1:  # or else it may be a date, as in "3. Oktober"
        reply = _NUMBER.sub("- ", reply)
    lines = [line.strip() for line in reply.splitlines() if not _DECORATION.fullmatch(line.strip())]
    if lines and _PREAMBLE.fullmatch(_plain(lines[0])):
        del lines[0]
    sections = [Section()]
    for line in lines:
        if heading := _HEADING.fullmatch(line) or (style == "minutes" and _LABEL.fullmatch(line)):
            sections.append(Section(_plain(heading[heading.lastindex or 0]).rstrip(":： ")))
        else:
            _add_line(sections[-1].sentences, line, language, style)
    sections = [section for section in sections if section.sentences]
    return [Section(None, sections[0].sentences)] if len(sections) == 1 and style != "minutes" else sections


def _add_line(sentences: list[WrittenSentence], line: str, language: str, style: str) -> None:
    bullet = _BULLET.match(line)
    text = _plain(line[bullet.end() :] if bullet else line)
    kind = Kind.LIST_ITEM if bullet or style == "bullets" else Kind.PARAGRAPH
    said = {sentence.text for sentence in sentences}
    new = dict.fromkeys(each.text for each in split_sentences(text, language) if each.text not in said)
    for number, sentence in enumerate(new):
        # Where a model ignores the order to write bullets, each of its sentences is one.
        continues = number > 0 and (bool(bullet) or style != "bullets")
        sentences.append(WrittenSentence(sentence, kind=kind, continues=continues))


def _plain(text: str) -> str:
    return _EMPHASIS.sub(lambda marked: marked[1] or marked[2], text).strip()
