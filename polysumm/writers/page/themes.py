"""Themes on the page: each is a bar that opens the list of its sources."""

from polysumm.text.marks import unwrap
from polysumm.text.printing import printed
from polysumm.text.summary import Summary, Theme
from polysumm.writers.citations import Citations
from polysumm.writers.markup import direction, escaped, facts_html
from polysumm.writers.page.anchors import Anchors
from polysumm.writers.page.text import in_stretches
from polysumm.writers.paragraphs import Line
from polysumm.writers.wording import counted, cut


class ThemeList:
    def __init__(self, summary: Summary, citations: Citations, anchors: Anchors) -> None:
        self._summary, self._citations, self._anchors = summary, citations, anchors
        self._largest = max((theme.count for theme in summary.themes or ()), default=1)

    def entry(self, line: Line) -> str:
        """The line without a theme is the one that counts the documents that raise none."""
        label = f'<span class="line">{escaped(line.text)}</span>'
        if line.theme:
            label += self._bar(line.theme)
            sources = self._sources_of(line.theme)
        else:
            sources = self._sources_without_theme()
        kind = "theme" if line.theme else "no-theme"
        return f'<details class="{kind}"><summary>{label}</summary>{in_stretches(sources)}</details>'

    def _bar(self, theme: Theme) -> str:
        share = theme.count / len(self._summary.document.sources)
        percent = f"{share:.0%}" if share >= 0.01 else "under 1%"
        bar = f'<span class="bar" style="width:{theme.count / self._largest:.1%}"></span>'
        return f"{bar}<small>{counted(theme.count, 'document')} · {percent}</small>"

    def _sources_of(self, theme: Theme) -> list[str]:
        return [
            _link(self._anchors.sentence(sentence), printed(sentence), self._citations.place(sentence))
            for sentence in theme.sentences
        ]

    def _sources_without_theme(self) -> list[str]:
        links = []
        for number in self._summary.without_theme:
            opening = unwrap(cut(self._summary.document.sources[number].text))
            links.append(_link(self._anchors.source(number), opening, [self._citations.names[number]]))
        return links


def _link(target: str, text: str, facts: list[str]) -> str:
    return (
        f'<p{direction(text)}><a href="#{target}">{escaped(text)}</a><small>{facts_html(facts)}</small></p>'
    )
