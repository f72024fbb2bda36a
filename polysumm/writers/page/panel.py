"""The summary's side of the page: its lines, each linked to its source, and the control for their number."""

from collections.abc import Iterator

from polysumm.text.printing import clock, printed_lines
from polysumm.text.summary import ScoredSentence, Summary
from polysumm.writers.citations import Citations, position_of
from polysumm.writers.markup import direction, escaped, facts_html, line_html
from polysumm.writers.page.anchors import Anchors
from polysumm.writers.page.player import time_html
from polysumm.writers.page.themes import ThemeList
from polysumm.writers.paragraphs import Line, Paragraph, Style, paragraphs_of
from polysumm.writers.plain import paragraph_text

# The control goes up to this many sentences, or to twice the summary's if that is more.
_LONGEST_SUMMARY = 40
_UNSUPPORTED = (
    '<p class="note"><mark class="unsupported">Marked</mark> names and numbers are not in the source.</p>'
)


def offered_sentences(summary: Summary) -> list[ScoredSentence]:
    """Those that the length control can show, in the order in which it takes them; none if it has no use."""
    is_plain_choice = not (summary.outline or summary.written or summary.original) and summary.themes is None
    has_a_line_each = summary.text.count("\n") + 1 == len(summary.sentences)
    if not is_plain_choice or not has_a_line_each or len(summary.ranking) < 2:
        return []
    chosen = set(map(position_of, summary.sentences))
    # Should the summary skip a rank, the control still starts from it.
    order = sorted(summary.ranking, key=lambda sentence: position_of(sentence) not in chosen)
    return order[: max(_LONGEST_SUMMARY, 2 * len(chosen))]


