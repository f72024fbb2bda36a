"""MHTML, in which a page is saved with its pictures and style sheets. It has the form of a message."""

from polysumm.readers.documents.mail.mime import message_in, text_of
from polysumm.readers.documents.web.page import article_of
from polysumm.readers.source import Source
from polysumm.text.document import Document


def read_saved_page(source: Source) -> Document:
    parts = list(message_in(source).walk())
    page = next((text_of(part, source.name) for part in parts if part.get_content_type() == "text/html"), "")
    sheets = {
        "".join(str(part["Content-Location"]).split()): text_of(part, source.name)
        for part in parts
        if part.get_content_type() == "text/css"
    }
    return article_of(page, source.name, sheets)
