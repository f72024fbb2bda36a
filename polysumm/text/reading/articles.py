"""The prose of a Markdown, HTML, DOCX or CNN/DailyMail story file, as a record.

Paragraphs, headings and list items come out with an empty line between them.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

from polysumm.errors import PolysummError
from polysumm.text.layout import unwrap
from polysumm.text.reading.source import MOST_BYTES, Source, too_many_bytes

_FRONT_MATTER = re.compile(r"---\n\w[\w-]*:.*?\n(?:---|\.\.\.)\n", re.DOTALL)
_DEEPEST_MARKDOWN = 100
_INLINE_TAGS = ("a", "abbr", "b", "cite", "code", "em", "font", "i", "mark", "span", "strong", "sub", "u")


def from_markdown(source: Source) -> dict[str, Any]:
    from markdown_it import MarkdownIt

    text = source.whole_text()
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_MARKDOWN}).enable(["table", "strikethrough"])
    paragraphs: list[str] = []
    tag, has_title = "", False
    for token in parser.parse(text):
        if token.level >= _DEEPEST_MARKDOWN - 1:  # the parser would drop the rest
            raise PolysummError(f"{source.name}: the Markdown is nested too deeply")
        if token.type == "inline" and (content := _inline_text(token.children or [])):
            has_title |= tag == "h1" and not paragraphs
            if tag in ("td", "th"):
                paragraphs[-1] += f" | {content}" if paragraphs[-1] else content
            else:
                paragraphs.append(content)
        elif token.type == "tr_open":
            paragraphs.append("")
        elif token.type == "html_block":
            paragraphs += _html_block_text(token.content, source.name)
        tag = token.tag
    return record_of(paragraphs, paragraphs[0] if has_title else None)


def _inline_text(tokens: Iterable[Any]) -> str:
    pieces = []
    for token in tokens:
        if token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type == "softbreak":
            pieces.append("\n")
        elif token.type == "hardbreak" or (token.type == "html_inline" and token.content.startswith("<br")):
            pieces.append("\n\n")
    return "\n\n".join(map(unwrap, "".join(pieces).strip().split("\n\n")))


def _html_block_text(markup: str, name: str) -> list[str]:
    tree = parse_html(f"<div>{markup}</div>", name)
    for element in tree.xpath("//script | //style | //pre"):
        element.drop_tree()
    return [" ".join(tree.text_content().split())]


def from_html(source: Source) -> dict[str, Any]:
    import lxml.etree

    with warnings.catch_warnings(action="ignore"):  # about downloading, which we never do
        import trafilatura

    markup = source.whole_text()
    if not markup.strip():
        return {"text": ""}
    tree = parse_html(markup, source.name)
    headings = [" ".join(heading.text_content().split()) for heading in tree.iter("h1")]
    page_title = " ".join((tree.findtext(".//title") or "").split())
    for element in tree.xpath("//figcaption | //nav"):
        element.drop_tree()
    # On a short page, the extractor would end a paragraph at each link or emphasis in it.
    for paragraph in tree.xpath("//p[text()[normalize-space()]] | //li[text()[normalize-space()]]"):
        lxml.etree.strip_tags(paragraph, *_INLINE_TAGS)
    # The extractor keeps some of the source's line breaks, and writes its own between paragraphs.
    for element in tree.iter():
        element.text, element.tail = (
            text and re.sub(r"\s*\n\s*", " ", text) for text in (element.text, element.tail)
        )
    text = trafilatura.extract(tree, include_comments=False) or ""
    paragraphs = [line.strip() for line in text.split("\n") if line.strip()]
    first = paragraphs[0] if paragraphs else None
    return record_of(paragraphs, first if first in headings else page_title)


def parse_html(markup: str, name: str) -> Any:
    import lxml.etree
    import lxml.html

    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        tree = lxml.html.document_fromstring(markup.encode(), parser)
    except lxml.etree.ParserError:
        raise PolysummError(f"{name}: the document has no text") from None
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise PolysummError(f"{name}: the HTML is nested too deeply")
    return tree


def from_docx(source: Source) -> dict[str, Any]:
    import docx
    from docx.oxml.ns import qn

    content = io.BytesIO(source.whole_bytes())
    try:
        with zipfile.ZipFile(content) as archive:
            size = sum(member.file_size for member in archive.infolist())
        document = docx.Document(content) if size <= MOST_BYTES else None
    except Exception as error:  # whatever the zip reader, the XML parser or python-docx met
        raise PolysummError(
            f"{source.name}: not a Word document, or a damaged one ({type(error).__name__})"
        ) from None
    if document is None:
        raise too_many_bytes(source.name)
    characters = {
        qn("w:tab"): " ",
        qn("w:br"): "\n",
        qn("w:cr"): "\n",
        qn("w:noBreakHyphen"): "-",
        qn("w:t"): "",
    }
    title_styles = {style.style_id for style in document.styles if style.name in ("Title", "Heading 1")}
    body = document.element.body
    # Text that a tracked change moved away, and the copy of a text box kept for old readers.
    for element in list(body.iter(qn("w:moveFrom"), "{*}Fallback")):
        element.getparent().remove(element)
    paragraphs: list[str] = []
    title = None
    for paragraph in body.iter(qn("w:p")):  # those in tables and text boxes too
        runs = (run for run in paragraph.iter(qn("w:r")) if next(run.iterancestors(qn("w:p"))) is paragraph)
        parts = (part for run in runs for part in run if part.tag in characters)
        if text := "".join(characters[part.tag] or part.text or "" for part in parts).strip():
            if not paragraphs and paragraph.style in title_styles:
                title = text
            paragraphs.append(text)
    return record_of(paragraphs, title)


def record_of(paragraphs: list[str], title: str | None) -> dict[str, Any]:
    """A title is kept apart from the text, since it is no sentence of it, unless there is nothing else."""
    paragraphs = list(filter(None, paragraphs))
    if len(paragraphs) > 1 and paragraphs[0] == title:
        del paragraphs[0]
    return {"text": "\n\n".join(paragraphs), "title": title}