class SummaryPanel:
    def __init__(self, summary: Summary, citations: Citations, anchors: Anchors) -> None:
        self._summary, self._citations, self._anchors = summary, citations, anchors
        self._offered = offered_sentences(summary)
        self._themes = ThemeList(summary, citations, anchors)

    @property
    def name(self) -> str:
        if self._summary.themes is not None:
            return "Themes"
        return "Summary" if self._summary.answered else "Nearest passages"

    def html(self, has_index: bool) -> str:
        summary = self._summary
        index = f'<a class="button" href="#{self._anchors.row}">↑ Index</a>' if has_index else ""
        buttons = f'<span>{index}<button type="button" hidden>Copy</button></span>'
        note = _UNSUPPORTED if any(written.unsupported for written in summary.written) else ""
        return f"""<aside id="{self._anchors.summary}"><h2>{self.name} {buttons}</h2>
{self._control()}<div class="lines">{self._lines()}{note}{self._original()}</div>
</aside>
"""

    def _control(self) -> str:
        if not self._offered:
            return ""
        whole = sum(len(sentence.text) for sentence in self._summary.ranking)
        return (
            '<div class="length"><span>Length</span><output></output>'
            f'<input type="range" aria-label="Length of the summary" min="1" max="{len(self._offered)}" '
            f'value="{len(self._summary.sentences)}" data-whole="{whole}" autocomplete="off"></div>'
        )

    def _lines(self) -> str:
        summary = self._summary
        paragraphs = paragraphs_of(summary)
        remark = ""
        if not summary.answered:
            first = paragraphs.pop(0)
            remark = f'<p class="unanswered"{self._for_copying(first)}>{line_html(first.lines[0])}</p>'
        items = self._offered_items(paragraphs) if self._offered else self._items(paragraphs)
        return f'{remark}<ol lang="{escaped(summary.language)}">{"".join(items)}</ol>'

    def _items(self, paragraphs: list[Paragraph]) -> Iterator[str]:
        top_level = min((paragraph.level for paragraph in paragraphs), default=1)
        part = paragraphs[0].part if paragraphs else 0
        for paragraph in paragraphs:
            attributes = f' style="--depth:{paragraph.level - top_level}"'
            if paragraph.part != part:
                attributes += " data-opens-part"
            part = paragraph.part
            yield self._item(paragraph, attributes)

    def _offered_items(self, paragraphs: list[Paragraph]) -> list[str]:
        """Those beyond the summary wait in a template. `data-place` is their order when they are shown."""
        count = len(paragraphs)
        sentences = [*self._summary.sentences, *self._offered[count:]]
        positions = list(map(position_of, sentences))
        ranks = {position_of(sentence): rank for rank, sentence in enumerate(self._offered)}
        # An answer stays first, and so does a group's best source.
        follows_the_text = positions[:count] == sorted(positions[:count]) and not self._summary.query
        shown_order = sorted(positions) if follows_the_text else positions
        places = {position: place for place, position in enumerate(shown_order)}
        items = []
        for index, (sentence, position) in enumerate(zip(sentences, positions, strict=True)):
            # Each names its speaker, since the control may put another's line above it.
            if index < count and not sentence.speaker:
                paragraph = paragraphs[index]
            else:
                paragraph = Paragraph(Style.BODY, [Line(printed_lines([sentence]), (sentence,))])
            attributes = f' data-rank="{ranks[position]}" data-place="{places[position]}"'
            items.append(self._item(paragraph, attributes))
        return [*items[:count], "<template>", *items[count:], "</template>"]

    def _item(self, paragraph: Paragraph, attributes: str) -> str:
        attributes += self._for_copying(paragraph) + direction(paragraph.lines[0].text)
        if self._summary.themes is not None:
            return f"<li{attributes}>{self._themes.entry(paragraph.lines[0])}</li>"
        lines = "".join(line.gap + self._line(paragraph, line) for line in paragraph.lines)
        sources = self._sources(paragraph)
        small = f"<small>{sources}</small>" if sources else ""
        return f'<li class="{paragraph.style}"{attributes}>{lines}{small}</li>'

    def _target(self, paragraph: Paragraph, line: Line) -> str | None:
        if paragraph.style == Style.HEADING:
            entry = self._summary.outline[paragraph.part]
            return self._anchors.part(paragraph.part) if entry.start < entry.end else None
        return self._anchors.sentence(line.sentences[0]) if line.sentences else None

    def _line(self, paragraph: Paragraph, line: Line) -> str:
        target = self._target(paragraph, line)
        if target is None:
            return f'<span class="line">{line_html(line)}</span>'
        return f'<a class="line" href="#{target}" draggable="false">{line_html(line)}</a>'

    def _sources(self, paragraph: Paragraph) -> str:
        cited = {position_of(sentence): sentence for line in paragraph.lines for sentence in line.sentences}
        if not cited:
            return ""
        if not self._summary.written:
            return self._place(paragraph.lines[0].sentences[0])
        return f"Based on {', '.join(map(self._support_link, cited.values()))}"

    def _place(self, sentence: ScoredSentence) -> str:
        place = facts_html(self._citations.place(sentence))
        if sentence.time is None:
            return place
        source = self._summary.document.sources[sentence.document]
        return place.replace(facts_html([clock(sentence.time)]), time_html(source, sentence.time), 1)

    def _support_link(self, sentence: ScoredSentence) -> str:
        place = self._place(sentence) or facts_html([f"sentence {sentence.index + 1}"])
        target = self._anchors.sentence(sentence)
        return f'<a href="#{target}" title="{escaped(sentence.text)}">{place}</a>'

    def _for_copying(self, paragraph: Paragraph) -> str:
        noted = paragraph._replace(lines=list(map(self._citations.noted, paragraph.lines)))
        return f' data-copy="{escaped(paragraph_text(noted))}"'

    def _original(self) -> str:
        original = self._summary.original
        if not original:
            return ""
        language = escaped(original.language)
        lines = "".join(f"<p{direction(line)}>{escaped(line)}</p>" for line in original.text.split("\n"))
        return (
            f'<div class="original"><h2>Original ({language})</h2><div lang="{language}">{lines}</div></div>'
        )
