"""What Markdown and Word both show: each summary under its title, and then the run's warnings."""

from collections.abc import Iterable, Iterator

from polysumm.text.summary import Summary
from polysumm.writers.citations import Citations
from polysumm.writers.names import document_name, title_of
from polysumm.writers.paragraphs import Paragraph, Style, paragraph_of


def report_paragraphs(summaries: Iterable[Summary], warnings: Iterable[str]) -> Iterator[Paragraph]:
    """A title is a heading of level 1."""
    for summary in summaries:
        document = summary.document
        yield paragraph_of(Style.HEADING, title_of(document))
        if document.title:
            yield paragraph_of(Style.REMARK, document_name(document))
        if summary.query:
            yield paragraph_of(Style.QUERY, summary.query)
        for paragraph in Citations(summary).full():
            yield paragraph._replace(level=paragraph.level + 1)
    if bullets := [paragraph_of(Style.BULLET, warning) for warning in warnings]:
        yield paragraph_of(Style.HEADING, "Warnings")
        yield from bullets
