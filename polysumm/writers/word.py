"""Summaries as a Word document."""

import io
import re
from collections.abc import Iterable, Iterator

from docx import Document
from docx.oxml import OxmlElement
from docx.text.paragraph import Paragraph as WordParagraph

from polysumm.support.console import printable_line
from polysumm.text.summary import Summary
from polysumm.writers.paragraphs import Paragraph, Style, is_right_to_left, one_or_several
from polysumm.writers.report import report_paragraphs

_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_STYLE_IDS = {Style.BULLET: "ListBullet", Style.QUERY: "Subtitle", Style.REMARK: "Quote"}
_NOTE_STYLE_ID = "SubtleEmphasis"
_DEEPEST_HEADING = 9


def docx(summaries: Iterator[Summary], warnings: Iterable[str]) -> Iterator[bytes]:
    document = Document()
    document.core_properties.author = document.core_properties.comments = ""
    # To add at the end, python-docx searches all paragraphs; to insert before one, it does not.
    end = document.add_paragraph()
    alone, summaries = one_or_several(summaries)
    for index, paragraph in enumerate(report_paragraphs(summaries, warnings)):
        style_id = "Title" if alone and index == 0 else _style_id(paragraph, has_title=bool(alone))
        _fill(end.insert_paragraph_before(), paragraph, style_id)
    document.element.body.remove(end._p)
    content = io.BytesIO()
    document.save(content)
    yield content.getvalue()


def _style_id(paragraph: Paragraph, has_title: bool) -> str | None:
    if paragraph.style != Style.HEADING:
        return _STYLE_IDS.get(paragraph.style)
    level = max(paragraph.level - 1, 1) if has_title else paragraph.level
    return f"Heading{min(level, _DEEPEST_HEADING)}"


def _fill(target: WordParagraph, paragraph: Paragraph, style_id: str | None) -> None:
    # Styles are set by id, since python-docx searches all of them for a name.
    target._p.style = style_id
    if is_right_to_left(paragraph.lines[0].text):
        target._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    for line in paragraph.lines:
        _add_run(target, line.gap + line.text)
        if line.note:
            _add_run(target, f" [{line.note}]", _NOTE_STYLE_ID)


def _add_run(target: WordParagraph, text: str, style_id: str | None = None) -> None:
    run = target.add_run(_NOT_XML.sub("\ufffd", printable_line(text)))
    if style_id:
        run._r.style = style_id
    if is_right_to_left(text):
        run.font.rtl = True
