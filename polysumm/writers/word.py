"""Summaries as a Word document."""

import io
import re
from collections.abc import Iterator

from docx import Document
from docx.oxml import OxmlElement
from docx.text.paragraph import Paragraph

from polysumm.support.console import printable_line
from polysumm.text.summary import Summary
from polysumm.writers.lines import is_right_to_left, one_or_several, parts_of, title_of, with_source

_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def docx(summaries: Iterator[Summary]) -> Iterator[bytes]:
    document = Document()
    document.core_properties.author = document.core_properties.comments = ""
    # To add at the end, python-docx searches all paragraphs; to insert before one, it does not.
    end = document.add_paragraph()
    alone, summaries = one_or_several(summaries)
    for summary in summaries:
        if not alone or summary.document.title:
            _insert(end, title_of(summary), "Title" if alone else "Heading1")
        if summary.query:
            _insert(end, summary.query, "Subtitle")
        for part in parts_of(summary):
            if part.heading:
                _insert(end, part.heading, f"Heading{min(part.level + (not alone), 9)}")
            for line in part.lines:
                _insert(end, with_source(summary, line))
    document.element.body.remove(end._p)
    content = io.BytesIO()
    document.save(content)
    yield content.getvalue()


def _insert(end: Paragraph, text: str, style_id: str | None = None) -> None:
    paragraph = end.insert_paragraph_before()
    run = paragraph.add_run(_NOT_XML.sub("\ufffd", printable_line(text)))
    paragraph._p.style = style_id
    if is_right_to_left(text):
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
        run.font.rtl = True
