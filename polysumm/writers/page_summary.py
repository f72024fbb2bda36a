"""The summary's side of the page: its lines, each linked to its source, and the control for their number."""

import re
from collections.abc import Iterator

from polysumm.text.printing import printed_lines
from polysumm.text.summary import ScoredSentence, Summary
from polysumm.writers.lines import SummaryLine, parts_of
from polysumm.writers.markup import direction, escaped, place_of

# The control goes up to this many sentences, or to twice the summary's if that is more.
_LONGEST_SUMMARY = 40


class SummaryPanel:
    def __init__(self, summary: Summary, id: str) -> None:
        self._summary, self._id = summary, id
        # The sentences that the control can show, in the order in which it takes them.
        self.offered = _offered(summary)

    def anchor(self, sentence: ScoredSentence) -> str:
        return f"{self._id}-{sentence.document}-{sentence.index}"

    def html(self) -> str:
        summary = self._summary
        items = self._offered_items() if self.offered else "".join(self._items())
        original = ""
        if summary.original:
            lines = summary.original.text.split("\n")
            original = (
                f'<div class="original"><h2>Original ({escaped(summary.original.language)})</h2>'
                f'<div lang="{escaped(summary.original.language)}">'
                f"{''.join(f'<p{direction(line)}>{escaped(line)}</p>' for line in lines)}</div></div>"
            )
        is_doubtful = any(written.unsupported for written in summary.written)
        note = (
            '<p class="note"><mark>Marked</mark> names and numbers are not in the source.</p>' * is_doubtful
        )
        return f"""<aside id="{self._id}"><h2>Summary <button type="button" hidden>Copy</button></h2>
{self._control()}<div class="lines"><ol lang="{escaped(summary.language)}">{items}</ol>{note}{original}</div>
</aside>
"""

    def _control(self) -> str:
        if not self.offered:
            return ""
        whole = sum(len(sentence.text) for sentence in self._summary.ranking)
        return (
            f'<label class="length"><span>Length</span><output></output><input type="range" min="1" '
            f'max="{len(self.offered)}" value="{len(self._summary.sentences)}" data-whole="{whole}" '
            'autocomplete="off"></label>'
        )

    def _items(self) -> Iterator[str]:
        for number, part in enumerate(parts_of(self._summary)):
            if part.entry and part.heading:
                target = f"{self._id}-part-{number}"
                yield (
                    f'<li class="heading level-{min(part.level, 4)}"{direction(part.heading)}>'
                    f'<a class="line" href="#{target}">{escaped(part.heading)}</a></li>'
                )
            for index, line in enumerate(part.lines):
                opens_part = number and not index and not part.heading
                yield self._item(line, ' class="opening"' if opens_part else "")

    def _offered_items(self) -> str:
        """Those beyond the summary wait in a template. `data-place` is their order when printed."""
        summary = self._summary
        [part] = parts_of(summary)
        spare = self.offered[len(part.lines) :]
        # Each names its speaker, since the control may put another's line above it.
        lines = [_alone(line.sentences[0]) if line.sentences[0].speaker else line for line in part.lines]
        lines += map(_alone, spare)
        ranks = {_position(sentence): rank for rank, sentence in enumerate(self.offered)}
        order = [_position(line.sentences[0]) for line in lines]
        chosen = order[: len(part.lines)]
        places = {
            key: place for place, key in enumerate(sorted(order) if chosen == sorted(chosen) else order)
        }
        items = [
            self._item(line, f' data-rank="{ranks[key]}" data-place="{places[key]}"')
            for line, key in zip(lines, order, strict=True)
        ]
        return f"{''.join(items[: len(chosen)])}<template>{''.join(items[len(chosen) :])}</template>"

    def _item(self, line: SummaryLine, attributes: str) -> str:
        text = _with_doubts_marked(line)
        opening = f"<li{attributes}{direction(line.text)}>"
        if not line.sentences:
            return f'{opening}<span class="line">{text}</span></li>'
        link = f'<a class="line" href="#{self.anchor(line.sentences[0])}" draggable="false">{text}</a>'
        if self._summary.written:
            sources = (
                f'<a href="#{self.anchor(each)}">{self._place(each) or f"sentence {each.index + 1}"}</a>'
                for each in line.sentences
            )
            place = f"Based on {', '.join(sources)}"
        else:
            place = self._place(line.sentences[0])
        return f"{opening}{link}{f'<small>{place}</small>' if place else ''}</li>"

    def _place(self, sentence: ScoredSentence) -> str:
        members = self._summary.document.documents
        name = members[sentence.document].id if members else None
        return place_of(sentence, name, with_heading=not self._summary.outline)


def _offered(summary: Summary) -> list[ScoredSentence]:
    """Only a plain choice of sentences can be made longer here."""
    is_plain = summary.sentences and not (summary.outline or summary.written or summary.original)
    if not is_plain or not summary.ranking or summary.text.count("\n") + 1 != len(summary.sentences):
        return []
    chosen = set(map(_position, summary.sentences))
    # Should the summary skip a rank, the control still starts from it.
    order = sorted(summary.ranking, key=lambda sentence: _position(sentence) not in chosen)
    return order[: max(_LONGEST_SUMMARY, 2 * len(chosen))]


def _alone(sentence: ScoredSentence) -> SummaryLine:
    return SummaryLine(printed_lines([sentence]), (sentence,))


def _position(sentence: ScoredSentence) -> tuple[int, int]:
    return sentence.document, sentence.index


def _with_doubts_marked(line: SummaryLine) -> str:
    names = sorted(filter(None, line.unsupported), key=len, reverse=True)
    if not names:
        return escaped(line.text)
    # Not within a longer name or number; scripts that have no spaces show no such edges.
    edge = "[0-9A-Za-zÀ-ԯ]"
    pieces = re.split(f"(?<!{edge})({'|'.join(map(re.escape, names))})(?!{edge})", line.text)
    marked = [
        f"<mark>{escaped(piece)}</mark>" if at % 2 else escaped(piece) for at, piece in enumerate(pieces)
    ]
    # A translation may spell a name otherwise, so that it cannot be marked in its place.
    lost = [
        f" <mark>({escaped(name)})</mark>" for name in names if not any(name in each for each in pieces[1::2])
    ]
    return "".join(marked + lost)
