"""Speakers' turns in transcripts, interviews and chats. No speaker is better than a wrong one."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, pairwise

from polysumm.text.document import Block, Kind
from polysumm.text.layout.kinds import could_be_heading
from polysumm.text.layout.labels import Label, label_length, label_of, seconds_in
from polysumm.text.marks import ends_sentence

# The share of a text that its turns must cover for it to be a transcript, and not minutes or an article.
_LEAST_SPOKEN = 0.8
# The share of labels that must be followed by their usual successor for all to be fields.
_LEAST_REGULAR = 0.8


def turns_among(labels: dict[int, Label], lines: Mapping[int, str]) -> dict[int, Label]:
    """Those of the labels, by line, that open a turn: people take turns, and speak again."""
    counts = Counter(label.speaker for label in labels.values())
    stamped = {index: label for index, label in labels.items() if label.is_stamped}
    if len(counts) < 2 or (not stamped and _are_fields(labels, lines, counts)):
        return {}
    is_dense = len(labels) >= len(lines) / 2
    if is_dense and (stamped or len(counts) < len(labels)):
        return labels
    if len(stamped) >= max(3, len(labels) / 2):
        return stamped
    if _returns(labels, lines) < max(1, len(lines) / 50):
        return {}
    # Someone who speaks once needs a proper name. Above the first regular speaker stand fields: "Present:".
    regulars = {index for index, label in labels.items() if counts[label.speaker] > 1}
    first = min(regulars)
    return {
        index: label
        for index, label in labels.items()
        if index in regulars or (index > first and not any(map(str.islower, label.speaker.split())))
    }


def _are_fields(labels: dict[int, Label], lines: Mapping[int, str], counts: Counter[str]) -> bool:
    """Each record has the same fields in the same order, and their values are seldom sentences."""
    recurring = {index: label.speaker for index, label in labels.items() if counts[label.speaker] > 1}
    names = list(recurring.values())
    sentences = sum(ends_sentence(lines[index]) for index in recurring)
    if not 3 <= len(set(names)) <= len(names) / 3 or 2 * sentences > len(names):
        return False
    successions = Counter(pairwise(names))
    usual = {name: count for (name, _), count in reversed(successions.most_common())}
    return sum(usual.values()) >= _LEAST_REGULAR * successions.total()


def _returns(labels: dict[int, Label], lines: Mapping[int, str]) -> int:
    """How often someone speaks again after another. Fields such as "Pros:" recur only under a new heading."""
    returns = 0
    heard: set[str] = set()
    last = None
    for index, line in lines.items():
        if label := labels.get(index):
            returns += label.speaker in heard and label.speaker != last
            heard.add(last := label.speaker)
        elif heard and could_be_heading(line):
            heard.clear()
    return returns


def seconds_of(turns: dict[int, Label]) -> dict[int, float]:
    """The turns' times, if they count from the start of a recording and are not the time of day."""
    clocks = {index: label.clock for index, label in turns.items() if label.clock}
    if not clocks or any(clock[-1].isalpha() for clock in clocks.values()):
        return {}
    if not clocks[min(clocks)].startswith(("0:", "00:")):
        return {}
    return {index: seconds_in(clock) for index, clock in clocks.items()}


def mark_later_paragraphs(blocks: list[Block], text: str) -> None:
    """In a transcript, the paragraphs below a turn are the same speaker's."""
    turns = [index for index, block in enumerate(blocks) if block.kind is Kind.TURN]
    # Most turns have the next one straight below them.
    followed = [index for index, following in pairwise([*turns, len(blocks)]) if following > index + 1]
    if not followed:
        return
    later = {index: _later_paragraphs(index, blocks, text) for index in followed}
    spoken = [*turns, *chain.from_iterable(later.values())]
    is_transcript = sum(blocks[at].end - blocks[at].start for at in spoken) >= _LEAST_SPOKEN * len(text)
    for index, paragraphs in later.items():
        turn = blocks[index]
        # A label on a line of its own heads what follows. A line straight below a turn belongs to it.
        is_header = text.startswith("\n", turn.start + label_length(text, turn))
        follows_empty_line = text.endswith("\n\n", 0, turn.start)
        for at in paragraphs:
            is_adjacent = text.count("\n", blocks[at - 1].end, blocks[at].start) == 1
            if not (is_transcript or is_header or (follows_empty_line and is_adjacent)):
                break
            kind = Kind.TURN if blocks[at].kind is Kind.PARAGRAPH else blocks[at].kind
            blocks[at] = blocks[at]._replace(kind=kind, speaker=turn.speaker, time=turn.time)


def _later_paragraphs(turn: int, blocks: list[Block], text: str) -> list[int]:
    """Up to the next heading or label, which may name someone who was not recognized."""
    paragraphs = []
    for index in range(turn + 1, len(blocks)):
        block = blocks[index]
        own = text[block.start : block.end]
        if block.kind in (Kind.TURN, Kind.HEADING, Kind.NOTICE) or _is_labelled(own):
            break
        is_stage_direction = own[0] in "(（[" and own.rstrip(".")[-1:] in ")）]"
        if block.kind in (Kind.PARAGRAPH, Kind.LIST_ITEM) and not is_stage_direction:
            paragraphs.append(index)
    return paragraphs


def _is_labelled(paragraph: str) -> bool:
    """With a name, or as a field such as "Note:"."""
    line = paragraph.partition("\n")[0]
    return line.partition(" ")[0].endswith(":") or label_of(line) is not None
